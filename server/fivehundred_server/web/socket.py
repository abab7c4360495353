"""A websocket whose sends never wait, so that a client that stops reading slows nobody.

The library's `send` waits and its `broadcast` buffers without limit, so frames are written here. Its connection's
`protocol`, `transport` and `drain` are private, so this keeps what the constructor and asyncio's callbacks are given.
It still assumes that a connection is an `asyncio.Protocol`, which sends waiting frames ahead of its own: test_socket.py
holds the library to that.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Any, cast

import orjson
from websockets.asyncio.server import ServerConnection
from websockets.protocol import State
from websockets.server import ServerProtocol

from ..protocol.replies import Reply


@dataclass(slots=True)
class _Stall:
    """A spell with the buffer full."""

    cut_off: asyncio.TimerHandle
    over: asyncio.Event = field(default_factory=asyncio.Event)
    held: dict[str, bytes] = field(default_factory=dict)


class Socket(ServerConnection):
    """While its buffer is full it holds only the newest snapshot of each kind, and after too long it is cut."""

    # Added to the library's attributes, these would outgrow a shared-key dict and cost each socket a kilobyte.
    __slots__ = ("_event_loop", "_flush_is_due", "_framer", "_stall", "_wire", "stalled_seconds")

    def __init__(self, protocol: ServerProtocol, *arguments: Any, **options: Any) -> None:
        super().__init__(protocol, *arguments, **options)
        self.stalled_seconds: float = 30
        self._framer = protocol
        self._event_loop = asyncio.get_running_loop()
        self._flush_is_due = False
        self._stall: _Stall | None = None

    def tell(self, message: Reply) -> None:
        self._queue(orjson.dumps(message))

    def show(self, kind: str, snapshot: bytes) -> None:
        if self._stall is None:
            self._queue(snapshot)
        else:
            self._stall.held[kind] = snapshot

    def drop_snapshots(self) -> None:
        if self._stall:
            self._stall.held.clear()

    @property
    def backed_up(self) -> bool:
        return self._stall is not None

    async def drained(self) -> None:
        """Wait for the client to read again, or to be cut off."""
        if self._stall:
            await self._stall.over.wait()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._wire = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    def pause_writing(self) -> None:
        super().pause_writing()
        # Closing politely would wait behind the full buffer.
        self._stall = _Stall(self._event_loop.call_later(self.stalled_seconds, self._wire.abort))

    def resume_writing(self) -> None:
        super().resume_writing()
        held = self._end_stall()
        for kind in ("table", "view", "chat"):
            if kind in held:
                self._queue(held[kind])

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_stall()
        super().connection_lost(exc)

    def _queue(self, text: bytes) -> None:
        """Written once this turn of the loop is over: an answer then shares a packet with its view."""
        if self._framer.state is State.OPEN:
            self._framer.send_text(text)
            if not self._flush_is_due:
                self._flush_is_due = True
                self._event_loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_is_due = False
        # Nothing is left if the library has written meanwhile, as it does when the client says goodbye.
        if (frames := self._framer.data_to_send()) and not self._wire.is_closing():
            self._wire.write(b"".join(frames))

    def _end_stall(self) -> dict[str, bytes]:
        """The snapshots that were held back."""
        stall, self._stall = self._stall, None
        if stall is None:
            return {}
        stall.cut_off.cancel()
        stall.over.set()
        return stall.held
