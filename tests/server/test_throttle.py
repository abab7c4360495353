import asyncio

import pytest

from fivehundred_server import throttle
from fivehundred_server.limits import TRAFFIC, Account, Limits, Rate
from fivehundred_server.throttle import Throttle


@pytest.fixture
def clock(monkeypatch):
    """Seconds of work so far, which is all the time that passes."""
    clock = [1000.0]
    for name in ("monotonic", "thread_time"):
        monkeypatch.setattr(throttle, name, lambda: clock[0])
    return clock


async def test_the_first_step_runs_at_once_and_the_rest_in_order_one_a_turn(clock):
    shared, ran = Throttle(0.5), []
    for number in range(3):
        shared.run(lambda number=number: ran.append(number))
    for count in (1, 2, 3):
        assert ran == list(range(count))
        await asyncio.sleep(0)


async def test_a_long_step_is_followed_by_a_rest_in_proportion(clock, monkeypatch):
    rests, shared, ran = [], Throttle(0.2), []
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda seconds, then: rests.append((seconds, then)))
    shared.run(lambda: clock.__setitem__(0, clock[0] + 1))
    shared.run(lambda: ran.append("second"))
    await asyncio.sleep(0)
    ((seconds, then),) = rests
    assert (ran, seconds) == ([], pytest.approx(5, abs=0.1))
    clock[0] += seconds + 0.001
    then()
    assert ran == ["second"]


def test_traffic_that_cannot_be_refused_is_waited_for_once_the_allowance_has_gone():
    account = Account(Limits(traffic=Rate(1e6, 1000)))
    account.pay_or_wait(TRAFFIC, 2e6)
    assert account.throttle.idle
    account.pay_or_wait(TRAFFIC, 2e6)
    assert not account.throttle.idle


async def test_whoever_waits_for_a_turn_pays_for_it_before_the_next_has_one():
    shared = Throttle(0.5)
    await shared.wait(3600)
    second = asyncio.create_task(shared.wait(0))
    for _ in range(5):
        await asyncio.sleep(0)
    assert not second.done()
    second.cancel()
