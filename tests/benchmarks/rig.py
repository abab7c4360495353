"""One server under load, and what it costs."""

import json
import os
import select
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.programs import is_listening
from tests.support.servers import Process, RedisServer, Server

HERE = Path(__file__).parent
NODE = HERE / "node"
PATIENCE = 180

REDIS, EMBEDDED = "Five Hundred, Redis", "Five Hundred, embedded"
FLOOR, BOARDGAME = "The floor", "boardgame.io"
VIEWS, MESSAGES = "Colyseus, state views", "Colyseus, own messages"
PEERS = {
    FLOOR: ("floor", sys.executable, HERE / "floor.py"),
    MESSAGES: ("colyseusMessages", "node", NODE / "peers" / "colyseus.js"),
    VIEWS: ("colyseusViews", "node", NODE / "peers" / "colyseus.js"),
    BOARDGAME: ("boardgame", "node", NODE / "peers" / "boardgame.js"),
}
SERVERS = (REDIS, EMBEDDED, *PEERS)


class Rig:
    """`with Rig(name, tables) as rig:` has four clients seated at each table, and standing still."""

    def __init__(self, name, tables, **options):
        self.name, self.tables, self._options = name, tables, options
        self.redis = None

    def __enter__(self):
        with ExitStack() as stack:
            driver = self._start_server(Path(stack.enter_context(TemporaryDirectory())), stack)
            self._idle_memory = psutil.Process(self.server.process.pid).memory_info().rss
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            self._load = stack.enter_context(
                subprocess.Popen(["node", "--max-semi-space-size=64", NODE / "load.js"], **pipes)
            )
            stack.callback(self._load.kill)
            self.tell("seat", driver=driver, port=self.server.port, count=self.tables, **self._options)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def tell(self, command, **options):
        print(json.dumps({"command": command, **options}), file=self._load.stdin, flush=True)
        answered = select.select([self._load.stdout], [], [], PATIENCE)[0] and self._load.stdout.readline()
        assert answered, f"{self.name}: no answer to {command}.\n{self.server.log.read_text()[-2000:]}"
        return json.loads(answered)

    def measure(self, seconds, rate=None, settle=1):
        """At this many moves a second in all, or flat out."""
        self.tell("pace", milliseconds=1000 * self.tables / rate if rate else 0)
        time.sleep(settle)
        before = self._counters()
        found = self.tell("measure", seconds=seconds)
        used = {name: total - before[name] for name, total in self._counters().items()}
        assert found["moves"], f"{self.name} made no moves"
        memory = psutil.Process(self.server.process.pid).memory_info().rss - self._idle_memory
        return found | {
            "cpu": used["server"] / used["clock"] / found["rate"] * 1e6,
            "busy": used["server"] / used["clock"] * 100,
            "redis_cpu": used["redis"] / used["clock"] / found["rate"] * 1e6 if self.redis else None,
            "server_lag": used["lag"] / used["wakes"] * 1000 if used.get("wakes") else None,
            "connection_kb": memory / self.tables / 4 / 1000,
        }

    def _counters(self):
        counters = {}
        if self.name not in PEERS:
            counters = {
                "lag": self.server.metric("loop_lag_seconds_sum"),
                "wakes": self.server.metric("loop_lag_seconds_count"),
            }
        for name, process in (("server", self.server), ("redis", self.redis)):
            counters[name] = sum(psutil.Process(process.process.pid).cpu_times()[:4]) if process else 0
        return counters | {"clock": time.monotonic()}

    def _start_server(self, folder, stack):
        if self.name in PEERS:
            driver, *command = PEERS[self.name]
            self.server = Process(folder)
            stack.callback(self.server.kill)
            env = os.environ | {"NODE_ENV": "production"}
            self.server.launch([*command, str(self.server.port)], lambda: is_listening(self.server.port), env)
            return driver
        if self.name == REDIS:
            self.redis = RedisServer(folder / "redis")
            stack.callback(self.redis.kill)
            self.redis.start()
        self.server = Server(folder, *(["--redis", self.redis.url] if self.redis else []))
        stack.callback(self.server.kill)
        self.server.start()
        return "fivehundred"
