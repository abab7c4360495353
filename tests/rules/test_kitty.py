import pytest

from fivehundred_rules import IllegalMove
from tests.support.positions import after, contract, dealt


def test_the_bidder_alone_sees_the_kitty_and_may_discard_the_joker():
    match = after(dealt("JK", kitty_cards="HA HK HQ"), "bid 6H, pass, pass, pass")
    assert match.legal == ["discard"]
    assert match.seat_view(0)["picked_up"] == ("HA", "HK", "HQ")
    assert match.seat_view(2)["picked_up"] == ()
    assert match.game_view()["counts"] == [13, 10, 10, 10]
    match = match.play("discard JK HA HK")
    assert (match.seat_view(0)["discards"], match.seat_view(2)["discards"]) == (("JK", "HA", "HK"), ())


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("discard HA HK", "You must discard 3 different cards."),
        ("discard HA HA HK", "You must discard 3 different cards."),
        ("discard HA HK JK", "You do not hold the joker."),
        ("play HA", "discard first"),
    ],
)
def test_a_bad_discard_is_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(dealt("", "JK", kitty_cards="HA HK HQ"), "bid 6H, pass, pass, pass").play(move)


def test_the_45_card_pack_has_a_kitty_of_five():
    assert after(dealt(kitty=5), "bid 6H, pass, pass, pass").game_view()["counts"][0] == 15


@pytest.mark.parametrize("card", ["JK", "HJ", "DJ", "SA", "C2", "H13"])
def test_the_joker_a_bower_an_own_card_or_a_discard_cannot_be_called(card):
    match = contract("7H", "SA", players=5, kitty_cards="C2")
    assert f"call {card}" not in match.legal
    with pytest.raises(IllegalMove):
        match.play(f"call {card}")


def test_with_no_trumps_any_jack_may_be_called():
    assert "call HJ" in contract("7NT", players=5).legal


def test_the_partner_is_secret_until_the_called_card_is_played():
    match = contract("7H", "S2", "S3", "SA", players=5, then="call SA, S2, S3")
    assert (match.game_view()["called"], match.game_view()["partner"]) == ("SA", None)
    assert match.play("play SA").game_view()["partner"] == 2


def test_nobody_is_called_in_misere():
    match = contract("misere", players=5)
    assert (match.phase, match.game_view()["sitting_out"]) == ("play", ())
