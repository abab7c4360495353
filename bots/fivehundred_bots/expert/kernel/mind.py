"""The small network that rates options, and the ballot on which a choice is put to it.

A fact is a small whole number, and selects one row of weights. An option's rating is the sum of the rows of its
own facts and the situation's, passed through one rectified layer. Each kind of choice has its own pages of rows.
"""

import math
import random
from typing import Annotated, Final

from .compiling import compiled
from .machine import WIDTH, Floats, Ints, Shorts, add, rectified_dot, row
from .numbering import STRAINS
from .table import PILES, SEATS

# Weights are whole numbers, and this one stands for 1.
UNIT: Final = 512
FACT_VALUES: Final = 16
MOST_FACTS: Final = 16
MOST_OPTIONS: Final = 32
# A page has a row for each value of each fact, and then one for the output layer.
OUTPUT_ROW: Final = MOST_FACTS * FACT_VALUES
PAGE_ROWS: Final = OUTPUT_ROW + 1

PLAY_PAGES: Final = 0
DISCARD_PAGES: Final = PLAY_PAGES + 7 * 2 * 2  # Contract kind and side, or against an open hand; lead or follow.
BID_PAGES: Final = DISCARD_PAGES + 3 * 2  # Contract kind.
READING_PAGES: Final = BID_PAGES + 4 * 5  # Number of players.
SIGN_PAGES: Final = READING_PAGES + 5 * 2  # Number of players, and then the discards.
PAGES: Final = SIGN_PAGES + 3 * 2 * 2  # Contract kind and side.
ROWS: Final = PAGES * PAGE_ROWS

SITUATION: Final = MOST_OPTIONS


class Mind:
    """The fields of a record; see `blank`."""

    weights: Annotated[Shorts, ROWS, WIDTH]  # First, for `row`.

    # The ballot. `rows` and `facts` are by option, and then for the situation.
    offered: int
    output: int
    options: Annotated[Ints, MOST_OPTIONS]
    ratings: Annotated[Floats, MOST_OPTIONS]
    facts: Annotated[Ints, MOST_OPTIONS + 1]
    rows: Annotated[Ints, MOST_OPTIONS + 1, MOST_FACTS]

    # Of the deal being imagined: how well each pile fits the auction, and each contract's tricks once played out.
    fit: Annotated[Floats, PILES]
    known: int
    known_taken: Annotated[Ints, SEATS * STRAINS, SEATS]
    known_declaring: Annotated[Ints, SEATS * STRAINS]
    known_called: Annotated[Ints, SEATS * STRAINS]


@compiled
def consider(mind: Mind, page: int, facts: tuple[int, ...]) -> None:
    """Starts a ballot on a situation with these facts."""
    mind.offered = 0
    mind.output = page * PAGE_ROWS + OUTPUT_ROW
    _note(mind, SITUATION, page, facts)


@compiled
def offer(mind: Mind, option: int, page: int, facts: tuple[int, ...]) -> None:
    mind.options[mind.offered] = option
    _note(mind, mind.offered, page, facts)
    mind.offered += 1


@compiled
def _note(mind: Mind, place: int, page: int, facts: tuple[int, ...]) -> None:
    mind.facts[place] = len(facts)
    for fact in range(len(facts)):
        mind.rows[place, fact] = page * PAGE_ROWS + fact * FACT_VALUES + min(facts[fact], FACT_VALUES - 1)


@compiled
def rate(mind: Mind) -> int:
    """Rates the ballot, and returns the place of its best option."""
    situation = row(mind, mind.rows[SITUATION, 0])
    for fact in range(1, mind.facts[SITUATION]):
        situation = add(situation, row(mind, mind.rows[SITUATION, fact]))
    best, top = 0, -(1 << 31)
    for place in range(mind.offered):
        total = situation
        for fact in range(mind.facts[place]):
            total = add(total, row(mind, mind.rows[place, fact]))
        rating = rectified_dot(total, row(mind, mind.output))
        mind.ratings[place] = rating / (UNIT * UNIT)
        best, top = place if rating > top else best, max(rating, top)
    return best


@compiled
def favourite(mind: Mind) -> int:
    option: int = mind.options[rate(mind) if mind.offered > 1 else 0]
    return option


@compiled
def draw(mind: Mind) -> int:
    """An option at random, taking the ratings as log odds."""
    top = mind.ratings[rate(mind)]
    chosen, total = 0, 0.0
    for place in range(mind.offered):
        odds = math.exp(mind.ratings[place] - top)
        total += odds
        if random.random() * total < odds:
            chosen = mind.options[place]
    return chosen
