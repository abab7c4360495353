"""Compiled self-play. Each lesson adds to a gradient, in the direction that would have done better."""

import math
import random
from typing import Annotated, Final

from ..kernel.bid_instinct import natural_limit
from ..kernel.compiling import compiled, entry_point
from ..kernel.machine import WIDTH, Floats, Ints, copy, lowest
from ..kernel.mind import MOST_OPTIONS, ROWS, SITUATION, UNIT, Mind, draw, rate
from ..kernel.numbering import BID_NAMES, MISERE, MISERE_BID, NO_TRUMP, OPEN_MISERE_BID, PASS, SUIT_OF
from ..kernel.playout import as_move, ballot, instinct, make, play_out
from ..kernel.reading import fit_to_auction
from ..kernel.sampling import any_of, pile_of, shuffle
from ..kernel.scoring import is_made, payoff, tricks_of
from ..kernel.signs import SIGNS, Evidence, fit_to_play, observe
from ..kernel.table import BIDDING, CALL, DISCARD, KITTY, OVER, PILES, PLAY, TO_LOSE, Table, contract_kind, has

# Rewards are in tricks.
MISERE_REWARD: Final = 3.0
POINTS_PER_REWARD: Final = 100.0
# A rating is an option's expected reward divided by its temperature, so near-equal options stay in use.
PLAY_TEMPERATURE: Final = 0.03
BID_TEMPERATURE: Final = 0.08
# Shares of the deals that are played in a contract picked for them, so that rare contracts are learned too.
SET_CONTRACTS: Final = 0.45
SET_MISERE: Final = 0.4
SET_NO_TRUMP: Final = 0.3
# The share of those misères that are open.
SET_OPEN: Final = 0.5
# Such a contract is at seven, on a hand that could bid this many. Some no-trump hands may be a trick weaker.
SET_STRENGTH: Final = 9
SET_WEAKER_NO_TRUMP: Final = 0.2
# An option with less chance than this is played out only now and then, and counts for more when it is.
UNLIKELY: Final = 0.1
# After each bid or card, and after the whole auction and the discard.
READING_LESSONS: Final = 3
READING_LESSONS_BEFORE_PLAY: Final = 12

_SEVEN_SPADES: Final = BID_NAMES.index("7S")


class Pupil:
    """The fields of a record; see `blank`."""

    gradient: Annotated[Floats, ROWS, WIDTH]
    hidden: Annotated[Floats, WIDTH]
    options: Annotated[Ints, MOST_OPTIONS]
    chances: Annotated[Floats, MOST_OPTIONS]
    rewards: Annotated[Floats, MOST_OPTIONS]
    auction_only: int


@entry_point
def practise(
    start: Table, table: Table, spare: Table, evidence: Evidence, mind: Mind, pupil: Pupil, deals: int, seed: int
) -> None:
    """Plays this many deals from `start`, and learns from every choice in them."""
    random.seed(seed)
    for _ in range(deals):
        copy(table, start)
        shuffle(table, table.pack)
        mind.known = 0
        _forget(evidence)
        is_set = not pupil.auction_only and random.random() < SET_CONTRACTS
        if is_set:
            _set_contract(table)
        while table.phase != OVER:
            phase = table.phase
            if phase == CALL or (phase == DISCARD and pupil.auction_only):
                move = instinct(table, mind)
            else:
                move = _learn_choice(table, spare, mind, pupil)
            if phase == PLAY:
                observe(table, evidence, move)
            make(table, move)
            starts_play = table.phase == PLAY and phase != PLAY
            if phase == table.phase == PLAY or (not is_set and (starts_play or table.phase == BIDDING)):
                for _ in range(READING_LESSONS_BEFORE_PLAY if starts_play else READING_LESSONS):
                    _learn_reading(table, evidence, mind, pupil)
            if starts_play and pupil.auction_only:
                break


@compiled
def _forget(evidence: Evidence) -> None:
    for pile in range(PILES):
        evidence.gone[pile] = 0
        for sign in range(SIGNS):
            evidence.signs[pile, sign] = 0


@compiled
def _set_contract(table: Table) -> None:
    """Deals until the first seat has a natural bid in a strain picked at random, and lets it have the contract."""
    luck = random.random()
    strain = MISERE if luck < SET_MISERE else NO_TRUMP if luck < SET_MISERE + SET_NO_TRUMP else int(luck * 400) % 4
    while not _is_strong_enough(table, strain):
        shuffle(table, table.pack)
    if strain == MISERE:
        make(table, OPEN_MISERE_BID if random.random() < SET_OPEN else MISERE_BID)
    else:
        make(table, _SEVEN_SPADES + strain)
    while table.phase == BIDDING:
        make(table, PASS)


@compiled
def _is_strong_enough(table: Table, strain: int) -> bool:
    allowance = strain == NO_TRUMP and random.random() < SET_WEAKER_NO_TRUMP
    return natural_limit(table, table.to_move, strain) >= SET_STRENGTH - allowance


@compiled
def _learn_choice(table: Table, spare: Table, mind: Mind, pupil: Pupil) -> int:
    """Plays out every option, favours those that beat the average, and returns a move to go on with."""
    ballot(table, mind)
    size, chosen = mind.offered, as_move(table, draw(mind))
    if size == 1:
        return chosen
    top, total = mind.ratings[rate(mind)], 0.0
    for place in range(size):
        pupil.options[place] = as_move(table, mind.options[place])
        pupil.chances[place] = math.exp(mind.ratings[place] - top)
        total += pupil.chances[place]
    temperature = BID_TEMPERATURE if table.phase == BIDDING else PLAY_TEMPERATURE
    average = weight = 0.0
    for place in range(size):
        chance = pupil.chances[place] / total
        if chance < UNLIKELY:
            chance = UNLIKELY if random.random() * UNLIKELY < chance else 0.0
        if chance:
            reward = _reward(table, spare, mind, pupil.options[place])
            pupil.rewards[place] = reward - temperature * math.log(pupil.chances[place])
            average += chance * pupil.rewards[place]
            weight += chance
        pupil.chances[place] = chance
    ballot(table, mind)
    for place in range(size):
        if pupil.chances[place]:
            _nudge(mind, pupil, place, pupil.chances[place] * (pupil.rewards[place] - average / weight))
    return chosen


@compiled
def _reward(table: Table, spare: Table, mind: Mind, move: int) -> float:
    copy(spare, table)
    make(spare, move)
    play_out(spare, mind, table.phase == BIDDING)
    if table.phase == BIDDING:
        return payoff(spare, table.to_move)[0] / POINTS_PER_REWARD
    reward = MISERE_REWARD * is_made(spare) if contract_kind(spare) == TO_LOSE else tricks_of(spare, spare.declaring)
    return reward if has(spare.declaring, table.to_move) else -reward


@compiled
def _learn_reading(table: Table, evidence: Evidence, mind: Mind, pupil: Pupil) -> None:
    """Logistic regression that tells the true deal from the same deal with two cards swapped.

    Once cards are played, it is the reading of the play that learns: whatever the auction had not already told.
    """
    card = any_of(table.pack & ~table.played)
    one = pile_of(table, card)
    other = any_of(table.pack & ~table.played & ~table.piles[one])
    two = pile_of(table, other)
    if _shown_out(table, one, other) or _shown_out(table, two, card):
        return
    margin = 0.0
    for learning in range(2):
        surprise = 1 / (1 + math.exp(margin))
        for case in range(4):
            pile, is_true = one if case & 1 else two, case < 2
            held = table.piles[pile] ^ (0 if is_true else card | other)
            rating = fit_to_auction(table, mind, pile, held | evidence.gone[pile])
            if table.played:
                rating += fit_to_play(table, mind, evidence, pile, held)
            if not learning:
                margin += rating if is_true else -rating
            elif mind.offered:
                _nudge(mind, pupil, 0, surprise if is_true else -surprise)


@compiled
def _shown_out(table: Table, pile: int, card: int) -> bool:
    return pile != KITTY and has(table.void[SUIT_OF[table.ranking, lowest(card)]], pile) != 0


@compiled
def _nudge(mind: Mind, pupil: Pupil, place: int, amount: float) -> None:
    """Adds the gradient of one option's rating, times `amount`."""
    amount /= UNIT
    for unit in range(WIDTH):
        pupil.hidden[unit] = 0.0
    for part in (SITUATION, place):
        for fact in range(mind.facts[part]):
            row = mind.rows[part, fact]
            for unit in range(WIDTH):
                pupil.hidden[unit] += mind.weights[row, unit]
    for unit in range(WIDTH):
        active = pupil.hidden[unit] > 0
        pupil.gradient[mind.output, unit] += amount * pupil.hidden[unit] * active
        pupil.hidden[unit] = amount * mind.weights[mind.output, unit] * active
    for part in (SITUATION, place):
        for fact in range(mind.facts[part]):
            row = mind.rows[part, fact]
            for unit in range(WIDTH):
                pupil.gradient[row, unit] += pupil.hidden[unit]
