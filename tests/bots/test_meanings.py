"""A bid's meaning says what the table has agreed, from the auction alone."""

import pytest

from fivehundred_bots.conventions import indications
from fivehundred_bots.meanings import meaning
from fivehundred_rules import Rules
from tests.support.positions import random_positions

CLUB = {"conventions": "club"}


@pytest.mark.parametrize(
    ("options", "auction", "words"),
    [
        ({}, "6NT", "six tricks with no trumps, worth 120 points. Bids are natural here, so it promises no joker."),
        ({}, "6S pass 7S", "It supports partner's spades."),
        ({}, "6S pass 7H", "It prefers this to partner's 6 spades."),
        ({"misere_value": 230}, "7S misere", "lose every trick, playing alone, worth 230 points."),
        ({}, "open-misere", "with the cards face up"),
        (CLUB, "6NT", "it shows the joker. It does not ask to play there"),
        (CLUB, "6S 6D", "a bower (either red jack), or at least five trumps in diamonds"),
        (CLUB, "pass pass 6C", "black jack), or at least five trumps in clubs. No partner is left to answer it"),
        (CLUB, "6S pass 6H", "It takes partner out of an indication. The side has already bid"),
        (CLUB, "6NT pass 7NT", "It counts on partner's joker."),
        (CLUB, "6S pass 7S", "It counts on partner's bower or long trumps."),
        (CLUB, "6NT 7S 7NT", "It counts on partner's joker."),
        (CLUB, "6S 6H 7S 7H 8S", "It supports partner's spades."),
        (CLUB, "6NT pass pass", "Leaves partner in 6 no trumps, though that was only an indication."),
        (CLUB, "7H pass pass", "Leaves partner in 7 hearts. A pass denies no card. This player is now out"),
        ({"bidding": "inkle"}, "6H", "An inkle: it shows strength in hearts. It can never be the contract."),
        ({"bidding": "inkle"} | CLUB, "6NT", "An inkle: it shows the joker."),
        ({"bidding": "inkle"}, "6H pass pass", "No wish to bid seven or more."),
        ({"bidding": "open"}, "pass", "No wish to open the bidding. A pass denies no card. This player may still"),
        ({"bidding": "new_zealand"}, "6H pass", "No wish to outbid 6 hearts. A pass denies no card. This player is"),
        ({"bidding": "new_zealand"}, "6H pass pass pass pass", "Keeps the contract"),
    ],
)
def test_what_the_last_turn_means(options, auction, words):
    assert words in meaning(Rules(**options), [(turn % 4, said) for turn, said in enumerate(auction.split())])


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_a_bid_is_called_an_indication_exactly_when_the_bots_read_it_as_one(players):
    rules = Rules(players=players, conventions="club")
    positions = (match for seed in range(5) for match in random_positions(rules, seed))
    said = {auction: meaning(rules, auction) for match in positions if (auction := match.game_view()["auction"])}
    called = {auction for auction, words in said.items() if words.startswith("An indication")}
    assert called == {auction for auction in said if indications(rules, auction)[-1]}
    assert bool(called) == any("partner" in words for words in said.values()) == (players in (4, 6))


def test_nobody_is_taken_out_of_an_inkle_which_could_never_be_played():
    assert "takes partner out" not in meaning(Rules(bidding="inkle", **CLUB), [(0, "6S"), (1, "pass"), (2, "7H")])
