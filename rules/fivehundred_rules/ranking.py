"""A card's suit and strength under a contract. Nothing else answers that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from .cards import JOKER, PRINTED_SUIT, RANKS, SAME_COLOUR, Card, Cards, Suit

_LEFT_BOWER, _RIGHT_BOWER, _JOKER = range(len(RANKS), len(RANKS) + 3)
_WINS_ANY_SUIT = 100
_ALTERNATING: tuple[Suit, ...] = ("S", "D", "C", "H")


@dataclass(frozen=True, slots=True, eq=False)
class Ranking:
    """Made by `ranking_for`. `suit` is None for a joker that has none; `height` orders one suit's cards."""

    trumps: Suit | None
    suit: Mapping[Card, Suit | None]
    height: Mapping[Card, int]
    _place: Mapping[Card, int]

    def power(self, card: Card, led: Suit) -> int:
        """The highest power takes the trick. A card that neither follows nor trumps has -1."""
        suit = self.suit[card]
        if suit is None or suit == self.trumps:
            return _WINS_ANY_SUIT + self.height[card]
        return self.height[card] if suit == led else -1

    def winner(self, plays: Sequence[tuple[int, Card]], led: Suit) -> int:
        return max(plays, key=lambda play: self.power(play[1], led))[0]

    def sorted(self, cards: Iterable[Card]) -> Cards:
        """As a player holds them: trumps first, colours alternating, high to low."""
        return tuple(sorted(cards, key=self._place.__getitem__))


@cache
def ranking_for(trumps: Suit | None, joker_suit: Suit | None = None) -> Ranking:
    """The ranking with these trumps, or with none and perhaps a suit named for the joker.

    >>> ranking_for("H").suit["DJ"]
    'H'
    """
    suit: dict[Card, Suit | None] = {**PRINTED_SUIT, JOKER: trumps or joker_suit}
    height = {card: RANKS.index(card[1:]) for card in PRINTED_SUIT} | {JOKER: _JOKER}
    if trumps:
        left = SAME_COLOUR[trumps] + "J"
        suit[left] = trumps
        height[left] = _LEFT_BOWER
        height[trumps + "J"] = _RIGHT_BOWER
    first = _ALTERNATING.index(trumps or "S")
    order = (None, *_ALTERNATING[first:], *_ALTERNATING[:first])
    held = sorted(suit, key=lambda card: (order.index(suit[card]), -height[card]))
    return Ranking(trumps, suit, height, {card: place for place, card in enumerate(held)})
