"""The tables that this node has in memory."""

import asyncio
import secrets
import time

from .. import metrics
from ..store import Store
from ..thinking import Thinkers
from .caretaker import Caretaker


class Rooms:
    def __init__(self, store: Store, thinkers: Thinkers) -> None:
        self.node = secrets.token_hex(5)
        self.store = store
        self.thinkers = thinkers
        self.loaded: dict[str, Caretaker] = {}
        self.peers: set[str] = set()
        self.troubled: set[Caretaker] = set()
        self.unwell: set[str] = set()
        self.last_fault = time.time()  # Until now there may have been no server at all.
        self.stored_tables = 0

    def get(self, code: str) -> Caretaker:
        """The room for a code. Whether it has a table is known once it has been read."""
        if code not in self.loaded:
            self.loaded[code] = Caretaker(code, self)
        return self.loaded[code]

    def release(self, caretaker: Caretaker) -> None:
        if caretaker.idle and self.loaded.get(caretaker.room.code) is caretaker:
            del self.loaded[caretaker.room.code]

    def note_store_fault(self) -> None:
        metrics.STORE_ERRORS.inc()
        self.last_fault = time.time()

    def changed(self, code: str) -> None:
        if caretaker := self.loaded.get(code):
            caretaker.catch_up()

    def missed_notices(self) -> None:
        for caretaker in self.loaded.values():
            caretaker.catch_up()

    async def close(self, seconds: float) -> None:
        """Give what is under way a moment to be stored. The rest is taken over as from any dead node."""
        under_way = [task for caretaker in self.loaded.values() for task in caretaker.tasks]
        if under_way:
            await asyncio.wait(under_way, timeout=seconds)
        for caretaker in self.loaded.values():
            caretaker.stop()
