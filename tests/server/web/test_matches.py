"""Whole matches over real sockets, on both stores."""

import asyncio
import json

import pytest

from fivehundred_rules import read_record, replay

FOUR = ("Ann", "Bo", "Cy", "Di")


async def test_two_people_and_two_bots_play_a_match_whose_record_gives_the_same_scores(server, gather):
    ann, bo = await gather(server)
    await asyncio.gather(ann.play_match(), bo.play_match())
    assert ann.table["status"] == "finished"
    assert ann.game == bo.game
    record = (await bo.do("record"))["record"]
    assert record["names"] == ["Ann", "Bo", "Kooka", "Wombat"]
    final = replay(read_record(record))[-1]
    assert json.loads(json.dumps(final.scorecard)) == ann.table["scorecard"]
    assert list(final.winners) == ann.game["winners"]


@pytest.mark.parametrize("rules", [{"players": 3}, {"players": 5}, {"players": 6}, {"preset": "american"}])
async def test_each_variant_is_played_to_its_end(server, gather, rules):
    (ann,) = await gather(server, names=["Ann"], rules=rules)
    await ann.play_match()
    assert list(replay((await ann.do("record"))["record"])[-1].scores) == ann.game["scores"]


async def test_ok_comes_before_the_view_and_a_double_tap_is_stale(server, gather):
    people = await gather(server, names=FOUR)
    mover = next(person for person in people if person.to_move)
    turn, seen = mover.view["turn"], len(mover.received)
    first, second = await asyncio.gather(*(mover.ask("move", turn=turn, move=" PASS ") for _ in range(2)))
    assert (first["type"], second["code"]) == ("ok", "stale_move")
    assert [message["type"] for message in mover.received[seen:]] == ["ok", "view", "error"]


async def test_a_refused_move_gives_its_reason_and_changes_nothing(server, gather):
    people = await gather(server, names=FOUR)
    mover = next(person for person in people if person.to_move)
    waiter = next(person for person in people if not person.to_move)
    turn = mover.view["turn"]
    assert await waiter.refused("move", turn=turn, move="pass") == "not_your_turn"
    assert await mover.refused("move", turn=turn, move="dance") == "bad_request"
    refusal = await mover.ask("move", turn=turn, move="bid misere")
    assert refusal["code"] == "illegal_move"
    assert "seven" in refusal["message"]
    await mover.do("move", turn=turn, move="bid 7n")
    assert mover.game["auction"][-1][1] == "7NT"


async def test_a_join_or_a_chat_line_does_not_spoil_a_move(server, gather, connect):
    people = await gather(server, names=FOUR)
    mover = next(person for person in people if person.to_move)
    turn = mover.view["turn"]
    watcher = await connect(server)
    await watcher.do("join", code=mover.code, name="Eve")
    await watcher.do("chat", text="<b>hello</b>")
    assert (watcher.view["turn"], watcher.view["you"]) == (turn, None)
    await mover.do("move", turn=turn, move="pass")
    assert mover.chat["lines"][-1]["text"] == "<b>hello</b>"


async def test_no_request_reveals_a_hand_in_play(server, gather, connect):
    people = await gather(server, names=FOUR)
    ann, watcher = people[0], await connect(server)
    await watcher.do("join", code=ann.code, name="Eve")
    for asker in (ann, watcher):
        assert await asker.refused("hint") == await asker.refused("undo") == "not_allowed"
        assert (await asker.do("record"))["record"]["hands"] == []
        assert await asker.refused("review", record=(await asker.do("record"))["record"]) == "bad_request"
    await ann.do("end_match")
    assert (await ann.do("record"))["record"]["hands"] == []
    for other in people[1:]:
        for card in other.view["you"]["cards"]:
            assert f'"{card}"' not in json.dumps([ann.received, watcher.received])


async def test_the_next_hand_is_dealt_by_itself_when_set(server, gather):
    people = await gather(server, names=FOUR, settings={"pace": "instant", "auto_deal": True})
    first = people[0].game["to_move"]
    for person in people[first:] + people[:first]:
        await person.until(lambda person=person: person.to_move)
        await person.move("pass")
    await people[0].until(lambda: people[0].game["hand"] == 2)
    assert people[0].table["scorecard"][0]["contract"] is None


async def test_a_table_keeps_the_records_of_its_last_ten_matches(server, gather):
    people = await gather(server, names=FOUR)
    host = people[0]
    for _ in range(12):
        await asyncio.gather(*(person.until(lambda p=person: p.game["to_move"] is not None) for person in people))
        await asyncio.gather(*(person.play_hand() for person in people))
        await host.ask("end_match")
        await host.do("rematch")
    assert await host.refused("record", match=2) == "not_allowed"
    for match in (3, 12):
        assert len(replay((await host.do("record", match=match))["record"])) == 1


async def test_everything_comes_back_after_kill_9(own_server, gather, connect):
    people = await gather(own_server, names=FOUR)
    ann = people[0]

    def mid_trick(person):
        return person.game["hand"] == 2 and len(person.game["tricks"]) == 3 and len(person.game["trick"]) == 2

    await asyncio.gather(*(person.play_until(lambda p=person: mid_trick(p)) for person in people))
    own_server.kill()
    own_server.start()
    returned = [await connect(own_server) for _ in people]
    for before, after in zip(people, returned, strict=True):
        await after.do("resume", code=ann.code.lower(), token=before.token)
        assert (after.member, after.view) == (before.member, before.view)
    await returned[0].until(lambda: returned[0].table == ann.table)
    await asyncio.gather(*(person.play_match() for person in returned))
    assert all(person.token not in own_server.log.read_text() for person in people)
