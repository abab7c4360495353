"""What every bot answers."""

from collections.abc import Iterable
from dataclasses import dataclass

from fivehundred_rules import Card


@dataclass(frozen=True, slots=True)
class Decision:
    """A move in clean notation, and one sentence on why, fit to show the player whose move it is."""

    move: str
    reason: str


@dataclass(frozen=True, slots=True)
class Finding:
    """A move that Expert prefers to the one that was played, and how many more points it expects from it."""

    better: str
    gain: float
    reason: str


def discard_move(cards: Iterable[Card]) -> str:
    return " ".join(("discard", *cards))
