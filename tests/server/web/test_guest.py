import asyncio

import pytest

from fivehundred_server import store as stores
from fivehundred_server.node.rooms import Rooms
from fivehundred_server.store import StoreUnavailable
from fivehundred_server.table import stored
from fivehundred_server.thinking import Thinkers
from fivehundred_server.web.addresses import Caller
from fivehundred_server.web.guest import Guest
from fivehundred_server.web.limits import Allowances, Limits
from tests.support.tables import Screen, request


@pytest.fixture
async def rooms(tmp_path):
    rooms = Rooms(await stores.connect(None, tmp_path), Thinkers())
    yield rooms
    await rooms.close(1)
    await rooms.store.close()


async def arrive(rooms, type, **fields):
    guest = Guest(screen := Screen(), Caller("", "", True), rooms, Allowances(Limits()))
    await guest.serve(request(type, id=0, **fields))
    return guest, screen.last("ok")


async def test_a_guest_who_was_removed_cannot_wake_a_room_that_the_node_has_let_go(rooms, monkeypatch):
    ann, created = await arrive(rooms, "create", name="Ann")
    code, let_go = created["code"], rooms.get(created["code"])
    bo, joined = await arrive(rooms, "join", code=code, name="Bo")
    await ann.serve(request("remove", member=joined["member"]))
    ann.depart()
    await asyncio.gather(*let_go.tasks)
    rooms.release(let_go)
    await arrive(rooms, "resume", code=code, token=created["token"])
    assert rooms.get(code) is not let_go

    async def fail(_):
        raise StoreUnavailable

    with monkeypatch.context() as outage:
        outage.setattr(rooms.store, "commit", fail)
        await bo.serve(request("create", name="Bo"))
    for caretaker in rooms.troubled:
        caretaker.catch_up()
    bo.depart()
    await asyncio.gather(*let_go.tasks)

    log = await rooms.store.read(code, None)
    assert not stored.load(log.entries[0], ()).members[0].away
