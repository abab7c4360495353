"""Keeping a seat across sockets and devices, on both stores."""

import asyncio


async def test_six_people_take_the_last_seat_at_once_and_one_gets_it(server, gather, connect):
    ann, *_ = await gather(server, names=["Ann", "Bo", "Cy"], start=False)
    crowd = [await connect(server) for _ in range(6)]
    await asyncio.gather(*(person.do("join", code=ann.code, name="Di") for person in crowd))
    await ann.until(lambda: len(ann.table["watchers"]) == 5)
    assert len({who["name"] for who in (*ann.table["seats"], *ann.table["watchers"])}) == 9


async def test_someone_is_away_only_once_their_last_socket_has_gone(server, gather, connect):
    ann, bo = await gather(server)
    tab = await connect(server)
    await tab.do("resume", code=ann.code, token=bo.token)
    await bo.close()
    await tab.do("chat", text="Still here")
    await ann.until(lambda: ann.chat)
    assert not any(m["seats"][1]["away"] for m in ann.received if m["type"] == "table" and m["seats"][1])
    await tab.close()
    await ann.until(lambda: ann.table["seats"][1]["away"])


async def test_after_a_transfer_the_old_device_is_told_and_shown_nothing(server, gather, connect):
    ann, bo = await gather(server)
    offer, tablet = await bo.do("transfer"), await connect(server)
    assert offer["link"] == f"{bo.table['link']}#move={offer['secret']}"
    await tablet.do("redeem", code=ann.code, secret=offer["secret"])
    await asyncio.gather(ann.play_hand(), tablet.play_hand())
    assert (tablet.member, bo.received[-1]) == (bo.member, {"type": "removed", "code": ann.code, "reason": "moved"})
    assert await bo.refused("resume", code=ann.code, token=bo.token) == "bad_token"


async def test_entering_another_table_keeps_the_seat_at_the_first(server, gather):
    ann, bo = await gather(server)
    await bo.do("create", practice=True)
    await ann.until(lambda: ann.table["seats"][1]["away"])
    assert (ann.table["seats"][1]["name"], bo.table["practice"]) == ("Bo", True)


async def test_tokens_are_stored_only_as_hashes(start_server, gather):
    server = start_server()
    (ann,) = await gather(server, names=["Annabel"])
    secret = (await ann.do("transfer"))["secret"]
    kept = b"".join(path.read_bytes() for path in (server.log, *server.data.iterdir()))
    assert [text.encode() in kept for text in ("Annabel", ann.token, secret)] == [True, False, False]


async def test_people_who_all_hang_up_at_once_leave_no_fault_in_the_log(start_server, gather):
    server = start_server()
    for _ in range(10):
        people = await gather(server, names=["Ann", "Bo", "Cy", "Di"], start=False)
        for person in people:
            await person.socket.send('{"type": "ping", "id": 0}')
        await asyncio.gather(*(person.close() for person in people))
    assert server.stop() == 0
    assert '"error"' not in server.log.read_text()
