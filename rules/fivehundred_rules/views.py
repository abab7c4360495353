"""What may be seen, in the form that messages and bots get. Pairs and lists may be tuples.

A view is built up from public facts and the seat's own cards. It is never the true state with secrets
blanked, where one new field would leak.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from .bids import BIDS, OPEN_MISERE
from .cards import SAME_COLOUR, Card, Suit
from .hand import Hand
from .ladders import ladder
from .moves import Play
from .options import Rules
from .rows import PileView, rows_view
from .scoring import ContractView, ScoreRow, contract_view
from .turns import legal_moves

Phase: TypeAlias = Literal["bidding", "discard", "call", "play", "hand_over", "match_over"]


class TrickView(TypedDict):
    plays: Sequence[tuple[int, Card]]
    led: Suit
    winner: int


class GameView(TypedDict):
    """What the whole table sees."""

    hand: int
    hands_left: int | None
    phase: Phase
    dealer: int
    to_move: int | None
    place: int | None
    counts: Sequence[int]
    rows: Sequence[Sequence[PileView]]
    auction: Sequence[tuple[int, str]]
    contract: ContractView | None
    left_bower_suit: Suit | None
    sitting_out: Sequence[int]
    exposed: Sequence[Card]
    called: Card | None
    partner: int | None
    joker_suit: Suit | None
    claimed: int | None
    claimed_cards: Sequence[Card]
    tricks: Sequence[TrickView]
    trick: Sequence[tuple[int, Card]]
    led: Suit | None
    taken: Sequence[int]
    scores: Sequence[int]
    result: ScoreRow | None
    winners: Sequence[int] | None


class SeatView(TypedDict):
    """What one seat alone sees."""

    seat: int
    cards: Sequence[Card]
    picked_up: Sequence[Card]
    discards: Sequence[Card]
    legal: Sequence[str]


class View(TypedDict):
    """All that a seat knows, and all that a bot is given."""

    rules: dict[str, Any]
    game: GameView
    you: SeatView


class CardPlayed(TypedDict):
    """All that the table sees change when a card is played."""

    seat: int
    card: Card
    to_move: int
    led: NotRequired[Suit]  # If this card begins a trick.
    winner: NotRequired[int]  # If it ends one.


class Variant(TypedDict):
    """What follows from the rules, for a program that shows a game and knows none."""

    sides: Sequence[int]
    places: int
    calls_partner: bool
    bids: Mapping[str, int]


@lru_cache(maxsize=256)
def variant_of(rules: Rules) -> Variant:
    return {
        "sides": tuple(map(rules.side_of, range(rules.players))),
        "places": rules.places,
        "calls_partner": rules.calls_partner,
        "bids": {name: rules.value_of(BIDS[name]) for name in ladder(rules)},
    }


def game_view(
    hand: Hand,
    number: int,
    hands_left: int | None,
    scores: Sequence[int],
    result: ScoreRow | None,
    winners: Sequence[int] | None,
) -> GameView:
    return {
        "hand": number,
        "hands_left": hands_left,
        "phase": hand.phase if winners is None else "match_over",
        "dealer": hand.dealer,
        "to_move": hand.to_move if winners is None else None,
        "place": hand.place if hand.phase == "play" and winners is None else None,
        "counts": list(map(len, hand.cards[: hand.rules.players])),
        "rows": rows_view(hand) if hand.deal.rows else (),
        "auction": hand.auction,
        "contract": contract_view(hand),
        "left_bower_suit": hand.ranking.trumps and SAME_COLOUR[hand.ranking.trumps],
        "sitting_out": hand.sitting_out,
        "exposed": _exposed(hand),
        "called": hand.called,
        "partner": _known_partner(hand),
        "joker_suit": hand.joker_suit,
        "claimed": hand.claimed,
        "claimed_cards": () if hand.claimed is None else hand.cards[hand.claimed],
        "tricks": [{"plays": trick.plays, "led": trick.led, "winner": trick.winner} for trick in hand.tricks],
        "trick": hand.trick,
        "led": hand.led,
        "taken": hand.taken,
        "scores": scores,
        "result": result,
        "winners": winners,
    }


def seat_view(hand: Hand, seat: int, *, in_play: bool) -> SeatView:
    is_bidder = hand.contract is not None and seat == hand.contract.seat
    return {
        "seat": seat,
        "cards": hand.cards[seat],
        "picked_up": hand.ranking.sorted(hand.deal.kitty) if is_bidder and hand.phase == "discard" else (),
        "discards": hand.discards if is_bidder else (),
        "legal": legal_moves(hand, seat) if in_play else (),
    }


def card_played(hand: Hand) -> CardPlayed | None:
    """The last move, if it was a card and turned up nothing else: no row, open hand, partner or result."""
    if not hand.moves or hand.to_move is None or hand.deal.rows:
        return None
    seat, move = hand.moves[-1]
    if not isinstance(move, Play) or move.card == hand.called or _exposed(hand):
        return None
    played: CardPlayed = {"seat": seat, "card": move.card, "to_move": hand.to_move}
    if hand.led is None:
        played["winner"] = hand.tricks[-1].winner
    elif len(hand.trick) == 1:
        played["led"] = hand.led
    return played


def _exposed(hand: Hand) -> Sequence[Card]:
    contract = hand.contract
    return hand.cards[contract.seat] if contract and contract.bid.name == OPEN_MISERE.name and hand.tricks else ()


def _known_partner(hand: Hand) -> int | None:
    if hand.partner is None or (hand.called in hand.cards[hand.partner] and hand.phase != "hand_over"):
        return None
    return hand.partner
