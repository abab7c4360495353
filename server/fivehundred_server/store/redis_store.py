"""Tables in Redis, shared by any number of nodes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache, partial
from math import ceil
from typing import Any, NamedTuple, Self
from zlib import crc32

import msgspec

from . import redis_scripts as scripts
from .batcher import Batcher
from .interface import NODE_SILENCE_SECONDS, Appended, Commit, Listener, Log, Position
from .redis_link import RedisLink, RunScript

PREFIX = "fivehundred:1"  # The number is the layout's version.
SHARDS = 64  # Part of the layout. A script's keys must share a Cluster slot, so each shard is a hash tag.

_CHANNELS = f"{PREFIX}:node:"
_STORED = ord("1")

_encode = msgspec.json.Encoder().encode


class _Shard(NamedTuple):
    tag: str
    deadlines: str
    expiries: str


_SHARDS = [_Shard(tag, f"{tag}:deadlines", f"{tag}:expiries") for tag in (f"{PREFIX}:{{{n}}}" for n in range(SHARDS))]


class _Notice(msgspec.Struct, array_like=True):
    code: str
    move: tuple[str, Position, str] | None = None


_decode_notices = msgspec.json.Decoder(list[_Notice]).decode


@lru_cache(maxsize=8192)
def table_key(code: str) -> str:
    return f"{_SHARDS[_shard_of(code)].tag}:table:{code}"


class RedisStore:
    shared = True

    def __init__(self, link: RedisLink) -> None:
        self.description = f"Redis{' Cluster' if link.is_cluster else ''} at {link.shown}"
        self._link = link
        # Shards that one script may touch together.
        self._groups = [[shard] for shard in _SHARDS] if link.is_cluster else [_SHARDS]
        self._commits = [Batcher(partial(_send_commits, link.script_runner())) for _ in self._groups]
        self._reads = [Batcher(partial(_send_reads, link.script_runner())) for _ in self._groups]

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
        await self._link.subscribe(_CHANNELS + node, listener.missed_notices, partial(_pass_on, listener))

    async def close(self) -> None:
        for batcher in self._commits:
            await batcher.drain()
        await self._link.close()

    async def _everywhere(self, script: str, keys: Callable[[_Shard], list[str]], *arguments: float) -> list[Any]:
        """Each group's answer. One primary that is down must not stop the work on the others."""
        runs = (self._link.run(script, [key for s in group for key in keys(s)], arguments) for group in self._groups)
        outcomes = await asyncio.gather(*runs, return_exceptions=True)
        answers = [outcome for outcome in outcomes if not isinstance(outcome, BaseException)]
        if not answers:
            raise next(outcome for outcome in outcomes if isinstance(outcome, BaseException))
        return answers


async def _send_commits(run: RunScript, commits: Sequence[Commit]) -> Sequence[bool]:
    timed = {_SHARDS[_shard_of(c.code)] for c in commits if c.extras or c.had_deadline or c.deadline is not None}
    keys = [table_key(commit.code) for commit in commits]
    for shard in timed:
        keys += shard.deadlines, shard.expiries
    batch = _encode([_for_script(commit) for commit in commits])
    return [done == _STORED for done in await run(scripts.COMMIT, keys, (batch, _CHANNELS))]


async def _send_reads(run: RunScript, reads: Sequence[tuple[str, Position | None]]) -> Sequence[Log | None]:
    arguments = [part for _, known in reads for part in known or ("", 0)]
    answers = await run(scripts.READ, [table_key(code) for code, _ in reads], arguments)
    return [_log(answer, known) for answer, (_, known) in zip(answers, reads, strict=True)]


def _shard_of(code: str) -> int:
    return crc32(code.encode()) % SHARDS


def _pass_on(listener: Listener, message: bytes) -> None:
    try:
        notices = _decode_notices(message)
    except msgspec.DecodeError:
        return  # From another version. Polling will find the change.
    for notice in notices:
        move = notice.move
        listener.changed(notice.code, move and Appended(move[0], move[1], move[2].encode()))


def _for_script(commit: Commit) -> tuple[object, ...]:
    deadline = commit.deadline if commit.deadline is not None else "none" if commit.had_deadline else "same"
    extras = commit.extras is not None and {
        "expires": str(ceil(commit.extras.expires)),
        "put": {name: hand.decode() for name, hand in commit.extras.put_hands.items()},
        "drop": commit.extras.drop_hands,
    }
    return commit.expected, *commit.position, commit.data.decode(), deadline, commit.notify, extras


def _log(answer: int | list[Any], known: Position | None) -> Log | None:
    if isinstance(answer, int):
        return Log(known, whole=False, entries=()) if answer and known else None
    revision, first, *entries = answer
    return Log.of(revision.decode(errors="replace"), first, entries)
