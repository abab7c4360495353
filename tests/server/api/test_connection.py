import asyncio

from fivehundred_server.store import StoreUnavailable
from fivehundred_server.table import stored
from tests.support.nodes import Peer, until


async def host_in_store(node, code):
    return stored.load((await node.store.read(code, None)).entries[0], ()).members[0]


async def test_someone_who_was_removed_cannot_mark_the_others_away(node, monkeypatch):
    ann, bo = Peer(node), Peer(node)
    created = await ann.do("create", name="Ann")
    code = created["code"]
    await ann.do("remove", member=(await bo.do("join", code=code, name="Bo"))["member"])
    ann.hang_up()
    await node.jobs.finish()
    await Peer(node).do("resume", code=code, token=created["token"])

    async def fail(_):
        raise StoreUnavailable

    with monkeypatch.context() as outage:
        outage.setattr(node.store, "commit", fail)
        await bo.ask("create", name="Bo")
    node.rooms.missed_notices()
    bo.hang_up()
    await node.jobs.finish()
    assert not (await host_in_store(node, code)).away


async def test_someone_who_hangs_up_while_being_seated_is_not_left_present(node):
    ann = Peer(node)
    created = await ann.do("create", name="Ann")
    ann.hang_up()
    await node.jobs.finish()
    back = Peer(node)
    resuming = asyncio.create_task(back.ask("resume", code=created["code"], token=created["token"]))
    await asyncio.sleep(0)
    back.hang_up()
    await until(lambda: back.sent and not node.rooms)
    resuming.cancel()
    assert (await host_in_store(node, created["code"])).away
