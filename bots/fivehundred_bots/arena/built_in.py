"""The built-in bots by the names that the arena takes: a level, or `expert@EFFORT:PATH` with either part left out."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from fivehundred_rules import View

from ..levels import LEVELS, NO_EXPERT, choose, is_installed, warm_up
from .contest import OUTSIDE, ArenaError

_EXPERT: Final = re.compile(r"expert(?:@(?P<effort>[^:]*))?(?::(?P<weights>.*))?")
_LEAST_EFFORT: Final = 0.02


class BuiltIn(NamedTuple):
    """A level. Only Expert can have less than its whole effort, or other weights."""

    level: str
    effort: float = 1.0
    weights: Path | None = None

    @classmethod
    def named(cls, name: str) -> "BuiltIn":
        """Raises ArenaError, with the cause, if there is no such bot or this computer cannot run it."""
        parts = _EXPERT.fullmatch(name)
        if not parts and name not in LEVELS:
            raise ArenaError(f"There is no bot {name!r}. Choose from {', '.join(LEVELS)} or {OUTSIDE}PROGRAM ARGS.")
        if not parts:
            return cls(name)
        if not is_installed("expert"):
            raise ArenaError(NO_EXPERT)
        effort, weights = parts["effort"], parts["weights"]
        return cls("expert", 1.0 if effort is None else _effort(effort), None if weights is None else _path(weights))

    def load(self) -> Callable[[View, int], str]:
        """Compiles what it needs, and returns what gives its move for a view and a seed."""
        warm_up(self.level)
        if self == BuiltIn(self.level):
            return lambda view, seed: choose(view, self.level, seed).move
        from .. import expert  # Late, as it brings numba.

        weights = self.weights or expert.SHIPPED
        return lambda view, seed: expert.decide(view, seed, self.effort, weights=weights).move


def _path(text: str) -> Path:
    """The file that this text names, which must hold weights."""
    from ..expert.weights import network_in  # Late, as it brings numba.

    if not text:
        raise ArenaError("Expert's weights have no path. Give one after the colon, as in expert:mine.npz.")
    path = Path(text)
    with suppress(RuntimeError):  # An unknown home stays as it was typed.
        path = path.expanduser()  # A shell leaves a ~ after a colon alone.
    try:
        network_in(path)
    except ValueError as error:
        raise ArenaError(str(error)) from None
    return path


def _effort(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not _LEAST_EFFORT <= float(text) <= 1:
        raise ArenaError(f"Expert's effort cannot be {text!r}. Give a number from {_LEAST_EFFORT} to 1.")
    return float(text)
