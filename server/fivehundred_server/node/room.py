"""One table in this node's memory: apply a command, commit it, and only then show it."""

import asyncio
import time
from collections.abc import Callable
from random import SystemRandom, randbytes
from typing import Protocol

from .. import metrics
from ..protocol.codes import no_such_table
from ..protocol.errors import Refusal
from ..store import REVISION_LENGTH, Commit, Extras, Position, Store, StoreUnavailable
from ..table import machine, stored
from ..table.deadlines import next_deadline
from ..table.state import Change, Moment, Table
from .audience import Audience

MAX_CONFLICTS = 25

_SHUFFLER = SystemRandom()


class Observer(Protocol):
    def committed(self, deadline: float | None) -> None:
        """This node has changed the table, and so serves its next deadline."""

    def overtaken(self) -> None:
        """The table has changed in the store, by no known doing of this node."""


class _Queue(asyncio.Lock):
    """A lock that counts its waiters too: between one holder and the next it is unlocked, but not unwanted."""

    length = 0

    async def __aenter__(self) -> None:
        self.length += 1
        try:
            await self.acquire()
        except BaseException:
            self.length -= 1
            raise

    async def __aexit__(self, *exception: object) -> None:
        self.length -= 1
        self.release()


class Room:
    __slots__ = ("_deadline", "_lock", "_store", "audience", "behind", "code", "node", "observer", "position", "table")

    def __init__(self, code: str, node: str, store: Store, observer: Observer) -> None:
        self.code = code
        self.node = node
        self.observer = observer
        self.audience = Audience(code)
        self.table: Table | None = None
        self.position: Position | None = None
        self.behind = True  # The store may have something newer.
        self._deadline: float | None = None
        self._store = store
        self._lock = _Queue()

    @property
    def busy(self) -> bool:
        return self._lock.length > 0

    async def apply(self, command: machine.Command, answer: Callable[[Table], None] | None = None) -> Table:
        """Run a command and store its change. `answer` is called once it is safe, ahead of the snapshots."""
        async with self._lock:
            for _ in range(MAX_CONFLICTS):
                if just_read := self.behind:
                    await self._catch_up()
                if (table := self.table) is None:
                    self.behind = True
                    raise no_such_table()
                moment = _moment()
                try:
                    change = machine.run(command, table, moment)
                except Refusal as refusal:
                    if just_read or refusal.code == "bad_request":
                        raise
                else:
                    # A commit proves that the copy was current. With nothing to commit, only a read does.
                    was_current = just_read
                    if change.table is not table:
                        was_current = await self._commit(change, moment)
                    if was_current:
                        self._show(change, moment, answer)
                        return change.table
                # Refused, pointless or in conflict, going by a copy that may be out of date.
                self.behind = True
        raise StoreUnavailable("The table is changing too fast.")

    async def create(self, make: Callable[[Moment], Table], answer: Callable[[Table], None]) -> bool:
        """Store a new table, unless its code is taken."""
        async with self._lock:
            moment = _moment()
            change = Change(make(moment))
            if self.table is not None or not await self._commit(change, moment):
                return False
            self.behind = False
            self._show(change, moment, answer)
            return True

    async def refresh(self) -> None:
        async with self._lock:
            if self.behind:
                await self._catch_up()

    def _show(self, change: Change, moment: Moment, answer: Callable[[Table], None] | None) -> None:
        if answer:
            answer(change.table)
        if change.move:
            self.audience.show_game(change.table, moment.now)
        else:
            self.audience.show_all(change.table, moment.now)

    async def _commit(self, change: Change, moment: Moment) -> bool:
        before, after, last = self.table, change.table, self.position
        deadline = next_deadline(after)
        extras = None
        if change.move is None:
            hands = stored.finished_hands(before, after), stored.forgotten_hands(before, after)
            extras = Extras(moment.now + stored.lifetime(after), *hands)
        position = Position(moment.salt, last.entry + 1 if change.move and last else 0)
        commit = Commit(
            code=self.code,
            expected=last.revision if last else "",
            position=position,
            data=stored.encode(change),
            deadline=deadline,
            had_deadline=self._deadline is not None or extras is not None,
            notify=self._other_nodes(before, after),
            extras=extras,
        )
        try:
            if not await self._store.commit(commit):
                metrics.CONFLICTS.inc()
                return False
        except BaseException:
            self.behind = True
            raise
        self.table, self.position, self._deadline = after, position, deadline
        self.observer.committed(deadline)
        return True

    async def _catch_up(self) -> None:
        # Cleared first, so that a notice that arrives during the read is not lost.
        self.behind = False
        try:
            log = await self._store.read(self.code, self.position)
            if log is None:
                self.table = self.position = None
                self.audience.dismiss("expired")
                return
            if log.last == self.position:
                return
            if log.whole or self.table is None:
                table = stored.load(log.entries[0], log.entries[1:])
            else:
                table = stored.with_moves(self.table, log.entries)
        except BaseException:
            self.behind = True
            raise
        self.table, self.position, self._deadline = table, log.last, next_deadline(table)
        (self.audience.show_all if log.whole else self.audience.show_game)(table, time.time())
        self.observer.overtaken()

    def _other_nodes(self, before: Table | None, after: Table) -> list[str]:
        # Those of the table as it was count too: a member who has just been removed must hear of it.
        members = after.members if before is None or before.members is after.members else before.members + after.members
        return list({node for member in members for node in member.nodes if node != self.node})


def _moment() -> Moment:
    return Moment(time.time(), randbytes(REVISION_LENGTH // 2).hex(), _SHUFFLER)
