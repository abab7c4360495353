"""Carries fields that only a newer version knows through a load and a save, each with the part that it was found in."""

from typing import Any

from msgspec import inspect


def set_aside(value: Any, shape: inspect.Type) -> None:
    """In parsed JSON, move whatever each struct has no field for under its `unknown`."""
    if isinstance(shape, inspect.UnionType):
        for choice in shape.types:
            set_aside(value, choice)
    elif isinstance(shape, inspect.VarTupleType) and isinstance(value, list):
        for item in value:
            set_aside(item, shape.item_type)
    elif isinstance(shape, inspect.StructType) and isinstance(value, dict):
        unknown = _taken_from(value, shape)
        for field in shape.fields:
            part = value.get(field.name)
            if isinstance(field.type, inspect.DataclassType) and isinstance(part, dict):
                # Rules and settings are sent to clients as they are, so their owner keeps theirs.
                if inner := _taken_from(part, field.type):
                    unknown[field.name] = inner
            elif isinstance(part, dict | list):
                set_aside(part, field.type)
        if unknown:
            value["unknown"] = unknown


def put_back(value: Any) -> None:
    """The reverse of `set_aside`."""
    if isinstance(value, list | tuple):
        for item in value:
            put_back(item)
    elif isinstance(value, dict):
        unknown = value.pop("unknown", {})
        for part in value.values():
            put_back(part)
        for name, kept in unknown.items():
            value[name] = kept | value[name] if name in value else kept


def _taken_from(value: dict[str, Any], shape: inspect.StructType | inspect.DataclassType) -> dict[str, Any]:
    return {name: value.pop(name) for name in value.keys() - [field.name for field in shape.fields]}
