"""Reads a record as an editor saved it or a person typed it."""

import json
import re
from difflib import get_close_matches
from functools import cache
from typing import Any, Final

from pydantic import TypeAdapter, ValidationError

from .errors import BadRecord, quoted
from .notation import as_number, split_cards
from .records import RECORD_FORMAT, HandRecord, Record

MAX_RECORD_BYTES: Final = 2 * 1024 * 1024

_MAX_SCORE = 1_000_000
_LONGEST_LIST = 1000  # Characters. Any more is refused as one card, before the work of reading it.
# Looking for a typo is slow, and a record may have any number of fields.
_FIELDS_CHECKED_FOR_TYPOS = 50
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252", "latin_1"]
_FOREIGN = "This file is in another program's format."
_EXAMPLES = {
    "format": "the number 1",
    "rules": 'options in braces, such as {"players": 3}',
    "scores": "a whole number for each side, such as [120, -40]",
    "names": 'a name for each seat, such as ["Ann", "Bo", "Cy"]',
    "assisted": "true or false",
    "hands": "a list of hands in square brackets",
    "dealer": "a whole number, where 0 is the first seat",
    "cards": 'the cards of each seat, such as ["SA SK …", "HA HK …"]',
    "rows": 'the cards of each row, such as ["SA SK …", "HA HK …"]',
    "kitty": 'its cards, such as "S5 C6 D4"',
    "moves": 'a list with each move in quotes, such as ["bid 7H", "pass"]',
}


def read_record(source: bytes | str | dict[str, Any], *, first_hand: int = 1) -> Record:
    """A record from a file's contents or from parsed JSON. Checks its shape; `replay` checks its play."""
    fields = _fields(source if isinstance(source, dict) else _parse(source), Record, "The record")
    _check_format(fields)
    if isinstance(fields["hands"], list):
        fields["hands"] = [_hand(hand, number) for number, hand in enumerate(fields["hands"], start=first_hand)]
    if isinstance(fields.get("scores"), list):
        fields["scores"] = [as_number(score) for score in fields["scores"]]
    try:
        record = _shape().validate_python(fields | {"format": RECORD_FORMAT}, strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadRecord(_describe_shape_error(fault["loc"], first_hand, missing=fault["type"] == "missing")) from None
    if any(abs(score) > _MAX_SCORE for score in record.get("scores", ())):
        raise BadRecord(f"Scores must lie within {_MAX_SCORE:,} of zero.")
    return record


@cache
def _shape() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


def _parse(source: bytes | str) -> object:
    if len(source) > MAX_RECORD_BYTES:
        raise BadRecord(f"A record may be {MAX_RECORD_BYTES // 1024**2} MiB at most.")
    text = (source if isinstance(source, str) else _text_of(source)).lstrip("\ufeff")
    if not text.strip():
        raise BadRecord("The record is empty.")
    if not re.match(r"\s*\{(?!\\)", text):  # Rich text begins with a brace too.
        cause = "This record is damaged at its start or end." if "hands" in text.replace("\0", "") else _FOREIGN
        raise BadRecord(f"{cause} A record is plain text that begins with a brace.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        advice = "Look there for a comma, a straight quote or a bracket that is missing or spare."
        raise BadRecord(f"Line {error.lineno}, column {error.colno}: the record cannot be read. {advice}") from None
    except BadRecord:
        raise
    except (RecursionError, ValueError):
        raise BadRecord("This is not a record: it nests too deeply, or has an endless number.") from None


def _text_of(data: bytes) -> str:
    # Imported late: the server itself is only ever given text.
    from charset_normalizer import from_bytes

    return str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=1000, preemptive_behaviour=False).best())


def _check_format(fields: dict[str, Any]) -> None:
    version = as_number(fields.get("format"))
    if type(version) is int and version > RECORD_FORMAT:
        raise BadRecord(f"This record has format {version}, and this version reads format {RECORD_FORMAT}. Upgrade.")
    if "hands" not in fields:
        is_history = "matches" in fields and "version" in fields
        raise BadRecord("This is an exported history, not a record." if is_history else f"{_FOREIGN} It has no hands.")
    if version is None:
        raise BadRecord('This file does not say "format": 1. Add that, unless it is in another program\'s format.')
    if isinstance(version, str):
        raise BadRecord(f"{_FOREIGN} It calls that {quoted(version)}.")
    if version != RECORD_FORMAT or version is True:
        raise BadRecord(f"There is no record format {quoted(version)}.")


def _hand(typed: object, number: int) -> dict[str, Any]:
    hand = _fields(typed, HandRecord, f"Hand {number}")
    for name, value in hand.items():
        if name in ("cards", "rows") and isinstance(value, list):
            hand[name] = [_as_cards(pile) for pile in value]
        elif name in ("kitty", "dealer"):
            hand[name] = _as_cards(value) if name == "kitty" else as_number(value)
    return hand


def _as_cards(value: object) -> object:
    if not isinstance(value, str):
        return value
    return split_cards(value) if len(value) <= _LONGEST_LIST else [value]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        folded = name.strip().lower()
        if folded in fields:
            raise BadRecord(f"The field {quoted(name)} is given twice in one place.")
        fields[folded] = value
    return fields


def _fields(value: object, shape: type, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadRecord(f"{place} must be in braces, with its dealer, cards, kitty and moves.")
    fields = _without_repeats([(str(name), item) for name, item in value.items() if item is not None])
    # Other fields are ignored, but a typo such as "rule" would silently change the game.
    absent = [name for name in shape.__annotations__ if name not in fields]
    if shape is HandRecord:  # A hand may well be given a "name" or a "row", which is no typo.
        absent = [name for name in absent if name not in ("names", "rows")]
    for name in list(fields)[:_FIELDS_CHECKED_FOR_TYPOS]:
        if name not in shape.__annotations__ and (near := get_close_matches(name[:40], absent, n=1, cutoff=0.8)):
            raise BadRecord(f"{place} has a field {quoted(name)}. Did you mean {near[0]}?")
    return fields


def _describe_shape_error(path: tuple[int | str, ...], first_hand: int, *, missing: bool) -> str:
    match path:
        case ("hands", int(hand), "moves", int(move)):
            return f'Hand {hand + first_hand}, move {move + 1}: a move is written in quotes, such as "bid 7H".'
        case ("hands", int(hand), "cards" | "rows" as field, int(seat), *_):
            return f'Hand {hand + first_hand}, {field} of seat {seat + 1}: write them in quotes, such as "SA HJ D10".'
        case ("hands", int(hand), field, *_):
            owner = f"Hand {hand + first_hand}"
        case _:
            owner, field = "The record", path[0]
    return f"""{owner} {"is missing" if missing else "has a fault in"} "{field}". Give {_EXAMPLES[str(field)]}."""
