"""Real workers under a real server."""

import asyncio
import shutil
import subprocess
import sys

import psutil
import pytest
from structlog.testing import capture_logs

from fivehundred_bots import expert_cache
from fivehundred_server.thinking import precompile
from tests.server.test_review import RECORD
from tests.support.programs import wait_until


@pytest.fixture(scope="module")
def compiled():
    subprocess.run([sys.executable, "-c", "from fivehundred_bots import expert; expert.warm_up()"], check=True)
    return expert_cache.find_folder()


@pytest.fixture
def copy_of_cache(compiled, tmp_path):
    return shutil.copytree(compiled, tmp_path / "cache" / compiled.name)


def children_of(server):
    return psutil.Process(server.process.pid).children()


def is_worker(process):
    """Listing the computer's addresses runs `ldconfig` for an instant, and a backup has a process too."""
    try:
        return "fivehundred_server.thinking.worker" in process.cmdline()
    except psutil.NoSuchProcess:
        return False


def worker_of(server):
    return wait_until(lambda: [*filter(is_worker, children_of(server))], "a worker")[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def held_cache(tmp_path, monkeypatch):
    """An empty cache that this process claims to be filling, so that workers wait and nothing is really compiled."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    with expert_cache.filling(folder := expert_cache.find_folder()):
        yield folder


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_new_server_compiles_unasked_at_low_priority_and_leaves_nothing_behind(start_server, tmp_path, ending):
    server = start_server(env={"NUMBA_CACHE_DIR": tmp_path / "empty"})
    compiler = worker_of(server)
    wait_until(lambda: compiler.nice() >= 10, "a low priority")
    getattr(server, ending)()
    wait_until(lambda: has_ended(compiler), "the compiler to end")


def test_the_compiler_completes_the_cache_and_ends(start_server, copy_of_cache):
    (copy_of_cache / "manifest.json").write_bytes(b"")
    server = start_server(env={"NUMBA_CACHE_DIR": copy_of_cache.parent})
    wait_until(lambda: "Expert has been compiled" in server.log.read_text(), "the compiler")
    assert (expert_cache.is_complete(copy_of_cache), children_of(server)) == (True, [])


async def test_nothing_is_started_for_a_cache_that_is_complete(compiled, monkeypatch):
    monkeypatch.setattr(precompile, "_PAUSE_SECONDS", 0)
    with capture_logs() as logs:
        await precompile.precompile(["./no-such-worker"])
    assert logs == []


async def test_no_compiler_starts_until_another_process_has_stopped_filling_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(precompile, "_PAUSE_SECONDS", 0)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with capture_logs() as logs:
        with expert_cache.filling(expert_cache.find_folder()):
            task = asyncio.create_task(precompile.precompile(["./no-such-worker"]))
            for _ in range(10):
                await asyncio.sleep(0)
            assert logs == []
        await task
    assert [line["log_level"] for line in logs] == ["info", "warning"]


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_a_table_plays_on_while_expert_compiles_and_is_told_once_a_match(
    held_cache, start_server, connect, ending
):
    host = await connect(server := start_server())
    await host.do("create", name="Ann", settings={"pace": "instant"})
    assert children_of(server) == []
    await host.do("fill_bots", level="expert")
    worker = worker_of(server)
    for match in (1, 2):
        assert not host.table["stood_in"]
        await host.do("start")
        await host.play_match()
        await host.do("ping")
        assert host.table["stood_in"]
        assert [line["event"]["kind"] for line in host.chat["lines"]] == ["stood_in"] * match
        await host.do("rematch", lobby=True)
    assert server.metric('bot_fallbacks_total{cause="compiling"}') > 2
    await asyncio.to_thread(getattr(server, ending))
    wait_until(lambda: has_ended(worker), "the worker to end")


async def test_verdicts_that_wait_for_the_compiler_leave_hints_alone(held_cache, start_server, connect):
    ann = await connect(start_server())
    await ann.do("create", practice=True, level="expert", settings={"pace": "instant"})
    await ann.until(lambda: ann.to_move)
    verdicts = [asyncio.create_task(ann.ask("analyse", record=RECORD, seat=seat)) for seat in range(4)]
    await ann.until(lambda: sum(message["type"] == "progress" for message in ann.received) == 4)
    assert (await ann.do("hint"))["move"] in ann.view["you"]["legal"]
    assert all(verdict.cancel() for verdict in verdicts)


async def test_expert_plays_from_the_first_move_in_a_worker_of_low_priority_and_the_server_never_loads_numba(
    compiled, start_server, connect
):
    server = start_server(patch="from fivehundred_server.thinking import thinkers; thinkers._LOADING_SECONDS = 600")
    host = await connect(server)
    await host.do("create", name="Ann", settings={"pace": "instant"})
    assert children_of(server) == []
    await host.do("fill_bots", level="expert")
    worker = worker_of(server)
    await host.do("start")
    await host.play_hand()
    # A busy machine may make Expert late now and then, but never absent.
    late = server.metric('bot_fallbacks_total{cause="late"}')
    assert server.metric("bot_fallbacks_total") == late < server.metric('bot_seconds_count{level="expert"}')
    assert host.table["stood_in"] == (late > 0)
    assert worker.nice() >= 10
    if psutil.LINUX:
        assert not any("llvmlite" in mapped.path for mapped in psutil.Process(server.process.pid).memory_maps())
        assert any("llvmlite" in mapped.path for mapped in worker.memory_maps())
