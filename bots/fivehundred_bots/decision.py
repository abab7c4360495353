"""What every bot answers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Decision:
    """A move in clean notation, and one sentence on why, fit to show the player whose move it is."""

    move: str
    reason: str
