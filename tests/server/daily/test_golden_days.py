"""What today's deals and mistakes store opens whole in every later version."""

import json
import time
from pathlib import Path

from fivehundred_server.node.kinds import kind_of
from fivehundred_server.room.state import Change
from fivehundred_server.store import REVISION_LENGTH, Dump
from tests.support.daily import TODAY, TOMORROW, play, scores
from tests.support.people import DAY

GOLDEN = json.loads((Path(__file__).parent / "golden" / "daily-1.json").read_text(encoding="utf-8"))


async def test_a_day_an_attempt_and_a_mistake_open_whole(site):
    for key, room in GOLDEN["rooms"].items():
        pages = {name: json.dumps(page).encode() for name, page in room["pages"].items()}
        entries = [("0" * REVISION_LENGTH + json.dumps(room["snapshot"])).encode()]
        await site.store.load(Dump(key, "0" * REVISION_LENGTH, entries, pages, None, time.time() + DAY))
    ann = await site.phone(cookie=GOLDEN["cookie"])
    assert (await ann.do("daily_history"))["days"] == GOLDEN["days"]
    position = await ann.do("mistake", mistake=ann.person["mistakes"][0]["mistake"])
    assert position["you"] == GOLDEN["you"]
    await play(ann, 2, date=TOMORROW)
    assert scores(ann)[0] == GOLDEN["days"][1]["score"]
    await play(bo := await site.phone(), 1, "easy", TODAY)
    assert scores(bo) == [0]


def test_none_can_change_its_shape_without_a_new_format():
    for key, room in GOLDEN["rooms"].items():
        kind = kind_of(key)[0]
        assert json.loads(kind.encode(Change(kind.load([json.dumps(room["snapshot"]).encode()])))) == room["snapshot"]
