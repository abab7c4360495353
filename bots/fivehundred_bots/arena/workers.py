"""Shares a contest's rounds among processes."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from typing import Final

from .contest import ArenaError, Contest
from .referee import Referee, Round

_STOP_SECONDS: Final = 10.0


def run(contest: Contest, workers: int | None = None) -> Iterator[Round]:
    """Each round as it ends, on every core unless told otherwise. The rounds do not depend on `workers`."""
    workers = min(workers or _cores(), contest.rounds)
    return _rounds(contest, range(contest.rounds)) if workers == 1 else _shared(contest, workers)


def _rounds(contest: Contest, numbers: range) -> Generator[Round, None, None]:
    with closing(Referee(contest)) as referee:
        for number in numbers:
            yield referee.play(number)


def _shared(contest: Contest, workers: int) -> Iterator[Round]:
    context = multiprocessing.get_context("spawn")
    processes = []
    owed: dict[Connection, int] = {}
    try:
        for first in range(workers):
            numbers = range(first, contest.rounds, workers)
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(contest, numbers, theirs), daemon=True)
            process.start()
            theirs.close()
            processes.append(process)
            owed[ours] = len(numbers)
        while busy := [pipe for pipe, rounds in owed.items() if rounds]:
            ready = wait(busy)
            for pipe in (pipe for pipe in busy if pipe in ready):
                owed[pipe] -= 1
                yield _received(pipe)
    finally:
        for process, (pipe, rounds) in zip(processes, owed.items(), strict=False):
            pipe.close()
            if rounds:
                process.terminate()
        for process in processes:
            process.join(_STOP_SECONDS)
            process.kill()


def _received(pipe: Connection) -> Round:
    try:
        message: Round | ArenaError = pipe.recv()
    except EOFError:
        raise ArenaError("One of the arena's worker processes died.") from None
    if isinstance(message, ArenaError):
        raise message
    return message


def _work(contest: Contest, numbers: range, pipe: Connection) -> None:
    # Told to stop, or finding that nobody listens, a worker still ends its outside bots on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            with closing(_rounds(contest, numbers)) as rounds:
                for played in rounds:
                    pipe.send(played)
        except ArenaError as error:
            pipe.send(error)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
