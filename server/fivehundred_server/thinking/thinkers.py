"""The server's one way to ask a bot."""

import asyncio
import os
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from time import perf_counter
from typing import Any, Final, NamedTuple

import structlog

from fivehundred_bots import Decision, choose
from fivehundred_bots.decision import Finding
from fivehundred_bots.levels import NO_EXPERT, is_installed
from fivehundred_rules import Record, View

from ..metrics import BOT_FALLBACKS, BOT_SECONDS
from ..protocol.errors import Refusal
from ..throttle import Throttle
from .pool import WORKER_COMMAND, Pool
from .precompile import is_compiled, precompile
from .queue import Cause, NoAnswer
from .spare import SpareTime

_MOST_WORKERS: Final = 4
_REVIEW_SECONDS: Final = 180
# A worker that need only load its machine code is worth the wait: one move by Standard marks the whole match.
_LOADING_SECONDS: Final = 15
# For the bots that think on the event loop, however many tables are playing themselves.
_LOOP_SHARE: Final = 0.5
_SECONDS_A_TURN: Final = 0.0005

_log = structlog.get_logger()


class ThinkersUnavailable(Refusal):
    def __init__(self) -> None:
        super().__init__("rate_limited", "Expert is not available just now. Try again in a moment.")


class Thought(NamedTuple):
    move: str
    reason: str
    stood_in: bool = False  # Standard had to decide for Expert.


class Thinkers:
    """Gets moves and verdicts from the bots, sharing Expert's time equally between askers, which are addresses.

    A move has `move_seconds` to reach Expert, and as long again there. A worker silent for `hung_seconds` is replaced.
    """

    def __init__(
        self,
        workers: int | None = None,
        *,
        move_seconds: float = 1.5,
        hung_seconds: float = 20,
        command: Sequence[str] = WORKER_COMMAND,
        is_compiled: Callable[[], bool] = is_compiled,
    ) -> None:
        # One core is left for the event loop.
        size = workers or max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._pool = Pool("Expert", command, size, hung_seconds)
        self._spare = SpareTime(command)
        self._command = command
        self._is_compiled = is_compiled
        self._compiling: asyncio.Task[None] | None = None
        self._move_seconds = move_seconds
        self._throttle = Throttle(_LOOP_SHARE, _SECONDS_A_TURN)

    @property
    def ready_pids(self) -> list[int]:
        """The workers that have finished compiling."""
        return self._pool.ready_pids

    @property
    def has_expert(self) -> bool:
        return is_installed("expert")

    @property
    def is_expert_ready(self) -> bool:
        """Whether it could answer without compiling first."""
        return self.has_expert and bool(self.ready_pids or self._is_compiled())

    def compile_in_background(self) -> None:
        if is_installed("expert"):
            self._compiling = asyncio.create_task(precompile(self._command))
        else:
            _log.warning(f"{NO_EXPERT} Standard will play in its place.")

    def warm(self) -> None:
        """Start a worker now, so that Expert is ready by its first turn. Call it from the event loop."""
        if is_installed("expert") and not self._pool.started:
            self._pool.start(_LOADING_SECONDS if self._is_compiled() else 0)

    async def decide(self, view: View, level: str, seed: int, asker: Hashable = None) -> Thought:
        """The move of a bot of this level. Standard moves for an Expert that cannot answer in time."""
        started = perf_counter()
        if level == "expert":
            thought = await self._as_expert(view, seed, asker)
        else:
            thought = await self._on_the_loop(view, level, seed)
        BOT_SECONDS.labels(level).observe(perf_counter() - started)
        return thought

    async def weigh(self, view: View, played: str, seed: int, asker: Hashable = None) -> Finding | None:
        """What Expert would clearly rather have done than `played`, if anything. Live games go first."""
        answer = await self._ask_in_turn({"view": view, "played": played, "seed": seed}, asker)
        return Finding(**answer) if answer else None

    async def accepts(self, view: View, move: str, found: Finding, asker: Hashable = None) -> bool:
        """Whether Expert finds a move about as good as the one that it preferred."""
        return bool(await self._ask_in_turn({"view": view, "move": move, "found": asdict(found)}, asker))

    async def best_move(self, view: View, seed: int, asker: Hashable = None) -> str:
        """Expert's move at its full effort, however busy it is."""
        return str((await self._ask_in_turn({"view": view, "seed": seed}, asker))["move"])

    async def find_mistakes(self, record: Record, hands: Sequence[tuple[int, int]], asker: Hashable = None) -> Any:
        """The dearest mistake in each of these hands, by number and seat. It uses only spare time."""
        with _or_unavailable():
            return await self._spare.ask({"record": record, "hands": hands}, asker)

    async def close(self) -> None:
        if self._compiling:
            self._compiling.cancel()
            await asyncio.wait([self._compiling])
        await self._pool.close()
        await self._spare.close()

    async def _ask_in_turn(self, question: Mapping[str, object], asker: Hashable) -> Any:
        if not self.has_expert:
            raise Refusal("not_allowed", "Expert is not installed on this server.")
        self.warm()
        with _or_unavailable():
            return await self._pool.ask(question, _REVIEW_SECONDS, live=False, asker=asker)

    async def _as_expert(self, view: View, seed: int, asker: Hashable) -> Thought:
        if len(view["you"]["legal"]) == 1 and view["game"]["phase"] != "discard":
            return await self._on_the_loop(view, "standard", seed)
        if not is_installed("expert"):
            return await self._stand_in(view, seed, "missing")
        self.warm()
        try:
            answer = await self._pool.ask({"view": view, "seed": seed}, self._move_seconds, live=True, asker=asker)
        except NoAnswer as missed:
            _log.warning("Standard moved for Expert", cause=missed.cause)
            return await self._stand_in(view, seed, missed.cause)
        return Thought(answer["move"], answer["reason"])

    async def _stand_in(self, view: View, seed: int, cause: Cause) -> Thought:
        BOT_FALLBACKS.labels(cause).inc()
        return (await self._on_the_loop(view, "standard", seed))._replace(stood_in=True)

    async def _on_the_loop(self, view: View, level: str, seed: int) -> Thought:
        decision: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()

        def decide() -> None:
            try:
                if not decision.cancelled():
                    decision.set_result(choose(view, level, seed))
            except Exception as error:
                decision.set_exception(error)

        self._throttle.run(decide)
        decided = await decision
        return Thought(decided.move, decided.reason)


@contextmanager
def _or_unavailable() -> Iterator[None]:
    try:
        yield
    except NoAnswer:
        raise ThinkersUnavailable from None
