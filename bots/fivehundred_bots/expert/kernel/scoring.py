"""What a finished hand is worth to one seat: in points, and toward winning the match."""

import math
from typing import Final

from .compiling import compiled
from .numbering import LEVEL, PASS, VALUE
from .table import Table, has

TARGET: Final = 500
DEFENDERS_CAP: Final = 490
SLAM: Final = 250
PER_TRICK: Final = 10


@compiled
def tricks_of(table: Table, seats: int) -> int:
    tricks = 0
    for seat in range(table.players):
        tricks += table.taken[seat] * has(seats, seat)
    return tricks


@compiled
def is_made(table: Table) -> bool:
    tricks, level = tricks_of(table, table.declaring), LEVEL[table.bid]
    return bool(table.bid != PASS and (tricks >= level if level else tricks == 0))


@compiled
def change(table: Table, side: int) -> int:
    """What the hand adds to this side's score."""
    if table.bid == PASS:
        return 0
    if has(table.declaring, side):
        points: int = VALUE[table.bid] if is_made(table) else -VALUE[table.bid]
        if tricks_of(table, table.declaring) == 10:
            points = max(points, SLAM)
        return points // 2 if table.called else points
    points = PER_TRICK * tricks_of(table, table.team[side]) if LEVEL[table.bid] else 0
    return min(points, max(0, DEFENDERS_CAP - int(table.scores[side]))) if table.defenders_capped else points


@compiled
def payoff(table: Table, seat: int) -> tuple[float, float]:
    """The points that this seat gains on the other sides' mean, and the worth of where that leaves the match."""
    own, made = seat % table.sides, is_made(table)
    gain = lead = 0.0
    own_score, top, bottom, home = 0, -TARGET, TARGET, 0
    for side in range(table.sides):
        points = change(table, side)
        score = table.scores[side] + points
        share = 1.0 if side == own else -1.0 / (table.sides - 1)
        gain += share * points
        lead += share * score
        top, bottom = max(top, score), min(bottom, score)
        if side == own:
            own_score = score
        if made and has(table.declaring, side) and score >= TARGET:
            home |= 1 << side
    if home:
        return gain, table.match_worth if has(home, own) else -table.match_worth
    if bottom <= -TARGET or (table.points_win and top >= TARGET):
        return gain, table.match_worth if own_score == top else -table.match_worth
    # A lead counts as itself while it is small, and never as much as a win.
    return gain, table.match_worth * math.tanh(lead / table.match_worth)
