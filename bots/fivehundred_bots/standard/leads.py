"""Leading to a trick, outside misère. The first rule of thumb that applies gives the lead."""

from collections.abc import Sequence
from typing import Final

from fivehundred_rules import JOKER, SUITS, Card
from fivehundred_rules.cards import HAND_SIZE

from ..partnership import owes_trump_lead
from ..position import Position
from . import tuning
from .odds import Odds, odds_for
from .worth import costs


def lead(position: Position, cards: Sequence[Card]) -> str:
    odds = odds_for(position)
    for rule in _WITH_TRUMPS if position.trumps else _WITHOUT_TRUMPS:
        if move := rule(odds, cards):
            return move
    return _develop(odds, cards)


def _draw_trumps(odds: Odds, cards: Sequence[Card]) -> str | None:
    position, trumps = odds.position, odds.position.trumps
    assert trumps is not None
    mine = [card for card in position.held[trumps] if card in cards]
    if not (position.declaring and mine and odds.foes_length(trumps)):
        return None
    top, held = mine[0], position.held[trumps]
    # The last trump is the way back into this hand, once a loser has been given up.
    if len(held) == 1 and _suits_with_losers(odds) and not owes_trump_lead(position):
        return None
    # Partner's highest trump goes back first, and saves the bidder a top one.
    if position.above(top) == 0 or owes_trump_lead(position):
        return f"play {top}"
    if position.seat != position.bidder or len(position.out[trumps]) == 1 or len(held) < tuning.TRUMPS_TO_DRAW:
        return None
    # Manners have left only the high trumps, if there are some that would force out a higher one.
    return f"play {mine[-1]}"


def _set_up_a_side_suit(odds: Odds, cards: Sequence[Card]) -> str | None:
    """The bidder works on the longest side suit while there is still a trump to get back in with."""
    position = odds.position
    if position.seat != position.bidder or position.rows or not position.held[position.trumps]:
        return None
    suits = [held for held in _suits_with_losers(odds) if len(held) > 1 and all(card in cards for card in held)]
    if not suits:
        return None
    held = max(suits, key=lambda held: (len(held), -position.above(held[1])))
    is_worth_leading_high = position.above(held[0]) in (0, position.above(held[1]))
    return f"play {held[0] if is_worth_leading_high else held[-1]}"


def _suits_with_losers(odds: Odds) -> list[list[Card]]:
    """The side suits in which an opponent may beat a card. There are none once the winners are enough."""
    position = odds.position
    if sum(not position.above(card) for card in position.cards) >= _tricks_wanted(position):
        return []
    held = (position.held[suit] for suit in SUITS if suit != position.trumps and odds.foes_length(suit))
    return [cards for cards in held if cards and position.above(cards[-1])]


def _cash_a_winner(odds: Odds, cards: Sequence[Card]) -> str | None:
    position = odds.position
    chances = {
        held[0]: odds.survives(held[0], suit)
        for suit in SUITS
        if suit != position.trumps and (held := position.held[suit]) and position.above(held[0]) == 0
    }
    card = max((card for card in chances if card in cards), key=chances.__getitem__, default=None)
    if card is None or chances[card] < tuning.CASHING_CHANCE:
        return None
    return f"play {card}"


def _give_a_ruff(odds: Odds, cards: Sequence[Card]) -> str | None:
    position, trumps = odds.position, odds.position.trumps
    assert trumps is not None
    for card in reversed(cards):
        suit = position.ranking.suit[card]
        if suit is None or suit == trumps or not all(position.may_hold(seat, suit) for seat in position.foes):
            continue
        if any(suit in position.shown_out[seat] and position.may_hold(seat, trumps) for seat in position.allies):
            return f"play {card}"
    return None


def _run_spare_trumps(odds: Odds, cards: Sequence[Card]) -> str | None:
    position, trumps = odds.position, odds.position.trumps
    assert trumps is not None
    held = position.held[trumps]
    if held and held[0] in cards and not position.out[trumps] and len(position.cards) == len(held) + 1:
        return f"play {held[0]}"
    return None


def _lead_partners_bid(odds: Odds, cards: Sequence[Card]) -> str | None:
    position = odds.position
    if position.declaring or position.rows:
        return None
    for card, suit in reversed(position.suited(cards).items()):
        is_live = suit != position.trumps and all(position.may_hold(seat, suit) for seat in position.others)
        if is_live and position.has_bid(position.partners, suit):
            return f"play {card if position.above(position.held[suit][0]) else position.held[suit][0]}"
    return None


def _lead_a_singleton(odds: Odds, cards: Sequence[Card]) -> str | None:
    position, trumps = odds.position, odds.position.trumps
    if position.seat == position.bidder or len(position.held[trumps]) < tuning.TRUMPS_FOR_SINGLETON:
        return None
    for suit in SUITS:
        held = position.held[suit]
        if suit != trumps and len(held) == 1 and held[0] in cards and position.above(held[0]) > 1:
            return f"play {held[0]}"
    return None


def _run_a_suit(odds: Odds, cards: Sequence[Card]) -> str | None:
    """Cash winners if that clears their suit or settles the contract. Otherwise they are kept as stoppers."""
    position = odds.position
    winners = {suit: [card for card in position.held[suit] if position.above(card) == 0] for suit in SUITS}
    enough = sum(map(len, winners.values())) + len(position.held[None]) >= _tricks_wanted(position)
    for suit in sorted(SUITS, key=lambda suit: -len(winners[suit])):
        if not winners[suit]:
            break
        if enough or (len(position.held[suit]) > 1 and len(winners[suit]) >= odds.foes_length(suit)):
            return f"play {winners[suit][0]}"
    return None


def _cash_the_joker(odds: Odds, cards: Sequence[Card]) -> str | None:
    position = odds.position
    if JOKER not in cards or position.ranking.suit[JOKER]:
        return None
    # With one other card the joker has nothing left to stop, so it may as well go first and help that card.
    if len(position.cards) == 2 and (last := position.suited(position.cards)):
        return position.lead(JOKER, list(last.values()))
    # Led, the joker draws a round of the suit that it names, and may drop the one card that stops that suit.
    for suit in sorted(SUITS, key=lambda suit: -len(position.held[suit])):
        held, move = position.held[suit], f"play {JOKER} {suit}"
        if len(held) > 1 and move in position.plays and 0 < len(position.out[suit]) <= tuning.JOKER_CLEARS:
            return move
    return None


def _tricks_wanted(position: Position) -> int:
    """How many more this side needs, to make the contract or to set it."""
    if position.bid is None:
        return len(position.cards)
    target = position.bid.tricks if position.declaring else HAND_SIZE - position.bid.tricks + 1
    ours = (position.seat, *position.allies)
    wanted = target - sum(tricks for seat, tricks in enumerate(position.game["taken"]) if seat in ours)
    return wanted if wanted > 0 else len(position.cards)


def _develop(odds: Odds, cards: Sequence[Card]) -> str:
    position = odds.position
    suited = position.suited(cards)
    if not suited:
        return position.lead(JOKER)
    length_bonus = tuning.LONG_SUIT_LEAD if position.trumps else tuning.LONG_SUIT_LEAD_NO_TRUMP
    trump_cost = tuning.BIDDERS_TRUMP_LEAD if position.declaring else tuning.TRUMP_LEAD
    cost = costs(odds, cards)

    def merit(card: Card) -> float:
        suit = suited[card]
        holds = odds.survives(card, suit)
        chance = holds + (1 - holds) * tuning.LEAD_RESCUE * odds.rescue(card, suit)
        bonus = -trump_cost if suit == position.trumps else length_bonus * len(position.held[suit])
        return chance - tuning.LEAD_LATER_TRICK_WEIGHT * cost[card] + bonus

    card = max(reversed(suited), key=merit)
    return f"play {card}"


_WITH_TRUMPS: Final = (
    _draw_trumps,
    _set_up_a_side_suit,
    _cash_a_winner,
    _give_a_ruff,
    _run_spare_trumps,
    _lead_partners_bid,
    _lead_a_singleton,
)
_WITHOUT_TRUMPS: Final = (_run_a_suit, _cash_the_joker, _lead_partners_bid)
