"""The servers that can be measured, and how each is started. An `ExitStack` kills whatever is started here."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from tests.support.programs import is_listening
from tests.support.servers import NO_BACKUPS, Process, RedisPair, RedisServer, Server

from . import installs

HERE = Path(__file__).parent
PEERS = HERE / "node" / "peers"


@dataclass(frozen=True)
class Ours:
    key: str
    name: str
    python: Callable = lambda: sys.executable  # Called only when needed, since it may install.
    on_redis: bool = True
    with_replica: bool = False
    driver: str = "fivehundred"
    program: tuple = ("-c", f"{NO_BACKUPS}; from fivehundred_server.cli import main; main()")

    def start_store(self, folder, stack):
        if self.with_replica:
            stack.callback((pair := RedisPair(folder / "redis")).kill)
            return pair.start().primary
        return _killed_after(stack, RedisServer(folder / "redis")).start() if self.on_redis else None

    def start(self, folder, stack, redis, limits=False):
        flags = ["--redis", redis.url] if redis else []
        command = (self.python(), *self.program)
        server = Server(folder, *flags, limits=limits, command=command)
        return _killed_after(stack, server).start()


@dataclass(frozen=True)
class Peer:
    key: str
    name: str
    driver: str
    command: tuple

    def start_store(self, folder, stack):
        return None

    def start(self, folder, stack, redis, limits=False):
        server = _killed_after(stack, Process(folder))
        env = os.environ | {"NODE_ENV": "production"}
        return server.launch([*self.command, str(server.port)], lambda: is_listening(server.port), env)


REDIS = Ours("redis", "Five Hundred, Redis")
WHOLE = Ours("whole", "Five Hundred, Redis, whole views", driver="wholeViews")
EMBEDDED = Ours("embedded", "Five Hundred, embedded", on_redis=False)
FLOOR = Peer("floor", "The floor", "floor", (sys.executable, HERE / "floor.py"))
VIEWS = Peer("views", "Colyseus, state views", "colyseusViews", ("node", PEERS / "colyseus.js"))
MESSAGES = Peer("messages", "Colyseus, own messages", "colyseusMessages", ("node", PEERS / "colyseus.js"))
BOARDGAME = Peer("boardgame", "boardgame.io", "boardgame", ("node", PEERS / "boardgame.js"))


def contenders(pythons):
    """Those whose ratios matter most are neighbours, since the machine's speed drifts."""
    others = [
        Ours("python", f"{REDIS.name}, {installs.version_of(python)}", partial(installs.working_tree, python))
        for python in pythons
    ]
    return [EMBEDDED, WHOLE, REDIS, VIEWS, *others, MESSAGES, FLOOR, BOARDGAME]


def with_workers(server):
    process = psutil.Process(server.process.pid)
    return [process, *process.children(recursive=True)]


def _killed_after(stack, server):
    stack.callback(_kill, server)
    return server


def _kill(server):
    """Its workers too, or one that is busy would take time from the next measurement."""
    if server.process and server.process.poll() is None:
        _, *workers = with_workers(server)
        server.kill()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
