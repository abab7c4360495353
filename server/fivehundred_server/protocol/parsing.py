"""From a frame to a request, or to a refusal that says what is wrong with it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from fivehundred_rules.errors import quoted

from .errors import Refusal
from .fields import RequestId
from .requests import Request

MAX_MESSAGE_BYTES = 64 * 1024

_LONGEST_PING = 200
_MOST_PARTS = 3000  # Lists, objects and fields. A record of 40 hands has a quarter of this.


class _OnlyId(msgspec.Struct):
    id: msgspec.Raw = msgspec.Raw(b"null")


class Parser:
    def __init__(self, models: Iterable[type[Request]]) -> None:
        any_model: Any = Annotated[reduce(or_, models), Field(discriminator="type")]
        self._validate = TypeAdapter(any_model).validator.validate_json

    def parse(self, frame: str | bytes) -> Request:
        if isinstance(frame, bytes):
            raise Refusal("bad_request", "Send JSON in a text frame, not a binary one.")
        if len(frame) > _MOST_PARTS and sum(map(frame.count, "[{:")) > _MOST_PARTS:
            limit = f"a message may have {_MOST_PARTS:,} lists, objects and fields, and a record 40 hands at most"
            raise Refusal("bad_request", f"That is too much, or is not valid JSON: {limit}.")
        try:
            request: Request = self._validate(frame)
        except ValidationError as error:
            raise Refusal("bad_request", _explain(error.errors(include_url=False, include_input=False)[0])) from None
        return request


def is_ping(frame: str | bytes) -> bool:
    with suppress(ValueError, TypeError, KeyError):
        return len(frame) < _LONGEST_PING and bool(from_json(frame)["type"] == "ping")
    return False


def salvage_id(frame: str | bytes) -> RequestId | None:
    """The `id` of a request that could not be read, so that its sender still gets an answer."""
    with suppress(ValueError, TypeError, KeyError):
        if isinstance(frame, str) and type(found := _loosely(frame)["id"]) in (int, float, str):
            # Through JSON and back, since an id that cannot be sent is no id: NaN, say, or half a character.
            sendable: RequestId | None = msgspec.json.decode(msgspec.json.encode(found))
            return sendable
    return None


def _loosely(frame: str) -> Any:
    with suppress(ValueError, RecursionError, msgspec.DecodeError):  # This builds nothing of the rest, however large.
        return {"id": json.loads(bytes(msgspec.json.decode(frame, type=_OnlyId).id)[:_MOST_PARTS])}
    # The standard parser takes what the strict ones refuse, such as half of a surrogate pair in another field.
    try:
        return json.loads(frame)
    except RecursionError:
        return from_json(frame[:200], allow_partial=True)


def _explain(fault: ErrorDetails) -> str:
    path = [str(part)[:40] for part in fault["loc"][1:]]
    field = quoted("id" if path[:1] == ["id"] else ".".join(path))
    match fault["type"]:
        case "json_invalid" | "string_unicode":
            return f"That is not valid JSON: {fault.get('ctx', {}).get('error', 'it is not Unicode')}."
        case "union_tag_invalid":
            return f"There is no request of type {quoted(fault['ctx']['tag'])}."
        case _ if not path:
            return "A request must be a JSON object with a type."
        case "missing":
            return f"The field {field} is missing."
        case "extra_forbidden":
            return f"There is no setting {quoted(path[-1])}."
        case "string_pattern_mismatch":
            return f"The field {field} must be 22 to 128 URL-safe characters."
        case "string_too_long":
            return f"That is too long: {field} takes up to {fault['ctx']['max_length']:,} characters."
        case "value_error":
            return str(fault["ctx"]["error"])
        case _:
            return f"The field {field} is wrong: {fault['msg'][0].lower()}{fault['msg'][1:]}."
