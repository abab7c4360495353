"""How many later tricks a holding in one suit is worth."""

from collections.abc import Sequence

from fivehundred_rules import Card, Suit

from . import tuning
from .odds import Odds

# Too small to outweigh anything else: between equals, keep the higher card.
_PER_RANK = 0.002


def worth(odds: Odds, suit: Suit | None, cards: Sequence[Card]) -> float:
    """The tricks to be hoped for from these cards of one suit, given from high to low."""
    position = odds.position
    if suit is None:
        return tuning.JOKER_WORTH * len(cards)
    lengths = [odds.length(seat, suit) for seat in position.foes]
    longest = min(len(position.out[suit]), max(lengths) + tuning.UNEVEN_SPLIT) if any(lengths) else 0
    trumps = position.trumps
    ruffable = trumps is not None and suit != trumps and any(position.may_hold(foe, trumps) for foe in position.foes)
    total = 0.0
    for index, card in enumerate(cards):
        above, guards = position.above(card), len(cards) - 1 - index
        by_rank = (tuning.GUARDED if guards >= above else tuning.UNGUARDED) ** above
        by_length = min(1, max(0, index + 1 - longest))
        if suit == trumps:
            chance = max(by_rank, tuning.LONG_TRUMP * by_length, tuning.SMALL_TRUMP)
        elif ruffable and not position.declaring:
            # It has to win before the bidder runs out of the suit.
            in_time = min(1, max(tuning.LATE_WINNER, (max(lengths) - index - above) / tuning.SAFE_LENGTH))
            chance = tuning.SIDE_WINNER * by_rank * in_time
        else:
            chance = tuning.SIDE_WINNER * max(by_rank, tuning.LONG_CARD * by_length)
        total += chance + _PER_RANK * position.ranking.height[card]
    if trumps and suit != trumps and position.held[trumps] and len(cards) < 2:
        total += tuning.SINGLETON if cards else tuning.VOID
    return total


def cost(odds: Odds, card: Card) -> float:
    """What the hand loses in later tricks by parting with this card."""
    suit = odds.position.ranking.suit[card]
    held = odds.position.held[suit]
    return worth(odds, suit, held) - worth(odds, suit, [other for other in held if other != card])
