"""How many later tricks a holding in one suit is worth."""

from collections.abc import Sequence

from fivehundred_rules import Card, Suit

from . import tuning
from .odds import Odds


def worth(odds: Odds, suit: Suit | None, cards: Sequence[Card]) -> float:
    """The tricks to be hoped for from these cards of one suit, given from high to low."""
    position = odds.position
    if suit is None:
        return tuning.JOKER_WORTH * len(cards)
    trumps, height, theirs = position.trumps, position.ranking.height, odds.foes_length(suit)
    longest = min(len(position.out[suit]), theirs + tuning.UNEVEN_SPLIT) if theirs else 0
    hurried = trumps is not None and not position.declaring and odds.foes_length(trumps) > 0
    total, guards = 0.0, len(cards)
    for index, card in enumerate(cards):
        above, guards = position.above(card), guards - 1
        by_rank = (tuning.GUARDED if guards >= above else tuning.UNGUARDED) ** above
        by_length = 0 if index + 1 <= longest else min(1, index + 1 - longest)
        if suit == trumps:
            chance = max(by_rank, tuning.LONG_TRUMP * by_length, tuning.SMALL_TRUMP)
        elif hurried:
            # It has to win before the bidder runs out of the suit.
            in_time = min(1, max(tuning.LATE_WINNER, (theirs - index - above) / tuning.SAFE_LENGTH))
            chance = tuning.SIDE_WINNER * by_rank * in_time
        else:
            chance = tuning.SIDE_WINNER * max(by_rank, tuning.LONG_CARD * by_length)
        total += chance + tuning.WORTH_PER_RANK * height[card]
    if trumps and suit != trumps and position.held[trumps] and len(cards) < 2:
        total += tuning.SINGLETON if cards else tuning.VOID
    return total


def costs(odds: Odds, cards: Sequence[Card]) -> dict[Card, float]:
    """What the hand loses in later tricks by parting with each of these cards."""
    found = {}
    for suit, held in odds.position.held.items():
        if wanted := [card for card in held if card in cards]:
            whole = worth(odds, suit, held)
            for card in wanted:
                found[card] = whole - worth(odds, suit, [other for other in held if other != card])
    return found
