"""Two nodes on one Redis, with a table's players spread over both."""

from unittest.mock import Mock

import pytest

from tests.support.nodes import Peer, until


@pytest.fixture
async def spread(new_node, redis_server, monkeypatch):
    """The second node, and the four players, of whom only the last is there."""
    monkeypatch.setattr("fivehundred_server.node.room.Room.poll", lambda room: None)
    here, there = await new_node(redis=redis_server), await new_node(redis=redis_server)
    for node in (here, there):
        await node.start()
    await until(lambda: len(redis_server.client.pubsub_channels()) == 2)
    players = [Peer(here), Peer(here), Peer(here), Peer(there)]
    code = (await players[0].do("create", name="Ann"))["code"]
    for player, name in zip(players[1:], ("Bo", "Cy", "Di"), strict=True):
        await player.do("join", code=code, name=name)
    await players[0].do("start")
    await until(lambda: any('"view"' in frame for frame in players[3].sent))
    await there.jobs.finish()
    return there, players


async def make_a_move(players):
    await players[players[0].last("view")["game"]["to_move"]].move()


async def in_step(players):
    await until(lambda: len({player.last("view")["turn"] for player in players}) == 1)


async def test_a_node_that_is_in_step_takes_each_move_from_its_notice(spread, monkeypatch):
    there, players = spread
    monkeypatch.setattr(there.store, "read", read := Mock(wraps=there.store.read))
    for _ in range(8):
        await make_a_move(players)
        await in_step(players)
    assert players[3].last("view")["game"] == players[0].last("view")["game"]
    assert read.call_count == 0


async def test_a_node_that_has_missed_a_notice_reads_instead(spread, monkeypatch):
    there, players = spread
    with monkeypatch.context() as deaf:
        deaf.setattr(there.rooms, "changed", dropped := Mock())
        await players[0].do("chat", text="Good luck")
        await until(lambda: dropped.called)
    await make_a_move(players)
    await in_step(players)
    assert players[3].last("view")["game"] == players[0].last("view")["game"]
    assert players[3].last("chat") == players[0].last("chat")


async def test_a_notice_that_cannot_be_read_does_not_stop_the_next(spread, redis_server):
    there, players = spread
    redis_server.client.publish(f"fivehundred:1:node:{there.id}", "K7QF2MXD")
    await make_a_move(players)
    await in_step(players)
    assert not there.supervisor.failing
