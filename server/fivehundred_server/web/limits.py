"""How much anyone may ask for. docs/reliability.md lists these for operators."""

import time
from collections import Counter
from math import inf
from typing import Any, NamedTuple

from ..protocol.errors import Refusal


class Rate(NamedTuple):
    burst: float
    per_second: float


class Limits(NamedTuple):
    # For each socket.
    messages: Rate = Rate(400, 40)
    chat_lines: Rate = Rate(10, 0.5)
    flood: float = 200  # It is closed once this many more messages have been refused for speed than taken.
    silent_seconds: float = 60
    stalled_seconds: float = 30
    # For each address. A dozen people behind one router share them.
    sockets_per_address: float = 100
    new_tables: Rate = Rate(100, 1 / 20)
    wrong_guesses: Rate = Rate(100, 1 / 5)
    reviews: Rate = Rate(120, 2)
    analyses: Rate = Rate(36, 1 / 10)
    qr_codes: Rate = Rate(60, 1)
    # For the whole node, and the whole store.
    sockets: float = 20_000
    tables: float = 100_000

    def lifted(self) -> "Limits":
        rates: dict[str, Any] = {name: Rate(inf, 0) for name, was in self._asdict().items() if isinstance(was, Rate)}
        return self._replace(**rates, sockets_per_address=inf, sockets=inf, tables=inf)


class Bucket:
    """A token bucket."""

    __slots__ = ("_at", "_rate", "_tokens")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = rate.burst
        self._at = time.monotonic()

    @property
    def tokens(self) -> float:
        now = time.monotonic()
        self._tokens = min(self._rate.burst, self._tokens + (now - self._at) * self._rate.per_second)
        self._at = now
        return self._tokens

    def take(self) -> bool:
        if self.tokens < 1:
            return False
        self._tokens -= 1
        return True


class PerAddress:
    """A bucket for each address, forgotten once it is full again."""

    _MOST = 100_000

    def __init__(self, rate: Rate, refusal: str) -> None:
        self._rate = rate
        self._refusal = refusal
        self._buckets: dict[str, Bucket] = {}

    def check(self, address: str) -> None:
        if address in self._buckets and self._buckets[address].tokens < 1:
            raise Refusal("rate_limited", self._refusal)

    def spend(self, address: str) -> None:
        self.check(address)
        # Put back at the end, so that the first is always the longest unused.
        bucket = self._buckets[address] = self._buckets.pop(address, Bucket(self._rate))
        bucket.take()
        while (oldest := next(iter(self._buckets))) != address:
            if len(self._buckets) <= self._MOST and self._buckets[oldest].tokens < self._rate.burst:
                break
            del self._buckets[oldest]


class Allowances:
    """What each address has left on this node."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.new_tables = PerAddress(limits.new_tables, "Too many new tables from here. Try again in a minute.")
        self.wrong_guesses = PerAddress(limits.wrong_guesses, "Too many wrong codes from here. Try again in a minute.")
        self.reviews = PerAddress(limits.reviews, "Too many reviews from here. Try again in a moment.")
        self.analyses = PerAddress(limits.analyses, "Expert has been asked a lot from here. Try again in a minute.")
        self.qr_codes = PerAddress(limits.qr_codes, "Too many QR codes from here. Try again in a moment.")
        self._sockets: Counter[str] = Counter()
        self.open_sockets = 0

    def open_socket(self, address: str) -> None:
        if self.open_sockets >= self.limits.sockets:
            raise Refusal("rate_limited", "The server is full. Try again in a while.")
        if self._sockets[address] >= self.limits.sockets_per_address:
            raise Refusal("rate_limited", "Too many connections from here. Close some tabs.")
        self._sockets[address] += 1
        self.open_sockets += 1

    def close_socket(self, address: str) -> None:
        self.open_sockets -= 1
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]
