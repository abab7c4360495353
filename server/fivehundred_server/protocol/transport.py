"""What the rest of the server may ask of a client's socket."""

from typing import Literal, Protocol, TypeAlias

import msgspec

# In the order that they are sent to a client that has been slow.
SnapshotKind: TypeAlias = Literal["table", "view", "chat", "club", "person"]

POLICY_VIOLATION = 1008
SERVICE_RESTART = 1012
TRY_AGAIN_LATER = 1013
DEVICE_CHANGED = 4001  # It has been signed out, or its person has been forgotten or has joined another.

encode = msgspec.json.Encoder().encode


class Transport(Protocol):
    """A client's socket. No call waits, so a client that stops reading slows nobody."""

    @property
    def is_behind(self) -> bool:
        """Whether the client has stopped reading, so that snapshots are being held back."""

    def send(self, message: bytes) -> None: ...

    def send_snapshot(self, kind: SnapshotKind, snapshot: bytes) -> None:
        """Send a snapshot. A client that is behind gets only the newest of each kind."""

    def drop_snapshots(self) -> None:
        """Forget the table's snapshots that are being held back for a slow client."""

    def pause(self) -> None:
        """Deliver no further frame until `resume`."""

    def resume(self) -> None: ...

    def close(self, code: int, reason: str) -> None: ...
