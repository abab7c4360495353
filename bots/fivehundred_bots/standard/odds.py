"""How the unseen cards are likely to lie, given who has shown out of what."""

from fivehundred_rules import Card, Suit

from ..position import Position
from . import tuning


class Odds:
    def __init__(self, position: Position) -> None:
        self.position = position
        self._rooms: dict[Suit | None, tuple[dict[int, float], float]] = {}

    def length(self, seat: int, suit: Suit) -> float:
        """How many cards of a suit this seat can be expected to hold."""
        room, total = self._room(suit)
        return len(self.position.out[suit]) * room[seat] / total if total else 0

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
        """The chance that a seat is able to beat this card, by following higher or by ruffing."""
        position = self.position
        power, trumps = position.ranking.power, position.trumps
        target = power(card, led)
        chance = 1 - self.lacks(seat, led, sum(power(other, led) > target for other in position.out[led]))
        # With no trumps, `out[None]` is the joker.
        if led != trumps and (ruffs := sum(power(other, led) > target for other in position.out[trumps])):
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
