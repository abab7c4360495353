"""Finds the table or club that a typed or pasted text names."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from ..club.state import Club
from ..node.kinds import CLUBS, TABLES, GroupKind
from ..node.room import Room
from ..protocol.codes import likely_codes
from ..room.state import AnyGroup
from ..table.state import Table
from .call import Call
from .identity import count_wrong_guess

_Found = TypeVar("_Found")


async def table_room(call: Call[Any, Any], typed: str) -> Room[Table]:
    return await _room(call, TABLES, typed)


async def club_room(call: Call[Any, Any], typed: str) -> Room[Club]:
    return await _room(call, CLUBS, typed)


async def first_found(
    call: Call[Any, Any], codes: list[str], look: Callable[[str], Awaitable[_Found | None]]
) -> _Found | None:
    """Try the codes in turn. Each wrong one counts as a guess, but the last is for the caller to count."""
    for tried, code in enumerate(codes):
        if tried:
            count_wrong_guess(call.connection)
        if found := await look(code):
            return found
    return None


async def _room(call: Call[Any, Any], kind: GroupKind[AnyGroup], typed: str) -> Room[AnyGroup]:
    """With only one code to choose, nothing is read, and the room may turn out to be missing."""
    rooms = call.connection.node.rooms
    if len(codes := likely_codes(typed, call.connection.site)) == 1:
        return rooms.get(kind, codes[0])

    async def if_stored(code: str) -> Room[AnyGroup] | None:
        call.prepay(room := rooms.get(kind, code))
        return room if await room.latest() else None

    if (room := await first_found(call, codes, if_stored)) is None:
        raise kind.missing()
    return room
