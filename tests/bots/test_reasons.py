"""Reasons say what a good player would, and whatever they state is true of the cards as they really lie."""

import re
from functools import cached_property
from random import Random

import pytest

from fivehundred_bots import choose
from fivehundred_bots.position import Position
from fivehundred_bots.reasons import explain
from fivehundred_bots.reasons.auction import holding
from fivehundred_rules import BIDS, SUITS, Rules, card_name, ranking_for
from tests.support.positions import after, contract, dealt, random_positions

NUMBERS = [
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
]
PARTS = {
    "N": f"({'|'.join(NUMBERS)})",
    "SUIT": "(spade|club|diamond|heart|trump)s?",
    "CARD": r"(the joker|the \w+ of (?:spades|clubs|diamonds|hearts))",
    "ALLY": "(?:your partner|your row|your hand|another defender)",
}
VARIANTS = [
    {},
    {"preset": "australian_club"},
    {"preset": "american"},
    {"preset": "minnesota"},
    {"preset": "new_zealand"},
    *({"players": players} for players in (2, 3, 5, 6)),
    {"players": 6, "pairs": True},
]


class Truth:
    """A move, seen with every hand face up, and without the bots' own reading of the position."""

    def __init__(self, match, move, reason):
        self.match, self.rules, self.game = match, match.rules, match.game_view()
        self.place = self.game["place"] or match.to_move
        self.words = move.split()
        self.card = self.words[1] if self.words[0] in ("play", "call") else None
        self.bidder = self.game["contract"] and self.game["contract"]["seat"]
        self.trumps = self.game["contract"] and BIDS[self.game["contract"]["bid"]].trumps
        if named := re.search(r"with (\w+) as trumps", reason):
            self.trumps = named[1][0].upper()
        self.ranking = ranking_for(self.trumps, self.game["joker_suit"])
        self.hands = [match.seat_view(seat)["cards"] for seat in range(self.rules.players)]
        self.hands += [[pile["up"] for pile in row if pile["up"]] for row in self.game["rows"]]
        self.mine = self.hands[self.place]
        self.own = [card for p, hand in enumerate(self.hands) if self.owns(p) for card in hand]
        self.kept = [card for card in self.mine if card not in self.words] if match.phase == "discard" else self.own
        self.playable = [each.split()[1] for each in match.legal if each.startswith("play")]

    def owns(self, place):
        return self.rules.owner_of(place) == self.match.to_move

    def team(self, place):
        if self.bidder is None:
            return self.rules.side_of(place)
        is_called = place == self.game["partner"] or self.game["called"] in self.hands[place]
        return is_called or self.rules.side_of(place) == self.rules.side_of(self.bidder)

    def is_ours(self, place):
        return self.team(place) == self.team(self.place)

    @cached_property
    def others(self):
        places = ((self.place + step) % len(self.hands) for step in range(1, len(self.hands)))
        return [place for place in places if place not in self.game["sitting_out"]]

    @cached_property
    def to_play(self):
        return self.others[: len(self.others) - len(self.game["trick"])]

    @cached_property
    def opponents_cards(self):
        return [card for place in self.others if not self.is_ours(place) for card in self.hands[place]]

    @cached_property
    def out(self):
        plays = [*(play for trick in self.game["tricks"] for play in trick["plays"]), *self.game["trick"]]
        seen = {*self.own, *self.match.seat_view(self.match.to_move)["discards"], *(card for _, card in plays)}
        return [card for card in self.rules.pack if card not in seen]

    @cached_property
    def winning(self):
        return max(self.game["trick"], key=lambda play: self.power(play[1]))

    def power(self, card):
        return self.ranking.power(card, self.game["led"])

    def beats(self, card):
        return self.power(card) > self.power(self.winning[1])

    def of(self, suit, cards):
        """From high to low."""
        suit = self.trumps if suit == "trump" else suit[0].upper()
        return [card for card in self.ranking.sorted(cards) if self.ranking.suit[card] == suit]

    def over(self, card, cards):
        suit, height = self.ranking.suit, self.ranking.height
        return [other for other in cards if suit[other] == suit[card] and height[other] > height[card]]

    def under(self, card, cards):
        return [other for other in cards if self.over(other, [card])]

    def top_cards(self, cards):
        suits = [suit for suit in SUITS if suit != self.trumps]
        return [card for suit in suits for card in self.of(suit, cards) if not self.over(card, self.out)]

    def is_in(self, suit):
        return bool(self.of(suit, [self.card]))


CLAIMS = {
    "hold N trumps?": lambda t, n: len(t.of("trump", t.own)) == n,
    "hold not one trump": lambda t: not t.of("trump", t.own),
    "(?:including|hold) the joker": lambda t: "JK" in t.own,
    "both bowers": lambda t: sum(card[1:] == "J" for card in t.of("trump", t.own)) == 2,
    "the right bower": lambda t: f"{t.trumps}J" in t.own,
    "the left bower": lambda t: any(card[1:] == "J" and card[0] != t.trumps for card in t.of("trump", t.own)),
    "N (?:side|top) tricks?": lambda t, n: len(t.top_cards(t.kept)) == n,
    "keep N trumps?": lambda t, n: len(t.of("trump", t.kept)) == n,
    "empty your hand of SUIT": lambda t, suit: t.of(suit, t.mine) and not set(t.of(suit, t.mine)) & set(t.kept),
    "put away losers": lambda t: all(t.over(card, t.out) for card in t.words[1:]),
    "put away CARD": lambda t, card: card in t.words,
    "(?:keep|save) CARD": lambda t, card: card in t.kept and card != t.card,
    "N trumps? (?:is|are) still out": lambda t, n: len(t.of("trump", t.out)) == n > 0,
    "N higher SUIT (?:is|are) still out": lambda t, n, suit: t.is_in(suit) and len(t.over(t.card, t.out)) == n > 0,
    "nothing beats this one": lambda t: not t.over(t.card, t.out),
    "no (?:opponent|defender) has a higher SUIT": lambda t, suit: (
        t.is_in(suit) and not t.over(t.card, t.opponents_cards)
    ),
    "no opponent has a trump|or a trump to ruff": lambda t: not t.of("trump", t.opponents_cards),
    "no opponent is left to play": lambda t: all(map(t.is_ours, t.to_play)),
    "an opponent is still to play": lambda t: not all(map(t.is_ours, t.to_play)),
    "ALLY is still to play": lambda t: any(map(t.is_ours, t.to_play)),
    "ALLY is winning|overtakes? ALLY": lambda t: t.is_ours(t.winning[0]),
    "ALLY has no SUIT": lambda t, suit: any(t.is_ours(p) and not t.of(suit, t.hands[p]) for p in t.others),
    "you have no SUIT": lambda t, suit: not t.of(suit, t.mine) and t.game["led"] == suit[0].upper(),
    "your only SUIT": lambda t, suit: t.of(suit, t.mine) == [t.card],
    "your lowest SUIT": lambda t, suit: t.of(suit, t.mine)[-1] == t.card,
    "your highest SUIT": lambda t, suit: t.of(suit, t.mine)[0] == t.card,
    "your longest suit, N SUIT": lambda t, n, suit: (
        len(t.of(suit, t.mine)) == n == max(len(t.of(each, t.mine)) for each in SUITS)
    ),
    "a losing SUIT": lambda t, suit: t.is_in(suit) and t.over(t.card, t.out),
    "you cannot beat CARD": lambda t, card: card == t.winning[1] and not any(map(t.beats, t.playable)),
    "this beats CARD": lambda t, card: card == t.winning[1] and t.beats(t.card),
    "you cannot duck|have to overtake|every card that you may play": lambda t: all(map(t.beats, t.playable)),
    "so ruff to": lambda t: t.is_in("trump") and t.beats(t.card),
    "ruff to take the trick|takes the trick": lambda t: (
        t.beats(t.card)
        and all(
            t.power(card) < t.power(t.card) for place in t.to_play if not t.is_ours(place) for card in t.hands[place]
        )
    ),
    "your lowest card that takes": lambda t: t.card == min(filter(t.beats, t.playable), key=t.power),
    "your highest card that still loses": lambda t: (
        t.card == max((card for card in t.playable if not t.beats(card)), key=t.power)
    ),
    "stays? under": lambda t: not t.beats(t.card),
    "the bidder is winning": lambda t: t.winning[0] == t.bidder,
    "the bidder is still to play": lambda t: t.bidder in t.to_play,
    "the bidder has already lost": lambda t: t.bidder not in (*t.to_play, t.winning[0]),
    "the bidder has no SUIT": lambda t, suit: not t.of(suit, t.hands[t.bidder]),
    "the bidder has no higher": lambda t: not t.over(t.card, t.hands[t.bidder]),
    "the bidder has no lower": lambda t: not t.under(t.card, t.hands[t.bidder]),
    "may overtake this": lambda t: t.over(t.card, t.out),
    "the open hand has N lower": lambda t, n: len(t.under(t.card, t.hands[t.bidder])) == n,
    "a defender has to go higher": lambda t: t.to_play and t.over(t.card, t.out),
    "keep CARD to win the lead": lambda t, card: not t.over(card, t.out),
    "ruff (?:that|the) suit": lambda t: t.of("trump", t.mine) and t.of(t.ranking.suit[t.card].lower(), t.out),
    "keep your other cards": lambda t: len(t.mine) > 1,
    "your partner led SUIT": lambda t, suit: any(
        trick["led"] == suit[0].upper() and trick["plays"][0][0] in filter(t.is_ours, t.others)
        for trick in t.game["tricks"]
    ),
    "lead one back": lambda t: t.is_in("trump") and t.is_ours(t.bidder) and t.place != t.bidder,
    "keep your last trump": lambda t: len(t.of("trump", t.mine)) == 1 and not t.is_in("trump"),
    "still have a trump": lambda t: t.of("trump", t.mine) and not t.is_in("trump"),
    "give up a SUIT": lambda t, suit: t.is_in(suit) and t.over(t.card, t.out),
    "the only move": lambda t: len(t.match.legal) == 1,
}
PATTERNS = {
    claim: re.compile(r"\b(?:" + re.sub("|".join(PARTS), lambda m: PARTS[m[0]], claim) + r")\b") for claim in CLAIMS
}


def meaning(words, pack):
    if words in NUMBERS:
        return NUMBERS.index(words)
    return next((card for card in pack if card_name(card) == words), words)


def checked_claims(match, move):
    reason = explain(Position(match.view(match.to_move)), move)
    assert re.fullmatch(r"[A-Z][^.!?{}]+\.", reason)
    truth = Truth(match, move, reason.lower())
    for claim, pattern in PATTERNS.items():
        for found in pattern.finditer(reason.lower()):
            said = [meaning(words, match.rules.pack) for words in found.groups()]
            assert CLAIMS[claim](truth, *said), f"{found[0]!r} is false of {move} from {truth.mine}: {reason}"
            yield claim


def some_moves(match, rng):
    """Standard's move and some others, since Expert may choose any."""
    yield choose(match.view(match.to_move)).move
    if match.phase == "discard":
        yield " ".join(["discard", *rng.sample(match.seat_view(match.to_move)["cards"], match.rules.kitty)])
    else:
        yield from rng.sample(match.legal, min(2, len(match.legal)))


def test_whatever_a_reason_states_is_true():
    rng, checked = Random(0), set()
    for seed, options in enumerate(VARIANTS * 3):
        for match in random_positions(Rules.from_json(options), seed, hands=2):
            for move in some_moves(match, rng) if match.to_move is not None else ():
                checked.update(checked_claims(match, move))
    # A claim that is never found has been reworded, and is no longer checked.
    assert set(CLAIMS) - checked == set()


def why(match, move):
    return explain(Position(match.view(match.to_move)), move)


def test_a_bid_counts_trumps_and_side_tricks():
    assert why(dealt("HJ DJ HK H9 H6 SA S8 C7 C6 D5"), "bid 7H") == (
        "With hearts as trumps you hold five trumps, including both bowers, and one side trick, "
        "and need two more tricks from the kitty, your partner or your other cards."
    )


def test_a_pass_says_what_it_would_take_to_bid():
    match = after(dealt("", "HA H9 H8 H6 S8 S7 C7 C6 D6 D5"), "bid 7NT")
    assert why(match, "pass").endswith("too little for the eight tricks that it takes to outbid 7 no trumps.")


def test_a_pass_speaks_of_the_suit_that_the_player_has_bid():
    match = after(dealt("DJ D10 D4 CQ C9 C7 HA HQ HJ H9"), "bid 8H, bid 9S, pass, pass")
    assert why(match, "pass").startswith("With hearts as trumps")


@pytest.mark.parametrize(("card", "passes_the_lead"), [("DA", False), ("D9", True)])
def test_only_a_card_that_can_be_overtaken_passes_the_lead(card, passes_the_lead):
    bidder = "S5 S6 S7 C5 C6 C7 H4 H5 D4 D5"
    match = contract("open-misere", bidder, "SA DA D9", "", "S10", then="S5, SA, S10")
    assert ("another defender may overtake" in why(match, f"play {card}")) == passes_the_lead


def test_easy_forgets_cards_but_its_misere_reasons_do_not():
    bidder, defender = "S5 S6 S7 C5 C6 C7 H4 H5 D4 D5", "SA SK CA C8 H6 H7 D6 D7 D8 D9"
    match = contract("misere", bidder, defender, "", "S10 S9 C9", then="S5, SA, S10, SK, S9, S6, CA, C9, C5")
    while match.to_move is not None:
        decision = choose(match.view(match.to_move), "easy")
        assert decision.reason == why(match, decision.move)
        match = match.play(decision.move)


def test_a_raise_of_ones_own_indication_is_not_called_a_rescue_of_partner():
    match = dealt("DJ H5 SA SK SQ S10 S9 S8 C5 C6", conventions="club", bidding="new_zealand")
    assert "your partner's" not in why(after(match, "bid 6H, pass, pass, pass"), "bid 7H").lower()


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("S9", "Give up a spade now, and keep your last trump to get back in with."),
        ("CA", "No opponent has a higher club, so cash this and keep your last trump to get back in with."),
    ],
)
def test_a_side_lead_says_why_the_last_trump_is_kept(card, reason):
    hands = "JK HJ DJ HA S9 S8 S7 S6 CA C5", "HK HQ H10 H9 SA SK", "H4 H5 SQ", "H8 H7 H6 SJ"
    match = contract("7H", *hands, then="JK, H9, H4, H6, HJ, H10, H5, H7, DJ, HQ, SQ, H8")
    assert why(match, f"play {card}") == reason


def test_a_bidder_sets_up_a_side_suit_while_there_are_trumps_to_get_back_in():
    assert why(contract("7H", "HA HK H9 H8 SK S8 S7 S5 C5 D4"), "play S5") == (
        "Give up a spade to set up the suit, while you still have a trump to get back in with."
    )


def test_second_hand_low_is_a_duck_even_if_it_beats_the_lead():
    match = contract("7H", "HA HK H9 H8 H5", "JK H6", "H4 H7", "H10 HQ", then="H5")
    assert why(match, "play H6") == "Your partner is still to play, so play your lowest trump and keep the joker."


@pytest.mark.parametrize(
    ("cards", "trumps", "said"),
    [
        ("HJ S5 S6 S7 S8 C5 C6 C7 C8 C9", "H", "one trump, the right bower, and no side tricks"),
        ("JK DJ S6 S7 S8 C5 C6 C7 C8 C9", "H", "two trumps, the joker and the left bower, and no side tricks"),
        ("HJ H5 S6 S7 S8 C5 C6 C7 C8 C9", "H", "two trumps, including the right bower, and no side tricks"),
        ("JK H5 S6 S7 S8 C5 C6 C7 C8 C9", None, "the joker and no other top tricks"),
    ],
)
def test_a_holding_reads_well_with_one_card_or_none(cards, trumps, said):
    assert holding(Position(dealt(cards).view(0)), trumps) == said
