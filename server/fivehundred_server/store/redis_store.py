"""Tables in Redis, shared by any number of nodes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from math import ceil
from typing import Any, NamedTuple, Self
from zlib import crc32

import orjson

from . import redis_scripts as scripts
from .batcher import Batcher
from .interface import NODE_SILENCE_SECONDS, Commit, Listener, Log, Position
from .redis_link import FAULTS, TIMEOUT_SECONDS, RedisLink

PREFIX = "fivehundred:1"  # The number is the layout's version.
SHARDS = 64  # Part of the layout. A script's keys must share a Cluster slot, so each shard is a hash tag.

_QUIET_SECONDS = 2


class _Shard(NamedTuple):
    tag: str
    deadlines: str
    expiries: str


_SHARDS = [_Shard(tag, f"{tag}:deadlines", f"{tag}:expiries") for tag in (f"{PREFIX}:{{{n}}}" for n in range(SHARDS))]


def table_key(code: str) -> str:
    return f"{_SHARDS[_shard_of(code)].tag}:table:{code}"


class RedisStore:
    def __init__(self, link: RedisLink) -> None:
        self.description = f"Redis{' Cluster' if link.is_cluster else ''} at {link.shown}"
        self._link = link
        # Shards that one script may touch together.
        self._groups = [[shard] for shard in _SHARDS] if link.is_cluster else [_SHARDS]
        self._commits = [Batcher(self._send_commits) for _ in self._groups]
        self._reads = [Batcher(self._send_reads) for _ in self._groups]

    @classmethod
    async def open(cls, url: str) -> Self:
        return cls(await RedisLink.open(url))

    def commit(self, commit: Commit) -> Awaitable[bool]:
        return self._commits[_shard_of(commit.code) % len(self._groups)].submit(commit)

    def read(self, code: str, known: Position | None) -> Awaitable[Log | None]:
        return self._reads[_shard_of(code) % len(self._groups)].submit((code, known))

    async def read_hands(self, code: str, names: Sequence[str]) -> Sequence[bytes | None]:
        return list(await self._link.call("HMGET", table_key(code), *names)) if names else []

    async def take_overdue(self, before: float, push_to: float) -> Sequence[str]:
        taken = await self._everywhere(scripts.TAKE_OVERDUE, lambda shard: [shard.deadlines], before, push_to)
        return [code.decode() for codes in taken for code in codes]

    async def sweep(self, now: float) -> int:
        return sum(await self._everywhere(scripts.SWEEP, lambda shard: [shard.deadlines, shard.expiries], now))

    async def heartbeat(self, node: str) -> frozenset[str]:
        alive = await self._link.run(scripts.HEARTBEAT, [f"{PREFIX}:nodes"], [node, NODE_SILENCE_SECONDS])
        return frozenset(name.decode() for name in alive)

    async def check(self) -> None:
        await asyncio.gather(*(self._link.run(scripts.PROBE, [f"{group[0].tag}:probe"]) for group in self._groups))

    async def listen(self, node: str, listener: Listener) -> None:
        while True:
            with suppress(*FAULTS):
                await self._listen_once(_channel(node), listener)
            await asyncio.sleep(0.25)

    async def close(self) -> None:
        for batcher in self._commits:
            await batcher.drain()
        await self._link.close()

    async def _listen_once(self, channel: str, listener: Listener) -> None:
        async with self._link.subscriber() as client, client.pubsub() as notices:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await notices.subscribe(channel)
            pinged = False
            while True:
                async with asyncio.timeout(_QUIET_SECONDS + TIMEOUT_SECONDS):
                    message = await notices.get_message(timeout=_QUIET_SECONDS)
                    if message is None and pinged:
                        return  # The link has gone silent, which the library's own health check misses.
                    if pinged := message is None:
                        await notices.ping()
                if message and message["type"] == "message":
                    listener.changed(message["data"].decode(errors="replace"))
                elif message and message["type"] == "subscribe":
                    listener.missed_notices()

    async def _everywhere(self, script: str, keys: Callable[[_Shard], list[str]], *arguments: float) -> list[Any]:
        """Each group's answer. One primary that is down must not stop the work on the others."""
        runs = (self._link.run(script, [key for s in group for key in keys(s)], arguments) for group in self._groups)
        outcomes = await asyncio.gather(*runs, return_exceptions=True)
        answers = [outcome for outcome in outcomes if not isinstance(outcome, BaseException)]
        if not answers:
            raise next(outcome for outcome in outcomes if isinstance(outcome, BaseException))
        return answers

    async def _send_commits(self, commits: Sequence[Commit]) -> Sequence[bool]:
        timed = {_SHARDS[_shard_of(c.code)] for c in commits if c.extras or c.had_deadline or c.deadline is not None}
        keys = [table_key(commit.code) for commit in commits]
        keys += (key for shard in timed for key in (shard.deadlines, shard.expiries))
        batch = orjson.dumps([_for_script(commit) for commit in commits])
        return [done == ord("1") for done in await self._link.run(scripts.COMMIT, keys, [batch])]

    async def _send_reads(self, reads: Sequence[tuple[str, Position | None]]) -> Sequence[Log | None]:
        arguments = [part for _, known in reads for part in known or ("", 0)]
        answers = await self._link.run(scripts.READ, [table_key(code) for code, _ in reads], arguments)
        return [_log(answer, known) for answer, (_, known) in zip(answers, reads, strict=True)]


def _shard_of(code: str) -> int:
    return crc32(code.encode()) % SHARDS


def _channel(node: str) -> str:
    return f"{PREFIX}:node:{node}"


def _for_script(commit: Commit) -> tuple[object, ...]:
    deadline = commit.deadline if commit.deadline is not None else "none" if commit.had_deadline else "same"
    extras = commit.extras is not None and {
        "expires": str(ceil(commit.extras.expires)),
        "put": {name: hand.decode() for name, hand in commit.extras.put_hands.items()},
        "drop": commit.extras.drop_hands,
    }
    return commit.expected, *commit.position, commit.data.decode(), deadline, [*map(_channel, commit.notify)], extras


def _log(answer: int | list[Any], known: Position | None) -> Log | None:
    if isinstance(answer, int):
        return Log(known, whole=False, entries=()) if answer and known else None
    revision, first, *entries = answer
    return Log.of(revision.decode(errors="replace"), first, entries)
