"""Looks through people's finished hands in spare time, while they have a socket here whose address can be charged."""

import time
from collections.abc import Hashable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from ..person import mistakes
from ..person.mistakes import Mistake
from ..person.state import Person
from ..protocol.errors import Refusal
from ..room.state import Unreviewed
from ..store import Store
from ..table import matches, practice, stored, unreviewed
from ..table.state import Table
from ..thinking import Thinkers, ThinkersUnavailable
from .jobs import Jobs
from .room import Room
from .rooms import Rooms


class MistakeFinder:
    def __init__(self, store: Store, rooms: Rooms, jobs: Jobs, thinkers: Thinkers) -> None:
        self._store = store
        self._rooms = rooms
        self._jobs = jobs
        self._thinkers = thinkers
        self._askers: WeakKeyDictionary[Room[Person], Hashable] = WeakKeyDictionary()

    def charge_to(self, room: Room[Person], address: Hashable) -> None:
        self._askers[room] = address
        self.start(room)

    def start(self, room: Room[Any]) -> None:
        """Hands that must wait are tried again at the person's next change or visit."""
        if room in self._askers and room.state and room.state.unreviewed:
            self._jobs.start("mistakes", room.key, partial(self._review_all, room), is_spare=True)

    async def _review_all(self, room: Room[Person]) -> None:
        tried: set[Unreviewed] = set()
        while room.state and (waiting := next((each for each in room.state.unreviewed if each not in tried), None)):
            try:
                done, found = await self._review(waiting, self._askers[room])
            except ThinkersUnavailable:
                done, found = waiting.but(hands=()), []
            except Refusal:  # Its table has gone, or no longer has those cards.
                done, found = waiting, []
            tried |= {waiting, waiting.without(done)}
            if done.hands or not waiting.must_wait:
                await room.submit(partial(mistakes.note_reviewed, done, found))

    async def _review(self, waiting: Unreviewed, asker: Hashable) -> tuple[Unreviewed, list[tuple[int, Mistake]]]:
        """Those of the hands that nobody concerned can play any more, and what was found in them."""
        if not self._thinkers.has_expert:
            return waiting, []
        room = self._rooms.table(waiting.table)
        table = await room.look(lambda table, _: table)
        if unreviewed.undoable_hand(table, waiting.match) and unreviewed.is_left_for_good(table, time.time()):
            table = await room.submit(lambda table, _: practice.mark_reviewed(table, waiting.match))
        if await self._is_still_being_played(table):
            return waiting.but(hands=()), []
        match, undoable = matches.summary(table, waiting.match), unreviewed.undoable_hand(table, waiting.match)
        done = waiting.but(hands=tuple(each for each in waiting.hands if each[0] != undoable))
        # One may have been undone, and the match then ended.
        if not (hands := [each for each in done.hands if each[0] <= match.hands]):
            return done, []
        record = stored.record(match, await self._store.read_hands(table.code, stored.hand_names(match)))
        found = await self._thinkers.find_mistakes(record, hands, asker)
        return done, msgspec.convert(found, list[tuple[int, Mistake]])

    async def _is_still_being_played(self, table: Table) -> bool:
        """Whether other tables of a duplicate round have these deals to finish."""
        if not (table.club and table.duplicate_seed):
            return False
        club = await self._rooms.club(table.club.code).latest()
        latest = club.night.so_far[-1] if club and club.night else None
        return bool(latest and not latest.finished and any(each.code == table.code for each in latest.tables))
