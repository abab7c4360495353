"""Standard: a sound club player, who goes by rules of thumb and counts the cards."""

from fivehundred_rules import SUITS, ranking_for

from ..decision import Decision
from ..position import Position, by_suit


def decide(position: Position) -> Decision:
    height = position.ranking.height
    if position.phase == "bidding":
        for suit in SUITS:
            length = len(by_suit(position.cards, ranking_for(suit))[suit])
            for tricks in range(6, min(length + 2, 9)):
                if f"bid {tricks}{suit}" in position.legal:
                    return Decision(f"bid {tricks}{suit}", "You have length in this suit.")
        return Decision("pass", "No suit is long enough for a bid.")
    if position.phase == "discard":
        order = sorted(position.cards, key=lambda card: (position.ranking.suit[card] == position.trumps, height[card]))
        return Decision(" ".join(("discard", *order[: position.rules.kitty])), "These are your lowest side cards.")
    if position.phase == "call":
        return Decision(position.legal[1], "This is the best card that you may call.")
    if "claim" in position.legal:
        return Decision("claim", "Nothing can beat the cards that you have left.")
    if not position.led:
        return Decision(position.lead(max(position.playable, key=height.__getitem__)), "This is your highest card.")
    winners = [card for card in position.playable if position.power(card) > position.power(position.winning[1])]
    if winners and not position.is_misere and position.winning[0] not in position.allies:
        return Decision(f"play {min(winners, key=position.power)}", "This is your cheapest card that takes the lead.")
    return Decision(f"play {min(position.playable, key=height.__getitem__)}", "This is your lowest card.")
