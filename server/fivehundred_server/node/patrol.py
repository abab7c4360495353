"""The rounds that make up for whatever has failed: a node, a notice, or the store."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from math import ceil

import structlog

from .. import metrics
from ..store import NODE_SILENCE_SECONDS, StoreUnavailable
from .caretaker import Caretaker
from .rooms import Rooms

ROUND_SECONDS = 0.5
OVERDUE_SECONDS = 1.0
POLL_SECONDS = 10.0
SWEEP_SECONDS = 30.0

log = structlog.get_logger()


class Patrol:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._store = rooms.store
        self._store_is_up = True
        self._trust_silence_from = 0.0
        self._unpolled: list[Caretaker] = []
        self._share = 1

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._store.listen(self._rooms.node, self._rooms))
            group.create_task(self._every(ROUND_SECONDS, self._heartbeat))
            group.create_task(self._every(ROUND_SECONDS, self._take_overdue))
            group.create_task(self._every(ROUND_SECONDS, self._poll_some))
            group.create_task(self._every(SWEEP_SECONDS, self._sweep))

    async def _every(self, seconds: float, duty: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await duty()
            except StoreUnavailable as error:
                self._rooms.note_store_fault()
                if self._store_is_up:
                    log.error("The store is not answering; play waits for it", cause=str(error))
                self._store_is_up = False
            except Exception:
                log.exception("A round failed, and will be made again")
            wakes = time.monotonic() + seconds
            await asyncio.sleep(seconds)
            metrics.LOOP_LAG.observe(max(0, time.monotonic() - wakes))

    async def _heartbeat(self) -> None:
        # Listed before asking: a node beats before it takes clients, so one that is listed but silent is dead.
        listed = set(self._rooms.peers)
        alive = await self._store.heartbeat(self._rooms.node)
        if not self._store_is_up:
            await self._store.check()
            log.info("The store is answering again")
            self._store_is_up = True
            self._rooms.missed_notices()
            # No other node could be heard while it was down, so their silence means nothing yet.
            self._trust_silence_from = time.monotonic() + NODE_SILENCE_SECONDS
        if (dead := listed - alive) and time.monotonic() >= self._trust_silence_from:
            self._rooms.peers -= dead
            for caretaker in self._rooms.loaded.values():
                caretaker.bury(dead)

    async def _take_overdue(self) -> None:
        now = time.time()
        for code in await self._store.take_overdue(now - OVERDUE_SECONDS, now):
            caretaker = self._rooms.get(code)
            caretaker.room.behind = True
            caretaker.serve_deadline()

    async def _poll_some(self) -> None:
        """Read each table now and then, in case a notice was lost, and let go of those that nobody is at."""
        if not self._unpolled:
            self._unpolled = list(self._rooms.loaded.values())
            self._share = ceil(len(self._unpolled) * ROUND_SECONDS / POLL_SECONDS)
        polled, self._unpolled = self._unpolled[: self._share], self._unpolled[self._share :]
        for caretaker in polled:
            if caretaker.idle:
                self._rooms.release(caretaker)
            else:
                caretaker.poll()
        while self._rooms.troubled and self._store_is_up:
            self._rooms.troubled.pop().catch_up()

    async def _sweep(self) -> None:
        self._rooms.stored_tables = await self._store.sweep(time.time())
