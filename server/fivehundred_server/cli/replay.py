"""`fivehundred replay`. Its text numbers seats from 0, as a record does."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import typer

import fivehundred_rules as rules
from fivehundred_rules import GameView, Match, ScoreRow
from fivehundred_rules.cards import ROW_PILES

from .record_file import RecordFile, load_record


def replay(
    file: RecordFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the final position, as JSON.")] = False,
) -> None:
    """Check a record and show it hand by hand."""
    hands = rules.replay(load_record(file))
    if as_json:
        print(json.dumps(_position(hands[-1]) if hands else {"game": None, "you": None}))
    elif hands:
        print("\n\n".join([*("\n".join(_hand_lines(match)) for match in hands), _ending(hands[-1])]))
    else:
        print("The record has no hands.")


def _position(match: Match) -> dict[str, object]:
    return {"game": match.game_view(), "you": None if match.to_move is None else match.seat_view(match.to_move)}


def _hand_lines(match: Match) -> Iterator[str]:
    game, as_dealt = match.game_view(), match.rewind(0)
    yield f"Hand {match.hand_number}, dealt by seat {match.dealer}"
    for seat in range(match.rules.players):
        yield _line(f"Seat {seat}", " ".join(as_dealt.seat_view(seat)["cards"]))
    for seat, cards in enumerate(match.deal.rows):
        yield _line(f"Row {seat}", f"{' '.join(cards[:ROW_PILES])}  over  {' '.join(cards[ROW_PILES:])}")
    yield _line("Kitty", " ".join(match.deal.kitty))
    if game["auction"]:
        yield _line("Auction", _by_place(match, game["auction"]))
    for seat, move in match.moves:
        if move.startswith(("discard", "call", "alone", "joker")):
            yield _line(f"Seat {seat}", move)
    for number, trick in enumerate(game["tricks"], start=1):
        winner = match.rules.owner_of(trick["winner"])
        yield _line(f"Trick {number}", f"{_by_place(match, trick['plays'])}  won by seat {winner}")
    if game["trick"]:
        yield _line(f"Trick {len(game['tricks']) + 1}", _by_place(match, game["trick"]))
    if game["claimed"] is not None:
        yield _line("Claim", f"seat {game['claimed']} takes the rest")
    if row := match.result:
        yield _line("Result", _result(row, game))
        totals = zip(row["scores"], row["change"], strict=True)
        yield _line("Scores", ", ".join(f"{score} ({change:+})" for score, change in totals))


def _result(row: ScoreRow, game: GameView) -> str:
    if (contract := row["contract"]) is None:
        if any(row["taken"]):
            return "played for tricks"
        return "passed out" if all(said == "pass" for _, said in game["auction"]) else "nobody bid above an inkle"
    partner = "" if row["partner"] is None else f" with seat {row['partner']}"
    return f"{contract['bid']} by seat {contract['seat']}{partner}, {'made' if row['made'] else 'set'}"


def _ending(match: Match) -> str:
    if match.winners is not None:
        return f"The match is won by {_seats_of(match, match.winners)}."
    if match.to_move is None:
        return "The match goes on."
    return f"Seat {match.to_move} is to move: {', '.join(match.legal)}"


def _seats_of(match: Match, sides: Sequence[int]) -> str:
    seats = [str(seat) for seat in range(match.rules.players) if match.rules.side_of(seat) in sides]
    return f"seat {seats[0]}" if len(seats) == 1 else f"seats {', '.join(seats[:-1])} and {seats[-1]}"


def _by_place(match: Match, pairs: Iterable[tuple[int, str]]) -> str:
    owner = match.rules.owner_of
    return "  ".join(f"{'' if place == owner(place) else 'row'}{owner(place)}:{what}" for place, what in pairs)


def _line(label: str, text: str) -> str:
    return f"  {label:<10}{text}"
