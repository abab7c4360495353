"""What a store holds, as a host would list it."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypedDict

from ..club.rebuilding import is_sound
from ..club.state import Club
from ..node.kinds import CLUBS, DAYS, PEOPLE, POINTERS, TABLES, Kind, kind_of
from ..protocol.errors import Refusal
from ..room.formats import NewerFormat
from ..store import REVISION_LENGTH, Dump, Store
from ..table.state import Table

_READING_ORDER: list[Kind[Any]] = [TABLES, CLUBS, PEOPLE, POINTERS, DAYS]


class Listed(TypedDict):
    code: str
    kind: str
    status: str
    title: str | None
    people: list[str]
    expires: str


async def everything(store: Store) -> AsyncIterator[Dump]:
    """Every room in the store. It is safe beside a running server, though it is no single instant.

    A result goes from a table to its club, so reading tables first can only find it in both, and a club ignores a
    repeat. Tables that the clubs opened meanwhile come last.
    """
    first = await store.codes()
    async for dump in _dumps(store, sorted(first, key=lambda key: (_READING_ORDER.index(kind_of(key)[0]), key))):
        yield dump
    async for dump in _dumps(store, sorted(await store.codes() - first)):
        yield dump


def listed(dump: Dump) -> Listed:
    kind, code = kind_of(dump.code)
    row: Listed = {
        "code": code,
        "kind": kind.noun,
        "status": "damaged",
        "title": None,
        "people": [],
        "expires": datetime.fromtimestamp(dump.expires, UTC).isoformat(timespec="seconds"),
    }
    try:
        match state := load(dump):
            case Club():
                row["status"] = "deleted" if state.deleted else "locked" if state.locked else "open"
                row["title"], row["people"] = state.title, [member.name for member in state.members]
            case Table():
                row["status"], row["people"] = state.status, [member.name for member in state.members]
            case _:
                row["status"] = "kept"
    except NewerFormat:
        row["status"] = "newer"
    except Refusal:
        pass
    return row


def load(dump: Dump) -> Any:
    """The room's state. Raises `Refusal` if it is damaged, or newer than this version."""
    return kind_of(dump.code)[0].load([entry[REVISION_LENGTH:] for entry in dump.entries] or [b""])


def state_of(dump: Dump | None) -> Any:
    """The room's state, or None if it cannot be read."""
    with suppress(Refusal):
        return dump and load(dump)
    return None


def sound_pages(dump: Dump) -> dict[str, bytes]:
    return {name: page for name, page in dump.hands.items() if is_sound(name, page)}


def is_damaged(dump: Dump) -> bool:
    return not dump.is_whole or listed(dump)["status"] == "damaged" or len(sound_pages(dump)) < len(dump.hands)


def is_erased(dump: Dump) -> bool:
    """Whether this is a club that is gone for good. One stays in the store until its tables have been told."""
    club = state_of(dump) if kind_of(dump.code)[0] is CLUBS else None
    return bool(club and club.deleted and not club.is_in_the_bin)


def is_table_or_club(key: str) -> bool:
    return kind_of(key)[0] in (TABLES, CLUBS)


def named(key: str) -> str:
    kind, code = kind_of(key)
    return f"{kind.noun} {code}" if is_table_or_club(key) else f"record of a {kind.noun}"


def counted(keys: Iterable[str]) -> str:
    counts = Counter(kind_of(key)[0] for key in keys)
    tables, clubs = (f"{counts[kind]:,} {kind.noun}{'s' * (counts[kind] != 1)}" for kind in (TABLES, CLUBS))
    if not counts[PEOPLE]:
        return f"{tables} and {clubs}"
    return f"{tables}, {clubs} and {counts[PEOPLE]:,} {'person' if counts[PEOPLE] == 1 else 'people'}"


async def _dumps(store: Store, keys: Iterable[str]) -> AsyncIterator[Dump]:
    for key in keys:
        dump = await store.dump(key)
        if dump and not is_erased(dump):
            yield dump
