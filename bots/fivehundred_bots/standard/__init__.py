"""Standard: a sound club player, who goes by rules of thumb and counts the cards."""

from ..decision import Decision
from ..manners import polite_moves
from ..position import Position
from . import bidding, follows, kitty, leads, misere, misere_defence

__all__ = ["decide"]


def decide(position: Position, timidity: float = 0) -> Decision:
    """The natural move. A timid player reckons on that many tricks fewer when bidding."""
    if position.phase == "discard":
        return kitty.discard(position)
    if position.phase == "call":
        return kitty.call(position)
    if len(position.legal) == 1:
        return Decision(position.legal[0], "This is the only move that you can make.")
    moves = polite_moves(position)
    if position.phase == "bidding":
        return bidding.bid(position, moves, timidity)
    if moves == ["claim"]:
        return Decision("claim", "Nothing can beat the cards that you have left, so claim the rest.")
    polite = {position.plays[move] for move in moves if move in position.plays}
    cards = [card for card in position.playable if card in polite]
    if position.is_misere:
        return misere.play(position, cards) if position.declaring else misere_defence.play(position, cards, moves)
    return follows.follow(position, cards) if position.led else leads.lead(position, cards)
