"""Real workers under a real server."""

import asyncio

import psutil
import pytest

from tests.support.programs import wait_until


async def table_of_experts(server, connect):
    host = await connect(server)
    await host.do("create", name="Ann", settings={"pace": "instant"})
    assert psutil.Process(server.process.pid).children() == []
    await host.do("fill_bots", level="expert")
    await host.do("start")
    return host


def worker_of(server):
    return wait_until(psutil.Process(server.process.pid).children, "a worker")[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_a_table_plays_on_while_a_worker_compiles_and_the_worker_ends_with_the_server(
    start_server, connect, tmp_path, ending
):
    server = start_server(env={"NUMBA_CACHE_DIR": tmp_path / "empty"})
    host = await table_of_experts(server, connect)
    worker = worker_of(server)
    await host.play_hand()
    assert server.metric('bot_fallbacks_total{cause="compiling"}') > 0
    await asyncio.to_thread(getattr(server, ending))
    wait_until(lambda: has_ended(worker), "the worker to end")


async def test_expert_plays_from_a_worker_of_low_priority_and_the_server_never_loads_numba(start_server, connect):
    server = start_server()
    host = await connect(server)
    await host.do("create", name="Ann", settings={"pace": "instant"})
    await host.do("fill_bots", level="expert")
    worker = worker_of(server)
    await asyncio.to_thread(wait_until, lambda: "Expert is ready" in server.log.read_text(), "Expert", 280)
    await host.do("start")
    await host.play_hand()
    # A busy machine may make Expert late now and then, but never absent.
    late = server.metric('bot_fallbacks_total{cause="late"}')
    assert server.metric("bot_fallbacks_total") == late < server.metric('bot_seconds_count{level="expert"}')
    assert worker.nice() >= 10
    if psutil.LINUX:
        assert not any("llvmlite" in mapped.path for mapped in psutil.Process(server.process.pid).memory_maps())
        assert any("llvmlite" in mapped.path for mapped in worker.memory_maps())
