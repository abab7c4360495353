"""Imagining the unseen cards: a Markov chain of swaps among deals that fit the view, drawn toward likely ones."""

import math
import random
from typing import Final

from .auction_model import fit_to_auction
from .compiling import compiled, inlined
from .intrinsics import count, lowest
from .network import Network
from .play_model import Evidence, fit_to_play
from .rules import find_partner
from .table import COVERED, PILES, ROWS, Table

_MOST_REPAIRS: Final = 1_000_000


@compiled
def any_of(cards: int) -> int:
    """One of these cards at random, as a set."""
    for _ in range(int(random.random() * count(cards))):
        cards &= cards - 1
    return 1 << lowest(cards)


@compiled
def pile_of(table: Table, card: int) -> int:
    pile = 0
    while not table.piles[pile] & card:
        pile += 1
    return pile


@compiled
def shuffle(table: Table, cards: int) -> None:
    """Deals these cards again. Each pile keeps its size."""
    left = cards
    for pile in range(PILES):
        places = count(table.piles[pile] & cards)
        table.piles[pile] &= ~cards
        for _ in range(places):
            card = any_of(left)
            left ^= card
            table.piles[pile] |= card


@compiled
def _fit(table: Table, network: Network, evidence: Evidence, pile: int, held: int) -> float:
    to_auction = fit_to_auction(table, network, pile, held | evidence.gone[pile], limited=True)
    return evidence.auction_trust * to_auction + evidence.play_trust * fit_to_play(table, network, evidence, pile, held)


@inlined
def start_chain(table: Table, network: Network, evidence: Evidence) -> None:
    shuffle(table, evidence.hidden)
    _repair(table, evidence)
    for pile in range(PILES):
        evidence.fit[pile] = _fit(table, network, evidence, pile, table.piles[pile])
    advance_chain(table, network, evidence, evidence.settling)


@compiled
def _repair(table: Table, evidence: Evidence) -> None:
    """Moves each card that is where it cannot be to somewhere it can, until none is left."""
    for _ in range(_MOST_REPAIRS):
        misplaced = 0
        for pile in range(PILES):
            misplaced |= table.piles[pile] & evidence.barred[pile]
        if not misplaced:
            return
        card, other = any_of(misplaced), any_of(evidence.hidden)
        source, target = pile_of(table, card), pile_of(table, other)
        if not evidence.barred[target] & card:
            table.piles[source] ^= card | other
            table.piles[target] ^= card | other
    raise ValueError("No deal fits this view.")


@compiled
def advance_chain(table: Table, network: Network, evidence: Evidence, swaps: int) -> None:
    """Metropolis steps: a swap is kept if it makes the deal likelier, and by chance if it does not."""
    for _ in range(swaps if evidence.hidden else 0):
        card = any_of(evidence.hidden)
        one = pile_of(table, card)
        elsewhere = evidence.hidden & ~table.piles[one]
        if not elsewhere:
            break
        other = any_of(elsewhere)
        two = pile_of(table, other)
        if evidence.barred[two] & card or evidence.barred[one] & other:
            continue
        first, second = table.piles[one] ^ card ^ other, table.piles[two] ^ card ^ other
        first_fit = _fit(table, network, evidence, one, first)
        second_fit = _fit(table, network, evidence, two, second)
        gain = first_fit + second_fit - evidence.fit[one] - evidence.fit[two]
        if gain >= 0 or random.random() < math.exp(gain):
            table.piles[one], table.piles[two] = first, second
            evidence.fit[one], evidence.fit[two] = first_fit, second_fit
    find_partner(table)
    lay_rows(table, evidence)


@compiled
def lay_rows(table: Table, evidence: Evidence) -> None:
    """Puts each row's covered cards under its covers, in any order."""
    for row in ROWS:
        covers, covered = table.covers & (table.piles[row] | evidence.gone[row]), table.piles[row + COVERED]
        while covers:
            card = any_of(covered)
            table.under[lowest(covers)] = lowest(card)
            covers, covered = covers & covers - 1, covered ^ card
