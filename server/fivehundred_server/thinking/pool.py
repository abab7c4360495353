"""Keeps worker processes alive and hands them questions, those of live games first."""

import asyncio
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Final, Literal, TypeAlias

import structlog

from .process import WorkerLost, WorkerProcess

Cause: TypeAlias = Literal["compiling", "overloaded", "late", "dead", "failed"]

# Generous, since workers run at low priority and a small computer compiles slowly.
_COMPILE_SECONDS: Final = 900
_FIRST_RESTART_SECONDS: Final = 0.1
_LAST_RESTART_SECONDS: Final = 60
_WAITING_PER_WORKER: Final = 64

_log = structlog.get_logger()


class NoAnswer(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True, slots=True, eq=False)
class _Job:
    question: Mapping[str, object]
    answer: asyncio.Future[Any]

    def fail(self, cause: Cause) -> None:
        if not self.answer.done():
            self.answer.set_exception(NoAnswer(cause))


class Pool:
    """Starts one worker when first needed, and more, up to `size`, while questions have to queue."""

    def __init__(self, name: str, command: Sequence[str], size: int, hung_seconds: float) -> None:
        self._name = name
        self._command = command
        self._size = size
        self._hung_seconds = hung_seconds
        self._keepers: list[asyncio.Task[None]] = []
        self._ready: set[WorkerProcess] = set()
        self._idle: deque[asyncio.Future[None]] = deque()
        self._live: deque[_Job] = deque()
        self._background: deque[_Job] = deque()
        self._why_not_ready: Cause = "compiling"
        self._closed = False

    @property
    def ready_pids(self) -> list[int]:
        return [worker.pid for worker in self._ready]

    def start(self) -> None:
        if not self._keepers:
            self._add_worker()

    async def ask(self, question: Mapping[str, object], seconds: float, *, live: bool) -> Any:
        """A worker's answer, or `NoAnswer`. A live question does not wait for a worker to start."""
        if self._closed:
            raise NoAnswer("dead")
        self.start()
        if live and not self._ready:
            raise NoAnswer(self._why_not_ready)
        if live and len(self._live) >= _WAITING_PER_WORKER * len(self._ready):
            raise NoAnswer("overloaded")
        job = _Job(question, asyncio.get_running_loop().create_future())
        queue = self._live if live else self._background
        queue.append(job)
        if self._idle:
            self._idle.popleft().set_result(None)
        elif len(self._ready) == len(self._keepers) < self._size:
            # One at a time, so that only the first compiles and the rest load its cache.
            self._add_worker()
        try:
            async with asyncio.timeout(seconds):
                return await job.answer
        except TimeoutError:
            raise NoAnswer("late") from None
        finally:
            with suppress(ValueError):
                queue.remove(job)

    async def close(self) -> None:
        self._closed = True
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)
        self._fail(self._live, self._background)

    def _add_worker(self) -> None:
        if not self._closed:
            self._keepers.append(asyncio.create_task(self._keep_worker()))

    async def _keep_worker(self) -> None:
        pause = _FIRST_RESTART_SECONDS
        while True:
            worker, was_ready = None, False
            try:
                worker = await WorkerProcess.start(self._command)
                await worker.read(_COMPILE_SECONDS)
                was_ready, pause = True, _FIRST_RESTART_SECONDS
                _log.info(f"{self._name} is ready", pid=worker.pid)
                self._ready.add(worker)
                await self._serve(worker)
            except WorkerLost as lost:
                _log.warning("A worker was lost, and will be started again", why=str(lost), restart_seconds=pause)
            finally:
                self._why_not_ready = "dead"
                if worker:
                    self._ready.discard(worker)
                    await worker.stop()
            if not self._ready:
                # A review can wait for a restart, but not for a worker that cannot start.
                self._fail(self._live, () if was_ready else self._background)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RESTART_SECONDS)

    async def _serve(self, worker: WorkerProcess) -> None:
        while True:
            job = await self._next_job(worker)
            try:
                reply = await worker.ask(job.question, self._hung_seconds)
                if "answer" not in reply:
                    _log.error(f"{self._name} failed", error=reply.get("error"))
                    job.fail("failed")
                elif not job.answer.done():
                    job.answer.set_result(reply["answer"])
            finally:
                job.fail("dead")

    async def _next_job(self, worker: WorkerProcess) -> _Job:
        while not worker.ended.done():
            if queue := self._live or self._background:
                return queue.popleft()
            called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            self._idle.append(called)
            try:
                await asyncio.wait((called, worker.ended), return_when=asyncio.FIRST_COMPLETED)
            finally:
                with suppress(ValueError):
                    self._idle.remove(called)
        raise WorkerLost("it ended")

    @staticmethod
    def _fail(*queues: Sequence[_Job]) -> None:
        for queue in queues:
            for job in queue:
                job.fail("dead")
