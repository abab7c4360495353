import json
from pathlib import Path

import pytest

RECORD = json.loads((Path(__file__).parents[1] / "rules" / "golden" / "record-1.json").read_text())


async def test_a_record_is_stepped_through_with_every_card_shown(server, connect):
    review = await (await connect(server)).do("review", record=RECORD, hand=2)
    steps, hand = review["steps"], RECORD["hands"][1]
    assert [step["move"] for step in steps] == [None, *hand["moves"]]
    assert list(map(set, steps[0]["cards"])) == list(map(set, hand["cards"]))
    assert (review["record"], steps[-1]["game"]["result"]) == (RECORD, review["scorecard"][1])


@pytest.mark.parametrize(
    ("type", "fields", "reason"),
    [
        ("review", {"record": RECORD, "hand": 4}, "hands 1 to 3"),
        ("review", {"record": RECORD | {"format": 2}}, "format 2"),
        ("review", {"record": RECORD | {"hands": RECORD["hands"] * 14}}, "40 hands at most"),
        ("analyse", {"record": RECORD, "seat": 4}, "seats in that record are 0 to 3"),
    ],
)
async def test_a_bad_review_says_why(server, connect, type, fields, reason):
    answer = await (await connect(server)).ask(type, **fields)
    assert (answer["code"], reason in answer["message"]) == ("bad_request", True)


async def test_hints_play_a_whole_practice_hand_and_mark_its_record(server, connect):
    ann = await connect(server)
    await ann.do("create", practice=True, settings={"pace": "instant"})
    while ann.game["to_move"] is not None:
        await ann.until(lambda: ann.to_move or ann.game["to_move"] is None)
        if ann.to_move:
            hint = await ann.do("hint", turn=ann.view["turn"])
            assert hint["reason"].endswith(".")
            await ann.move(hint["move"])
    assert (ann.table["assisted"], (await ann.do("record"))["record"]["assisted"]) == (True, True)


async def test_undo_crosses_the_bots_moves_and_a_restart(own_server, connect):
    ann = await connect(own_server)
    await ann.do("create", practice=True, settings={"pace": "instant"})
    await ann.until(lambda: ann.to_move)
    before = ann.view
    await ann.move()
    await ann.until(lambda: ann.to_move or ann.game["to_move"] is None)
    own_server.kill()
    again = await connect(own_server.start())
    await again.do("resume", code=ann.code, token=ann.token)
    await again.do("undo", turn=ann.view["turn"])
    assert (again.game, again.view["you"]) == (before["game"], before["you"])
    assert await again.refused("move", turn=before["turn"], move="pass") == "stale_move"
