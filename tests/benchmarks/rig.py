"""A server under load, and what it costs."""

import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.deploy.proxies import Caddy

from .contenders import Ours
from .script import Script

RESEAT_SECONDS = 120


class Rig:
    """`with Rig(contender, tables) as rig:` has four clients seated at each table, and standing still.

    With several `nodes` and no `proxy`, each table's players are spread over them. `stored` is a folder to start from.
    """

    def __init__(self, contender, tables, *, nodes=1, proxy=False, limits=False, stored=None, **seating):
        self.contender, self.tables = contender, tables
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            if stored:
                shutil.copytree(stored, folder, dirs_exist_ok=True)
            self.load = Script("load.js", stack)
            self.redis = contender.start_store(folder, stack)
            self.nodes = [contender.start(folder / f"node-{n}", stack, self.redis, limits) for n in range(nodes)]
            self.server = self.nodes[0]
            stack.push(self._attach_log)
            self.proxy = Caddy(folder / "caddy") if proxy else None
            if self.proxy:
                stack.callback(self.proxy.kill)
                self.proxy.start(self.nodes)
            stack.callback(self.load.process.kill)  # Before the servers, or it would report their end as a fault.
            self._idle_memory = self._memory()
            ports = [self.proxy.port] if proxy else [node.port for node in self.nodes]
            self.load.tell("seat", driver=contender.driver, ports=ports, count=tables, manyAddresses=limits, **seating)
            self.stack = stack.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        return self.stack.__exit__(*exception)

    def pace(self, rate):
        """This many moves a second in all, or flat out."""
        self.load.tell("pace", milliseconds=1000 * self.tables / rate if rate else 0)

    def measure(self, seconds, rate=None, settle=1):
        """With several nodes, the server's figures are the busiest one's."""
        self.pace(rate)
        time.sleep(settle)
        before = self._counters()
        self.load.tell("begin")
        time.sleep(seconds)
        found = self.load.tell("end")
        used = {name: total - before[name] for name, total in self._counters().items()}
        assert found["moves"], f"{self.contender.name} made no moves"
        cores = [used[node] / used["clock"] for node in self.nodes]
        moves = [used["moves", node] for node in self.nodes] if len(self.nodes) > 1 else None
        return found | {
            "cpu": max(cores) / found["rate"] * 1e6,
            "busy": max(cores) * 100,
            "busiest_share": max(moves) / sum(moves) * 100 if moves else None,
            "all_busy": sum(cores) * 100 if len(cores) > 1 else None,
            "proxy_busy": used[self.proxy] / used["clock"] * 100 if self.proxy else None,
            "generator_busy": used[self.load] / used["clock"] * 100,
            "redis_cpu": used[self.redis] / used["clock"] / found["rate"] * 1e6 if self.redis else None,
            "server_lag": used["lag"] / used["wakes"] * 1000 if used.get("wakes") else None,
            "connection_kb": (self._memory() - self._idle_memory) / self.tables / 4 / 1000,
        }

    def reseat(self):
        """Kill the server and start it again, and wait until everyone has their view back."""
        self.load.tell("expectRestart")
        killed, before = time.monotonic(), _cpu_seconds(self.load)
        self.server.kill()
        self.server.start()
        found = self.load.tell("reseat", seconds=RESEAT_SECONDS)
        seconds = time.monotonic() - killed
        return found | {
            "reseated": seconds,
            "reseat_busy": _cpu_seconds(self.server) / seconds * 100,
            "reseat_generator_busy": (_cpu_seconds(self.load) - before) / seconds * 100,
        }

    def _counters(self):
        counters = {}
        if isinstance(self.contender, Ours):
            counters = {
                "lag": self.server.metric("loop_lag_seconds_sum"),
                "wakes": self.server.metric("loop_lag_seconds_count"),
            }
        if len(self.nodes) > 1:
            counters |= {("moves", node): node.metric("moves_total") for node in self.nodes}
        counters |= {each: _cpu_seconds(each) for each in (*self.nodes, self.redis, self.proxy, self.load) if each}
        return counters | {"clock": time.monotonic()}

    def _memory(self):
        return sum(psutil.Process(node.process.pid).memory_info().rss for node in self.nodes)

    def _attach_log(self, kind, error, trace):
        if isinstance(error, Exception):
            error.add_note(self.server.log.read_text()[-2000:])


def _cpu_seconds(program):
    return sum(psutil.Process(program.process.pid).cpu_times()[:4])
