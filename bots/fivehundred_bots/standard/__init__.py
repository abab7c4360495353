"""Standard: a sound club player, who goes by rules of thumb and counts the cards."""

from ..decision import Decision
from ..manners import polite_cards, polite_moves
from ..position import Position
from . import bidding, follows, kitty, leads, misere, misere_defence

__all__ = ["decide"]


def decide(position: Position) -> Decision:
    """The natural move."""
    if position.phase == "discard":
        return kitty.discard(position)
    if position.phase == "call":
        return kitty.call(position)
    if len(position.legal) == 1:
        return Decision(position.legal[0], "This is the only move that you can make.")
    moves = polite_moves(position)
    if position.phase == "bidding":
        return bidding.bid(position, moves)
    if moves == ["claim"]:
        return Decision("claim", "Nothing can beat the cards that you have left, so claim the rest.")
    cards = polite_cards(position, moves)
    if position.is_misere:
        return misere.play(position, cards) if position.declaring else misere_defence.play(position, cards, moves)
    return follows.follow(position, cards) if position.led else leads.lead(position, cards)
