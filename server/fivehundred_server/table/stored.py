"""A table as it is stored: a snapshot, the moves since, and its finished hands apart.

Loading never judges or scores a move again, so a corrected rule cannot make a stored table unreadable.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Final

import orjson
from msgspec.structs import asdict
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from fivehundred_rules import Deal, HandRecord, Match, Record, Rules, ScoreRow, hand_record
from fivehundred_rules.records import RECORD_FORMAT

from ..protocol.errors import Refusal
from ..protocol.fields import Ending, Settings
from .state import Change, Game, Line, MatchSummary, Member, Occupant, SeatAsk, Table

FORMAT: Final = 1

_DAY = 24 * 3600
KEEP_PLAYED_SECONDS = 30 * _DAY
KEEP_UNPLAYED_SECONDS = 7 * _DAY


class _Game(TypedDict):
    turn: str
    since: float
    dealer: int
    deal: Deal
    moves: list[tuple[int, str]]
    opening_scores: tuple[int, ...]
    scorecard: tuple[ScoreRow, ...]
    winners: tuple[int, ...] | None


class _Table(TypedDict):
    code: str
    rules: Rules
    settings: Settings
    seats: tuple[Occupant, ...]
    members: tuple[Member, ...]
    joined: int
    host: str | None
    host_absent: bool
    practice: bool
    locked: bool
    asks: tuple[SeatAsk, ...]
    chat: tuple[Line, ...]
    match_number: int
    past: tuple[MatchSummary, ...]
    assisted: bool
    reviewed_hands: int
    ended: Ending | None
    game: _Game | None


_DAMAGED = "This table's stored data is damaged. It has been left as it is."


def encode(change: Change) -> bytes:
    """The one move, where that is all that changed; otherwise a snapshot."""
    if change.move is not None:
        return orjson.dumps(tuple(change.move))
    table = change.table
    return orjson.dumps({"format": FORMAT, **asdict(table), "game": table.game and _stored_game(table.game)})


def load(snapshot: bytes, moves: Iterable[bytes]) -> Table:
    try:
        parsed = orjson.loads(snapshot)
        if parsed["format"] > FORMAT:
            raise Refusal("unreadable_table", "This table was saved by a newer version. The server needs upgrading.")
        stored = _shape().validate_python(parsed)
        game = _restored_game(stored["rules"], stored["game"]) if stored["game"] else None
        parts: dict[str, Any] = {**stored, "game": game}
        table = Table(**parts)
        _check(table)
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
        raise Refusal("unreadable_table", _DAMAGED) from error
    return with_moves(table, moves)


def with_moves(table: Table, moves: Iterable[bytes]) -> Table:
    game = table.game
    try:
        for entry in moves:
            seat, move, turn, at = orjson.loads(entry)
            assert game is not None
            game = Game(game.match.trust(seat, move), str(turn), float(at))
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
        raise Refusal("unreadable_table", _DAMAGED) from error
    return table if game is table.game else table.but(game=game)


def lifetime(table: Table) -> float:
    return KEEP_PLAYED_SECONDS if table.game or table.past else KEEP_UNPLAYED_SECONDS


def finished_hands(before: Table | None, after: Table) -> dict[str, bytes]:
    """The hand that this change finished, if any, by the name to store it under."""
    if after.game is None or after.game.match.result is None:
        return {}
    if before and before.game and before.game.match.result is after.game.match.result:
        return {}
    match = after.game.match
    return {_hand_name(after.match_number, match.hand_number): orjson.dumps(hand_record(match))}


def forgotten_hands(before: Table | None, after: Table) -> list[str]:
    """The stored hands of matches that the table no longer keeps."""
    if before is None or before.past is after.past:
        return []
    # One more than it finished with: a last hand may have been stored, undone and then abandoned.
    dropped = (replace(match, hands=match.hands + 1) for match in before.past if match not in after.past)
    return [name for match in dropped for name in hand_names(match)]


def hand_names(match: MatchSummary) -> list[str]:
    return [_hand_name(match.number, hand) for hand in range(1, match.hands + 1)]


def record(match: MatchSummary, hands: Sequence[bytes | None]) -> Record:
    try:
        played: list[HandRecord] = [orjson.loads(hand or b"") for hand in hands]
    except ValueError as error:
        raise Refusal("unreadable_table", "The stored hands of that match are damaged.") from error
    return {
        "format": RECORD_FORMAT,
        "rules": match.rules.to_json(),
        "scores": match.opening_scores,
        "names": match.names,
        "assisted": match.assisted,
        "hands": played,
    }


def _hand_name(match: int, hand: int) -> str:
    return f"hand:{match}:{hand}"


@cache
def _shape() -> TypeAdapter[_Table]:
    return TypeAdapter(_Table)


def _stored_game(game: Game) -> _Game:
    match = game.match
    return {
        "turn": game.turn,
        "since": game.since,
        "dealer": match.dealer,
        "deal": match.deal,
        "moves": match.moves,
        "opening_scores": match.opening_scores,
        "scorecard": match.scorecard,
        "winners": match.winners,
    }


def _restored_game(rules: Rules, stored: _Game) -> Game:
    match = Match.restore(
        rules,
        stored["deal"],
        dealer=stored["dealer"],
        moves=stored["moves"],
        opening_scores=stored["opening_scores"],
        scorecard=stored["scorecard"],
        winners=stored["winners"],
    )
    return Game(match, stored["turn"], stored["since"])


def _check(table: Table) -> None:
    named = {who for who in (*table.seats, table.host) if isinstance(who, str)}
    if len(table.seats) != table.rules.players or not named <= {member.id for member in table.members}:
        raise ValueError("The seats do not fit the rules and the members.")
