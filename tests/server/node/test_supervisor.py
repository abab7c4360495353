import asyncio
from unittest.mock import AsyncMock

from structlog.testing import capture_logs

from fivehundred_server.node import store_health, supervisor
from fivehundred_server.store import StoreUnavailable
from tests.support.nodes import until


async def test_a_duty_that_dies_is_logged_once_restarted_and_unhealthy_until_it_has_recovered(node, monkeypatch):
    monkeypatch.setattr(supervisor, "RESTART_SECONDS", 0)
    await node.start()
    assert await node.fault() is None
    heartbeat = AsyncMock(side_effect=KeyError)
    with capture_logs() as lines:
        monkeypatch.setattr(node.store, "heartbeat", heartbeat)
        await until(lambda: heartbeat.call_count > 3)
    assert [(line["task"], type(line["exc_info"])) for line in lines] == [("heartbeat", KeyError)]
    assert "heartbeat" in await node.fault()

    heartbeat.side_effect, heartbeat.return_value, calls = None, frozenset(), heartbeat.call_count
    await until(lambda: heartbeat.call_count > calls)
    monkeypatch.setattr(supervisor, "RECOVERY_SECONDS", 0)
    assert await node.fault() is None


async def test_a_duty_that_returns_or_is_cancelled_is_restarted_too(node, monkeypatch):
    monkeypatch.setattr(supervisor, "RESTART_SECONDS", 0)
    duty = AsyncMock(side_effect=[None, asyncio.CancelledError, *[None] * 1000])
    node.supervisor.keep_running("duty", duty)
    await until(lambda: duty.call_count > 2)
    assert node.supervisor.failing == ["duty"]


async def test_a_flood_of_health_checks_makes_few_writes_and_still_tells_the_truth(node, monkeypatch):
    monkeypatch.setattr(node.store_health, "_probes", store_health.Bucket(store_health.Rate(3, 0)))
    monkeypatch.setattr(node.store, "check", check := AsyncMock())
    assert [await node.fault() for _ in range(100)] == [None] * 100
    assert check.call_count == 3
    node.store_health.note_fault(StoreUnavailable())
    assert await node.fault() == "The store is not taking writes."
