"""Records: matches as cards and moves, written down and replayed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final, NotRequired

from typing_extensions import TypedDict

from .cards import Card
from .deal import Deal
from .errors import BadDeal, BadRecord, RulesError, quoted
from .match import Match
from .notation import parse_card
from .options import Rules

RECORD_FORMAT: Final = 1


class HandRecord(TypedDict):
    dealer: int
    cards: Sequence[Sequence[Card]]
    kitty: Sequence[Card]
    moves: Sequence[str]
    names: NotRequired[Sequence[str]]  # Where they are not the record's.


class Record(TypedDict):
    format: int
    rules: NotRequired[dict[str, Any]]
    scores: NotRequired[Sequence[int]]
    names: NotRequired[Sequence[str]]
    assisted: NotRequired[bool]
    hands: Sequence[HandRecord]


def hand_record(match: Match) -> HandRecord:
    """The match's current hand, with all its cards."""
    return {
        "dealer": match.dealer,
        "cards": [list(held) for held in match.deal.cards],
        "kitty": list(match.deal.kitty),
        "moves": [move for _, move in match.moves],
    }


def record_of(hands: Iterable[Match]) -> Record:
    """The record of consecutive hands, given the match as it stood at the end of each. The reverse of `replay`."""
    played = list(hands)
    record: Record = {"format": RECORD_FORMAT, "hands": [hand_record(match) for match in played]}
    if played:
        record["rules"] = played[0].rules.to_json()
        record["scores"] = list(played[0].rewind(0).scores)
    return record


def replay(record: Record) -> list[Match]:
    """The match at the end of each hand of a record. Raises `BadRecord` at the first fault."""
    with _at("Rules"):
        rules = Rules.from_json(record.get("rules", {}))
    _check_names(record.get("names"), rules)
    played: list[Match] = []
    for number, hand in enumerate(record["hands"], start=1):
        with _at(f"Hand {number}"):
            _check_names(hand.get("names"), rules)
            deal = parse_deal(hand["cards"], hand["kitty"])
            if played:
                match = _next_hand(played[-1], hand["dealer"], deal)
            else:
                match = Match.start(rules, deal, dealer=hand["dealer"], scores=record.get("scores"))
        for count, move in enumerate(hand["moves"], start=1):
            try:
                match = match.play(move)
            except RulesError as error:
                raise BadRecord(f"Hand {number}, move {count} ({quoted(move)}): {error}") from None
        played.append(match)
    return played


def parse_deal(cards: Sequence[Sequence[str]], kitty: Sequence[str]) -> Deal:
    """A deal from cards as people type them."""
    return Deal(tuple(tuple(map(parse_card, held)) for held in cards), tuple(map(parse_card, kitty)))


def _check_names(names: Sequence[str] | None, rules: Rules) -> None:
    if names is not None and len(names) != rules.players:
        raise BadRecord(f"There must be {rules.players} names, one for each seat.")


def _next_hand(before: Match, dealer: int, deal: Deal) -> Match:
    if before.to_move is not None:
        raise BadDeal("The hand before it is unfinished. Only the last hand may be.")
    match = before.next_hand(deal)
    if dealer != match.dealer:
        raise BadDeal(f"The dealer should be seat {match.dealer}, as the deal moves one seat clockwise.")
    return match


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise BadRecord(f"{place}: {error}") from None
