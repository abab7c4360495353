"""Stepping through a record, and asking Expert about it. Only the record is read, never a table."""

from collections.abc import Callable
from typing import Any

from fivehundred_rules import Match, Record, RulesError, read_record, record_of, replay

from .protocol.errors import Refusal
from .protocol.replies import Details, Finding, Step
from .thinking import Thinkers, ThinkersUnavailable

MAX_HANDS = 40
MAX_FINDINGS = 5


def review(source: dict[str, Any], hand: int | None) -> Details:
    record, hands = _replayed(source)
    match = _chosen(hands, hand)
    made: list[tuple[int | None, str | None]] = [(None, None), *match.moves]
    steps: list[Step] = [
        {
            "seat": seat,
            "move": move,
            "game": position.game_view(),
            "cards": [position.seat_view(other)["cards"] for other in range(match.rules.players)],
        }
        for (seat, move), position in zip(made, _positions(match), strict=True)
    ]
    return {"record": {**record, **record_of(hands)}, "scorecard": hands[-1].scorecard, "steps": steps}


async def analyse(
    source: dict[str, Any], hand: int | None, seat: int, thinkers: Thinkers, report: Callable[[int, int], None]
) -> Details:
    """The few decisions where Expert, given only that seat's view, expects clearly more."""
    match = _chosen(_replayed(source)[1], hand)
    if seat >= match.rules.players:
        raise Refusal("bad_request", f"The seats in that record are 0 to {match.rules.players - 1}.")
    decisions = [
        (step, before.view(seat), played)
        for step, (before, (mover, played)) in enumerate(zip(_positions(match), match.moves, strict=False), start=1)
        if mover == seat and (len(before.legal) > 1 or before.phase == "discard")
    ]
    findings: list[Finding] = []
    for done, (step, view, played) in enumerate(decisions):
        report(done, len(decisions))
        try:
            found = await thinkers.weigh(view, played, seed=step)
        except ThinkersUnavailable as error:
            raise Refusal("rate_limited", str(error)) from None
        if found:
            findings.append(
                {"step": step, "played": played, "better": found.better, "gain": found.gain, "reason": found.reason}
            )
    largest = sorted(findings, key=lambda finding: -finding["gain"])[:MAX_FINDINGS]
    return {"findings": [finding for finding in findings if finding in largest], "decisions": len(decisions)}


def _replayed(source: dict[str, Any]) -> tuple[Record, list[Match]]:
    try:
        record = read_record(source)
        if len(record["hands"]) > MAX_HANDS:
            raise Refusal("bad_request", f"Send {MAX_HANDS} hands at most, with the scores before them.")
        return record, replay(record)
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
