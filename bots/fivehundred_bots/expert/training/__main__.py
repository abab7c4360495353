"""The training loop: rounds of self-play in every variant, each followed by one step of Adam."""

import argparse
from pathlib import Path
from random import Random
from typing import Final

import numpy as np

from fivehundred_rules import Rules

from .. import weights
from ..kernel.compiling import blank
from ..kernel.mind import OUTPUT_ROW, PAGE_ROWS, Mind
from ..kernel.numbering import card_set
from ..kernel.table import KITTY, Table
from ..tables import empty_table
from .lessons import Pupil, practise

# Deals of each variant in one round.
SYLLABUS: Final[tuple[tuple[dict[str, object], int], ...]] = (
    ({}, 50),
    ({"preset": "australian_club"}, 10),
    ({"preset": "american"}, 12),
    ({"bidding": "american"}, 4),
    *(({"players": players}, 10) for players in (3, 5, 6)),
    *(({"players": players, "preset": "american"}, 3) for players in (3, 5, 6)),
)
# An auction is cheap beside the play, and its rewards are noisier.
AUCTIONS_PER_DEAL: Final = 3
MOMENTUM: Final = 0.9
SPREAD_MEMORY: Final = 0.995
FIRST_ROW_SIZE: Final = 0.05
FIRST_OUTPUT_SIZE: Final = 0.3


def train(mind: Mind, rounds: int, rate: float, rng: Random) -> None:
    pupil, table, spare = blank(Pupil), blank(Table), blank(Table)
    starts = [(_dealt(Rules.from_json(options)), deals) for options, deals in SYLLABUS]
    gradient = pupil.gradient
    drift, spread = np.zeros_like(gradient), np.zeros_like(gradient)
    for done in range(rounds):
        gradient[:] = 0
        for start, deals in starts:
            for pupil.auction_only, times in ((0, 1), (1, AUCTIONS_PER_DEAL)):
                practise(start, table, spare, mind, pupil, deals * times, rng.getrandbits(31))
        drift += (1 - MOMENTUM) * (gradient - drift)
        spread += (1 - SPREAD_MEMORY) * (gradient * gradient - spread)
        step = rate * (1 - done / rounds) * (1 - SPREAD_MEMORY ** (done + 1)) ** 0.5
        mind.weights[:] += step * drift / (np.sqrt(spread) + 1e-3)
    # Rows that no hand ever used would only add noise, and size to the file.
    mind.weights[~spread.any(axis=1)] = 0


def untrained(seed: int) -> Mind:
    mind, rng = blank(Mind), np.random.default_rng(seed)
    mind.weights[:] = rng.normal(0, FIRST_ROW_SIZE, mind.weights.shape)
    mind.weights[OUTPUT_ROW::PAGE_ROWS] *= FIRST_OUTPUT_SIZE / FIRST_ROW_SIZE
    return mind


def _dealt(rules: Rules) -> Table:
    table = empty_table(rules, 0, [0] * rules.sides)
    for seat in range(rules.players):
        table.piles[seat] = card_set(rules.pack[10 * seat : 10 * seat + 10])
    table.piles[KITTY] = card_set(rules.pack[-rules.kitty :])
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Train Expert's instincts by self-play.")
    parser.add_argument("output", type=Path, help="where to write the weights")
    parser.add_argument("--start", type=Path, help="weights to go on from (default: random ones)")
    parser.add_argument("--rounds", type=int, default=6000)
    parser.add_argument("--rate", type=float, default=0.01, help="the first learning rate; it falls to zero")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    mind = weights.load(given.start) if given.start else untrained(given.seed)
    train(mind, given.rounds, given.rate, Random(given.seed))
    weights.save(mind, given.output)


if __name__ == "__main__":
    main()
