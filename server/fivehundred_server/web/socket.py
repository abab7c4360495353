"""A websocket whose sends never wait, so that a client that stops reading slows nobody."""

import asyncio
from contextlib import suppress

import orjson
from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from ..protocol.replies import Reply


class Socket(ServerConnection):
    """While its buffer is full it holds only the newest snapshot of each kind, and after too long it is cut."""

    stalled_seconds: float = 30

    _stall: asyncio.TimerHandle | None = None
    _held: dict[str, bytes] | None = None
    _flush_is_due = False

    def tell(self, message: Reply) -> None:
        self._queue(orjson.dumps(message))

    def show(self, kind: str, snapshot: bytes) -> None:
        if self._held is None:
            self._queue(snapshot)
        else:
            self._held[kind] = snapshot

    def drop_snapshots(self) -> None:
        if self._held:
            self._held.clear()

    @property
    def backed_up(self) -> bool:
        return self._held is not None

    async def drained(self) -> None:
        """Wait for the client to read again, or to be cut off."""
        with suppress(OSError):
            await self.drain()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._held = {}
        # Closing politely would wait behind the full buffer.
        self._stall = asyncio.get_running_loop().call_later(self.stalled_seconds, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        held, self._held = self._held or {}, None
        self._end_stall()
        for kind in ("table", "view", "chat"):
            if kind in held:
                self.show(kind, held[kind])

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_stall()
        super().connection_lost(exc)

    def _queue(self, text: bytes) -> None:
        """Written once this turn of the loop is over: an answer then shares a packet with its view."""
        if self.protocol.state is State.OPEN:
            self.protocol.send_text(text)
            if not self._flush_is_due:
                self._flush_is_due = True
                self.loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_is_due = False
        # Nothing is left if the library has written meanwhile, as it does when the client says goodbye.
        if (frames := self.protocol.data_to_send()) and not self.transport.is_closing():
            self.transport.write(b"".join(frames))

    def _end_stall(self) -> None:
        if self._stall:
            self._stall.cancel()
            self._stall = None
