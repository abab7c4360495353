"""A club and its tables on their own: no socket, a relay that can be held back, and a clock that tests move.

Requests go through the server's own handlers and rooms, over a store that is in memory.
"""

import asyncio
import csv
import json
import sqlite3
import time
from contextlib import contextmanager
from functools import partial
from io import StringIO
from itertools import count
from math import inf
from random import Random
from types import SimpleNamespace

import pytest

from fivehundred_server.api.call import Call
from fivehundred_server.api.connection import Connection
from fivehundred_server.api.registry import ROWS
from fivehundred_server.club import tables
from fivehundred_server.club.snapshots import club_message
from fivehundred_server.limits import Accounts, Limits
from fivehundred_server.node import presenters
from fivehundred_server.node import room as room_module
from fivehundred_server.node.kinds import CLUBS, TABLES, GroupKind, Kind
from fivehundred_server.node.people import People
from fivehundred_server.node.relay import Relay
from fivehundred_server.node.rooms import Rooms
from fivehundred_server.protocol.errors import Refusal
from fivehundred_server.protocol.tokens import token_alone
from fivehundred_server.protocol.transport import encode
from fivehundred_server.room.transaction import Transaction
from fivehundred_server.store import sqlite_layout
from fivehundred_server.store.uptime import Uptime
from fivehundred_server.table import deadlines, matches, practice, reports

from .client import plain_move
from .tables import FakeSocket, request

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", *(f"Player {n}" for n in range(10, 130)))
HOUR, DAY = 3600, 24 * 3600


def token_of(who):
    return f"token-{who.encode().hex()}".ljust(22, "-")


def only(first_move):
    """A way to play in which the first to call makes this move, and everyone else passes."""

    def choose(view):
        you = view["you"]
        if view["game"]["phase"] == "discard":
            return " ".join(["discard", *you["cards"][10:]])
        return next(move for move in (first_move, "pass", you["legal"][0]) if move in you["legal"])

    return choose


def night_of(people, **fields):
    bench = ClubBench.of(people)
    bench.do("Ann", "start_night", **{"rounds": 3, "hands": 1} | fields)
    return bench


class Phone(FakeSocket):
    def __init__(self, node):
        super().__init__()
        self.connection = Connection(node, Accounts(Limits().lifted()), None, self, "address", "")


class MemoryStore:
    """As much of the embedded store as a room uses, with no file and no thread."""

    def __init__(self):
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        self.db.execute("PRAGMA foreign_keys = ON")
        sqlite_layout.create_schema(self.db)

    def __del__(self):
        self.db.close()

    async def commit(self, commit):
        return sqlite_layout.commit(self.db, commit, Uptime())

    async def read(self, code, known):
        return sqlite_layout.read(self.db, code, known)

    async def read_hands(self, code, names):
        return sqlite_layout.read_hands(self.db, code, names)


class _Node:
    """A node with no timers. What it would do in the background waits for the bench."""

    id = "node"

    def __init__(self, bench):
        self._bench, self.stored_rooms, self.lasting_clubs = bench, 0, 0
        self.held, self.left, self.waiting_jobs = {}, [], []
        self.store = MemoryStore()
        self.rooms = Rooms(self.id, self.store, self)
        self.people = People(self.rooms)
        self.jobs = SimpleNamespace(start=lambda name, key, work: self.waiting_jobs.append(work))
        self.deadlines = SimpleNamespace(expect_expert=lambda room, address: None)
        self.mistake_finder = SimpleNamespace(charge_to=lambda room, address: None, start=lambda room: None)
        self.real_relay = Relay(self.rooms, self.people, self.jobs, self.store)
        self.relay = SimpleNamespace(
            run_tasks=self._run_tasks_if_prompt,
            deliver_news=self.real_relay.deliver_news,
            finish_counting=self.real_relay.finish_counting,
        )

    def room_changed(self, room, deadline, *, moves_only):
        self.held[room.key] = room
        if room.kind is TABLES:
            self._bench.on_change(room.state)
        if not moves_only:
            self.detached(room)

    def detached(self, room):
        if room not in self.left:
            self.left.append(room)

    def went_stale(self, room):
        pass

    def found_unreadable(self, key, refusal):
        pass

    async def _run_tasks_if_prompt(self, room, asker=None):
        if self._bench.prompt:
            await self.real_relay.run_tasks(room)


class ClubBench:
    """Each device is known by a name, from which its token follows. The first name founds the club.

    While `prompt` is true, tasks, reports and news are delivered after each step.
    """

    def __init__(self, *names):
        self.now, self.prompt, self.code = 1_800_000_000.0, True, None
        self.phones = {}
        self.on_change = lambda table: None
        self._salts, self._shuffler = count(), Random(0)
        self.node = _Node(self)
        self.rooms, self._relay = self.node.rooms, self.node.real_relay
        if names:
            self.found(names[0])
        for name in names[1:]:
            self.join(name)

    @classmethod
    def of(cls, people):
        return cls(*NAMES[:people])

    # Requests.

    def do(self, who, type, **fields):
        """The `ok`."""
        if who not in self.phones:
            self.phones[who] = Phone(self.node)
        phone, asked = self.phones[who], request(type, id=1, **fields)
        row, sent = ROWS[asked.__class__], len(phone.sent)

        async def serve():
            try:
                if work := row.handler(Call(phone.connection, row, asked)):
                    await work
            finally:
                await self._settle()

        self.finish(serve())
        return next(json.loads(frame) for frame in phone.sent[sent:] if frame.startswith('{"type":"ok"'))

    def refused(self, who, type, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(who, type, **fields)
        return refusal.value.code

    def found(self, who, **fields):
        founded = self.do(who, "create_club", title="Sunday cards", name=who, token=token_of(who), **fields)
        self.code, self.recovery = founded["club"], founded["recovery"]

    def join(self, who, name=None):
        return self.do(who, "join_club", club=self.code, name=name or who, token=token_of(who))["member"]

    def claim(self, who, member):
        """They say at the club's door that they are this member. Returns the id that an answer must name."""
        self.do(who, "knock", club=self.code, member=member, token=token_of(who))
        return self.club.knocks[-1].id

    def let_in(self, who, member, by):
        """They claim to be this member, are vouched for, and come in."""
        self.do(by, "answer", club=self.code, member=self.claim(who, member), allow=True)
        return self.arrive(who)

    def arrive(self, who):
        return self.do(who, "resume_club", club=self.code, token=token_of(who))["member"]

    def vanish(self, *who):
        for each in who:
            self.phones.pop(each).connection.on_close()
        self.finish(self._settle())

    def wait(self, seconds):
        self.now += seconds
        self.run(self.room, lambda club, transaction: club)

    # The rooms and the store, by hand.

    def finish(self, work):
        """Run a coroutine by the bench's clock. Nothing here really waits, but the handlers gather."""
        loop = asyncio.new_event_loop()
        try:
            with self._own_clock():
                return loop.run_until_complete(work)
        finally:
            loop.close()

    def run(self, room, command):
        return self.finish(room.submit(command))

    def put(self, room, state):
        """Store a new table or club as it is given."""
        assert self.finish(room.create(lambda transaction: state))

    def put_pages(self, pages):
        self.run(self.room, lambda club, transaction: transaction.written.update(pages) or club)

    def expire(self, code):
        sqlite_layout.delete(self.node.store.db, code)
        self.finish(self.rooms.table(code).latest())

    # The relay, by hand.

    def run_tasks(self):
        self.finish(self._relay.run_tasks(self.room))

    def repeat_tasks(self, earlier_club):
        """As a node would that was slow, and still held this copy of the club."""
        done = []
        for code in dict.fromkeys(task.table for task in earlier_club.tasks):
            self.finish(self._relay._run_at(self.rooms.table(code), earlier_club, done.append))
        self.run(self.room, partial(tables.tasks_done, done))

    def deliver(self, code):
        self.finish(self._relay.deliver_reports(self.rooms.table(code)))

    def receive_report(self, earlier_table):
        """The club hears from this copy of a table, and the table is not told that it has."""
        outbox = earlier_table.club
        self.run(self.room, partial(tables.receive_report, earlier_table.code, outbox.report, outbox.results))

    def deliver_everything(self):
        self.finish(self._deliver_everything())

    # Play.

    def start_table(self, host, *others, **create):
        """With these people in seat order and bots in the rest, for one hand unless the rules say otherwise."""
        code = self.do(host, "create", club=True, **{"rules": {"hands": 1, "target": None}} | create)["code"]
        for other in others:
            self.do(other, "join_table", code=code)
        self.do(host, "fill_bots")
        self.do(host, "start")
        return code

    def match_won_by_first(self, *people):
        """Seat 1 concedes, so seats 0 and 2 win."""
        code = self.start_table(*people)
        self.do(people[1], "concede")
        return code

    def play_hand(self, code, choose=plain_move):
        """Whoever has the seats. It is dealt first if need be."""
        room = self.rooms.table(code)

        async def play():
            if room.state.between_hands:
                await room.submit(lambda table, moment: matches.deal(table, table.game, moment))
            while (seat := (game := room.state.game).match.to_move) is not None:
                await room.submit(partial(_play, seat, choose(game.match.view(seat))))
            await self._settle()

        self.finish(play())

    def play_moves(self, code, *moves):
        for move in moves:
            self.run(self.rooms.table(code), partial(_play, self.table(code).game.match.to_move, move))

    def take_hint(self, code, seat):
        """The others make plain moves until it is this seat's turn."""
        while (match := self.table(code).game.match).to_move != seat:
            self.play_moves(code, plain_move(match.view(match.to_move)))
        self.run(self.rooms.table(code), lambda table, _: practice.take_hint(table, table.at(seat), None))

    def play_match(self, code, choose=plain_move):
        while self.table(code).status == "playing":
            self.play_hand(code, choose)

    def play_round(self, choose=plain_move):
        for table in self.night["tables"]:
            self.play_match(table["code"], choose)

    def let_run(self, code):
        """Let time pass until the table has nothing more to do by itself."""
        room = self.rooms.table(code)
        while (due := deadlines.next_deadline(room.state)) is not None:
            self.now = max(self.now, due)
            turn = deadlines.due_bot_turn(room.state, self.now)
            self.run(room, partial(deadlines.bot_move, turn.turn, plain_move(turn.view)) if turn else deadlines.tick)
        self.deliver_everything()

    def next_round(self):
        self.play_round()
        self.do("Ann", "next_round", round=self.night["round"])

    # What there is to see.

    room = property(lambda self: self.rooms.club(self.code))
    club = property(lambda self: self.room.state)
    tables = property(lambda self: [r.state for r in self.node.held.values() if r.kind is TABLES and r.state])
    shown = property(lambda self: json.loads(encode(club_message(self.club, ""))))
    night = property(lambda self: self.shown["night"])
    codes = property(lambda self: [table["code"] for table in self.night["tables"]])
    points = property(lambda self: {each["member"]: each["points"] for each in self.night["standings"]})
    playing = property(lambda self: {name for name in self.names if self.table_of(name)})
    names = property(lambda self: [member.name for member in self.club.members])
    said = property(lambda self: self.shown["notices"][-1]["text"])

    @property
    def scores(self):
        """Played and won, by name."""
        return {member["name"]: (member["played"], member["won"]) for member in self.shown["members"]}

    def id(self, name):
        return next(member.id for member in self.club.members if member.name == name)

    def table(self, code):
        return self.rooms.table(code).state

    def member_of(self, who):
        """The club's member that this device's token holds alone, if any."""
        return self.club.held_by(token_alone(token_of(who)))

    def table_of(self, name):
        """In this round."""
        return next((table["code"] for table in self.night["tables"] if self.id(name) in table["seats"]), None)

    def seated(self, code):
        table = self.table(code)
        return [occupant and occupant.name for occupant in map(table.at, range(len(table.seats)))]

    def every_page(self, who, type):
        pages = [self.do(who, type)]
        while pages[-1]["before"] is not None:
            pages.append(self.do(who, type, before=pages[-1]["before"]))
        return pages

    def ledger(self):
        return [match for page in self.every_page("Ann", "ledger") for match in page["matches"]]

    def csv(self):
        return "".join(page["csv"] for page in self.every_page("Ann", "export_ledger"))

    def download(self):
        return "".join(page["text"] for page in self.every_page("Ann", "download_club"))

    def rows(self):
        return list(csv.DictReader(StringIO(self.csv().removeprefix("\ufeff"), newline="")))

    def moment(self, pages=None):
        return Transaction(self.now, f"{next(self._salts):016x}", self._shuffler, pages or {}, {})

    @contextmanager
    def _own_clock(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(time, "time", lambda: self.now)
            patch.setattr(room_module, "new_transaction", self.moment)
            patch.setattr(presenters, "_NEGLIGIBLE_SECONDS", inf)  # So no snapshot is held back.
            for kind in (TABLES, CLUBS):
                patch.setattr(type(kind), "stored", Kind.stored)  # And nothing is logged.
            yield

    async def _settle(self):
        await self._report_presence()
        while self.node.waiting_jobs:
            await self.node.waiting_jobs.pop(0)()
        if self.prompt:
            await self._deliver_everything()

    async def _report_presence(self):
        while self.node.left:
            room = self.node.left.pop()
            if room.state and _reported(room, room.state, self.moment()) is not room.state:
                await room.submit(partial(_reported, room))

    async def _deliver_everything(self):
        while pending := [room for room in self.node.held.values() if _has_outbox(room)]:
            for room in sorted(pending, key=lambda room: room.kind is TABLES):
                if room.kind is not TABLES:
                    await self._relay.run_tasks(room)
                    await self._relay.finish_counting(room)
                elif reports.undelivered(room.state):
                    await self._relay.deliver_reports(room)
                await self._relay.deliver_news(room)
            await self._report_presence()


def _has_outbox(room):
    return isinstance(room.kind, GroupKind) and room.state and room.kind.has_outbox(room.state)


def _reported(room, state, moment):
    return room.kind.report(state, _Node.id, room.subscribers.people, room.subscribers.screens, moment.now)


def _play(seat, move, table, moment):
    return matches.play(table, table.game, seat, move, moment)
