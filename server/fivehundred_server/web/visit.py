"""One socket's time at one table, and the ways of getting to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..node.audience import Attendee, Receiver
from ..node.caretaker import Caretaker
from ..node.rooms import Rooms
from ..protocol import requests as r
from ..protocol.codes import new_code, read_code
from ..protocol.replies import PROTOCOL, Details
from ..protocol.tokens import hashed, new_token
from ..store import StoreUnavailable
from ..table import machine, membership, presence, rights
from ..table.state import Moment, Table


@dataclass(frozen=True, slots=True)
class Visit:
    """Once it is over the node may let go of its room, which must then sleep: it would mark everyone here as away."""

    caretaker: Caretaker
    attendee: Attendee

    @property
    def is_over(self) -> bool:
        return self.attendee not in self.caretaker.room.audience.attendees

    async def act(self, request: r.Act, answer: Callable[[Table], None] | None = None) -> Table:
        return await self.caretaker.room.apply(partial(machine.act, self.attendee.token_hash, request), answer)

    def retry_later(self) -> None:
        if not self.is_over:
            self.caretaker.retry_later()

    def end(self) -> None:
        if not self.is_over:
            self.caretaker.room.audience.remove(self.attendee)
            self.caretaker.tend()


async def enter(
    rooms: Rooms, request: r.Entry, receiver: Receiver, site: str, entered: Callable[[Visit, Details], None]
) -> None:
    """Become a member and be marked present, in one commit. `entered` is called ahead of the first snapshots."""
    token = new_token() if isinstance(request, r.Create) or request.token is None else request.token
    token_hash = hashed(token)

    def present(table: Table, moment: Moment) -> Table:
        rights.require_member(table, token_hash)
        return presence.report(table, rooms.node, {*room.audience.token_hashes, token_hash}, moment.now)

    def admit(table: Table, moment: Moment) -> Table:
        match request:
            case r.Join():
                table = membership.join(table, request.name, token_hash, moment.now)
            case r.Redeem():
                table = membership.redeem(table, hashed(request.secret), token_hash, moment.now)
        return present(table, moment)

    def make(create: r.Create, moment: Moment) -> Table:
        return present(machine.create(room.code, create, token_hash, moment), moment)

    def welcome(table: Table) -> None:
        member = rights.require_member(table, token_hash)
        attendee = Attendee(receiver, token_hash, f"{site}/t/{table.code}", member.id)
        room.audience.attendees.append(attendee)
        details: Details = {"code": table.code, "member": member.id, "token": token, "protocol": PROTOCOL}
        entered(Visit(caretaker, attendee), details)

    while True:
        caretaker = rooms.get(new_code() if isinstance(request, r.Create) else read_code(request.code))
        room = caretaker.room
        try:
            if not isinstance(request, r.Create):
                await room.apply(admit, welcome)
                return
            if await room.create(partial(make, request), welcome):
                rooms.stored_tables += 1
                return
        except StoreUnavailable:
            # The commit may have been made, and would then show someone as present who is not.
            if room.table is not None:
                caretaker.retry_later()
            raise
        finally:
            if room.table is None:
                rooms.release(caretaker)
