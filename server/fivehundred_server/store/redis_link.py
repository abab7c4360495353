"""The connection to a Redis server or cluster. Its address may hold a password, so only `shown` is ever logged."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from hashlib import sha1
from random import choice
from typing import Any, Self, TypeAlias
from urllib.parse import urlsplit

import structlog
from redis.asyncio import ConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError

from .interface import StoreUnavailable

TIMEOUT_SECONDS = 3
FAULTS = (RedisError, RedisClusterException, OSError)

RunScript: TypeAlias = Callable[[str, Sequence[str], Sequence[Any]], Awaitable[Any]]

_QUIET_SECONDS = 2
_RESUBSCRIBE_SECONDS = 0.25
_SAFE_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}

log = structlog.get_logger()


class RedisLink:
    def __init__(self, url: str, client: Redis | RedisCluster) -> None:
        self._url = url
        self._client = client
        self._dedicated: dict[AbstractConnection, bool] = {}  # Whether each may have gone silent.
        self.is_cluster = isinstance(client, RedisCluster)
        self.shown = _shown(url)

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            link = cls(url, Redis.from_url(url, **_options()))
        except (ValueError, TypeError):
            example = "redis://HOST:6379 or rediss://:PASSWORD@HOST:6380, with any / # or ? in a password %-escaped"
            raise StoreUnavailable(f"That is not a Redis address. It should look like {example}.") from None
        try:
            await link.call("PING")
            await link._warn_of_losses()
            if await link._is_cluster_node():
                await link.close()
                link = cls(url, RedisCluster.from_url(url, require_full_coverage=False, **_options()))
                await link.call("PING")
        except (StoreUnavailable, RedisClusterException, TypeError) as error:
            await link.close()
            raise StoreUnavailable(f"Cannot use Redis at {link.shown}: {error}") from None
        return link

    async def call(self, *command: Any) -> Any:
        async with self._answering():
            return await self._client.execute_command(*command)

    async def run(self, script: str, keys: Sequence[str], arguments: Sequence[Any] = ()) -> Any:
        async with self._answering():
            try:
                return await self._client.execute_command("EVALSHA", _digest(script), len(keys), *keys, *arguments)
            except NoScriptError:
                return await self._client.execute_command("EVAL", script, len(keys), *keys, *arguments)

    def script_runner(self) -> RunScript:
        """Like `run`, for one call at a time. A connection of its own spares it the pool, which costs more than a move.

        On a cluster it is just `run`, which follows slots from server to server.
        """
        if self.is_cluster:
            return self.run
        self._dedicated[connection := self._new_connection()] = False
        return partial(self._run_on, connection)

    async def subscribe(self, channel: str, subscribed: Callable[[], None], heard: Callable[[bytes], None]) -> None:
        """Until cancelled. `subscribed` is called after each gap, in which messages may have been lost."""
        while True:
            connection = self._new_connection()
            try:
                with suppress(*FAULTS):
                    await _follow(connection, channel, subscribed, heard)
            finally:
                await connection.disconnect(nowait=True)
            await asyncio.sleep(_RESUBSCRIBE_SECONDS)

    async def close(self) -> None:
        for connection in self._dedicated:
            await connection.disconnect(nowait=True)
        with suppress(*FAULTS):
            await self._client.aclose()

    def _new_connection(self) -> AbstractConnection:
        """To one server. In a cluster, every server hears every notice."""
        url = self._url
        if isinstance(self._client, RedisCluster) and (servers := self._client.get_nodes()):
            server, parts = choice(servers), urlsplit(url)
            login, at, _ = parts.netloc.rpartition("@")
            host = f"[{server.host}]" if ":" in server.host else server.host
            url = parts._replace(netloc=f"{login}{at}{host}:{server.port}").geturl()
        pool = ConnectionPool.from_url(url, **_options())
        return pool.connection_class(**pool.connection_kwargs)

    async def _run_on(
        self, connection: AbstractConnection, script: str, keys: Sequence[str], arguments: Sequence[Any]
    ) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                if self._dedicated[connection] or await _was_closed(connection):
                    self._dedicated[connection] = False
                    await connection.disconnect(nowait=True)
                try:
                    await connection.send_command("EVALSHA", _digest(script), len(keys), *keys, *arguments)
                    return await connection.read_response()
                except NoScriptError:
                    await connection.send_command("EVAL", script, len(keys), *keys, *arguments)
                    return await connection.read_response()
        except FAULTS as error:
            raise await self._unavailable(error) from None

    async def _is_cluster_node(self) -> bool:
        async with self._answering():
            with suppress(ResponseError):
                return bool((await self._client.info("cluster")).get("cluster_enabled"))
        return False

    async def _warn_of_losses(self) -> None:
        # Hosted Redis often forbids CONFIG, and then there is nothing to go on.
        async with self._answering():
            with suppress(ResponseError):
                for name, safe in _SAFE_SETTINGS.items():
                    if (value := (await self._client.config_get(name)).get(name, safe)) != safe:
                        log.warning("Redis is set so that it can lose moves", setting=name, value=value, safe=safe)

    @asynccontextmanager
    async def _answering(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                yield
        except FAULTS as error:
            raise await self._unavailable(error) from None

    async def _unavailable(self, error: Exception) -> StoreUnavailable:
        if not isinstance(error, TimeoutError):
            return StoreUnavailable(str(error))
        if isinstance(self._client, Redis):
            # The spare connections have most likely gone silent too, and each would cost another wait.
            self._dedicated = dict.fromkeys(self._dedicated, True)
            with suppress(*FAULTS):
                async with asyncio.timeout(1):
                    await self._client.connection_pool.disconnect(inuse_connections=False)
        return StoreUnavailable(f"Redis gave no answer in {TIMEOUT_SECONDS} s.")


async def _was_closed(connection: AbstractConnection) -> bool:
    """While it lay idle, as by a restart of Redis. Nothing has been sent yet, so no request need fail for it."""
    try:
        return connection.is_connected and await connection.can_read()
    except FAULTS:
        return True


async def _follow(
    connection: AbstractConnection, channel: str, subscribed: Callable[[], None], heard: Callable[[bytes], None]
) -> None:
    """Raises one of `FAULTS` once the connection breaks or goes silent."""
    loop = asyncio.get_running_loop()

    async def keep_pinging() -> None:
        with suppress(*FAULTS):
            while True:
                await asyncio.sleep(_QUIET_SECONDS)
                await connection.send_command("PING")

    async with asyncio.timeout(TIMEOUT_SECONDS) as silence:
        await connection.send_command("SUBSCRIBE", channel)
        pinging = asyncio.create_task(keep_pinging())
        try:
            while True:
                kind, *_, message = await connection.read_response()
                if kind == b"message":
                    heard(message)
                    continue
                if not silence.expired():
                    silence.reschedule(loop.time() + _QUIET_SECONDS + TIMEOUT_SECONDS)
                if kind == b"subscribe":
                    subscribed()
        finally:
            pinging.cancel()


def _options() -> dict[str, Any]:
    # No retries: the node reloads the table instead, and a player hears within seconds that something is wrong.
    return {"retry": Retry(NoBackoff(), 0), "socket_timeout": None, "protocol": 2}


@cache
def _digest(script: str) -> str:
    return sha1(script.encode(), usedforsecurity=False).hexdigest()


def _shown(url: str) -> str:
    parts = urlsplit(url)
    if "@" in parts.path + parts.fragment:
        raise ValueError("A password has an unescaped character, so part of it would be read as the host.")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
