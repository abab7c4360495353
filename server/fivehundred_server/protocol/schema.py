"""The protocol as JSON Schema, from which the client's types are generated. `make schema` writes it."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from fivehundred_rules import BIDS, PRESETS, Rules

from .replies import Reply
from .requests import Request


class _Untitled(GenerateJsonSchema):
    """Field titles would each become a TypeScript type of their own."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema() -> dict[str, Any]:
    roots: list[tuple[str, Any, TypeAdapter[Any]]] = [
        ("request", "validation", TypeAdapter(Request)),
        ("reply", "validation", TypeAdapter(Reply)),
    ]
    messages, definitions = TypeAdapter.json_schemas(roots, schema_generator=_Untitled)
    for name in ("Rules", "Settings"):
        sent_in_full = definitions["$defs"][name]
        sent_in_full["required"] = list(sent_in_full["properties"])
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "Protocol",
        "type": "object",
        "properties": {name: {"title": name.title(), **message} for (name, _), message in messages.items()},
        "x-presets": {name: Rules.from_json({"preset": name}).to_json() for name in PRESETS},
        "x-bid-values": {name: bid.value for name, bid in BIDS.items()},
        **definitions,
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
