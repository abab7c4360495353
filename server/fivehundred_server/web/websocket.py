"""An open websocket. It has no task or timer of its own, and a send never waits."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Protocol, get_args

from ..limits import Limits
from ..protocol.transport import POLICY_VIOLATION, SnapshotKind
from ..throttle import Throttle
from .framing import Framing, text_header

CLOSING_SECONDS = 2

_SNAPSHOT_ORDER: tuple[SnapshotKind, ...] = get_args(SnapshotKind)


class Client(Protocol):
    def on_open(self) -> None: ...

    def on_frame(self, frame: str | bytes) -> None: ...

    def on_close(self) -> None: ...

    def is_awaited(self) -> bool: ...


class Flusher:
    """Writes each socket once this turn of the loop is over: an answer then shares a packet with its view."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._due: list[WebSocket] = []

    def add(self, socket: WebSocket) -> None:
        if not self._due:
            self._loop.call_soon(self._flush)
        self._due.append(socket)

    def _flush(self) -> None:
        due, self._due = self._due, []
        for socket in due:
            socket.flush()


class WebSocket(asyncio.Protocol):
    """Frames are delivered one at a time: when the client is ready, is reading its answers, and has its turn.

    Meanwhile nothing more is read from the network. While the client is not reading, only the newest snapshot of each
    kind is held for it.
    """

    __slots__ = (
        "_client",
        "_cut_off_at",
        "_flusher",
        "_framing",
        "_heard_at",
        "_held",
        "_limits",
        "_on_lost",
        "_outgoing",
        "_paused",
        "_pinged_at",
        "_reading",
        "_speak_by",
        "_throttle",
        "_waiting_turn",
        "_wire",
    )

    def __init__(
        self,
        wire: asyncio.Transport,
        limits: Limits,
        throttle: Throttle,
        flusher: Flusher,
        on_lost: Callable[[asyncio.Transport], None],
    ) -> None:
        self._wire = wire
        self._limits = limits
        self._throttle = throttle
        self._flusher = flusher
        self._on_lost = on_lost
        self._framing = Framing()
        self._client: Client | None = None
        self._outgoing: list[bytes] = []
        self._held: dict[SnapshotKind, bytes] | None = None  # Not None while the write buffer is full.
        self._paused = self._waiting_turn = False
        self._reading = True
        self._heard_at = monotonic()
        self._speak_by = self._heard_at + limits.silent_seconds
        self._pinged_at = self._cut_off_at = inf

    def open(self, client: Client, early_data: bytes) -> None:
        self._wire.set_protocol(self)
        self._client = client
        client.on_open()
        if early_data:
            self.data_received(early_data)

    # In from the network.

    def data_received(self, data: bytes) -> None:
        self._heard_at, self._pinged_at = monotonic(), inf
        if self._framing.finished:
            # Whatever still comes is waste. Hanging up now would reset the connection, and lose the close code.
            self._wire.pause_reading()
            return
        self._framing.receive(data)
        self._read_on()

    def pause(self) -> None:
        self._paused = True

    def resume(self) -> None:
        self._paused = False
        if self._framing.readable:
            self._read_on()

    def _read_on(self) -> None:
        if self._framing.readable and not (self._paused or self._waiting_turn) and self._held is None:
            self._waiting_turn = True
            self._throttle.run(self._read_frame)
        self._read_only_if_caught_up()

    def _read_frame(self) -> None:
        self._waiting_turn = False
        try:
            message = self._framing.read() if self._framing.readable else None
            if message is None:
                self._send_control_frames()
            elif self._client:
                self._speak_by = inf
                self._client.on_frame(message)
        except Exception:
            self.abort()  # Nothing would ever read on.
            raise
        if self._framing.readable and not self._paused:
            asyncio.get_running_loop().call_soon(self._read_on)  # Other sockets go first.
        self._read_only_if_caught_up()

    def _read_only_if_caught_up(self) -> None:
        if self._reading == self._framing.readable and not self._wire.is_closing():
            self._reading = not self._reading
            (self._wire.resume_reading if self._reading else self._wire.pause_reading)()

    # Out to the network.

    @property
    def is_behind(self) -> bool:
        return self._held is not None

    def send(self, message: bytes) -> None:
        if self._framing.open:
            if not self._outgoing:
                self._flusher.add(self)
            self._outgoing += text_header(len(message)), message

    def send_snapshot(self, kind: SnapshotKind, snapshot: bytes) -> None:
        if self._held is None:
            self.send(snapshot)
        else:
            self._held[kind] = snapshot

    def drop_snapshots(self) -> None:
        if self._held:
            self._held = {kind: held for kind, held in self._held.items() if kind in ("club", "person")}

    def flush(self) -> None:
        outgoing, self._outgoing = self._outgoing, []
        if outgoing and not self._wire.is_closing():
            self._wire.write(b"".join(outgoing))

    def pause_writing(self) -> None:
        self._held = {}
        self._cut_off_at = min(self._cut_off_at, monotonic() + self._limits.stalled_seconds)

    def resume_writing(self) -> None:
        held, self._held = self._held or {}, None
        if self._framing.open:
            self._cut_off_at = inf
        for kind in _SNAPSHOT_ORDER:
            if kind in held:
                self.send(held[kind])
        self._read_on()

    def _send_control_frames(self) -> None:
        if frames := self._framing.data_to_send():
            self._outgoing.append(frames)
            self.flush()
        if not self._framing.open:
            self._cut_off_at = min(self._cut_off_at, monotonic() + CLOSING_SECONDS)
            self._release_client()
        if self._framing.finished and not self._wire.is_closing():
            self._wire.write_eof()

    # Keeping alive, and ending.

    def check(self, now: float) -> None:
        """Send any ping that is due, and end a connection that has timed out. Called about once a second."""
        if now >= self._cut_off_at:
            self.abort()  # Closing politely would wait behind a full buffer.
        elif self._framing.readable or not self._framing.open:
            self._heard_at, self._pinged_at = now, inf  # Its answer to a ping could be among what is unread.
        elif now >= self._speak_by:
            self.close(POLICY_VIOLATION, "Silent for too long.")
        elif now >= self._heard_at + self._limits.awaited_ping_seconds or self._pinged_at != inf:
            self._keep_alive(now)

    def _keep_alive(self, now: float) -> None:
        """Ping the client, or drop it for not answering. Both come sooner for one that people are waiting for."""
        limits, awaited = self._limits, self._client and self._client.is_awaited()
        if now >= self._pinged_at + (limits.awaited_pong_seconds if awaited else limits.ping_seconds):
            self.abort()
        elif self._pinged_at == inf and (awaited or now >= self._heard_at + limits.ping_seconds):
            self._pinged_at = now
            self._framing.ping()
            self._send_control_frames()

    def close(self, code: int, reason: str) -> None:
        if self._framing.open:
            self._framing.close(code, reason)
            self._send_control_frames()
            self.resume()  # To read the client's own goodbye.

    def abort(self) -> None:
        self._wire.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._framing.discard()
        self._release_client()
        self._on_lost(self._wire)

    def _release_client(self) -> None:
        if client := self._client:
            self._client = None
            # In its turn, since it writes to the table: many could go at once.
            self._throttle.run(client.on_close)
