"""Reads a record as an editor saved it or a person typed it."""

import json
from difflib import get_close_matches
from functools import cache
from typing import Any, Final

from pydantic import TypeAdapter, ValidationError

from .errors import BadRecord, quoted
from .records import RECORD_FORMAT, HandRecord, Record

MAX_RECORD_BYTES: Final = 2 * 1024 * 1024
_MAX_SCORE = 1_000_000
# Looking for a slip is slow, and a record may have any number of fields.
_FIELDS_CHECKED_FOR_SLIPS = 50


def read_record(source: bytes | str | dict[str, Any]) -> Record:
    """A record from a file's contents or from parsed JSON. Checks its shape; `replay` checks its play."""
    fields = _fields(source if isinstance(source, dict) else _parse(source), Record, "The record")
    version = fields.get("format")
    if type(version) is int and version > RECORD_FORMAT:
        raise BadRecord(f"This record has format {version}, and this version reads format {RECORD_FORMAT}. Upgrade.")
    if isinstance(hands := fields.get("hands"), list):
        fields["hands"] = [_fields(hand, HandRecord, f"Hand {n}") for n, hand in enumerate(hands, start=1)]
    try:
        record = _shape().validate_python(fields, strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = "This is missing" if fault["type"] == "missing" else fault["msg"]
        raise BadRecord(f"{_place(fault['loc'])}: {problem}.") from None
    if record["format"] != RECORD_FORMAT:
        raise BadRecord(f"There is no record format {quoted(record['format'])}.")
    if any(abs(score) > _MAX_SCORE for score in record.get("scores", ())):
        raise BadRecord(f"Scores must lie within {_MAX_SCORE:,} of zero.")
    return record


@cache
def _shape() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


def _parse(source: bytes | str) -> object:
    if len(source) > MAX_RECORD_BYTES:
        raise BadRecord(f"A record may be {MAX_RECORD_BYTES // 1024**2} MiB at most.")
    text = (source if isinstance(source, str) else _decode(source)).lstrip("\ufeff")
    if not text.strip():
        raise BadRecord("The record is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadRecord(f"Line {error.lineno}, column {error.colno}: this is not JSON ({error.msg}).") from None
    except BadRecord:
        raise
    except (RecursionError, ValueError):
        raise BadRecord("This is not a record: it nests too deeply, or has an endless number.") from None


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise BadRecord(f"The record begins as {encoding.upper()} text, but is damaged.") from None
        # What older Windows editors save, and enough for "misère".
        return data.decode("cp1252", errors="replace")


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
        raise BadRecord(f"{place} must be a JSON object, in braces.")
    fields = _without_repeats([(str(name), item) for name, item in value.items() if item is not None])
    # Other fields are ignored, but a slip such as "rule" would silently change the game.
    absent = [name for name in shape.__annotations__ if name not in fields]
    if shape is HandRecord:  # A hand may well be given a "name", which is no slip.
        absent = [name for name in absent if name != "names"]
    for name in list(fields)[:_FIELDS_CHECKED_FOR_SLIPS]:
        if name not in shape.__annotations__ and (near := get_close_matches(name[:40], absent, n=1, cutoff=0.8)):
            raise BadRecord(f"{place} has a field {quoted(name)}. Did you mean {near[0]}?")
    return fields


def _place(path: tuple[int | str, ...]) -> str:
    match path:
        case ("hands", int(hand), "moves", int(move)):
            return f"Hand {hand + 1}, move {move + 1}"
        case ("hands", int(hand), "cards", int(seat), *_):
            return f"Hand {hand + 1}, cards of seat {seat}"
        case ("hands", int(hand), field, *_):
            return f"Hand {hand + 1}, {field}"
        case _:
            return f"The record's {path[0]}"
