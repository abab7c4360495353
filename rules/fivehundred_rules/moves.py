"""Moves. `str(move)` is a move's notation."""

from dataclasses import dataclass
from typing import TypeAlias

from .bids import Bid
from .cards import Card, Cards, Suit


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class MakeBid:
    bid: Bid

    def __str__(self) -> str:
        return f"bid {self.bid.name}"


@dataclass(frozen=True, slots=True)
class Discard:
    cards: Cards

    def __str__(self) -> str:
        return " ".join(("discard", *self.cards))


@dataclass(frozen=True, slots=True)
class Call:
    """With five players: the card whose holder is the partner, or None to play alone."""

    card: Card | None

    def __str__(self) -> str:
        return f"call {self.card}" if self.card else "alone"


@dataclass(frozen=True, slots=True)
class NameJoker:
    suit: Suit

    def __str__(self) -> str:
        return f"joker {self.suit}"


@dataclass(frozen=True, slots=True)
class Play:
    """A card, and the suit to follow if it is a joker that is led with none of its own."""

    card: Card
    naming: Suit | None = None

    def __str__(self) -> str:
        return f"play {self.card} {self.naming}" if self.naming else f"play {self.card}"


@dataclass(frozen=True, slots=True)
class Claim:
    def __str__(self) -> str:
        return "claim"


Move: TypeAlias = Pass | MakeBid | Discard | Call | NameJoker | Play | Claim
