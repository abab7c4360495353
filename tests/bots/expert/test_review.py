"""What would Expert have done?"""

from random import Random

from fivehundred_bots import expert
from fivehundred_rules import Match
from tests.support.positions import after, contract, dealt

STRONG_HEARTS = "JK HJ DJ HA HK H9 SA CK C6 D5"


def weigh(match, played, seed=0):
    return expert.weigh(match.view(match.to_move), played, seed)


def test_passing_out_a_great_hand_is_flagged():
    finding = weigh(after(dealt("", "", "", STRONG_HEARTS), "pass, pass, pass"), "pass")
    assert finding.better in ("bid 8H", "bid 9H")
    assert finding.gain > 150
    assert finding.reason.startswith("With hearts as trumps you hold six trumps")


def test_discarding_the_top_trumps_is_flagged():
    match = after(dealt(STRONG_HEARTS, kitty_cards="S6 C7 D4"), "bid 8H, pass, pass, pass")
    finding = weigh(match, "discard JK HJ DJ")
    assert not {"JK", "HJ", "DJ"} & set(finding.better.split())
    assert finding.gain > 150
    assert finding.reason.startswith("Keep six trumps")


def test_leading_an_ace_in_misere_is_flagged():
    finding = weigh(contract("misere", "S5 S6 S7 S8 SA C5 C6 D4 D5 H4"), "play SA")
    assert finding.better != "play SA"
    assert finding.gain > 150


def test_a_card_as_good_as_experts_is_not_flagged():
    match = contract("7H", STRONG_HEARTS)
    assert [weigh(match, f"play {card}") for card in ("JK", "HJ", "DJ")] == [None] * 3


def test_a_hand_that_expert_played_is_not_flagged():
    match, findings = Match.start(deal=Random(3)), []
    while match.to_move is not None:
        move = expert.decide(match.view(match.to_move), seed=1).move
        findings.append(weigh(match, move, seed=2))
        match = match.play(move)
    assert len(findings) > 20
    assert not any(findings)


def test_a_move_about_as_good_as_the_better_one_is_accepted_and_another_bad_one_is_not():
    match = after(dealt(STRONG_HEARTS, kitty_cards="S6 C7 D4"), "bid 8H, pass, pass, pass")
    found = weigh(match, "discard JK HJ DJ")
    moves = ("discard S6 D4 D5", "discard S6 C6 D4", "discard JK HA SA")
    assert [expert.accepts(match.view(0), move, found) for move in moves] == [True, True, False]
