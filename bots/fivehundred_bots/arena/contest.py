"""What the arena is asked to play."""

from dataclasses import dataclass, field
from typing import Final

from fivehundred_rules import Rules

from ..levels import LEVELS

OUTSIDE: Final = "cmd:"


class ArenaError(Exception):
    """A contest that cannot go on. The message names the bot and the cause."""


@dataclass(frozen=True, slots=True)
class Contest:
    """Bot `a` against bot `b`. A round is one deal, or one match's deals, played with `a` on each side in turn."""

    a: str
    b: str
    rounds: int
    whole_matches: bool = False
    seed: int = 0
    rules: Rules = field(default_factory=Rules)
    move_seconds: float = 10.0

    def __post_init__(self) -> None:
        for name in (self.a, self.b):
            if name not in LEVELS and not name.startswith(OUTSIDE):
                raise ArenaError(f"There is no bot {name!r}. Choose from {', '.join(LEVELS)} or cmd:PROGRAM ARGS.")
