"""What a lead is for, outside misère."""

from fivehundred_rules import SUIT_NAMES, Card, Suit, card_name

from ..partnership import long_suit, owes_trump_lead, suit_to_return
from ..position import Position
from .words import counted, singular, still_out, suit_named

# A run of high cards is worth leading from when this many higher ones are out, or fewer.
_STOPS_TO_FORCE = 2
_LONG_SUIT = 3
_WAY_BACK = "keep your last trump to get back in with"


def why_lead(position: Position, move: str) -> str:
    card = position.plays[move]
    suit = position.ranking.suit[card]
    if suit is None:
        return _why_joker(position, suit_named(move[-1]))
    if suit == position.trumps:
        return _why_trump(position, card, suit)
    return _why_loser(position, card, suit) if position.above(card) else _why_winner(position, suit)


def _why_joker(position: Position, suit: Suit) -> str:
    if any(map(position.above, position.held[suit])):
        return f"the joker wins and draws a round of {SUIT_NAMES[suit]}, which may bring down a card that beats yours"
    return "the joker wins whichever suit you name, and keeps you on lead"


def _why_trump(position: Position, card: Card, trumps: Suit) -> str:
    if not _opponents_may_hold(position, trumps):
        return "no opponent has a trump left, so your side keeps the lead while they have to throw cards away"
    out = still_out(len(position.out[trumps]), "trump")
    if owes_trump_lead(position):
        return f"{out}, so lead one back to help the bidder draw them"
    if not position.above(card):
        return f"{out} and nothing beats this one, so lead it to draw the opponents' trumps"
    if forcing := _forcing(position, card, trumps, "trump"):
        return forcing
    if position.above(top := position.held[trumps][0]) < position.above(card):
        return f"{out}, so draw a round with a lower one and keep {card_name(top)}"
    return f"{out}, so lead one to draw a round and leave fewer for ruffing"


def _why_winner(position: Position, suit: Suit) -> str:
    trumps = position.trumps
    top = f"no opponent has a higher {singular(suit)}"
    if trumps is None:
        more = sum(not position.above(card) for card in position.held[suit]) > 1
        return f"{top}, so cash this{' and run the suit' if more else ' while you have the lead'}"
    if not _opponents_may_hold(position, trumps):
        return f"{top} or a trump to ruff with, so cash this"
    if not position.out[suit] or any(_may_ruff(position, seat, suit) for seat in position.foes):
        return f"{top}, so it will cost them a trump to take this"
    if _keeps_last_trump(position):
        return f"{top}, so cash this and {_WAY_BACK}"
    return f"{top}, so cash this while they may still have to follow suit"


def _why_loser(position: Position, card: Card, suit: Suit) -> str:
    held, name, noun = position.held[suit], SUIT_NAMES[suit], singular(suit)
    has_trumps = position.trumps is not None and bool(position.held[position.trumps])
    for seat in position.others:
        if seat in position.allies and _may_ruff(position, seat, suit):
            return f"{position.name_of(seat)} has no {name}, and may be able to ruff this"
    if suit == suit_to_return(position):
        aim = "for them to run" if suit == long_suit(position) else "towards their high cards"
        return f"your partner led {name}, so return the suit {aim}"
    if _keeps_last_trump(position):
        return f"give up a {noun} now, and {_WAY_BACK}"
    if len(held) == 1 and has_trumps and not position.rows:
        return f"lead your only {noun}, so that you can ruff the suit later"
    if forcing := _forcing(position, card, suit, noun):
        return forcing
    if not position.rows and position.has_bid([p for p in position.partners if position.may_hold(p, suit)], suit):
        return f"your partner bid {name}, so lead towards their high cards"
    if position.seat == position.bidder and has_trumps and len(held) > 1 and not position.rows:
        aim = "to set up the suit" if len(held) >= _LONG_SUIT else "now"
        return f"give up a {noun} {aim}, while you still have a trump to get back in with"
    if len(held) >= max(_LONG_SUIT, *map(len, position.held.values())):
        return f"lead from your longest suit, {counted(len(held), noun)}, to wear down the higher ones that are out"
    if position.above(held[0]) < position.above(card):
        return f"lead a lower {noun}, and keep {card_name(held[0])} for a later round"
    advice = f"{still_out(position.above(card), f'higher {noun}')}, so give up this loser now"
    if len(held) == len(position.cards):
        return advice
    return f"{advice} and keep {'your trumps' if has_trumps else 'your other cards'}"


def _keeps_last_trump(position: Position) -> bool:
    """Whether a side suit is being led in place of a last trump that would draw a round and win it."""
    if position.trumps is None or not position.declaring or position.rows:
        return False
    held = position.held[position.trumps]
    is_master = len(held) == 1 and not position.above(held[0])
    return is_master and _opponents_may_hold(position, position.trumps) and any(map(position.above, position.cards))


def _forcing(position: Position, card: Card, suit: Suit, noun: str) -> str | None:
    above = position.above(card)
    if above <= _STOPS_TO_FORCE and any(position.above(mine) == above for mine in position.held[suit] if mine != card):
        return f"only {still_out(above, f'higher {noun}')}, so lead from your run to force one out and set up the rest"
    return None


def _may_ruff(position: Position, seat: int, suit: Suit) -> bool:
    trumps = position.trumps
    return trumps is not None and suit in position.shown_out[seat] and position.may_hold(seat, trumps)


def _opponents_may_hold(position: Position, suit: Suit) -> bool:
    if position.rows:  # A covered card may be one.
        return bool(position.out[suit])
    return any(position.may_hold(seat, suit) for seat in position.possible_foes)
