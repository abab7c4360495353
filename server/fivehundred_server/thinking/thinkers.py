"""The server's one way to ask a bot."""

import asyncio
import os
from collections.abc import Sequence
from time import perf_counter
from typing import Final

import structlog

from fivehundred_bots import Decision, choose
from fivehundred_bots.decision import Finding
from fivehundred_rules import View

from ..metrics import BOT_FALLBACKS, BOT_SECONDS
from ..throttle import Throttle
from .pool import NoAnswer, Pool
from .process import WORKER_COMMAND

_MOST_WORKERS: Final = 4
_REVIEW_SECONDS: Final = 180
# For the bots that think on the event loop, however many tables are playing themselves.
_LOOP_SHARE: Final = 0.5
_SECONDS_A_TURN: Final = 0.0005

_log = structlog.get_logger()


class ThinkersUnavailable(Exception):
    """Expert could not weigh a decision. The message is fit to show a player."""


class Thinkers:
    """Expert has `move_seconds` for a move, queueing included. A worker silent for `hung_seconds` is replaced."""

    def __init__(
        self,
        workers: int | None = None,
        *,
        move_seconds: float = 1.5,
        hung_seconds: float = 20,
        command: Sequence[str] = WORKER_COMMAND,
    ) -> None:
        # One core is left for the event loop.
        size = workers or max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._pool = Pool("Expert", command, size, hung_seconds)
        self._move_seconds = move_seconds
        self._throttle = Throttle(_LOOP_SHARE, _SECONDS_A_TURN)

    @property
    def ready_pids(self) -> list[int]:
        """The workers that have finished compiling."""
        return self._pool.ready_pids

    def warm(self) -> None:
        """Start a worker now, so that Expert is ready by its first turn. Call it from the event loop."""
        self._pool.start()

    async def decide(self, view: View, level: str, seed: int) -> Decision:
        """The move of a bot of this level. Standard moves for an Expert that cannot answer in time."""
        started = perf_counter()
        decision = await (self._as_expert(view, seed) if level == "expert" else self._on_the_loop(view, level, seed))
        BOT_SECONDS.labels(level).observe(perf_counter() - started)
        return decision

    async def weigh(self, view: View, played: str, seed: int) -> Finding | None:
        """What Expert would clearly rather have done than `played`, if anything. Live games go first."""
        try:
            answer = await self._pool.ask({"view": view, "played": played, "seed": seed}, _REVIEW_SECONDS, live=False)
        except NoAnswer:
            raise ThinkersUnavailable("Expert is not available just now. Try again in a moment.") from None
        return Finding(**answer) if answer else None

    async def close(self) -> None:
        await self._pool.close()

    async def _as_expert(self, view: View, seed: int) -> Decision:
        if len(view["you"]["legal"]) > 1 or view["game"]["phase"] == "discard":
            try:
                return Decision(**await self._pool.ask({"view": view, "seed": seed}, self._move_seconds, live=True))
            except NoAnswer as missed:
                BOT_FALLBACKS.labels(missed.cause).inc()
                _log.warning("Standard moved for Expert", cause=missed.cause)
        return await self._on_the_loop(view, "standard", seed)

    async def _on_the_loop(self, view: View, level: str, seed: int) -> Decision:
        decision: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()

        def decide() -> None:
            try:
                if not decision.cancelled():
                    decision.set_result(choose(view, level, seed))
            except Exception as error:
                decision.set_exception(error)

        self._throttle.run(decide)
        return await decision
