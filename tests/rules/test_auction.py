import pytest

from fivehundred_rules import BIDS, IllegalMove, Rules, ladder
from tests.support.positions import after, dealt


@pytest.mark.parametrize(
    ("bid", "value"),
    {"6S": 40, "6NT": 120, "7D": 180, "8S": 240, "9H": 400, "10NT": 520, "misere": 250, "open-misere": 500}.items(),
)
def test_a_bid_is_worth_its_place_in_the_avondale_table(bid, value):
    assert BIDS[bid].value == value


@pytest.mark.parametrize(
    ("options", "run"),
    [
        ({}, "7NT 8S misere 8C"),
        ({"misere_rank": "below_eight"}, "7NT misere 8S"),
        ({}, "10H open-misere 10NT"),
        ({"open_misere_rank": "above_ten_diamonds"}, "10D open-misere 10H"),
        ({"open_misere_rank": "highest"}, "10H 10NT open-misere"),
        ({"misere": "off"}, "8S 8C"),
        ({"misere": "off"}, "10D 10H 10NT"),
    ],
)
def test_the_options_move_the_miseres_on_the_ladder(options, run):
    assert run in " ".join(ladder(Rules(**options)))


def test_legal_moves_are_pass_and_then_the_higher_bids_in_order():
    assert after(dealt(), "bid 10D").legal == ["pass", "bid 10H", "bid open-misere", "bid 10NT"]


@pytest.mark.parametrize(
    ("options", "before", "move", "reason"),
    [
        ({}, "bid 7H", "bid 7D", "You must bid higher than 7 hearts, or pass."),
        ({}, "bid 7H", "bid 7H", "You must bid higher than 7 hearts, or pass."),
        ({}, "bid 6NT", "bid misere", "Misère can be bid only after someone has bid seven or more."),
        ({"misere": "off"}, "bid 7S", "bid open-misere", "This table plays without misère."),
        ({}, "", "play S5", "The auction is still on: bid or pass."),
    ],
)
def test_a_refused_bid_gives_the_reason(options, before, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(dealt(**options), before).play(move)


def test_misere_needs_a_seven_and_open_misere_does_not():
    assert {"bid misere", "bid open-misere"} & set(dealt().legal) == {"bid open-misere"}
    assert "bid misere" in after(dealt(), "bid 7S, pass").legal
    assert "bid misere" in dealt(misere="anytime").legal


def test_an_australian_pass_is_final_and_the_winner_cannot_raise():
    match = after(dealt(), "pass, bid 6S, bid 6C, pass")
    assert match.to_move == 1
    match = after(match, "bid 7S, pass")
    assert (match.phase, match.game_view()["contract"]) == ("discard", {"seat": 1, "bid": "7S"})


def test_in_american_bidding_each_seat_speaks_once():
    match = after(dealt(bidding="american"), "bid 6S, bid 6C, bid 7H, pass")
    assert match.game_view()["contract"] == {"seat": 2, "bid": "7H"}


def test_a_seat_that_can_only_pass_still_gets_its_turn():
    match = after(dealt(), "bid 10NT")
    assert (match.to_move, match.legal) == (1, ["pass"])


def test_the_dealer_may_still_bid_after_three_passes():
    assert after(dealt(), "pass, pass, pass, bid 6S").game_view()["contract"] == {"seat": 3, "bid": "6S"}


def test_a_hand_that_is_passed_out_scores_nothing_and_the_deal_moves_on():
    match = after(dealt(), "pass, pass, pass, pass")
    assert (match.phase, match.result["contract"], match.result["made"]) == ("hand_over", None, None)
    assert list(match.scores) == [0, 0]
    assert (match.next_hand().dealer, match.next_hand().to_move) == (0, 1)
