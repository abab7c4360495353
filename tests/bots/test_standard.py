"""Standard's rules of thumb, and the reasons that it gives for them."""

import pytest

from fivehundred_bots import choose
from fivehundred_bots.position import Position
from fivehundred_bots.standard.strength import expected_tricks
from tests.support.positions import after, contract, dealt

LOW = "S5 S6 S8 C5 C6 C7 D4 D5 H4 H5"


def decides(match, level="standard"):
    decision = choose(match.view(match.to_move), level)
    return decision.move, decision.reason


def discarding(bid, cards, kitty, **options):
    match = dealt(cards, kitty_cards=kitty, misere="anytime", **options)
    return after(match, f"bid {bid}" + ", pass" * (match.rules.players - 1))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_long_strong_suit_is_bid_and_a_poor_hand_is_passed(players):
    move, reason = decides(dealt("JK HJ DJ HA HK H9 SA S7 C7 D7", players=players))
    assert move in {"bid 7H", "bid 8H", "bid 9H"}
    assert reason.startswith("With hearts as trumps you hold six trumps")
    assert decides(after(dealt("", "S9 S10 SQ C8 C10 CQ D9 DQ H8 H10", players=players), "bid 7H"))[0] == "pass"


def test_aces_and_the_joker_are_bid_in_no_trump():
    assert decides(dealt("JK SA SK S5 CA CQ C6 DA DK HA"))[0].endswith("NT")


def test_partners_suit_is_supported_over_an_opponent():
    move, reason = decides(after(dealt("", "", "HJ HA H9 H6 SA S5 S6 C5 C6 D5"), "bid 6H, bid 7S"))
    assert move in {"bid 7H", "bid 8H"}
    assert "the strength that your partner has shown" in reason


def test_low_cards_are_bid_as_a_misere():
    assert "misere" in decides(after(dealt("", LOW), "bid 7H"))[0]


def test_the_match_is_staked_on_an_open_misere_only_with_the_lowest_cards():
    assert decides(after(dealt("", "S5 S7 S9 C5 C7 C10 D4 D9 H5 H10"), "bid 8H"))[0] == "pass"
    assert decides(after(dealt("", LOW), "bid 8H"))[0] == "bid open-misere"


def test_no_more_is_bid_than_wins_the_match():
    cards = "JK HJ DJ HA HK H9 SA S7 C7 D7"
    move, reason = decides(after(dealt("", "", "", cards, scores=[0, 420]), "pass, pass, pass"))
    assert move == "bid 6H"
    assert reason.endswith("this bid would win the match.")


def test_a_high_contract_that_would_win_the_match_is_outbid_on_a_thin_hand_but_not_a_hopeless_one():
    def against_eight_spades(cards, scores):
        return decides(after(dealt("", "", "", cards, scores=scores), "bid 8S, pass, pass"))

    thin = "HJ HQ H9 H8 H7 S9 CA C10 D8 D9"
    move, reason = against_eight_spades(thin, [300, 200])
    assert move == "bid 8H"
    assert reason.startswith("Their 8 spades would win the match")
    assert against_eight_spades(thin, [0, 200])[0] == "pass"
    assert against_eight_spades("HQ H10 H9 H8 S8 SQ C9 C10 D9 DQ", [300, 200])[0] == "pass"


def test_a_match_that_is_about_to_be_lost_is_fought_for_with_a_bid_that_will_probably_fail():
    match = after(dealt("", "", "", "HJ HQ H9 H8 H7 S9 CK C10 D8 D9", scores=[300, 200]), "bid 8S, pass, pass")
    assert expected_tricks(Position(match.view(3)), "H") < 7
    assert decides(match)[0] == "bid 8H"


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_the_ten_top_trumps_are_bid_as_ten(players):
    top = "JK CJ SJ CA CK CQ " + ("C12 C11 C10 C9" if players == 6 else "C10 C9 C8 C7")
    move, reason = decides(dealt(top, players=players))
    assert (move, reason.endswith("ten sure tricks.")) == ("bid 10C", True)


@pytest.mark.parametrize(
    ("cards", "bid"), [("JK HJ DJ HA HK HQ H10 SA SK CA", "bid 10H"), ("JK SA SK SQ CA CK DA DK HA HK", "bid 10NT")]
)
def test_side_winners_count_towards_ten_sure_tricks(cards, bid):
    assert decides(dealt(cards))[0] == bid


def test_eight_no_trump_needs_more_than_the_joker_and_two_aces():
    assert decides(after(dealt("", "JK SA SK S5 CA C8 C6 D9 D5 H6"), "bid 8H"))[0] == "pass"


def test_with_one_other_card_left_the_joker_goes_first_and_names_its_suit():
    held = "SA SK SQ SJ HA HK HQ HJ JK CK", "S5 S6 S7 H4 H5 H6 D4 D5 D6 CA", "S8 S9 H7 H8 D7 D8 C5 C6 C7 CQ"
    match = contract("8NT", *held)
    for card in held[0].split()[:8]:
        match = match.play(f"play {card}")
        while match.to_move != 0:
            match = match.play(next(move for move in match.legal if move not in ("play CA", "play CQ")))
    assert decides(match)[0] == "play JK C"


def test_a_side_suit_is_emptied_to_ruff_it():
    move, reason = decides(discarding("7H", "JK HJ HA H9 H7 H5 SA SK S5 DA", "C5 C8 C9"))
    assert set(move.split()) == {"discard", "C5", "C8", "C9"}
    assert "empty your hand of clubs" in reason


@pytest.mark.parametrize("level", ["easy", "standard"])
def test_the_joker_and_bare_high_cards_are_discarded_in_misere(level):
    assert set(decides(discarding("misere", LOW, "JK DA HK"), level)[0].split()) == {"discard", "JK", "DA", "HK"}


def test_with_five_players_the_best_missing_card_is_called_unless_no_help_is_needed():
    assert decides(contract("8H", "JK HJ DJ HK HQ H9 SA SK S2 C2", players=5))[0] == "call CA"
    assert decides(contract("7H", "JK HJ DJ HA HK HQ H9 SA SK CA", players=5))[0] == "alone"


def test_the_bidder_draws_trumps_from_the_top():
    move, reason = decides(contract("7H", "JK HJ H9 H7 H5 SA S5 C5 C6 D5"))
    assert (move, "draw the opponents' trumps" in reason) == ("play JK", True)


def test_the_last_hand_wins_as_cheaply_as_it_can():
    match = contract("6H", "S5", "S6", "S10", "SA SQ S7 C5 C6 C7 D4 D5 D6 H4", then="S5, S6, S10")
    assert decides(match)[0] == "play SQ"


@pytest.mark.parametrize("level", ["easy", "standard"])
def test_a_misere_bidder_ducks_with_the_highest_card_that_loses(level):
    match = contract("misere", "S5 CK C9 C5 D4 D5 D6 H4 H5 H6", "SA C10", "", "S9 C6", then="S5, SA, S9, C10, C6")
    assert decides(match, level) == ("play C9", "This is your highest card that still loses the trick.")


@pytest.mark.parametrize("level", ["easy", "standard"])
def test_a_misere_bidder_who_cannot_follow_throws_the_most_dangerous_card(level):
    match = contract("misere", "S5 S6 S7 DA D4 H4 H5 H6 H7 H8", "SA C10", "", "S9 C6", then="S5, SA, S9, C10, C6")
    assert decides(match, level)[0] == "play DA"


def test_the_bidder_gives_up_a_loser_before_the_last_trump_is_gone():
    hands = "JK HJ DJ HA S9 S8 S7 S6 C6 C5", "HK HQ H10 H9 SA SK", "H4 H5 SQ", "H8 H7 H6 SJ"
    match = contract("7H", *hands, then="JK, H9, H4, H6, HJ, H10, H5, H7, DJ, HQ, SQ, H8")
    assert decides(match)[0] == "play S9"


def test_second_hand_keeps_the_joker_for_a_higher_trump():
    match = contract("7H", "HA HK H9 H8 H5", "JK H6 H4", then="H5")
    assert decides(match)[0] == "play H4"
