"""Judging a move that was played."""

from random import Random

from fivehundred_rules.notation import is_same_move

from ..decision import Finding
from ..position import Position
from .kernel.entries import POINTS, WORTH
from .reasons import reason_in
from .search import search
from .trial import Trial
from .tuning import CLEAR_POINTS, CLEAR_SIGMAS, CLOSE_POINTS, CLOSE_SHARE, CONFIRMING_CHAINS, REVIEW_EFFORT
from .weights import SHIPPED, network_in


def finding(position: Position, played: str, rng: Random) -> Finding | None:
    if played == "claim":
        return None
    better = search(position, rng, REVIEW_EFFORT).move
    if better == "claim":
        # Any lead from a hand that could claim wins all the tricks too.
        return None
    if is_same_move(better, played):
        return None
    # The move that won the search was lucky as well as good, so it is measured again on new deals.
    trial = Trial(position, rng, network_in(SHIPPED))
    trial.run([better, played], CONFIRMING_CHAINS, REVIEW_EFFORT)
    points, worth = (trial.gap(better, played, measure) for measure in (POINTS, WORTH))
    if points.size < CLEAR_POINTS or any(gap.size <= CLEAR_SIGMAS * gap.error for gap in (points, worth)):
        return None
    return Finding(better, round(points.size), reason_in(trial, better))


def is_about_as_good(position: Position, move: str, found: Finding, rng: Random) -> bool:
    """Whether a move gives up little of what the one that was `found` gains."""
    trial = Trial(position, rng, network_in(SHIPPED))
    trial.run([found.better, move], CONFIRMING_CHAINS, REVIEW_EFFORT)
    return trial.gap(found.better, move, POINTS).size <= max(CLOSE_POINTS, CLOSE_SHARE * found.gain)
