import asyncio
from unittest.mock import AsyncMock, Mock

import pytest
from structlog.testing import capture_logs

from fivehundred_bots import Decision
from fivehundred_server import store as stores
from fivehundred_server.node.rooms import Rooms
from fivehundred_server.store import Commit, Extras, Position, StoreUnavailable
from fivehundred_server.thinking import Thinkers
from fivehundred_server.web.visit import enter
from tests.support.positions import dealt
from tests.support.tables import Screen, request


@pytest.fixture
async def store(tmp_path):
    store = await stores.connect(None, tmp_path)
    yield store
    await store.close()


async def test_a_room_is_kept_for_whoever_waits_behind_a_failed_read(store, monkeypatch):
    entries, rooms, read = [], Rooms(store, Thinkers()), store.read

    async def fail_once(*_):
        monkeypatch.setattr(store, "read", read)
        await asyncio.sleep(0)
        raise StoreUnavailable

    def entering(rooms, type, **fields):
        return enter(rooms, request(type, **fields), Screen(), "", lambda *entry: entries.append(entry))

    await entering(Rooms(store, Thinkers()), "create", name="Ann")
    code = entries[0][1]["code"]
    monkeypatch.setattr(store, "read", fail_once)
    joins = (entering(rooms, "join", code=code, name=name) for name in ("Bo", "Cy"))
    first, second = await asyncio.gather(*joins, return_exceptions=True)
    assert (type(first), second) == (StoreUnavailable, None)
    assert entries[1][0].caretaker is rooms.loaded.get(code)


async def test_an_unreadable_table_is_logged_once_however_often_its_deadline_comes_round(store):
    await store.commit(Commit("TABLE", "", Position("0" * 16, 0), b"{", 1, True, (), Extras(1e10, {}, ())))
    rooms = Rooms(store, Thinkers())
    with capture_logs() as lines:
        for _ in range(3):
            caretaker = rooms.get("TABLE")
            caretaker.serve_deadline()
            await asyncio.gather(*caretaker.tasks)
            rooms.release(caretaker)
    assert [line["table"] for line in lines] == ["TABLE"]


@pytest.mark.parametrize("decide", [Mock(side_effect=KeyError), AsyncMock(return_value=Decision("play JK", "Oops."))])
async def test_a_bot_that_fails_or_breaks_a_rule_makes_a_random_move_instead(store, decide):
    entries, rooms = [], Rooms(store, Mock(decide=decide))
    deal = dealt().deal
    chosen = {"dealer": 0, "cards": deal.cards, "kitty": deal.kitty, "seat": 2}
    practice = request("create", practice=True, deal=chosen, settings={"pace": "instant"})
    await enter(rooms, practice, Screen(), "", lambda visit, _: entries.append(visit.caretaker))
    (caretaker,) = entries
    with capture_logs() as lines:
        caretaker.serve_deadline()
        await asyncio.gather(*caretaker.tasks)
    assert [seat for seat, _ in caretaker.room.table.game.match.moves] == [1]
    assert [line["event"] for line in lines] == ["A bot failed, so a random move was made"]
