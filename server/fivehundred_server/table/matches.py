"""A match at a table, from the first deal to the rematch."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from fivehundred_rules import IllegalMove, Match

from ..protocol.errors import Refusal
from ..protocol.fields import Ending
from ..room.state import Change, SmallMove
from ..room.transaction import Moment
from . import line_ups
from .line_ups import count_wins
from .state import Game, MatchSummary, Table

MAX_HANDS = 500
KEPT_MATCHES = 10


def start(table: Table, moment: Moment) -> Table:
    if table.game is not None:
        if table.practice:  # It starts by itself, so a program that asks anyway has what it wanted.
            return table
        raise Refusal("not_allowed", "The match has started already.")
    if None in table.seats:
        raise Refusal("not_allowed", "Every seat must be taken first. Bots can fill the free ones.")
    return with_deal(table, Match.start(table.rules, _shuffler(table, 1, moment)), moment)


def play(table: Table, game: Game, seat: int, move: str, moment: Moment) -> Change[Table]:
    try:
        match = game.match.play(move)
    except IllegalMove as error:
        raise Refusal("illegal_move", str(error)) from None
    turn = _next_turn(game, moment)
    table = table.but(game=game.but(match=match, turn=turn, since=moment.now))
    if table.take_back:
        table = table.but(take_back=None)
    elif match.to_move is not None:
        return Change(table, SmallMove(seat, move, turn, moment.now))
    if table.daily and match.to_move is None:  # No score ends it: only the last deal does.
        match = replace(match, winners=() if table.match_number == len(table.precedents) else None)
        return Change(table.but(game=game.but(match=match, turn=turn, since=moment.now)))
    if match.winners is None and len(match.scorecard) >= MAX_HANDS:
        return Change(stop(table, game.but(match=match), "hand_limit", range(table.rules.sides), moment))
    return Change(count_wins(table, match, 1))


def deal(table: Table, game: Game, moment: Moment) -> Table:
    if table.daily and game.match.phase == "hand_over":  # Each of its hands is a match, so as to start from 0–0.
        table = clear_away(table.but(game=game.but(match=game.match.stop())), keep_covers=False)
        return deal_as_before(table, moment)
    try:
        return with_deal(table, game.match.next_hand(_shuffler(table, game.match.hand_number + 1, moment)), moment)
    except IllegalMove as error:
        raise Refusal("not_allowed", str(error)) from None


def deal_as_before(table: Table, moment: Moment) -> Table:
    precedent = table.precedents[table.match_number - 1]
    return with_deal(table, Match.start(table.rules, precedent.deal, dealer=precedent.dealer), moment)


def stop(table: Table, game: Game, why: Ending, among: Sequence[int], moment: Moment) -> Table:
    """End the match early. The highest score among those sides wins."""
    if game.match.winners is not None:
        raise Refusal("not_allowed", "The match is over already.")
    match = game.match.stop(among)
    return count_wins(with_match(table.but(ended=why), match, moment), match, 1)


def clear_away(table: Table, *, keep_covers: bool) -> Table:
    """Put a finished match away, and go back to the lobby for the next."""
    if table.status != "finished":
        raise Refusal("not_allowed", "The match is not over yet.")
    table = line_ups.count_streaks(table)
    return table.but(
        past=(*table.past, summary(table))[-KEPT_MATCHES:],
        match_number=table.match_number + 1,
        members=tuple(m.but(covered=m.covered and keep_covers) for m in table.members),
        helped=(),
        departed=(),
        stood_in=False,
        reviewed_hands=0,
        not_own=(),
        ended=None,
        line_ups=(),
        game=None,
    )


def with_deal(table: Table, match: Match, moment: Moment) -> Table:
    return with_match(line_ups.note_deal(table, match.hand_number), match, moment)


def with_match(table: Table, match: Match, moment: Moment) -> Table:
    game, turn = table.game, _next_turn(table.game, moment)
    game = game.but(match=match, turn=turn, since=moment.now) if game else Game(match, turn, moment.now)
    return table.but(game=game, take_back=None)


def summary(table: Table, number: int | None = None) -> MatchSummary:
    """The summary of this match, or of a kept one by its number."""
    if number is not None and number != table.match_number:
        for past in table.past:
            if past.number == number:
                return past
        raise Refusal("not_allowed", f"That match is not here. A table keeps its last {KEPT_MATCHES}.")
    match = table.game.match if table.game else None
    seated = tuple(occupant.name if occupant else "" for occupant in map(table.at, range(table.rules.players)))
    return MatchSummary(
        number=table.match_number,
        rules=table.rules,
        opening_scores=match.opening_scores if match else (0,) * table.rules.sides,
        names=table.line_ups[0].names if table.line_ups else seated,
        assisted=table.assisted,
        hands=len(match.scorecard) if match else 0,
    )


def turn_number(turn: str) -> int:
    return int(turn.partition("-")[0])


def _shuffler(table: Table, hand: int, moment: Moment) -> Random:
    # A generator for each hand, seeded through a hash, so that one deal says nothing of the next.
    return Random(f"{table.duplicate_seed} {hand}") if table.duplicate_seed else moment.shuffler


def _next_turn(game: Game | None, moment: Moment) -> str:
    return f"{turn_number(game.turn) + 1 if game else 1}-{moment.salt}"
