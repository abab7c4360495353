"""Expert's spare time. It has a worker of its own, so that no live table's question ever queues behind its work."""

import asyncio
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Final

from .pool import Pool

GIVE_WAY: Final = ("spare",)

_PATIENCE_SECONDS: Final = 1800  # It gets only the time that nothing else wants.
_LINGER_SECONDS: Final = 60


class SpareTime:
    """Addresses take turns. The worker is stopped when it has had nothing to do, so that an idle server stays small."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = (*command, *GIVE_WAY)
        self._pool: Pool | None = None
        self._asked = 0
        self._stopping: asyncio.Task[None] | None = None

    async def ask(self, question: Mapping[str, object], asker: Hashable) -> Any:
        """The worker's answer, or `NoAnswer`."""
        pool = self._pool = self._pool or Pool("Expert in spare time", self._command, 1, _PATIENCE_SECONDS)
        self._asked += 1
        try:
            return await pool.ask(question, _PATIENCE_SECONDS, live=False, asker=asker)
        finally:
            self._asked -= 1
            if self._pool and not self._stopping:
                self._stopping = asyncio.create_task(self._stop_when_idle())

    async def close(self) -> None:
        if self._stopping:
            self._stopping.cancel()
        await self._stop()

    async def _stop_when_idle(self) -> None:
        await asyncio.sleep(_LINGER_SECONDS)
        self._stopping = None
        if not self._asked:
            await self._stop()

    async def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await pool.close()
