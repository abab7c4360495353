"""The comparisons that matter. Each is taken within a round, since the machine's speed drifts between them."""

from itertools import product
from typing import NamedTuple

from .contenders import BOARDGAME, EMBEDDED, FLOOR, MESSAGES, REDIS, VIEWS, WHOLE, Ours
from .hostile import ABUSES, NONE
from .scenarios import LOADS


class Ratio(NamedTuple):
    figure: str
    row: str
    base: str | None  # None for a figure that stands by itself.

    def of(self, rows):
        """None if the round lacks either side."""
        value = rows.get(self.row, {}).get(self.figure)
        base = rows.get(self.base, {}).get(self.figure) if self.base else 1
        return value / base if value is not None and base else None


def ratios(scenario, contenders):
    ours = [each.name for each in contenders if isinstance(each, Ours) and each.on_redis]
    for name in ours:
        if scenario == "saturated":
            yield from _against("cpu", name, VIEWS, MESSAGES, FLOOR, BOARDGAME)
        if scenario == "club":
            yield from _against("p99", name, VIEWS)
            yield Ratio("connection_kb", name, None)
        if scenario == "nodes":
            yield Ratio("cpu", f"{name}: four nodes behind Caddy", f"{name}: one node behind Caddy")
            yield Ratio("cpu", f"{name}: tables spread over two nodes", f"{name}: one node")
        if scenario == "replica":
            for figure, load in product(("cpu", "p50"), LOADS):
                yield Ratio(figure, f"{name}: {load}, a replica", f"{name}: {load}, no replica")
    if scenario == "saturated":
        yield from _against("cpu", EMBEDDED.name, REDIS)
        yield from _against("cpu", REDIS.name, WHOLE)
    if scenario == "hostile":
        for each in contenders:
            yield from (Ratio("p99", f"{each.name}: {ABUSES[abuse]}", None) for abuse in ABUSES if abuse != NONE)


def _against(figure, name, *others):
    return [Ratio(figure, name, other.name) for other in others if other.name != name]
