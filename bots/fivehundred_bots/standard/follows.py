"""Playing to another's lead: each card's chance of this trick, against what it could win later."""

from collections.abc import Sequence

from fivehundred_rules import Card

from ..position import Position
from . import tuning
from .odds import Odds, odds_for
from .worth import costs


def follow(position: Position, cards: Sequence[Card]) -> str:
    odds = odds_for(position)
    seat, best = position.winning
    to_beat = position.power(best)
    ducking = _chance(odds, best, ours=seat in position.allies)
    cost = costs(odds, cards)
    # Second hand plays low on trumps: a high one keeps its trick, and partner may take this one.
    is_second_on_trumps = len(position.trick) == 1 and position.led == position.trumps and not position.declaring
    haste = tuning.SECOND_HAND_HIGH * is_second_on_trumps

    def merit(card: Card) -> float:
        now = _chance(odds, card, ours=True) - haste if position.power(card) > to_beat else ducking
        return now - tuning.LATER_TRICK_WEIGHT * cost[card]

    return f"play {max(reversed(cards), key=merit)}"


def _chance(odds: Odds, card: Card, *, ours: bool) -> float:
    """How good it is for this side to leave this card on top. A rescue costs partner a card, so it counts for less."""
    led = odds.position.led
    assert led is not None
    rescue = odds.rescue(card, led)
    if not ours:
        return tuning.RESCUE * rescue
    holds = odds.survives(card, led)
    return holds + (1 - holds) * tuning.LATE_RESCUE * rescue
