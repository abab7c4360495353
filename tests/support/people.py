"""Browsers at real nodes, with no network between and a clock that the test moves."""

import asyncio
import json
import sqlite3
import time
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from fivehundred_bots import choose
from fivehundred_bots.decision import Finding
from fivehundred_server.api.connection import Connection
from fivehundred_server.api.dispatch import dispatch
from fivehundred_server.limits import Accounts, Limits
from fivehundred_server.node.kinds import kind_of
from fivehundred_server.node.node import Node
from fivehundred_server.passcode import Passcode
from fivehundred_server.protocol.tokens import new_token
from fivehundred_server.store import REVISION_LENGTH, sqlite_layout
from fivehundred_server.store.sqlite_store import SqliteStore
from fivehundred_server.thinking import Thinkers
from fivehundred_server.thinking.mistakes import dearest

from .client import plain_move
from .nodes import until

HOUR, DAY = 3600, 24 * 3600


class MemoryStore(SqliteStore):
    """The embedded store with no file and no thread, so that a test takes the same course every time."""

    def __init__(self):
        db = sqlite3.connect(":memory:", isolation_level=None)
        db.execute("PRAGMA foreign_keys = ON")
        sqlite_layout.create_schema(db)
        super().__init__(SimpleNamespace(db=db, path=Path("memory"), is_in_place=lambda: True, close=db.close))

    async def _in_thread(self, work):
        work()


class QuickThinkers(Thinkers):
    """Stands in for Expert's workers. It plays as Easy does, and takes any move but Standard's for a mistake."""

    is_expert_ready = True
    finds_mistakes = False

    async def best_move(self, view, seed, asker=None):
        return choose(view, "easy").move

    async def find_mistakes(self, record, hands, asker=None):
        return json.loads(json.dumps(list(dearest(self._weigh, record, hands)))) if self.finds_mistakes else []

    def _weigh(self, view, played, seed):
        better = choose(view)
        return None if set(better.move.split()) == set(played.split()) else Finding(better.move, 30 + seed, "Why.")


class Phone:
    """One socket of a browser. Like a real one it is sent nothing once closed, but it can still send."""

    def __init__(self, site, label, cookie, node):
        self.site, self.label, self.cookie = site, label, cookie
        self.frames, self.close_code, self._ids = [], None, count(1)
        self.connection = Connection(node, site.accounts, dispatch, self, "address", "", cookie, site.passcode)
        self.connection.on_open()

    async def send_request(self, type, **fields):
        """The answer, without waiting for what the request sets going."""
        number, seen = next(self._ids), len(self.frames)
        self.connection.on_frame(json.dumps({"type": type, "id": number, **fields}))
        while (serving := self.connection._serving) and not serving.done():
            await asyncio.wait([serving])
        closed = {"type": "error", "code": "closed"}
        return next((frame for frame in self.frames[seen:] if frame.get("id") == number), closed)

    async def ask(self, type, **fields):
        """The answer, be it `ok` or `error`, once every outbox is empty."""
        answer = await self.send_request(type, **fields)
        await self.site.settle()
        assert answer.get("message") != "Something went wrong in the server."
        return answer

    async def do(self, type, **fields):
        answer = await self.ask(type, **fields)
        assert answer["type"] == "ok", answer
        return answer

    async def refused(self, type, **fields):
        """The error's code."""
        answer = await self.ask(type, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    async def hang_up(self):
        self.connection.on_close()
        await self.site.settle()

    async def again(self, node=None):
        """The same browser on a new socket, with nothing but its cookie."""
        await self.hang_up()
        return await self.site.phone(self.label, self.cookie, node)

    async def add(self, other, **fields):
        await other.do("redeem", secret=(await self.do("add_device"))["secret"], **fields)

    async def answer(self, code, allow=True):
        """Answer the one prompt that this person has from that table or club."""
        place = self.place(code)
        (prompt,) = place["prompts"]
        where = {"club" if place["kind"] == "club" else "code": code}
        await self.do("answer", **where, member=prompt["member"], allow=allow)

    async def move(self):
        await self.do("move", turn=self.last("view")["turn"], move=plain_move(self.last("view")))

    async def play_hand(self, level=None):
        """As a bot of that level would, or else by plain moves."""
        while (view := self.last("view"))["game"]["to_move"] is not None:
            if view["you"]["legal"]:
                move = choose({**view, "rules": self.last("table")["rules"]}, level).move if level else plain_move(view)
                await self.do("move", turn=view["turn"], move=move)
            else:
                await until(lambda view=view: self.last("view") is not view)
        await self.site.settle()

    def last(self, type):
        return next((frame for frame in reversed(self.frames) if frame["type"] == type), None)

    def place(self, code):
        return next((place for place in (self.person or {}).get("places", ()) if place["code"] == code), None)

    @property
    def person(self):
        return self.last("person")

    @property
    def codes(self):
        return [place["code"] for place in self.person["places"]]

    @property
    def devices(self):
        return sorted(device["label"] for device in self.person["devices"])

    @property
    def seated(self):
        return [seat and seat["name"] for seat in self.last("table")["seats"]]

    @property
    def roster(self):
        return {member["name"]: member["member"] for member in self.last("club")["members"]}

    @property
    def cards(self):
        return self.last("view")["you"]["cards"]

    def send(self, message):
        if self.close_code is None:
            self.frames.append(json.loads(message))

    def send_snapshot(self, kind, snapshot):
        self.send(snapshot)

    def close(self, code, reason):
        self.close_code = code

    def drop_snapshots(self):
        pass

    def pause(self):
        pass

    def resume(self):
        pass


class Site:
    """Nodes on one store. They have no standing duties, so time passes only by `skip`."""

    def __init__(self, store):
        self.store, self.nodes, self.ahead, self.passcode = store, [], 0, None
        self.accounts = Accounts(Limits().lifted())
        self.add_node()

    @classmethod
    @asynccontextmanager
    async def open(cls):
        site, real_time = cls(MemoryStore()), time.time
        with patch("time.time", lambda: real_time() + site.ahead):
            try:
                yield site
            finally:
                while site.nodes:
                    await site.stop(site.nodes[0])
                await site.store.close()

    def add_node(self, store=None):
        self.nodes.append(Node(store or self.store, QuickThinkers()))
        return self.nodes[-1]

    async def stop(self, node):
        self.nodes.remove(node)
        await node.close(0)

    def limit(self, **limits):
        self.accounts = Accounts(Limits().lifted()._replace(**limits))

    def ask_for_passcode(self, word):
        self.passcode = Passcode(word)

    def program(self):
        """A socket with no cookie, which has not said hello."""
        return Phone(self, "Program", None, self.nodes[0])

    async def phone(self, label="Phone", cookie=None, node=None):
        phone = Phone(self, label, cookie or new_token(), node or self.nodes[0])
        await phone.do("hello", label=label)
        return phone

    async def table(self, *names, start=False, **create):
        """Its code, and a phone for each of these people. The first is its host."""
        host, *guests = phones = [await self.phone(name) for name in names]
        code = (await host.do("create", name=host.label, **create))["code"]
        for guest in guests:
            await guest.do("join", code=code, name=guest.label)
        if start:
            await host.do("fill_bots")
            await host.do("start")
        return code, *phones

    async def club(self, *names):
        """Its code, and a phone for each of these people. The first is its founder."""
        founder, *others = phones = [await self.phone(name) for name in names]
        club = (await founder.do("create_club", title="Sunday cards", name=founder.label))["club"]
        for other in others:
            await other.do("join_club", club=club, name=other.label)
        return club, *phones

    async def let_in(self, label, member, by, **where):
        """A new phone, which says That's me at this `code` or `club`, and is vouched for."""
        phone = await self.phone(label)
        await phone.do("knock", member=member, **where)
        await by.answer(*where.values())
        return phone

    async def settle(self):
        """Wait until no node has anything to do now."""
        quiet_turns = 0
        while quiet_turns < 3:  # A commit sets a timer, which starts a job.
            await asyncio.sleep(0)
            quiet_turns += 1
            for node in self.nodes:
                node.presence.end_grace()
                if jobs := [*node.jobs._running.values(), *node.jobs._spare.values()]:
                    await asyncio.wait(jobs)
                    quiet_turns = 0

    async def skip(self, seconds):
        """Move the clock on, clear away what has expired, and serve what is overdue."""
        self.ahead += seconds
        self.store.uptime.reach(self.store.uptime.now() + seconds)
        await self.nodes[0].sweep()
        await self.nodes[0].take_overdue()
        await self.settle()

    async def dumps(self):
        """All that is stored and has not expired, by key."""
        await self.nodes[0].sweep()
        keys = sorted(await self.store.codes())
        return {key: (await self.store.dump(key))._replace(expires=None) for key in keys}

    async def stored(self, kind):
        """The state of each room of this kind, by code."""
        keys = [key for key in sorted(await self.store.codes()) if kind_of(key)[0] is kind]
        dumps = await asyncio.gather(*map(self.store.dump, keys))
        return {kind_of(d.code)[1]: kind.load([entry[REVISION_LENGTH:] for entry in d.entries]) for d in dumps}


def past_match(id, at=0, *, bids=("7H", "8S"), **fields):
    """A match for a History. It differs from any other whose `id` does, unless their `names` are given."""
    hands = [{"bid": bid, "bidder": 0, "made": True, "scores": [200 * n, 0]} for n, bid in enumerate(bids, start=1)]
    played = {"names": ["Ann", id, "Cy", "Di"], "seat": 0, "winners": [0], "opening": [0, 0], "hands": hands}
    return {"id": id, "at": at, "practice": False, "assisted": False, "level": None, **played, **fields}
