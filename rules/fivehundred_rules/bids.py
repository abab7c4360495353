"""The bids, what each is worth, and their order."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from .cards import SUIT_NAMES, SUITS, Suit
from .options import Rules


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
    def spoken(self) -> str:
        if self.is_misere:
            return "open misère" if self == OPEN_MISERE else "misère"
        return f"{self.tricks} {SUIT_NAMES[self.trumps] if self.trumps else 'no-trump'}"


MISERE: Final = Bid("misere", 0, None, 250)
OPEN_MISERE: Final = Bid("open-misere", 0, None, 500)

_TRICK_BIDS = tuple(
    Bid(f"{tricks}{trumps or 'NT'}", tricks, trumps, 40 + 100 * (tricks - 6) + 20 * column)
    for tricks in range(6, 11)
    for column, trumps in enumerate((*SUITS, None))
)
BIDS: Final[dict[str, Bid]] = {bid.name: bid for bid in (*_TRICK_BIDS, MISERE, OPEN_MISERE)}

_JUST_ABOVE = {
    "by_value": "8S",
    "below_eight": "7NT",
    "above_ten_hearts": "10H",
    "above_ten_diamonds": "10D",
    "highest": "10NT",
}


@cache
def ladder(rules: Rules) -> tuple[str, ...]:
    """Every bid that these rules have, lowest first."""
    names = [bid.name for bid in _TRICK_BIDS]
    if rules.misere != "off":
        names.insert(names.index(_JUST_ABOVE[rules.misere_rank]) + 1, MISERE.name)
        names.insert(names.index(_JUST_ABOVE[rules.open_misere_rank]) + 1, OPEN_MISERE.name)
    return tuple(names)
