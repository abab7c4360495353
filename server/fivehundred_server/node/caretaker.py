"""What a room needs that nobody asked for: catching up, telling who is present, and serving deadlines."""

import asyncio
import time
from collections.abc import Coroutine, Set
from functools import partial
from typing import Protocol

import structlog

from fivehundred_bots import choose

from .. import metrics
from ..protocol.errors import Refusal
from ..store import Store, StoreUnavailable
from ..table import deadlines, presence
from ..table.state import Moment, Table
from ..thinking import Thinkers
from .room import Room

log = structlog.get_logger()


class Premises(Protocol):
    """What all of a node's caretakers share."""

    node: str
    store: Store
    thinkers: Thinkers
    peers: set[str]  # Other nodes that some table here says have people present.
    troubled: set["Caretaker"]  # Those with work left over from a fault of the store's.
    unwell: set[str]  # The codes of tables whose fault has been logged.
    last_fault: float  # When players were last kept from moving, as far as this node knows.

    def note_store_fault(self) -> None: ...


class Caretaker:
    __slots__ = ("_dead", "_fresh", "_premises", "_serving", "_tending", "_timer", "room")

    def __init__(self, code: str, premises: Premises) -> None:
        self.room = Room(code, premises.node, premises.store, self)
        self._premises = premises
        self._dead: frozenset[str] = frozenset()
        self._fresh = False
        self._timer: asyncio.TimerHandle | None = None
        self._tending: asyncio.Task[None] | None = None
        self._serving: asyncio.Task[None] | None = None

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for task in (self._tending, self._serving) if task]

    @property
    def idle(self) -> bool:
        """Nothing here would be missed."""
        working = self.tasks or self._timer or self in self._premises.troubled
        return not (working or self.room.busy or self.room.audience.attendees)

    def committed(self, deadline: float | None) -> None:
        self._fresh = True
        self._set_timer(deadline)

    def overtaken(self) -> None:
        self._set_timer(None)
        self._premises.peers |= self._other_nodes()
        if not self._presence_is_right():
            self.tend()

    def catch_up(self) -> None:
        self.room.behind = True
        self.tend()

    def poll(self) -> None:
        """Read the table, unless a commit since the last poll has shown that nothing was missed."""
        if not self._fresh:
            self.catch_up()
        self._fresh = False

    def bury(self, dead_nodes: Set[str]) -> None:
        if ours := self._other_nodes() & dead_nodes:
            self._dead |= ours
            self.tend()

    def tend(self) -> None:
        if self._tending is None:
            self._tending = asyncio.create_task(self._tend())

    def serve_deadline(self) -> None:
        self._set_timer(None)
        if self._serving is None:
            self._serving = asyncio.create_task(self._serve())

    def retry_later(self) -> None:
        self._premises.note_store_fault()
        self._premises.troubled.add(self)

    def stop(self) -> None:
        self._set_timer(None)
        for task in self.tasks:
            task.cancel()

    def _set_timer(self, deadline: float | None) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if deadline is not None:
            self._timer = asyncio.get_running_loop().call_later(deadline - time.time(), self.serve_deadline)

    async def _tend(self) -> None:
        try:
            await self._guarded(self._put_right())
        finally:
            self._tending = None

    async def _put_right(self) -> None:
        while self.room.behind or not self._presence_is_right():
            await self.room.refresh()
            if not self._presence_is_right():
                await self.room.apply(self._with_true_presence)
        self._dead = frozenset()

    def _other_nodes(self) -> set[str]:
        members = self.room.table.members if self.room.table else ()
        return {node for member in members for node in member.nodes if node != self.room.node}

    def _presence_is_right(self) -> bool:
        table = self.room.table
        return table is None or self._true_presence(table, 0) is table

    def _with_true_presence(self, table: Table, moment: Moment) -> Table:
        return self._true_presence(table, moment.now)

    def _true_presence(self, table: Table, now: float) -> Table:
        table = presence.forget(table, self._dead, now)
        return presence.report(table, self.room.node, self.room.audience.token_hashes, now)

    async def _serve(self) -> None:
        try:
            await self._guarded(self._serve_while_due())
        finally:
            self._serving = None

    async def _serve_while_due(self) -> None:
        await self.room.refresh()
        while (table := self.room.table) and (deadline := deadlines.next_deadline(table)) is not None:
            if deadline > (now := time.time()):
                self._set_timer(deadline)
                return
            if deadlines.clock_ran_during(table, self._premises.last_fault):
                await self.room.apply(deadlines.restart_clock)
            elif turn := deadlines.due_bot_turn(table, now):
                await self._move_for(turn)
            else:
                await self.room.apply(deadlines.tick)

    async def _move_for(self, turn: deadlines.BotTurn) -> None:
        try:
            decision = await self._premises.thinkers.decide(turn.view, turn.level, turn.seed)
            await self._make(turn, decision.move)
        except Exception as error:
            if isinstance(error, StoreUnavailable) or (isinstance(error, Refusal) and error.code != "illegal_move"):
                raise
            # A fault in a bot must not stop a card night.
            log.exception("A bot failed, so a random move was made", level=turn.level)
            await self._make(turn, choose(turn.view, "random", turn.seed).move)

    async def _make(self, turn: deadlines.BotTurn, move: str) -> None:
        table = await self.room.apply(partial(deadlines.bot_move, turn.turn, move))
        if table.game and table.game.turn != turn.turn:
            metrics.MOVES.inc()

    async def _guarded(self, work: Coroutine[None, None, None]) -> None:
        try:
            await work
        except StoreUnavailable:
            # The patrol tries again. A deadline is still in the store, and comes round as overdue.
            self.retry_later()
        except Exception as error:
            expired = isinstance(error, Refusal) and error.code == "no_such_table"
            if not (expired or self.room.code in self._premises.unwell):
                self._premises.unwell.add(self.room.code)
                log.exception("A table cannot be looked after", table=self.room.code)
