"""What holds for every level, under any rules."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings, strategies

from fivehundred_bots import LEVELS, choose
from fivehundred_rules import Match
from tests.support.positions import any_rules, contract, dealt, random_positions, redealt, seeds

PLAYERS = ["easy", "standard", "expert"]
ONE_SENTENCE = re.compile(r"[A-Z][^.!?{}]+\.")


def turns(rules, seed, most=None):
    """Positions from a hand of random moves, which reach contracts and holdings that no bot would."""
    waiting = [match for match in random_positions(rules, seed, hands=1) if match.to_move is not None]
    return Random(seed).sample(waiting, min(most or len(waiting), len(waiting)))


def check(match, level, seed):
    decision = choose(match.view(match.to_move), level, seed)
    assert ONE_SENTENCE.fullmatch(decision.reason)
    assert decision.move in match.legal or match.phase == "discard"
    if "claim" in match.legal and level != "random":
        assert decision.move == "claim"
    return match.play(decision.move)


@pytest.mark.parametrize(("level", "most"), [("random", 5), ("easy", None), ("standard", None), ("expert", 2)])
@settings(max_examples=40)
@given(any_rules, seeds)
def test_any_position_gets_a_legal_move_and_one_sentence(level, most, rules, seed):
    for match in turns(rules, seed, most):
        check(match, level, seed)


@settings(max_examples=40)
@given(any_rules, seeds, strategies.lists(strategies.integers(-49, 49), min_size=5, max_size=5))
def test_easy_and_standard_play_a_hand_out_from_any_score(rules, seed, tens):
    match = Match.start(rules, Random(seed), scores=[10 * score for score in tens[: rules.sides]])
    while match.to_move is not None:
        match = check(match, PLAYERS[(match.to_move + seed) % 2], seed)


@pytest.mark.parametrize(("level", "most"), [("easy", 12), ("standard", 12), ("expert", 2)])
@settings(max_examples=25)
@given(any_rules, seeds)
def test_shuffling_the_unseen_cards_never_changes_a_seeded_decision(level, most, rules, seed):
    for match in turns(rules, seed, most):
        seat = match.to_move
        shuffled = redealt(match, seat, Random(seed))
        # The second view goes as JSON, as it does to a worker process.
        assert choose(match.view(seat), level, seed) == choose(json.loads(json.dumps(shuffled.view(seat))), level, seed)


@pytest.mark.parametrize("level", PLAYERS)
def test_a_hand_of_winners_is_claimed(level):
    assert choose(contract("7H", "JK HJ DJ HA HK HQ H10 H9 H8 H7").view(0), level).move == "claim"


@pytest.mark.parametrize("level", LEVELS)
def test_a_seat_that_is_not_to_move_is_refused(level):
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose(dealt().view(1), level)


def test_an_unknown_level_is_refused_by_name():
    with pytest.raises(ValueError, match=r"no level 'hard'\. Choose from random, easy, standard, expert"):
        choose(dealt().view(0), "hard")
