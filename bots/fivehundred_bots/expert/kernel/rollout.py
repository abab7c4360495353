"""Finishing an imagined hand, with every seat following the rollout policy."""

from typing import Annotated

from .bid_policy import list_bids
from .compiling import compiled, inlined
from .intrinsics import Ints, count, lowest
from .kitty_policy import list_discards, usual_call
from .network import Network, best_candidate
from .numbering import NONE, STRAIN, STRAINS
from .play_policy import list_plays
from .rules import call, discard, play, playable, speak, take_kitty
from .table import BIDDING, CALL, DISCARD, OVER, PLAY, SEATS, Table, has


class RolloutCache:
    """The outcome of each seat's contract in each strain, for one deal. Make one with `blank`."""

    known: int  # A bit for each. Clear it when the deal changes.
    taken: Annotated[Ints, SEATS * STRAINS, SEATS]
    declaring: Annotated[Ints, SEATS * STRAINS]
    called: Annotated[Ints, SEATS * STRAINS]


@compiled
def list_candidates(table: Table, network: Network) -> None:
    """Gives the network the next decision's candidates, in any phase but the call. A discard's are card numbers."""
    if table.phase == PLAY:
        list_plays(table, network)
    elif table.phase == BIDDING:
        list_bids(table, network)
    else:
        list_discards(table, network)


@compiled
def make(table: Table, move: int) -> None:
    """Makes a move of any phase. A discard or a call is a set of cards."""
    if table.phase == PLAY:
        play(table, move)
    elif table.phase == BIDDING:
        speak(table, move)
        if table.phase == DISCARD:
            take_kitty(table)
    elif table.phase == DISCARD:
        discard(table, move)
    else:
        call(table, move)


@compiled
def as_move(table: Table, candidate: int) -> int:
    return 1 << candidate if table.phase == DISCARD else candidate


@inlined
def policy_move(table: Table, network: Network) -> int:
    if table.phase == CALL:
        return usual_call(table)
    if table.phase == PLAY and table.led != NONE:
        cards = playable(table)
        if count(cards) == 1:
            return lowest(cards)
    list_candidates(table, network)
    return as_move(table, best_candidate(network))


@inlined
def roll_out(table: Table, network: Network, cache: RolloutCache, from_auction: bool) -> None:
    """Goes on to the end of the hand. From the auction, one rollout serves all of a seat's bids in a strain."""
    table.level_hidden |= from_auction
    contract = NONE
    while table.phase != OVER:
        if from_auction and contract == NONE and table.phase == DISCARD:
            contract = table.bidder * STRAINS + STRAIN[table.bid]
            if has(cache.known, contract):
                _recall(table, cache, contract)
                return
        make(table, policy_move(table, network))
    if contract != NONE:
        _remember(table, cache, contract)


@compiled
def _remember(table: Table, cache: RolloutCache, contract: int) -> None:
    cache.known |= 1 << contract
    cache.declaring[contract], cache.called[contract] = table.declaring, table.called
    for seat in range(table.players):
        cache.taken[contract, seat] = table.taken[seat]


@compiled
def _recall(table: Table, cache: RolloutCache, contract: int) -> None:
    table.phase = OVER
    table.declaring, table.called = cache.declaring[contract], cache.called[contract]
    for seat in range(table.players):
        table.taken[seat] = cache.taken[contract, seat]
