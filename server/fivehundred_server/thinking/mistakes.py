"""Looking through finished hands for clear mistakes, in a worker that has Expert."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from fivehundred_bots.decision import Finding
from fivehundred_rules import Match, Record, View, record_of, replay

from .review import choices

Weigh: TypeAlias = Callable[[View, str, int], Finding | None]


def dearest(weigh: Weigh, record: Record, hands: Sequence[tuple[int, int]]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The dearest mistake by each seat in each of these hands. One is enough, since the rest often follow from it."""
    played = replay(record)
    for number, seat in hands:
        if worst := _worst(weigh, played[number - 1], seat):
            step, move, found = worst
            names = record["hands"][number - 1].get("names", record["names"])
            before = {**record_of([played[number - 1].rewind(step - 1)]), "names": names}
            yield number, {"record": before, "played": move, **asdict(found)}


def _worst(weigh: Weigh, match: Match, seat: int) -> tuple[int, str, Finding] | None:
    found = [(step, move, each) for step, view, move in choices(match, seat) if (each := weigh(view, move, step))]
    return max(found, key=lambda each: each[2].gain, default=None)
