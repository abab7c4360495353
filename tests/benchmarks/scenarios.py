"""Each scenario measures one server for one round, and yields its figures with the name of their row."""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from tests.support.client import Client
from tests.support.programs import wait_until

from .contenders import FLOOR, Ours
from .hostile import hostile
from .rig import Rig

RATES = (250, 500, 1000, 2000, 3000, 4000)
LAYOUTS = {
    "one node behind Caddy": {"proxy": True},
    "four nodes behind Caddy": {"nodes": 4, "proxy": True},
    "one node": {},
    "tables spread over two nodes": {"nodes": 2},
}
REPLICAS = {"no replica": False, "a replica": True}
LOADS = {"200 moves a second": (1, 200), "the same over two nodes": (2, 200), "flat out": (1, 0)}


def saturated(contender, plan):
    """200 tables, each making its next move as soon as all four seats have seen the last."""
    with Rig(contender, plan.sized(200)) as rig:
        yield contender.name, rig.measure(plan.window(6), settle=2)


def latency(contender, plan):
    """200 tables at a rising pace, until the server falls behind."""
    with Rig(contender, plan.sized(200)) as rig:
        for rate in map(plan.sized, RATES):
            point = rig.measure(plan.window(6), rate)
            yield f"{contender.name} at {rate}", point
            if point["rate"] < 0.9 * rate:
                break


def growth(contender, plan):
    """Flat out, with ten times the tables, and with a hundred hands already on the scorecard."""
    for tables, hands in plan.ordered([(200, 0), (2000, 0), (200, 100)]):
        with Rig(contender, plan.sized(tables), passedHands=hands) as rig:
            row = f"{contender.name}: {rig.tables:,} tables, from hand {hands + 1}"
            yield row, rig.measure(plan.window(10), settle=2)


def club(contender, plan):
    """2,500 tables and 10,000 sockets on one node, with a move every 2 s at each. Ours is then killed and restarted."""
    # Only the p99s that are compared need two minutes, to take in the rare pauses.
    seconds = 6 if contender is FLOOR else 120
    with Rig(contender, plan.sized(2500)) as rig:
        found = rig.measure(plan.window(seconds), rate=rig.tables / 2, settle=3)
        if rig.redis:
            found["redis_table_kb"] = rig.redis.client.info("memory")["used_memory_dataset"] / rig.tables / 1000
        yield contender.name, found | (rig.reseat() if isinstance(contender, Ours) else {})


def nodes(contender, plan):
    """500 tables at one fixed pace, on one node and on several. The server's figures are the busiest node's."""
    for layout in plan.ordered(LAYOUTS):
        with Rig(contender, plan.sized(500), **LAYOUTS[layout]) as rig:
            yield f"{contender.name}: {layout}", rig.measure(plan.window(6), plan.nodes_rate * plan.scale)


def replica(contender, plan):
    """200 tables on a Redis with no replica, and with one that every move waits for."""
    for load, (count, rate) in LOADS.items():
        for set_up, with_replica in plan.ordered(REPLICAS.items()):
            with Rig(replace(contender, with_replica=with_replica), plan.sized(200), nodes=count) as rig:
                found = rig.measure(plan.window(6), rate * plan.scale, settle=2)
                yield f"{contender.name}: {load}, {set_up}", found


def experts(contender, plan):
    """500 ordinary tables, before and while three Experts think without pause at each of 50 more."""
    with Rig(contender, plan.sized(500)) as rig:
        seconds, rate, count = plan.window(15), rig.tables / 2, plan.sized(50)
        yield f"{contender.name}: before", rig.measure(seconds, rate, settle=plan.window(12))
        rig.load.tell("experts", port=rig.server.port, count=1)
        wait_until(lambda: "Expert is ready" in rig.server.log.read_text(), "Expert to compile", seconds=300)
        rig.load.tell("experts", port=rig.server.port, count=count - 1)
        yield f"{contender.name}: with Expert at {count} tables", rig.measure(seconds, rate)


def start(contender, plan):
    """From the command to the first page."""
    contender = replace(contender, program=("-m", "fivehundred_server"))
    with TemporaryDirectory() as folder, ExitStack() as stack:
        redis, began = contender.start_store(Path(folder), stack), time.monotonic()
        server = contender.start(Path(folder), stack, redis)
        server.get("/").read()
        seconds, memory = time.monotonic() - began, psutil.Process(server.process.pid).memory_info().rss
        yield contender.name, {"first_page": seconds, "idle_mb": memory / 1e6}


def takeover(contender, plan):
    """A node is killed while it owes a bot's move. The figures are as another node's client sees them."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        redis = contender.start_store(Path(folder), stack)
        pair = [contender.start(Path(folder, f"node-{number}"), stack, redis) for number in range(2)]
        yield contender.name, asyncio.run(_takeover(*pair))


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


class Scenario(NamedTuple):
    rows: Callable
    usual: tuple[str, ...]  # The keys of the servers that it measures unless told otherwise.
    possible: tuple[str, ...]
    rounds: int = 5


_ON_REDIS = ("redis", "whole", "python")
_OURS = (*_ON_REDIS, "embedded")
_PEERS = ("floor", "views", "messages", "boardgame")
EVERY_SERVER = (*_OURS, *_PEERS)

SCENARIOS = {
    "saturated": Scenario(saturated, EVERY_SERVER, EVERY_SERVER),
    "club": Scenario(club, ("redis", "views", "floor"), EVERY_SERVER),
    "nodes": Scenario(nodes, ("redis",), _ON_REDIS),
    "replica": Scenario(replica, ("redis",), _ON_REDIS),
    "hostile": Scenario(hostile, ("redis", "embedded"), _OURS),
    # No target rests on these three, and five rounds of them would add half an hour.
    "latency": Scenario(latency, ("redis", "embedded", *_PEERS), EVERY_SERVER, rounds=1),
    "growth": Scenario(growth, ("redis",), _OURS, rounds=1),
    "experts": Scenario(experts, ("redis",), _OURS, rounds=1),
    "start": Scenario(start, ("embedded",), _OURS),
    "takeover": Scenario(takeover, ("redis",), _ON_REDIS),
}
