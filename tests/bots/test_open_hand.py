from random import Random

from fivehundred_bots.open_hand import forced_sets
from fivehundred_bots.position import Position
from fivehundred_rules import Match, Rules
from tests.support.positions import after, contract, random_move


def sets(match):
    return forced_sets(Position(match.view(match.to_move)))


def bidder_must_lose(match):
    """Tries every move but a defender's joker. The seat on lead keeps to its forced sets."""
    leader = match.to_move

    def lost(match):
        if match.to_move is None:
            return not match.result["made"]
        if match.to_move == leader:
            return bool(cards := sets(match)) and all(lost(match.play(f"play {card}")) for card in cards)
        if match.tricks_done is not None:
            return False
        is_bidder = match.to_move == match.game_view()["contract"]["seat"]
        return all(lost(match.play(move)) for move in match.legal if is_bidder or move != "play JK")

    return lost(match)


def test_a_lead_that_is_called_a_forced_set_is_one_whatever_the_others_play():
    found = 0
    for seed in range(150):
        rng = Random(seed)
        rules = Rules(players=3 + seed % 2, strict_joker=seed % 3 == 0)
        match = after(Match.start(rules, rng), "bid open-misere" + ", pass" * (rules.players - 1))
        while match.to_move is not None:
            if match.tricks_done and sets(match):
                found += 1
                assert bidder_must_lose(match), seed
                break
            match = match.play(random_move(match, rng))
    assert found > 30


def test_a_lead_that_another_defender_might_have_to_overtake_is_not_forced():
    bidder, defender = "S5 S6 S7 C5 C6 C7 H4 H5 H6 D9", "SA S8 S9 C8 C9 H7 H8 H9 D4 CA"
    assert sets(contract("open-misere", bidder, defender, "", "S10", then="S5, SA, S10")) == []
