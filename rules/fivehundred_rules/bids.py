"""The bids, and what each is worth in the classic game."""

from dataclasses import dataclass
from typing import Final

from .cards import SUIT_NAMES, SUITS, Suit


@dataclass(frozen=True, slots=True)
class Bid:
    """A bid. `tricks` is 0 in either misère, and `trumps` is None there and in no-trump."""

    name: str
    tricks: int
    trumps: Suit | None
    value: int

    @property
    def is_misere(self) -> bool:
        return self.tricks == 0

    @property
    def strain(self) -> str:
        """A suit, `NT`, or `misere` for either kind."""
        return "misere" if self.is_misere else self.trumps or "NT"

    @property
    def spoken(self) -> str:
        if self.is_misere:
            return "open misère" if self == OPEN_MISERE else "misère"
        return f"{self.tricks} {SUIT_NAMES[self.trumps] if self.trumps else 'no trumps'}"


MISERE: Final = Bid("misere", 0, None, 250)
OPEN_MISERE: Final = Bid("open-misere", 0, None, 500)

NUMBERED: Final = tuple(
    Bid(f"{tricks}{trumps or 'NT'}", tricks, trumps, 40 + 100 * (tricks - 6) + 20 * column)
    for tricks in range(6, 11)
    for column, trumps in enumerate((*SUITS, None))
)
BIDS: Final[dict[str, Bid]] = {bid.name: bid for bid in (*NUMBERED, MISERE, OPEN_MISERE)}
