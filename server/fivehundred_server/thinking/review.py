"""Stepping through a record, in a worker process: a long one would hold up every table. No table is ever read."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from fivehundred_bots.hindsight import reason_for
from fivehundred_rules import Match, Record, RulesError, View, read_record, record_of, replay
from fivehundred_rules.views import variant_of

from ..protocol.errors import Refusal
from ..protocol.replies import Replay, Step

Decision: TypeAlias = tuple[int, View, str]  # The step, what the seat could see before it, and the move that it made.


def review(
    source: dict[str, Any], hand: int | None, first_hand: int = 1, bots: Sequence[str | None] | None = None
) -> Replay:
    record, hands = _replayed(source, first_hand)
    match = _chosen(hands, hand)
    made: list[tuple[int | None, str | None]] = [(None, None), *match.moves]
    positions = _positions(match)
    reasons = [None, *_reasons(positions, bots)]
    steps: list[Step] = [
        {
            "seat": seat,
            "move": move,
            "reason": reason,
            "game": position.game_view(),
            "cards": [position.seat_view(other)["cards"] for other in range(match.rules.players)],
            "legal": position.legal,
        }
        for (seat, move), reason, position in zip(made, reasons, positions, strict=True)
    ]
    clean = record_of(hands)
    for typed, tidied in zip(record["hands"], clean["hands"], strict=True):
        if "names" in typed:
            tidied["names"] = typed["names"]
    variant, scorecard = variant_of(match.rules), hands[-1].scorecard
    return {"record": {**record, **clean}, "variant": variant, "scorecard": scorecard, "steps": steps}


def decisions(source: dict[str, Any], hand: int | None, seat: int) -> Sequence[Decision]:
    match = _chosen(_replayed(source)[1], hand)
    if seat >= match.rules.players:
        raise Refusal("bad_request", f"The seats in that record are 0 to {match.rules.players - 1}.")
    return choices(match, seat)


def choices(match: Match, seat: int) -> Sequence[Decision]:
    """The steps of a hand at which the seat had a choice."""
    return [
        (step, before.view(seat), played)
        for step, (before, (mover, played)) in enumerate(zip(_positions(match), match.moves, strict=False), start=1)
        if mover == seat and (len(before.legal) > 1 or before.phase == "discard")
    ]


def _reasons(positions: Sequence[Match], bots: Sequence[str | None] | None) -> list[str | None]:
    """Each move's reason, from the view that its seat had then. A hand that is unfinished has none."""
    match = positions[-1]
    # A record does not say who was a bot, so without `bots` any seat may have been one.
    levels = ["standard"] * match.rules.players if bots is None else bots
    if len(levels) != match.rules.players:
        raise Refusal("bad_request", f"There must be {match.rules.players} bots, one for each seat: null for a person.")
    if match.to_move is not None:
        return [None] * len(match.moves)
    return [
        reason_for(before.view(seat), move, levels[seat])
        for before, (seat, move) in zip(positions, match.moves, strict=False)
    ]


def _replayed(source: dict[str, Any], first_hand: int = 1) -> tuple[Record, list[Match]]:
    try:
        record = read_record(source, first_hand=first_hand)
        return record, replay(record, first_hand=first_hand)
    except RulesError as error:
        raise Refusal("bad_request", str(error)) from None


def _chosen(hands: list[Match], number: int | None) -> Match:
    if not hands:
        raise Refusal("bad_request", "That record has no hands.")
    if number is not None and not 1 <= number <= len(hands):
        raise Refusal("bad_request", f"That record has hands 1 to {len(hands)}.")
    return hands[-1 if number is None else number - 1]


def _positions(match: Match) -> list[Match]:
    """The hand before its first move, and after each."""
    positions = [match.rewind(0)]
    for seat, move in match.moves:
        positions.append(positions[-1].trust(seat, move))
    return positions
