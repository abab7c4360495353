"""Expert: imagines deals that fit its view, plays each sensible move out on them, and takes the one that does best.

Importing this package imports numba. The first decision compiles the kernel, or loads it from disk.
"""

from math import inf
from pathlib import Path
from random import Random
from threading import Lock

from fivehundred_rules import Match, View, parse_move

from ..decision import Decision, Finding
from ..expert_cache import filling
from ..position import Position
from .kernel.compiling import cache_folder
from .reasons import reason_for
from .review import finding, is_about_as_good
from .search import search
from .weights import SHIPPED, network_in

__all__ = ["SHIPPED", "accepts", "decide", "warm_up", "weigh"]

# Every decision works in the room that its `Network` has, so threads must queue.
_ONE_AT_A_TIME = Lock()


def decide(view: View, seed: int = 0, effort: float = 1.0, seconds: float = inf, weights: Path = SHIPPED) -> Decision:
    """Expert's move. `effort`, from 0.02 to 1, scales the work, and after `seconds` it takes the best move so far.

    Unless that time runs out, the same arguments always give the same decision.
    """
    with _ONE_AT_A_TIME:
        choice = search(Position(view), Random(seed), effort, seconds, network_in(weights))
    return Decision(choice.move, reason_for(choice))


def weigh(view: View, played: str, seed: int = 0) -> Finding | None:
    """A better move than `played`, if from this view alone Expert expects clearly more points from one."""
    with _ONE_AT_A_TIME:
        return finding(Position(view), parse_move(played), Random(seed))


def accepts(view: View, move: str, found: Finding, seed: int = 0) -> bool:
    """Whether, from this view alone, a legal move is about as good as the one that `weigh` found."""
    if (move := parse_move(move)) == "claim":
        return True
    with _ONE_AT_A_TIME:
        return is_about_as_good(Position(view), move, found, Random(seed))


def warm_up() -> None:
    """Compiles or loads everything, so that no later decision is slow."""
    match = Match.start(deal=Random(0), dealer=3)
    for move in ("bid 6S", "pass", "pass", "pass"):
        match = match.play(move)
    with filling(cache_folder()):
        decide(match.view(0))
