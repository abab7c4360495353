"""The least that a websockets server could do: answer any message with four canned views."""

import sys
from collections import defaultdict
from contextlib import suppress

import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

VIEW = b"x" * 850  # As long as an average view.

tables = defaultdict(list)


async def answer(socket):
    table = tables[socket.request.path]
    table.append(socket)
    with suppress(ConnectionClosed):
        async for _ in socket:
            broadcast(table, VIEW, text=True)


async def main():
    async with serve(answer, "127.0.0.1", int(sys.argv[1]), compression=None, backlog=4096) as server:
        await server.serve_forever()


uvloop.run(main())
