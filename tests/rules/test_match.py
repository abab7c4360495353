"""A match as a value: going back, ending early, storing and copying it."""

import pickle

import pytest

from fivehundred_rules import IllegalMove, Match, RulesError, record_of, replay
from tests.support.positions import after, contract, dealt

TEN_HEARTS = "JK HJ DJ HA HK HQ H10 H9 H8 H7"


def test_rewinding_takes_back_the_score_and_the_win():
    before = contract("10H", TEN_HEARTS, scores=[20, 40])
    won = before.play("claim")
    assert won.winners == (0,)
    assert won.rewind(len(before.moves)) == before


@pytest.mark.parametrize(("among", "winners"), [((0, 1, 2), (0,)), ((1, 2), (1, 2)), ((), ())])
def test_a_stopped_match_goes_to_the_highest_score_among_the_sides_given(among, winners):
    match = dealt(players=3, scores=[100, 40, 40]).stop(among)
    assert (match.phase, match.winners, match.to_move, match.legal) == ("match_over", winners, None, [])


def test_stopping_cannot_take_a_win_away():
    with pytest.raises(IllegalMove, match="The match is over"):
        contract("10H", TEN_HEARTS, then="claim").stop([1])


def test_a_stored_move_is_not_judged_again():
    start = dealt()
    with pytest.raises(IllegalMove):
        start.play("bid misere")
    restored = Match.restore(
        start.rules, start.deal, dealer=3, moves=[(0, "bid misere")], opening_scores=[0, 0], scorecard=[], winners=None
    )
    assert restored == start.trust(0, "bid misere")
    assert after(restored, "pass, pass, pass").game_view()["contract"] == {"seat": 0, "bid": "misere"}


def test_a_copied_match_still_exposes_an_open_misere():
    match = contract("open-misere", "C5", "CA", "", "C6", then="C5, CA, C6")
    assert len(match.game_view()["exposed"]) == 9
    assert pickle.loads(pickle.dumps(match)).view(1) == match.view(1)


@pytest.mark.parametrize("seat", [-1, 4])
def test_only_a_seat_at_the_table_has_a_view(seat):
    with pytest.raises(RulesError, match="The seats are 0 to 3"):
        dealt().view(seat)


def test_a_record_that_begins_at_a_later_hand_begins_at_its_score():
    second = after(contract("8H", TEN_HEARTS, then="claim").next_hand(), "pass, pass, pass, pass")
    assert replay(record_of([second]))[-1].scores == second.scores == (300, 0)
