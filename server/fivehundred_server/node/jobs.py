"""Work for one room that no client is waiting on."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeAlias

import structlog

from ..protocol.errors import Refusal
from ..store import StoreUnavailable
from .journal import shortened

RETRY_SECONDS = 0.5
FORGET_FAULT_SECONDS = 600

_Tasks: TypeAlias = dict[tuple[str, str], asyncio.Task[None]]

log = structlog.get_logger()


class Jobs:
    """A job is tried again until the store answers. Any other fault ends it, and is logged once for the table."""

    def __init__(self, on_store_fault: Callable[[StoreUnavailable], None]) -> None:
        self._on_store_fault = on_store_fault
        self._running: _Tasks = {}
        self._spare: _Tasks = {}
        self._last_failed: dict[str, float] = {}
        self._closed = False

    def start(self, name: str, code: str, work: Callable[[], Awaitable[object]], *, is_spare: bool = False) -> None:
        """Start a job, unless it is under way already. So its work must go on until nothing is left to do.

        Nothing waits for a spare one to finish.
        """
        jobs = self._spare if is_spare else self._running
        if (name, code) not in jobs and not self._closed:
            jobs[name, code] = asyncio.create_task(self._run(name, code, work, jobs))

    def report(self, name: str, code: str, error: Exception) -> None:
        if isinstance(error, Refusal) and error.code in ("no_such_table", "bad_token"):
            return
        if code not in self._last_failed:
            if isinstance(error, Refusal) and error.code == "unreadable_table":
                log.error("A stored table cannot be read", table=shortened(code), cause=error.message)
            else:
                log.error("A table's background job failed", table=shortened(code), job=name, exc_info=error)
        self._last_failed[code] = monotonic()

    def forget_old_faults(self) -> None:
        since = monotonic() - FORGET_FAULT_SECONDS
        self._last_failed = {code: at for code, at in self._last_failed.items() if at > since}

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for the jobs that are under way."""
        if self._running:
            await asyncio.wait(self._running.values(), timeout=seconds)

    async def close(self, seconds: float) -> None:
        """Give what is under way a moment to be stored. The rest is taken over as from any dead node."""
        self._closed = True
        await self.finish(seconds)
        for task in (*self._running.values(), *self._spare.values()):
            task.cancel()

    async def _run(self, name: str, code: str, work: Callable[[], Awaitable[object]], jobs: _Tasks) -> None:
        try:
            while True:
                try:
                    await work()
                    return
                except StoreUnavailable as error:
                    self._on_store_fault(error)
                await asyncio.sleep(RETRY_SECONDS)
        except Exception as error:
            self.report(name, code, error)
        finally:
            del jobs[name, code]
