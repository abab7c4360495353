"""Defending against a misère: keep the low cards, shed the high ones, and get under the bidder."""

from collections.abc import Sequence

from fivehundred_rules import JOKER, SUIT_NAMES, Card, Suit

from ..decision import Decision
from ..open_hand import forced_sets
from ..position import Position
from . import tuning

# The threat of a lead that cannot get under the bidder. Into a void it is worse, as the bidder sheds a card.
_NO_THREAT = -1
_INTO_A_VOID = -2


def play(position: Position, cards: Sequence[Card], moves: Sequence[str]) -> Decision:
    if sets := [card for card in forced_sets(position) if card in cards]:
        return Decision(f"play {sets[-1]}", _why_set(position, sets[-1]))
    return _follow(position, cards, position.led) if position.led else _lead(position, cards, moves)


def _why_set(position: Position, card: Card) -> str:
    if position.led:
        return "The open hand has to beat this card and the others on the table, so keep the trick low."
    if not position.exposed[position.ranking.suit[card]]:
        return "The open hand cannot follow this suit, and has to play its joker, which wins the trick."
    return "The open hand cannot keep ducking this suit, so lead it to set the contract."


def _bidder_may_hold(position: Position, suit: Suit) -> list[Card]:
    if position.game["exposed"]:
        return position.exposed[suit]
    return [] if suit in position.bidders_voids else position.out[suit]


def _lead(position: Position, cards: Sequence[Card], moves: Sequence[str]) -> Decision:
    suited = position.suited(cards)
    if not suited:
        return Decision(next(move for move in moves if JOKER in move), "Lead the joker, as no other card can do harm.")
    height = position.ranking.height

    def threat(card: Card) -> float:
        suit = suited[card]
        theirs = _bidder_may_hold(position, suit)
        under = sum(height[other] < height[card] for other in theirs)
        if under == len(theirs):
            return _NO_THREAT if theirs else _INTO_A_VOID
        if position.game["exposed"]:
            # The more unseen cards lie under the bidder's, the more easily the other defenders can duck too.
            room = sum(height[other] < height[theirs[-under - 1]] for other in position.out[suit]) - under
            pairs = zip(reversed(position.held[suit]), reversed(theirs), strict=False)
            hole = any(height[mine] < height[other] for mine, other in pairs)
            return tuning.PER_DUCK**under * (1 + room / len(position.out[suit])) + tuning.HOLE * hole
        alone = sum(not position.may_hold(seat, suit) for seat in position.others)
        length = len(position.held[suit])
        return tuning.PER_DUCK**under * (1 + tuning.DEFENDER_VOID * alone) - tuning.SHORT_SUIT * length

    card = max(reversed(suited), key=threat)
    if threat(card) <= _NO_THREAT:
        return Decision(f"play {card}", "No lead of yours can get under the bidder, so try to pass the lead on.")
    return Decision(f"play {card}", f"Lead low in {SUIT_NAMES[suited[card]]}, where the bidder may have to go higher.")


def _follow(position: Position, cards: Sequence[Card], led: Suit) -> Decision:
    seat, best = position.winning
    height, power = position.ranking.height, position.power
    under = [card for card in cards if power(card) < power(best)]
    if not position.held[led]:
        bidder_may_win = seat == position.bidder or position.bidder in position.yet_to_play
        choices = (under if bidder_may_win else None) or cards
        card = max(choices, key=lambda card: height[card] - tuning.KEEP_LONG_SUIT * _length(position, card))
        return Decision(f"play {card}", "You cannot follow suit, so shed a high card that could let the bidder duck.")
    if seat == position.bidder:
        if under:
            return Decision(f"play {under[0]}", "The bidder is winning this trick, so stay underneath.")
        return Decision(f"play {cards[0]}", "You have to overtake the bidder, so do it with your highest card.")
    theirs = _bidder_may_hold(position, led) if position.bidder in position.yet_to_play else []
    floor = max(power(best), power(cards[-1]))
    if not any(power(card) > floor for card in theirs):
        return Decision(f"play {cards[0]}", "The bidder is safe in this trick, so shed your highest card.")
    card = under[0] if under else cards[-1]
    return Decision(f"play {card}", "The bidder is still to play, so keep the trick as low as you can.")


def _length(position: Position, card: Card) -> int:
    return len(position.held[position.ranking.suit[card]])
