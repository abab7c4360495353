"""The pool's conduct, with real processes that stand in for Expert."""

import asyncio
import sys
from dataclasses import astuple

import psutil
import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from fivehundred_bots import choose
from fivehundred_server.thinking import Thinkers, ThinkersUnavailable, Thought, spare
from fivehundred_server.thinking import thinkers as thinkers_module
from fivehundred_server.thinking.queue import FairQueue, Job
from tests.server.thinking import stand_in
from tests.support.positions import after, dealt

VIEW = dealt().view(0)
STANDARDS = Thought(*astuple(choose(VIEW, "standard")), stood_in=True)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


@pytest.fixture
def notes(tmp_path):
    return tmp_path / "notes"


@pytest.fixture
async def start(notes):
    started = []

    async def start(workers=1, ready=True, compiled=False, **options):
        options = {"move_seconds": 30, "command": [sys.executable, "-S", stand_in.__file__, str(notes)]} | options
        started.append(thinkers := Thinkers(workers, is_compiled=lambda: compiled, **options))
        if ready:
            notes.touch()
            thinkers.warm()
            await until(lambda: thinkers.ready_pids)
        return thinkers

    yield start
    for thinkers in started:
        await thinkers.close()


def asked(notes):
    return list(map(int, notes.read_text().split()))


async def falls_back(thinkers, cause, seed=0):
    def counted():
        return REGISTRY.get_sample_value("fivehundred_bot_fallbacks_total", {"cause": cause}) or 0

    before = counted()
    with capture_logs() as logs:
        assert await thinkers.decide(VIEW, "expert", seed) == STANDARDS
    assert counted() == before + 1
    assert {"event": "Standard moved for Expert", "cause": cause, "log_level": "warning"} in logs


def efforts(notes):
    return dict(zip(asked(notes), map(float, notes.with_suffix(".efforts").read_text().split()), strict=True))


async def answers(thinkers, seed=1, asker=None):
    assert await thinkers.decide(VIEW, "expert", seed, asker) == Thought("pass", f"Seed {seed}.")


async def queued(notes, held, *questions):
    """They all arrive, in this order, while the worker is held."""
    waiting = [held, *map(asyncio.create_task, questions)]
    await asyncio.sleep(0)
    notes.with_suffix(".go").touch()
    await asyncio.gather(*waiting)


async def busy(thinkers, notes):
    """A question that holds a worker until `notes.go` exists."""
    task = asyncio.create_task(thinkers.decide(VIEW, "expert", stand_in.WAIT))
    await until(lambda: stand_in.WAIT in asked(notes))
    return task


async def test_no_worker_starts_for_other_levels_or_for_a_forced_move(start):
    thinkers = await start(ready=False)
    tasks = asyncio.all_tasks()
    assert await thinkers.decide(VIEW, "easy", 3) == Thought(*astuple(choose(VIEW, "easy", 3)))
    forced = await thinkers.decide(after(dealt(), "bid 10NT").view(1), "expert", 0)
    assert (forced.move, forced.stood_in) == ("pass", False)
    assert asyncio.all_tasks() == tasks


async def test_standard_moves_while_expert_is_compiling(start, notes):
    thinkers = await start(ready=False)
    await falls_back(thinkers, "compiling")
    notes.touch()
    await until(lambda: thinkers.ready_pids)
    await answers(thinkers)


async def test_a_move_waits_for_a_worker_that_need_only_load(start, notes):
    thinkers = await start(ready=False, compiled=True)
    waiting = asyncio.create_task(answers(thinkers))
    await asyncio.sleep(0)
    notes.touch()
    await waiting


async def test_standard_moves_when_a_worker_takes_too_long_to_load(start, monkeypatch):
    monkeypatch.setattr(thinkers_module, "_LOADING_SECONDS", 0.05)
    await falls_back(await start(ready=False, compiled=True), "compiling")


async def test_a_verdict_does_not_run_out_of_time_while_expert_compiles(start, notes, monkeypatch):
    monkeypatch.setattr(thinkers_module, "_REVIEW_SECONDS", 0)
    thinkers = await start(ready=False)
    verdict = asyncio.create_task(thinkers.weigh(VIEW, "pass", stand_in.WAIT))
    await until(psutil.Process().children)
    await falls_back(thinkers, "compiling")
    assert not verdict.done()
    notes.touch()
    with pytest.raises(ThinkersUnavailable):
        await verdict
    assert thinkers.ready_pids


async def test_askers_take_turns_and_only_one_with_a_backlog_gets_less_thought(start, notes):
    thinkers = await start(move_seconds=1000)
    flood = [answers(thinkers, seed, "greedy") for seed in range(50)]
    await queued(notes, await busy(thinkers, notes), *flood, answers(thinkers, 99, "modest"))
    assert asked(notes)[:4] == [stand_in.WAIT, 0, 99, 1]
    spent = efforts(notes)
    assert 0.02 <= spent[0] < 0.1 < spent[30] < spent[49] == spent[99] == spent[stand_in.WAIT] == 1


async def test_a_crowd_of_askers_all_get_less_thought(start, notes):
    thinkers = await start(move_seconds=1000)
    await queued(notes, await busy(thinkers, notes), *(answers(thinkers, seed, seed) for seed in range(200, 450)))
    assert (efforts(notes)[200], efforts(notes)[442]) == (0.02, 0.5)


async def test_expert_is_told_to_stop_well_before_it_would_be_late(start, notes):
    await answers(await start(move_seconds=30))
    assert float(notes.with_suffix(".seconds").read_text()) == 15


async def test_a_move_behind_a_backlog_may_wait_longer_before_standard_makes_it():
    def job(asker):
        return Job({}, asker, live=True, seconds=1, answer=asyncio.Future())

    queue = FairQueue()
    for _ in range(50):
        queue.add(job("greedy"))
    assert (queue.wait_multiple_for(job("greedy")), queue.wait_multiple_for(job("modest"))) == (8, 1)


async def test_a_backlog_of_moves_does_not_hold_up_another_askers_verdict(start, notes):
    thinkers = await start()
    flood = [answers(thinkers, seed, "greedy") for seed in range(50)]
    await queued(notes, await busy(thinkers, notes), *flood, thinkers.weigh(VIEW, "pass", 99, "modest"))
    assert asked(notes)[:4] == [stand_in.WAIT, 0, 99, 1]


async def test_standard_moves_for_an_asker_who_overloads_expert_and_for_no_other(start, notes):
    thinkers = await start()
    waiting = [await busy(thinkers, notes), *(asyncio.create_task(answers(thinkers, seed)) for seed in range(64))]
    await asyncio.sleep(0)
    await falls_back(thinkers, "overloaded")
    waiting.append(asyncio.create_task(answers(thinkers, 99, "another")))
    await asyncio.sleep(0)
    notes.with_suffix(".go").touch()
    await asyncio.gather(*waiting)


async def test_standard_moves_when_expert_is_late_and_the_late_answer_goes_to_nobody(start, notes):
    thinkers = await start(move_seconds=0.05)
    await falls_back(thinkers, "late", stand_in.WAIT)
    notes.with_suffix(".go").touch()
    assert await thinkers.weigh(VIEW, "pass", 2) is None


@pytest.mark.parametrize("seed", [stand_in.DIE, stand_in.BABBLE, stand_in.HANG], ids=["dies", "babbles", "hangs"])
async def test_standard_moves_for_a_lost_worker_which_comes_back(start, seed):
    thinkers = await start(hung_seconds=0.2 if seed == stand_in.HANG else 30)
    (first,) = thinkers.ready_pids
    await falls_back(thinkers, "dead", seed)
    await until(lambda: thinkers.ready_pids not in ([], [first]))
    assert not psutil.pid_exists(first)


async def test_killing_a_worker_in_mid_thought_frees_everyone_who_waits_for_it(start, notes):
    thinkers = await start(move_seconds=1000)
    waiting = [await busy(thinkers, notes), asyncio.create_task(thinkers.decide(VIEW, "expert", 1))]
    review = asyncio.create_task(thinkers.weigh(VIEW, "pass", 2))
    await asyncio.sleep(0)
    psutil.Process(*thinkers.ready_pids).kill()
    assert await asyncio.gather(*waiting) == [STANDARDS, STANDARDS]
    assert await review is None
    await answers(thinkers)


async def test_a_worker_that_dies_idle_comes_back_unasked(start):
    thinkers = await start()
    (first,) = thinkers.ready_pids
    psutil.Process(first).kill()
    await until(lambda: thinkers.ready_pids not in ([], [first]))
    await answers(thinkers)


async def test_a_fault_in_expert_costs_one_move_and_not_the_worker(start):
    thinkers = await start()
    pids = thinkers.ready_pids
    await falls_back(thinkers, "failed", stand_in.FAIL)
    await answers(thinkers)
    assert thinkers.ready_pids == pids


async def test_a_worker_that_cannot_start_stops_no_game_and_fails_a_review_clearly(start):
    thinkers = await start(ready=False, command=["./no-such-worker"])
    with pytest.raises(ThinkersUnavailable, match="not available"):
        await thinkers.weigh(VIEW, "pass", 0)
    await falls_back(thinkers, "dead")


async def test_live_games_go_before_analysis_that_was_asked_first(start, notes):
    thinkers = await start()
    waiting = [await busy(thinkers, notes)]
    waiting += map(asyncio.create_task, (thinkers.weigh(VIEW, "pass", 1), answers(thinkers, 2), answers(thinkers, 3)))
    await asyncio.sleep(0)
    notes.with_suffix(".go").touch()
    await asyncio.gather(*waiting)
    assert asked(notes) == [stand_in.WAIT, 2, 3, 1]


async def test_a_second_worker_starts_when_questions_queue_and_both_end_on_closing(start, notes):
    thinkers = await start(workers=2)
    held = await busy(thinkers, notes)
    assert len(thinkers.ready_pids) == 1
    await answers(thinkers)
    pids = thinkers.ready_pids
    await thinkers.close()
    assert await held == STANDARDS
    assert [psutil.pid_exists(pid) for pid in pids] == [False, False]


async def test_spare_work_holds_up_no_move_and_its_worker_ends_once_idle(start, notes, monkeypatch):
    monkeypatch.setattr(spare, "_LINGER_SECONDS", 0)
    thinkers = await start()
    looking = asyncio.create_task(thinkers._spare.ask({"seed": stand_in.WAIT, "played": "pass"}, None))
    await until(lambda: stand_in.WAIT in asked(notes))
    await answers(thinkers)
    (worker,) = [child for child in psutil.Process().children() if "spare" in child.cmdline()]
    notes.with_suffix(".go").touch()
    await looking
    await until(lambda: not worker.is_running())
