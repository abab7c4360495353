"""Puts a server together, and takes it apart again."""

import asyncio
import errno
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, NamedTuple

import structlog
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode

from . import metrics, store
from .config import Config
from .node.patrol import Patrol
from .node.rooms import Rooms
from .protocol.parsing import MAX_MESSAGE_BYTES
from .thinking import Thinkers
from .web.addresses import Addresses
from .web.limits import Allowances, Limits
from .web.routes import Routes, respond_with_metrics
from .web.session import Session
from .web.socket import Socket

PING_SECONDS = 20  # Well inside the minute after which many proxies cut an idle connection.
GOODBYE_SECONDS = 2

log = structlog.get_logger()


class CannotListen(Exception):
    pass


class Running(NamedTuple):
    site: str
    port: int
    store: str


@asynccontextmanager
async def running(config: Config, limits: Limits | None = None) -> AsyncIterator[Running]:
    """A server, for the length of the block. Raises `StoreUnavailable` or `CannotListen`."""
    allowances = Allowances(limits or (Limits().lifted() if config.no_rate_limits else Limits()))
    addresses = Addresses(config)
    async with AsyncExitStack() as stack:
        tables = await store.connect(config.redis, config.data)
        stack.push_async_callback(tables.close)
        rooms = Rooms(tables, Thinkers())
        stack.push_async_callback(rooms.thinkers.close)
        stack.push_async_callback(rooms.close, GOODBYE_SECONDS)
        routes = Routes(config, tables, addresses, allowances)
        if not routes.files.built:
            log.warning("The app has not been built, so only programs can play. Run: make client")
        await addresses.look_up_proxies()
        if addresses.unknown_proxies:
            log.warning("A trusted proxy has no address yet", names=addresses.unknown_proxies)
        with suppress(store.StoreUnavailable):
            await tables.heartbeat(rooms.node)
        for duty in (Patrol(rooms).run(), addresses.follow_proxies()):
            stack.callback(asyncio.create_task(duty).cancel)

        async def converse(socket: ServerConnection) -> None:
            assert isinstance(socket, Socket) and socket.request is not None
            socket.stalled_seconds = allowances.limits.stalled_seconds
            caller = addresses.caller((socket.remote_address or ("",))[0], socket.request.headers)
            await Session(socket, caller, rooms, allowances).run()

        server = await _listen(converse, config.host, config.port, "--port", process_request=routes.respond)
        stack.push_async_callback(_say_goodbye, server)
        addresses.port = server.sockets[0].getsockname()[1]
        if config.metrics_port is not None:
            second = await _listen(
                converse, config.host, config.metrics_port, "--metrics-port", process_request=respond_with_metrics
            )
            stack.push_async_callback(_say_goodbye, second)
        metrics.CONNECTIONS.set_function(lambda: allowances.open_sockets)
        metrics.TABLES.set_function(lambda: len(rooms.loaded))
        yield Running(addresses.site, addresses.port, tables.description)


async def _listen(
    handler: Callable[[ServerConnection], Awaitable[None]], host: str, port: int, flag: str, **more: Any
) -> Server:
    try:
        return await serve(
            handler,
            host,
            port,
            create_connection=Socket,
            compression=None,  # It would cost four times the memory and twice the CPU.
            server_header=None,
            max_size=MAX_MESSAGE_BYTES,
            max_queue=4,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            close_timeout=GOODBYE_SECONDS,
            backlog=4096,
            **more,
        )
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is in use. Stop what is using it, or choose another {flag}.") from None
        raise CannotListen(f"Cannot listen on {host} port {port}: {error}") from None


async def _say_goodbye(server: Server) -> None:
    """Close every socket with "service restart", on which clients connect again at once."""
    server.close(code=CloseCode.SERVICE_RESTART)
    with suppress(TimeoutError):
        await asyncio.wait_for(server.wait_closed(), GOODBYE_SECONDS)
