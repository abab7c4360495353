"""Each scenario measures once, and returns its figures by the name of their row."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.client import Client
from tests.support.programs import wait_until
from tests.support.servers import RedisServer, Server

from .rig import REDIS, SERVERS, Rig

RATES = (250, 500, 1000, 2000, 3000, 4000)


def saturated():
    """200 tables, each making its next move as soon as all four seats have seen the last."""
    found = {}
    for name in SERVERS:
        with Rig(name, tables=200) as rig:
            found[name] = rig.measure(seconds=6, settle=2)
    return found


def latency():
    """200 tables at a rising pace, until the server falls behind."""
    found = {}
    for name in SERVERS:
        with Rig(name, tables=200) as rig:
            for rate in RATES:
                found[f"{name} at {rate}"] = point = rig.measure(seconds=4, rate=rate)
                if point["rate"] < 0.9 * rate:
                    break
    return found


def growth():
    """Flat out, with ten times the tables, and with a hundred hands already on the scorecard."""
    found = {}
    for name, tables, hands in (
        ("200 tables", 200, 0),
        ("2,000 tables", 2000, 0),
        ("200 tables, from hand 101", 200, 100),
    ):
        with Rig(REDIS, tables, passedHands=hands) as rig:
            found[name] = rig.measure(seconds=10, settle=2)
    return found


def club():
    """2,500 tables and 10,000 sockets on one node, which is then killed and started again."""
    with Rig(REDIS, tables=2500) as rig:
        found = rig.measure(seconds=20, rate=1250, settle=4)
        found["redis_table_kb"] = rig.redis.client.info("memory")["used_memory_dataset"] / 2500 / 1000
        rig.tell("pace", milliseconds=None)
        rig.server.kill()
        killed = time.monotonic()
        rig.server.start()
        rig.tell("reconnect")
        return {"A move every 2 s at each": found | {"reseated": time.monotonic() - killed}}


def experts():
    """500 ordinary tables, before and while three Experts think without pause at each of 50 more."""
    with Rig(REDIS, tables=500) as rig:
        found = {"Before": rig.measure(seconds=15, rate=250, settle=12)}
        rig.tell("experts", port=rig.server.port, count=1)
        wait_until(lambda: "Expert is ready" in rig.server.log.read_text(), "Expert to compile", seconds=300)
        rig.tell("experts", port=rig.server.port, count=49)
        return found | {"With Expert at 50 tables": rig.measure(seconds=15, rate=250)}


def start():
    """From the command to the first page, on the embedded store."""
    with TemporaryDirectory() as folder:
        server, began = Server(Path(folder)), time.monotonic()
        try:
            server.start().get("/").read()
            seconds, memory = time.monotonic() - began, psutil.Process(server.process.pid).memory_info().rss
        finally:
            server.kill()
    return {"Embedded store": {"first_page": seconds, "idle_mb": memory / 1e6}}


def takeover():
    """A node is killed while it owes a bot's move. The figures are as another node's client sees them."""
    with TemporaryDirectory() as folder:
        redis = RedisServer(Path(folder, "redis"))
        nodes = [Server(Path(folder, f"node-{number}"), "--redis", redis.url) for number in range(2)]
        try:
            for process in (redis, *nodes):
                process.start()
            return {"After kill -9": asyncio.run(_takeover(*nodes))}
        finally:
            for process in (*nodes, redis):
                process.kill()


async def _takeover(doomed, survivor):
    host, watcher = await Client.connect(doomed.ws_url), await Client.connect(survivor.ws_url)
    await host.do("create", name="Ann", settings={"pace": "brisk"})
    await host.do("fill_bots")
    await host.do("start")
    await watcher.do("join", code=host.code, name="Bo")
    await host.until(lambda: host.to_move)
    await host.move(host.view["you"]["legal"][1])
    await watcher.until(lambda: watcher.view["turn"] == host.view["turn"])
    doomed.kill()
    killed = time.monotonic()

    async def seconds_until(condition):
        await watcher.until(condition)
        return time.monotonic() - killed

    moved, away = await asyncio.gather(
        seconds_until(lambda: watcher.view["turn"] != host.view["turn"]),
        seconds_until(lambda: watcher.table["seats"][0]["away"]),
    )
    return {"bot_moved": moved, "shown_away": away}


SCENARIOS = {each.__name__: each for each in (saturated, latency, growth, club, experts, start, takeover)}
