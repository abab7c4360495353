"""Easy: a beginner who knows Standard's rules of thumb, but bids timidly and remembers only the last trick."""

from random import Random
from typing import Final

from fivehundred_rules import View

from . import standard
from .decision import Decision
from .position import Position

# How many tricks short Easy sells a hand: anything in this range, by its mood.
TIMIDITY: Final = (0.6, 1.6)
TRICKS_REMEMBERED: Final = 1


def decide(view: View, seed: int) -> Decision:
    remembered = view["game"].copy()
    remembered["tricks"] = remembered["tricks"][-TRICKS_REMEMBERED:]
    position = Position({"rules": view["rules"], "game": remembered, "you": view["you"]})
    return standard.decide(position, Random(seed).uniform(*TIMIDITY) if position.phase == "bidding" else 0)
