"""What a bid or a pass tells the table. It is read from the rules and the auction, so no card can show through it."""

from collections.abc import Sequence
from typing import TypeAlias

from fivehundred_rules import BIDS, SUIT_NAMES, Bid, Rules
from fivehundred_rules.bidding import auction_state
from fivehundred_rules.bids import OPEN_MISERE

from .conventions import STRONG_LENGTH, Indication, indication, indications, uses_indications
from .reasons.words import number

Auction: TypeAlias = Sequence[tuple[int, str]]


def meaning(rules: Rules, auction: Auction) -> str:
    """What the last turn of this auction means, in a few sentences that suit any reader at the table.

    >>> meaning(Rules(), [(0, "7H")])
    'An offer to take seven tricks with hearts as trumps, worth 200 points.'
    """
    *before, (seat, said) = auction
    sentences = _of_pass(rules, before, seat) if said == "pass" else _of_bid(rules, before, seat, BIDS[said])
    return " ".join(filter(None, sentences))


def _of_pass(rules: Rules, before: Auction, seat: int) -> list[str]:
    way = rules.way_of_bidding
    if auction_state(way, rules.players, before).last_word == seat:
        return ["Keeps the contract as it is, without raising it."]
    if way.one_turn_each:
        future = ""
    elif not way.pass_is_final:
        future = "This player may still answer a later bid."
    elif way.new_strain_reopens:
        future = "This player is out of the auction unless it is reopened."
    else:
        future = "This player is now out of the auction."
    return [_what_is_left(rules, before, seat), "A pass denies no card.", future]


def _what_is_left(rules: Rules, before: Auction, seat: int) -> str:
    turn = _highest(before)
    if turn is None:
        return "No wish to open the bidding."
    bidder, bid = before[turn][0], BIDS[before[turn][1]]
    if not rules.way_of_bidding.can_stand(bid):
        return "No wish to bid seven or more."
    if bidder not in _partners(rules, seat):
        return f"No wish to outbid {bid.spoken}."
    if indication(rules, before[:turn], bidder, bid):
        return f"Leaves partner in {bid.spoken}, though that was only an indication."
    return f"Leaves partner in {bid.spoken}."


def _of_bid(rules: Rules, before: Auction, seat: int, bid: Bid) -> list[str]:
    shown = indication(rules, before, seat, bid)
    if not rules.way_of_bidding.can_stand(bid):
        holding = f"strength in {SUIT_NAMES[bid.trumps]}" if bid.trumps else "a hand for no trumps"
        return [f"An inkle: it shows {_holding(shown) if shown else holding}.", "It can never be the contract."]
    if shown:
        return [f"An indication: it shows {_holding(shown)}.", _what_it_asks(rules, before, seat, bid)]
    offer = f"An offer to {_undertaking(rules, bid)}, worth {rules.value_of(bid)} points."
    return [offer, _to_partner(rules, before, seat, bid), _why_no_indication(rules, bid)]


def _holding(shown: Indication) -> str:
    if shown.trumps is None:
        return "the joker"
    colour = "red" if shown.trumps in "DH" else "black"
    return f"a bower (either {colour} jack), or at least {number(STRONG_LENGTH)} trumps in {SUIT_NAMES[shown.trumps]}"


def _what_it_asks(rules: Rules, before: Auction, seat: int, bid: Bid) -> str:
    unheard = auction_state(rules.way_of_bidding, rules.players, [*before, (seat, bid.name)]).unheard
    if unheard.isdisjoint(_partners(rules, seat)):
        return "No partner is left to answer it, so it is the contract unless it is outbid."
    return "It does not ask to play there, so partner bids on unless it looks makeable."


def _undertaking(rules: Rules, bid: Bid) -> str:
    if bid.is_misere:
        return f"lose every trick, playing alone{' with the cards face up' if bid == OPEN_MISERE else ''}"
    trumps = f"{SUIT_NAMES[bid.trumps]} as trumps" if bid.trumps else "no trumps"
    return f"take {number(bid.tricks)} tricks with {trumps}"


def _to_partner(rules: Rules, before: Auction, seat: int, bid: Bid) -> str:
    """How a natural bid answers what the side has said."""
    if bid.is_misere:
        return ""
    partners = _partners(rules, seat)
    turns = list(zip(before, indications(rules, before), strict=True))
    # An indication may be a lone bower, so it names no suit that could be supported.
    natural = (other for (other, said), shown in turns if not shown and _same_strain(said, bid))
    first = next((other for other in natural if other in (seat, *partners)), None)
    if bid.trumps and first in partners:
        return f"It supports partner's {SUIT_NAMES[bid.trumps]}."
    if first is None and any(other in partners and shown == Indication(bid.trumps) for (other, _), shown in turns):
        return f"It counts on partner's {'bower or long trumps' if bid.trumps else 'joker'}."
    turn = _highest(before)
    if turn is None or before[turn][0] not in partners:
        return ""
    theirs = BIDS[before[turn][1]]
    if turns[turn][1]:
        is_rescue = theirs.strain != bid.strain and rules.way_of_bidding.can_stand(theirs)
        return "It takes partner out of an indication." if is_rescue else ""
    return "" if theirs.strain == bid.strain else f"It prefers this to partner's {theirs.spoken}."


def _why_no_indication(rules: Rules, bid: Bid) -> str:
    """For a six, which someone used to the other style could misread."""
    if bid.tricks != 6 or rules.sides == rules.players:
        return ""
    if uses_indications(rules):
        return "The side has already bid, so it promises no bower."
    return f"Bids are natural here, so it promises no {'bower' if bid.trumps else 'joker'}."


def _same_strain(said: str, bid: Bid) -> bool:
    return said != "pass" and BIDS[said].strain == bid.strain


def _highest(auction: Auction) -> int | None:
    """The turn at which the highest bid was made."""
    return max((turn for turn, (_, said) in enumerate(auction) if said != "pass"), default=None)


def _partners(rules: Rules, seat: int) -> list[int]:
    return [other for other in range(rules.players) if other != seat and rules.side_of(other) == rules.side_of(seat)]
