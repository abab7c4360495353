"""The sockets in one room on this node. A presenter adds what each of them is shown."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..protocol.fields import Removal
from ..protocol.ids import PersonId, TokenHash
from ..protocol.replies import RemovedMessage
from ..protocol.transport import Transport, encode
from ..room.door import Door
from ..room.state import AnyGroup

State = TypeVar("State")


@dataclass(slots=True, eq=False)
class Subscription:
    """One socket's place in one room."""

    transport: Transport
    person: PersonId | None  # None only for a screen.
    link: str = ""
    member: str | None = None  # None for a screen, and in a person's own room.
    device: TokenHash | None = None  # In a person's own room.
    ended: bool = False
    shown: bytes | None = None  # The last snapshot of the room itself.
    # At a table.
    seat: int | None = None
    in_club: bool = False
    wants_events: bool = False
    shown_view: tuple[str, int | None, float | None] | None = None
    shown_since: float | None = None
    shown_chat: tuple[Any, ...] = ()


class Subscribers(Generic[State]):
    __slots__ = ("_code", "all")

    def __init__(self, code: str) -> None:
        self._code = code
        self.all: list[Subscription] = []

    @property
    def people(self) -> set[PersonId | None]:
        """Those who are here in person, and not as a screen."""
        return {each.person for each in self.all if each.member or each.device}

    @property
    def screens(self) -> int:
        return sum(not (each.member or each.device) for each in self.all)

    def show(self, state: State, now: float, asker: Transport | None = None) -> int:
        """Send each socket what it has not yet seen, and return how many bytes to charge for that."""
        return 0

    def show_move(self, state: State, now: float) -> int:
        return self.show(state, now)

    def remove(self, subscription: Subscription, why: Removal | None = None) -> None:
        self.all.remove(subscription)
        subscription.ended = True
        if why:
            self._tell_removed(subscription, why)

    def remove_all(self, why: Removal) -> None:
        for subscription in list(self.all):
            self.remove(subscription, why)

    def _tell_removed(self, subscription: Subscription, why: Removal) -> None:
        subscription.transport.send(encode(RemovedMessage(type="removed", code=self._code, reason=why)))

    def _identify(self, group: AnyGroup, door: Door[AnyGroup], message_type: str) -> None:
        """Remove each socket that no longer has a place, and tell any whose member has changed."""
        for each in list(self.all):
            member = group.held_by(each.person)
            if not (member if each.member else door.may_watch(group, each.person)):
                self.remove(each, "removed")
            elif member and each.member not in (None, member.id):
                each.member = member.id
                each.transport.send(encode({"type": message_type, "member": member.id}))
