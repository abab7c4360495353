"""What every bot answers."""

from dataclasses import dataclass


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
