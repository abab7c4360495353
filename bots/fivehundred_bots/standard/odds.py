"""How the unseen cards are likely to lie, given who has shown out of what."""

from fivehundred_rules import Card, Suit

from ..position import Position
from . import tuning


class Odds:
    def __init__(self, position: Position) -> None:
        self.position = position
        self._rooms: dict[Suit | None, tuple[dict[int, float], float]] = {}
        self._lengths: dict[Suit, float] = {}

    def foes_length(self, suit: Suit) -> float:
        """The most cards of a suit that any one opponent can be expected to hold."""
        if suit not in self._lengths:
            room, total = self._room(suit)
            most = max([room[seat] for seat in self.position.foes])
            self._lengths[suit] = len(self.position.out[suit]) * most / total if total else 0
        return self._lengths[suit]

    def lacks(self, seat: int, suit: Suit | None, count: int) -> float:
        """The chance that a seat holds none of `count` particular cards that are out in a suit."""
        room, total = self._room(suit)
        places, chance = room[seat], 1.0
        for dealt in range(count if places else 0):
            if total - dealt <= places:
                return 0
            chance *= 1 - places / (total - dealt)
        return chance

    def beats(self, seat: int, card: Card, led: Suit) -> float:
        """The chance that a seat is able to beat the card on top of the trick, by following higher or by ruffing."""
        position = self.position
        suit, trumps = position.ranking.suit[card], position.trumps
        if suit is None:
            return 0
        chance = 1 - self.lacks(seat, led, position.above(card)) if suit == led else 0
        # With no trumps, `out[None]` is the joker.
        if led != trumps and (ruffs := position.above(card) if suit == trumps else len(position.out[trumps])):
            chance += self.lacks(seat, led, len(position.out[led])) * (1 - self.lacks(seat, trumps, ruffs))
        return chance

    def survives(self, card: Card, led: Suit) -> float:
        """The chance that no opponent still to play is able to beat this card."""
        chance = 1.0
        for seat in self.position.yet_to_play:
            if seat not in self.position.allies:
                chance *= 1 - self.beats(seat, card, led)
        return chance

    def rescue(self, card: Card, led: Suit) -> float:
        """The chance that a partner still to play is able to beat this card."""
        chance = 1.0
        for seat in self.position.yet_to_play:
            if seat in self.position.allies:
                chance *= 1 - self.beats(seat, card, led)
        return 1 - chance

    def _room(self, suit: Suit | None) -> tuple[dict[int, float], float]:
        """The places where a card of this suit could be: in each other hand, and in all."""
        if suit not in self._rooms:
            position = self.position
            counts, is_trumps = position.game["counts"], suit == position.trumps and not position.is_misere
            room = {seat: 0.0 if suit in position.shown_out[seat] else counts[seat] for seat in position.others}
            aside = sum(counts[seat] for seat in position.game["sitting_out"])
            if position.bidder in room:
                if position.trumps:
                    room[position.bidder] *= tuning.BIDDER_TRUMP_BIAS if is_trumps else tuning.BIDDER_SIDE_BIAS
                aside += 0 if is_trumps else position.rules.kitty
            self._rooms[suit] = room, sum(room.values()) + aside
        return self._rooms[suit]
