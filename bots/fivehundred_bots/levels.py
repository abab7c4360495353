"""The bots by name."""

from random import Random
from typing import Final

from fivehundred_rules import View

from . import easy, standard
from .decision import Decision, discard_move
from .position import Position

LEVELS: Final = ("random", "easy", "standard", "expert")


def choose(view: View, level: str = "standard", seed: int = 0) -> Decision:
    """The move that a bot of this level makes. The same view and seed always give the same decision."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}. Choose from {', '.join(LEVELS)}.")
    if not view["you"] or not view["you"]["legal"]:
        raise ValueError("It is not this seat's turn.")
    if level == "expert":
        # Imported late: it brings numba, which costs seconds and over 100 MB.
        from . import expert

        return expert.decide(view, seed)
    if level == "easy":
        return easy.decide(view, seed)
    position = Position(view)
    if level == "random":
        return _at_random(position, Random(seed))
    return standard.decide(position)


def warm_up(level: str) -> None:
    """Do the compiling that this level's first decision would otherwise wait for."""
    if level == "expert":
        from . import expert

        expert.warm_up()


def _at_random(position: Position, rng: Random) -> Decision:
    if position.phase == "discard":
        move = discard_move(rng.sample(position.cards, position.rules.kitty))
    else:
        move = rng.choice(position.legal)
    return Decision(move, "This move was picked at random.")
