"""Several nodes on one Redis."""

import asyncio

import pytest

from tests.support.proxy import Proxy

FOUR = ("Ann", "Bo", "Cy", "Di")


@pytest.fixture
def nodes(start_server, redis_server):
    return [start_server("--redis", redis_server.url) for _ in range(2)]


async def test_a_dead_nodes_presence_clock_and_bots_are_taken_over(nodes, gather):
    ann, bo = await gather(*nodes)
    waiting = asyncio.create_task(ann.play_until(lambda: ann.game["to_move"] == 1))
    await asyncio.gather(waiting, bo.until(lambda: bo.to_move))
    await ann.do("configure", settings={"turn_seconds": 1})
    turn = bo.view["turn"]
    nodes[0].kill()
    await bo.until(lambda: bo.view["turn"] != turn and bo.table["seats"][0]["away"])
    await bo.until(lambda: bo.table["seats"][0]["covered"] or bo.game["to_move"] is None)


async def test_a_node_that_was_only_paused_says_that_its_people_are_back(nodes, gather):
    _, bo = await gather(*nodes)
    nodes[0].pause()
    await bo.until(lambda: bo.table["seats"][0]["away"])
    nodes[0].unpause()
    await bo.until(lambda: not bo.table["seats"][0]["away"])


async def test_sigterm_sends_clients_to_another_node_in_mid_hand(nodes, gather, connect):
    ann, *others = await gather(*nodes, nodes[1], nodes[1], names=FOUR)
    assert await asyncio.to_thread(nodes[0].stop) == 0
    await ann.until(lambda: ann.closed)
    assert ann.socket.close_code == 1012
    again = await connect(nodes[1])
    await again.do("resume", code=ann.code, token=ann.token)
    assert again.view == ann.view
    await asyncio.gather(*(person.play_hand() for person in (again, *others)))


async def test_two_nodes_cannot_both_give_out_the_last_seat(nodes, gather, connect):
    ann, *_ = await gather(*nodes, names=FOUR[:3], start=False)
    crowd = [await connect(nodes[number % 2]) for number in range(6)]
    await asyncio.gather(*(person.do("join", code=ann.code, name="Di") for person in crowd))
    await ann.until(lambda: len(ann.table["watchers"]) == 5)
    assert len({person.member for person in crowd}) == 6


async def test_someone_removed_from_another_node_is_told(nodes, gather):
    ann, bo = await gather(*nodes)
    await ann.do("remove", member=bo.member)
    await bo.until(lambda: bo.removed)
    assert await bo.refused("chat", text="hello") == "bad_token"


async def test_a_move_whose_reply_was_lost_counts_once_and_is_shown(start_server, redis_server, gather):
    with Proxy(redis_server.port) as link:
        people = await gather(start_server("--redis", f"redis://127.0.0.1:{link.port}"), names=FOUR)
        mover = next(person for person in people if person.to_move)
        turn = mover.view["turn"]
        link.lose_answer_to = lambda sent: b"pass" in sent
        assert await mover.refused("move", turn=turn, move="pass") == "unavailable"
        await people[0].until(lambda: people[0].game["auction"])
        assert await mover.refused("move", turn=turn, move="pass") == "stale_move"
        assert len(mover.game["auction"]) == 1
