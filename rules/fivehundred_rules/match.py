"""A match: an immutable value that each move turns into the next."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random, SystemRandom

from . import scoring, turns
from .deal import Deal
from .errors import BadDeal, IllegalMove, RulesError
from .hand import Hand, dealt
from .moves import Move
from .notation import read_move
from .options import Rules
from .scoring import ScoreRow
from .views import CardPlayed, GameView, Phase, SeatView, View, card_played, game_view, seat_view


@dataclass(frozen=True, slots=True, repr=False)
class Match:
    """The hand in play and the scores so far. Make one with `Match.start`.

    It knows every card, so give players and bots `view(seat)` and never the match itself.
    """

    _hand: Hand
    opening_scores: tuple[int, ...]
    scorecard: tuple[ScoreRow, ...] = ()
    winners: tuple[int, ...] | None = None

    @classmethod
    def start(
        cls,
        rules: Rules | None = None,
        deal: Deal | Random | None = None,
        *,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
    ) -> Match:
        """A match with its first hand dealt: as given, by a seeded generator, or truly at random."""
        rules = rules or Rules()
        if dealer is None:
            dealer = (deal if isinstance(deal, Random) else SystemRandom()).randrange(rules.players)
        if not 0 <= dealer < rules.players:
            raise BadDeal(f"The dealer is written as a number from 0, for the first seat, to {rules.players - 1}.")
        if scores is not None and len(scores) != rules.sides:
            raise BadDeal(f"There must be {rules.sides} scores, one for each side.")
        return cls(_new_hand(rules, dealer, deal), tuple(scores or (0,) * rules.sides))

    @classmethod
    def restore(
        cls,
        rules: Rules,
        deal: Deal,
        *,
        dealer: int,
        moves: Iterable[tuple[int, str]],
        opening_scores: Sequence[int],
        scorecard: Sequence[ScoreRow],
        winners: Sequence[int] | None,
    ) -> Match:
        """A stored match. Nothing is judged or scored again, so a corrected rule cannot make it unreadable."""
        hand = dealt(rules, dealer, deal)
        for seat, move in moves:
            hand = turns.advance(hand, seat, read_move(move))
        return cls(hand, tuple(opening_scores), tuple(scorecard), None if winners is None else tuple(winners))

    def play(self, move: str) -> Match:
        """The match after the seat to move makes this move. Raises `BadNotation` or `IllegalMove`."""
        parsed, seat = read_move(move), self.to_move
        if seat is None:
            raise IllegalMove("The hand is over." if self.winners is None else "The match is over.")
        turns.check(self._hand, seat, parsed)
        return self._after(seat, parsed)

    def trust(self, seat: int, move: str) -> Match:
        """The match after a stored move, which is not judged again."""
        return self._after(seat, read_move(move))

    def next_hand(self, deal: Deal | Random | None = None) -> Match:
        if self.phase != "hand_over":
            raise IllegalMove("The hand is not over yet." if self.winners is None else "The match is over.")
        deals_again = self.rules.all_pass == "same_dealer" and not any(self._hand.taken)
        dealer = self.dealer if deals_again else (self.dealer + 1) % self.rules.players
        return replace(self, _hand=_new_hand(self.rules, dealer, deal))

    def rewind(self, moves: int) -> Match:
        """The match as it stood when this many moves of the hand had been made."""
        scorecard = self.scorecard[: self.hand_number - 1]
        match = Match(dealt(self.rules, self.dealer, self.deal), self.opening_scores, scorecard)
        for seat, move in self._hand.moves[:moves]:
            match = match._after(seat, move)
        return match

    def stop(self, among: Iterable[int] = ()) -> Match:
        """End the match early. The highest score among these sides wins; with none, nobody does."""
        if self.winners is not None:
            raise IllegalMove("The match is over.")
        sides = tuple(among)
        return replace(self, winners=scoring.leaders(self.scores, sides) if sides else ())

    def view(self, seat: int) -> View:
        return {"rules": self.rules.to_json(), "game": self.game_view(), "you": self.seat_view(seat)}

    def game_view(self) -> GameView:
        left = scoring.hands_left(self.rules, self.scorecard)
        return game_view(self._hand, self.hand_number, left, self.scores, self.result, self.winners)

    def seat_view(self, seat: int) -> SeatView:
        if not 0 <= seat < len(self._hand.taken):
            raise RulesError(f"There is no seat {seat}. The seats are 0 to {self.rules.players - 1}.")
        return seat_view(self._hand, seat, in_play=self.winners is None)

    def card_played(self) -> CardPlayed | None:
        """The last move, if it was a card that changed the views in no other way."""
        return card_played(self._hand) if self.winners is None else None

    @property
    def rules(self) -> Rules:
        return self._hand.rules

    @property
    def dealer(self) -> int:
        return self._hand.dealer

    @property
    def deal(self) -> Deal:
        """This hand's cards as dealt."""
        return self._hand.deal

    @property
    def moves(self) -> list[tuple[int, str]]:
        """This hand's moves so far, each with its seat."""
        return [(seat, str(move)) for seat, move in self._hand.moves]

    @property
    def phase(self) -> Phase:
        return self._hand.phase if self.winners is None else "match_over"

    @property
    def to_move(self) -> int | None:
        return self._hand.to_move if self.winners is None else None

    @property
    def legal(self) -> list[str]:
        """The moves open to the seat to move. Any discard is just `discard`."""
        return [] if self.to_move is None else turns.legal_moves(self._hand, self.to_move)

    @property
    def tricks_done(self) -> int | None:
        """How many tricks are complete, or None while one is on the table."""
        return None if self._hand.trick else len(self._hand.tricks)

    @property
    def result(self) -> ScoreRow | None:
        """This hand's row of the scorecard, once it has been played out."""
        return self.scorecard[-1] if self._hand.phase == "hand_over" and self.scorecard else None

    @property
    def hand_number(self) -> int:
        return len(self.scorecard) + (self._hand.phase != "hand_over")

    @property
    def scores(self) -> Sequence[int]:
        return self.scorecard[-1]["scores"] if self.scorecard else self.opening_scores

    def __repr__(self) -> str:
        return f"<Match hand {self.hand_number}, {self.phase}, scores {list(self.scores)}>"

    def _after(self, seat: int, move: Move) -> Match:
        hand = turns.advance(self._hand, seat, move)
        if hand.phase != "hand_over":
            return Match(hand, self.opening_scores, self.scorecard)
        scorecard = (*self.scorecard, scoring.score(hand, len(self.scorecard) + 1, self.scores))
        return Match(hand, self.opening_scores, scorecard, scoring.winners(hand.rules, scorecard))


def _new_hand(rules: Rules, dealer: int, deal: Deal | Random | None) -> Hand:
    if not isinstance(deal, Deal):
        return dealt(rules, dealer, Deal.shuffled(rules, deal))
    deal.check(rules)
    return dealt(rules, dealer, deal)
