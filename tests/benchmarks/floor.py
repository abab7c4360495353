"""The least that a server in Python could do: answer whatever arrives with four canned frames."""

import asyncio
import re
import sys
from collections import defaultdict

import uvloop
from websockets.utils import accept_key

VIEW = b"x" * 850  # As long as an average view.
FRAME = b"\x81\x7e" + len(VIEW).to_bytes(2) + VIEW
UPGRADE = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "

tables = defaultdict(list)


class Seat(asyncio.Protocol):
    head = b""
    table = None

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        if self.table is None:
            self.shake_hands(data)
        else:
            # A table has one move under way at a time, so there is no need to look for a frame's end.
            for transport in self.table:
                transport.write(FRAME)

    def shake_hands(self, data):
        self.head += data
        if self.head.endswith(b"\r\n\r\n"):
            key = re.search(r"Sec-WebSocket-Key: (\S+)", self.head.decode())[1]
            self.transport.write(f"{UPGRADE}{accept_key(key)}\r\n\r\n".encode())
            self.table = tables[self.head.split()[1]]
            self.table.append(self.transport)


async def main():
    server = await asyncio.get_running_loop().create_server(Seat, "127.0.0.1", int(sys.argv[1]), backlog=4096)
    await server.serve_forever()


uvloop.run(main())
