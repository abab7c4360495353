"""The parts that rooms share, as immutable values."""

from __future__ import annotations

from typing import Any, Generic, Self, TypeVar

from msgspec import UNSET, Struct, UnsetType, structs

from ..protocol.comparisons import Attempt
from ..protocol.events import Event
from ..protocol.ids import NodeId, PersonId, TableCode
from ..protocol.person_replies import LetIn, PastMatch


# A room holds no cycle, so the garbage collector is spared every part of it.
class Stored(Struct, frozen=True, gc=False):
    """A part of a stored value. Any change to its fields needs a new format."""

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Holder(Stored, frozen=True):
    """A person's hold on a member."""

    id: str  # Never used again in this room.
    person: PersonId
    since: float = 0
    let_in_by: str | None = None  # A name.
    vouchers: tuple[str, ...] = ()  # The ids of the holder and member who let them in, of who let those in, and so on.
    warnings: tuple[LetIn, ...] = ()


class Membership(Stored, frozen=True):
    """A place in a table or a club."""

    id: str  # Never used again in this room.
    name: str
    holders: tuple[Holder, ...] = ()  # Oldest first.
    nodes: tuple[NodeId, ...] = ()  # Those that hold one of this member's sockets.
    away_since: float | None = None

    @property
    def away(self) -> bool:
        return not self.nodes

    @property
    def ids(self) -> tuple[str, ...]:
        """Every id that has meant this member."""
        return (self.id,)

    def hold_of(self, person: PersonId | None) -> Holder | None:
        for holder in self.holders:
            if holder.person == person:
                return holder
        return None


class Knock(Stored, frozen=True):
    """A request that waits at the door: to come in, to show the room on a screen, or to be known as a member."""

    id: str  # That of the member or holder that it will become.
    person: PersonId
    name: str | None
    until: float
    screen: bool = False
    claims: str | None = None  # A member's id.
    refused: bool = False


_Event = TypeVar("_Event", bound=Event)


class Line(Stored, Generic[_Event], frozen=True):
    """A member's words, or else an event that the room announces."""

    id: int
    at: float | None = None
    member: str | None = None
    name: str | None = None
    text: str = ""
    key: str | None = None
    event: _Event | None = None


class Unreviewed(Stored, frozen=True):
    """Hands of a finished match in which a person made all their own moves, to be looked through for mistakes."""

    table: TableCode
    match: int
    hands: tuple[tuple[int, int], ...]  # Each hand's number, and their seat in it.
    must_wait: bool = False  # They were found to be still in play, or Expert could not be had.

    def without(self, done: Unreviewed) -> Unreviewed:
        """What is left to wait once those hands have been looked through."""
        return self.but(hands=tuple(hand for hand in self.hands if hand not in done.hands), must_wait=True)


class News(Stored, frozen=True):
    """An item in the outbox for a person: their place has changed, and perhaps a match has finished."""

    person: PersonId
    match: PastMatch | None = None
    undone: str | None = None  # The id of a finished match whose last move has been taken back.
    # Only a table has these, so they are left out of what a club stores.
    unreviewed: Unreviewed | UnsetType = UNSET
    attempt: Attempt | UnsetType = UNSET


_Member = TypeVar("_Member", bound=Membership)


class Group(Stored, Generic[_Member, _Event], frozen=True, kw_only=True):
    """What a table and a club have in common."""

    members: tuple[_Member, ...] = ()
    joined: int = 0  # How many ids have been given out.
    locked: bool = False
    knocks: tuple[Knock, ...] = ()
    barred: tuple[PersonId, ...] = ()  # They were put out, and must knock to come back.
    screens: tuple[Holder, ...] = ()  # Those that were let in since it was locked.
    screen_nodes: tuple[NodeId, ...] = ()  # The node of each screen that is watching.
    log: tuple[Line[_Event], ...] = ()
    news: tuple[News, ...] = ()

    @property
    def nodes(self) -> set[NodeId]:
        """The nodes that hold a socket here."""
        return {node for member in self.members for node in member.nodes}.union(self.screen_nodes)

    def held_by(self, person: PersonId | None) -> _Member | None:
        for member in self.members:
            for holder in member.holders:
                if holder.person == person:
                    return member
        return None

    def known_as(self, any_id: str | None) -> _Member | None:
        return next((member for member in self.members if any_id in member.ids), None)

    def with_member(self, changed: _Member) -> Self:
        return self.but(members=tuple(changed if m.id == changed.id else m for m in self.members))

    def without_member(self, gone: _Member) -> Self:
        return self.but(members=tuple(m for m in self.members if m.id != gone.id))


AnyGroup = TypeVar("AnyGroup", bound=Group[Any, Any])


class SmallMove(Struct, frozen=True, array_like=True, gc=False):
    """A move that changed nothing but the hand in play."""

    seat: int
    move: str
    turn: str
    at: float


_State = TypeVar("_State")


class Change(Struct, Generic[_State], frozen=True, gc=False):
    """A command's outcome. With `move`, that alone need be stored."""

    state: _State
    move: SmallMove | None = None
