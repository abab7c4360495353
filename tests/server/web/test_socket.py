"""What `Socket` assumes of the websockets library, which a new version of it could break."""

import asyncio

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from fivehundred_server.web.socket import Socket

FILLER = b"x" * 100_000


@pytest.fixture
async def ends():
    """The server's end of a connection, and the client's."""
    accepted = asyncio.Queue()

    async def keep(socket):
        accepted.put_nowait(socket)
        await socket.wait_closed()

    async with serve(keep, "127.0.0.1", 0, create_connection=Socket, compression=None) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with connect(url, proxy=None, max_queue=1, close_timeout=0.1) as client:
            yield await accepted.get(), client


async def back_up(socket):
    for _ in range(1000):
        socket.show("view", FILLER)
        await asyncio.sleep(0)
        if socket.backed_up:
            return
    pytest.fail("The socket was never told that its buffer is full")


async def test_what_was_told_goes_ahead_of_the_goodbye_and_nothing_after_it(ends):
    socket, client = ends
    socket.tell({"type": "first"})
    await socket.close(1001)
    socket.tell({"type": "second"})
    assert ([frame async for frame in client], client.close_code) == (['{"type":"first"}'], 1001)


async def test_a_client_that_reads_again_gets_every_answer_and_the_newest_of_each_snapshot(ends):
    socket, client = ends
    await back_up(socket)
    for kind, snapshot in (("view", b"old view"), ("view", b"new view"), ("table", b"table")):
        socket.show(kind, snapshot)
    socket.tell({"type": "ok"})
    drained, frames = asyncio.create_task(socket.drained()), []
    await asyncio.sleep(0)
    assert not drained.done()
    while "new view" not in frames:
        frames.append(await client.recv())
    await drained
    assert [frame for frame in frames if len(frame) < len(FILLER)] == ['{"type":"ok"}', "table", "new view"]


async def test_waiting_for_a_client_that_never_reads_ends_when_it_is_cut_off(ends):
    socket, _ = ends
    socket.stalled_seconds = 0.2
    # An early stall can end by itself, while the client's own buffers still have room.
    while socket.close_code is None:
        await back_up(socket)
        await socket.drained()
    assert socket.close_code == 1006
