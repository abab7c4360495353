"""A node's parts, and what each does when a room has news."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

import structlog

from ..protocol.errors import Refusal
from ..protocol.ids import NodeId
from ..store import Store, StoreUnavailable, new_node_id
from ..table import waits
from ..thinking import Reviewer, Thinkers
from ..throttle import throttle_to
from . import expiry
from .activity import Activity
from .clock import LOOK_SECONDS, Clock
from .days import Days
from .deadlines import Deadlines
from .jobs import Jobs
from .kinds import TABLES
from .mistake_finder import MistakeFinder
from .people import People
from .presence import Presence
from .relay import Relay
from .room import Room
from .rooms import Rooms
from .store_health import StoreHealth
from .supervisor import Supervisor

ROUND_SECONDS = 0.5
OVERDUE_SECONDS = 1.0
SWEEP_SECONDS = 30.0
LONG_JUMP_SECONDS = 30.0

log = structlog.get_logger()


class Node:
    def __init__(self, store: Store, thinkers: Thinkers, instant_bots_share: float = inf) -> None:
        self.id = NodeId(new_node_id())
        self.store = store
        self.thinkers = thinkers
        self.reviewer = Reviewer()
        self.stored_rooms = self.lasting_clubs = 0
        self.unreadable: set[str] = set()  # The keys that it has failed to read, and that have not been mended.
        self.rooms = Rooms(self.id, store, self)
        self.activity = Activity(self.rooms, may_rest=store.is_remote)
        self.people = People(self.rooms)
        self.store_health = StoreHealth(store, on_recovery=self.rooms.missed_notices)
        self.supervisor = Supervisor(self.store_health.note_fault)
        self.jobs = Jobs(self.store_health.note_fault)
        self.presence = Presence(self.id, store, self.rooms, self.jobs)
        self.relay = Relay(self.rooms, self.people, self.jobs, store)
        self.days = Days(self.rooms, self.jobs, thinkers)
        self.mistake_finder = MistakeFinder(store, self.rooms, self.jobs, thinkers)
        self.clock = Clock(self._clock_jumped)
        instant_bots = throttle_to(instant_bots_share)
        self.deadlines = Deadlines(self.clock, self.store_health, self.relay, self.jobs, thinkers, instant_bots)

    async def start(self) -> None:
        with suppress(StoreUnavailable):
            await self.presence.heartbeat()
        listen, after_rest = partial(self.store.listen, self.id, self.rooms), self.activity.after_rest
        self.supervisor.keep_running("notices", partial(self.activity.while_in_use, listen))
        self.supervisor.repeat("clock", LOOK_SECONDS, self.clock.look)
        self.supervisor.repeat("heartbeat", ROUND_SECONDS, partial(after_rest, self.presence.heartbeat))
        self.supervisor.repeat("overdue deadlines", ROUND_SECONDS, partial(after_rest, self.take_overdue))
        self.supervisor.repeat("polling", ROUND_SECONDS, partial(self.rooms.poll_some, ROUND_SECONDS))
        self.supervisor.repeat("store recovery", ROUND_SECONDS, self.store_health.watch_for_recovery)
        self.supervisor.repeat("expiry", SWEEP_SECONDS, partial(after_rest, self.sweep))

    async def close(self, seconds: float) -> None:
        await self.supervisor.close()
        self.presence.end_grace()
        await self.jobs.close(seconds)
        self.deadlines.close()
        await self.thinkers.close()
        await self.reviewer.close()

    async def fault(self) -> str | None:
        """Why this node is not healthy, if it is not."""
        if failing := self.supervisor.failing:
            return f"A background task keeps failing, or has just been restarted: {', '.join(failing)}."
        return None if await self.store_health.takes_writes() else "The store is not taking writes."

    def room_changed(self, room: Room[Any], deadline: float | None, *, moves_only: bool) -> None:
        self.deadlines.schedule(room, deadline)
        if not moves_only:
            self.activity.note()
            self.mistake_finder.start(room)
            asyncio.get_running_loop().call_soon(self.presence.update, room)  # By then a new socket has been attached.

    def went_stale(self, room: Room[Any]) -> None:
        self.jobs.start("read", room.key, room.read)

    def detached(self, room: Room[Any]) -> None:
        self.presence.update_after_grace(room)

    def found_unreadable(self, key: str, refusal: Refusal) -> None:
        self.unreadable.add(key)
        self.jobs.report("read", key, refusal)

    async def take_overdue(self) -> None:
        now = time.time()
        for key in await self.store.take_overdue(now - OVERDUE_SECONDS, now, (room.key for room in self.rooms)):
            (room := self.rooms.under(key)).mark_stale()
            self.deadlines.serve(room)

    async def sweep(self) -> None:
        self.jobs.forget_old_faults()
        self.stored_rooms, self.lasting_clubs, _, _ = await expiry.sweep(self.store, self.rooms)

    def _clock_jumped(self, seconds: float) -> None:
        self.store_health.note_lost_time()
        if abs(seconds) > LONG_JUMP_SECONDS:
            log.warning("The clock jumped, or the machine slept. Waits begin again", seconds=round(seconds))
            for room in self.rooms:
                if room.kind is TABLES:
                    self.jobs.start("clock", room.key, partial(room.submit, waits.restart))
                else:
                    self.deadlines.serve(room)
