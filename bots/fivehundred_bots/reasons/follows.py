"""What a card is for when another has led, outside misère."""

from fivehundred_rules import SUIT_NAMES, Card, card_name

from ..partnership import unblocking_cards
from ..position import Position
from .words import singular


def why_follow(position: Position, card: Card) -> str:
    seat, best = position.winning
    if card in unblocking_cards(position) and (suit := position.ranking.suit[card]):
        return f"the opponents have no {SUIT_NAMES[suit]}, so get this out of the way of your partner's long suit"
    winners = [mine for mine in position.playable if position.power(mine) > position.power(best)]
    if card not in winners:
        return f"{_why_duck(position, winners)}, so {_parting_with(position, card)}"
    if seat not in position.allies:
        return _why_take(position, card, min(winners, key=position.power))
    ally = position.name_of(seat)
    if len(winners) == len(position.playable):
        return f"every card that you may play overtakes {ally}, so take over the trick"
    if any(other in position.foes for other in position.yet_to_play):
        return f"an opponent is still to play after {ally}, so make the trick harder to take"
    return f"overtake {ally}, so that the next lead can come from these cards"


def _why_take(position: Position, card: Card, cheapest: Card) -> str:
    suit, led, best = position.ranking.suit[card], position.led, position.winning[1]
    assert led is not None
    is_last = not any(seat in position.possible_foes for seat in position.yet_to_play)
    if suit is None:
        return f"you have no {SUIT_NAMES[led]}, so the joker takes the trick and the lead"
    if suit != led:
        aim = "take" if is_last or not position.above(card) else "try for"
        return f"you have no {SUIT_NAMES[led]}, so ruff to {aim} the trick"
    if is_last:
        how = "is your lowest card that takes" if card == cheapest else "takes"
        return f"no opponent is left to play, and this {how} the trick"
    held, noun = position.held[suit], "trump" if suit == position.trumps else singular(suit)
    if not position.above(card):
        return f"no opponent has a higher {noun}, so play this to go for the trick"
    # The lowest card is a duck, even if it happens to beat what is on the table.
    if card == held[-1] and position.above(held[0]) < position.above(card):
        ally = next((seat for seat in position.yet_to_play if seat in position.allies), None)
        if ally is not None:
            return (
                f"{position.name_of(ally)} is still to play, so play your lowest {noun} and keep {card_name(held[0])}"
            )
    return f"this beats {card_name(best)}, and makes an opponent spend a better card to take the trick"


def _why_duck(position: Position, winners: list[Card]) -> str:
    seat, best = position.winning
    if seat in position.allies:
        return f"{position.name_of(seat)} is winning the trick"
    if not winners:
        return f"you cannot beat {card_name(best)}"
    for ally in position.yet_to_play:
        if ally in position.allies:
            return f"{position.name_of(ally)} is still to play"
    return f"you can save {card_name(max(winners, key=position.power))} for a later trick"


def _parting_with(position: Position, card: Card) -> str:
    suit, trumps = position.ranking.suit[card], position.trumps
    assert suit is not None
    held, noun = position.held[suit], "trump" if suit == trumps else singular(suit)
    if suit in (position.led, trumps):
        return f"play your lowest {noun}" if card == held[-1] else f"play this and keep {card_name(held[-1])} to lead"
    if len(held) == 1 and trumps and position.held[trumps] and position.out[suit] and not position.rows:
        return f"throw your only {noun}, to be able to ruff that suit"
    if not position.above(card):
        return f"throw a {noun} and keep your other cards"
    if position.above(held[0]) < position.above(card):
        return f"throw a losing {noun} and keep {card_name(held[0])}"
    return f"throw a losing {noun}"
