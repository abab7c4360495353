from random import Random

from fivehundred_bots import choose
from fivehundred_rules import BIDS, Match
from tests.support.positions import after, contract, dealt


def easy(match):
    return choose(match.view(match.to_move), "easy").move


def test_easy_bids_less_than_standard():
    views = [Match.start(deal=Random(seed), dealer=3).view(0) for seed in range(100)]

    def points_bid(level):
        moves = (choose(view, level, seed).move for seed, view in enumerate(views))
        return sum(BIDS[move[4:]].value for move in moves if move != "pass")

    assert 0 < points_bid("easy") < 0.7 * points_bid("standard")


def test_easy_never_jumps():
    assert easy(dealt("JK HJ DJ HA HK HQ H10 S5 C5 D5")) == "bid 6H"


def test_easy_forgets_that_its_king_is_high_once_the_ace_is_two_tricks_old():
    match = contract("6NT", "S8 SK CA C5 D4 D5 D6 H4 H5 H6", "SA C7", "S6 C8", "S7 C10")
    assert easy(after(match, "S8, SA, S6, S7, C7, C8, C10, CA")) in {"play D4", "play H4"}


def test_easy_keeps_its_trumps_and_aces_when_it_discards():
    match = after(dealt("JK HJ H7 H5 H4 SA SK CA DA DK", kitty_cards="S9 C8 D10"), "bid 7H, pass, pass, pass")
    assert set(easy(match).split()) == {"discard", "S9", "C8", "D10"}


def test_easy_does_not_ruff_its_partners_trick():
    assert easy(contract("6H", "SA", "S5", "H4 H5 H6 C5 C6 C7 CK D5 D6 DK", then="SA, S5")) in {"play C5", "play D5"}
