"""Scoring a hand, and deciding whether the match is over."""

from collections.abc import Iterable, Sequence
from typing import Final, Literal, TypeAlias

from typing_extensions import TypedDict

from .bids import Bid
from .cards import HAND_SIZE
from .hand import Hand

TARGET: Final = 500
DEFENDERS_CAP: Final = 490
SLAM: Final = 250
PER_TRICK: Final = 10

Basis: TypeAlias = Literal["made", "slam", "set", "tricks", "capped", "none"]


class ContractView(TypedDict):
    seat: int
    bid: str


class ScoreRow(TypedDict):
    """One hand on the scorecard. `taken` is per seat; `basis`, `change` and `scores` are per side."""

    hand: int
    contract: ContractView | None
    partner: int | None
    made: bool | None
    taken: tuple[int, ...]
    basis: tuple[Basis, ...]
    change: tuple[int, ...]
    scores: tuple[int, ...]


def contract_view(hand: Hand) -> ContractView | None:
    return {"seat": hand.contract.seat, "bid": hand.contract.bid.name} if hand.contract else None


def score(hand: Hand, number: int, before: Sequence[int]) -> ScoreRow:
    entries = [_entry(hand, side, so_far) for side, so_far in enumerate(before)]
    basis = tuple(basis for basis, _ in entries)
    change = tuple(points for _, points in entries)
    return {
        "hand": number,
        "contract": contract_view(hand),
        "partner": hand.partner,
        "made": "set" not in basis if hand.contract else None,
        "taken": hand.taken,
        "basis": basis,
        "change": change,
        "scores": tuple(so_far + points for so_far, points in zip(before, change, strict=True)),
    }


def winners(row: ScoreRow, to_win: str) -> tuple[int, ...] | None:
    """The sides that have won after this hand, or None if the match goes on."""
    scores = row["scores"]
    makers = (side for side, basis in enumerate(row["basis"]) if basis in ("made", "slam"))
    if home := tuple(side for side in makers if scores[side] >= TARGET):
        return home
    if (to_win == "points" and max(scores) >= TARGET) or min(scores) <= -TARGET:
        return leaders(scores, range(len(scores)))
    return None


def leaders(scores: Sequence[int], among: Iterable[int]) -> tuple[int, ...]:
    sides = tuple(among)
    best = max(scores[side] for side in sides)
    return tuple(side for side in sides if scores[side] == best)


def _entry(hand: Hand, side: int, so_far: int) -> tuple[Basis, int]:
    if hand.contract is None:
        return "none", 0
    rules, bidding_seats = hand.rules, hand.bidding_seats
    if side in map(rules.side_of, bidding_seats):
        basis, points = _outcome(hand.contract.bid, sum(hand.taken[seat] for seat in bidding_seats))
        return basis, points if hand.partner is None else points // 2
    if hand.is_misere:
        return "none", 0
    points = PER_TRICK * sum(tricks for seat, tricks in enumerate(hand.taken) if rules.side_of(seat) == side)
    room = max(0, DEFENDERS_CAP - so_far)
    return ("capped", room) if rules.to_win == "bid_capped" and points > room else ("tricks", points)


def _outcome(bid: Bid, tricks: int) -> tuple[Basis, int]:
    made = tricks == 0 if bid.is_misere else tricks >= bid.tricks
    if not made:
        return "set", -bid.value
    return ("slam", SLAM) if tricks == HAND_SIZE and bid.value < SLAM else ("made", bid.value)
