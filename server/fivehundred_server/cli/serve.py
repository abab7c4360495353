"""`fivehundred serve`."""

import gc
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from .failure import Failure
from .settings import DataFlag, RedisFlag, configure
from .signals import stop_signals

if TYPE_CHECKING:
    from ..config import Config


def serve(
    host: Annotated[str | None, Option(help="The address to listen on.", show_default="every one")] = None,
    port: Annotated[int | None, Option(help="The port to listen on.", show_default="8500")] = None,
    data: DataFlag = None,
    redis: RedisFlag = None,
    backups: Annotated[
        Path | None, Option(help="The folder for backups, best on another disk.", show_default="backups in --data")
    ] = None,
    share: Annotated[
        bool, Option("--share", help="Get a link that works from anywhere, through Tailscale or cloudflared.")
    ] = False,
    public_url: Annotated[str | None, Option(metavar="URL", help="The address that links begin with.")] = None,
    passcode: Annotated[
        str | None, Option(metavar="WORD", help="Ask this of whoever makes a table or a club. Joining needs none.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None, Option(help="Believe this address, network or name's forwarded headers. Repeatable.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(metavar="URL", help="Let another site's pages connect. Repeatable.")
    ] = None,
    metrics_port: Annotated[int | None, Option(help="Serve /metrics on this port alone.")] = None,
    no_rate_limits: Annotated[
        bool, Option("--no-rate-limits", help="For load tests: lift the rate limits and the caps.")
    ] = False,
) -> None:
    """Run the server. Each flag is also a variable: FIVEHUNDRED_PORT and so on."""
    given = {name: value for name, value in locals().items() if value is not None and value is not False}
    config = configure(given)
    _allow_many_sockets()
    _import_structlog_without_rich()
    try:
        from uvloop import run
    except ImportError:
        from asyncio import run  # type: ignore[assignment]
    with suppress(KeyboardInterrupt):
        run(_serve(config))


async def _serve(config: "Config") -> None:
    import asyncio

    from .. import logs
    from ..app import CannotListen, running
    from ..share.choice import choose
    from ..share.service import CannotShare
    from ..store import StoreUnavailable
    from .banner import announce, follow_tunnel

    logs.configure()
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in stop_signals():
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            loop.add_signal_handler(number, stop.set)
    try:
        service, why_not_tailscale = await choose() if config.share else (None, None)
        async with running(config, service=service) as server:
            _collect_garbage_seldom()
            announce(server)
            sharing = server.sharing
            following = sharing and asyncio.create_task(follow_tunnel(sharing, server.addresses, why_not_tailscale))
            await stop.wait()
            if following:
                following.cancel()
    except (CannotListen, CannotShare, StoreUnavailable) as error:
        raise Failure(str(error)) from None


def _collect_garbage_seldom() -> None:
    """Make the cycle collector run rarely. Moves make no cycles, and searching every table stalls a full node."""
    gc.freeze()
    gc.set_threshold(50_000, 2, 2)


def _allow_many_sockets() -> None:
    """Raise the limit on open files, since the usual 1,024 would be the first limit that a club met."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65536 if hard < 0 else min(hard, 2**20)), hard))


def _import_structlog_without_rich() -> None:
    """It would load rich, if that is installed, for tracebacks that the log never uses. That takes 4 MB."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        try:
            import structlog  # noqa: F401
        finally:
            del sys.modules["rich"]
