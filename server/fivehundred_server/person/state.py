"""A person as an immutable value, and how long one is kept."""

from __future__ import annotations

from typing import Any

from ..protocol.comparisons import DailyScore
from ..protocol.fields import PlaceKind
from ..protocol.ids import NodeId, PersonId, SecretHash, TokenHash
from ..protocol.person_replies import MistakeListed, Place
from ..room.formats import Codec
from ..room.state import Stored, Unreviewed

DAY = 24 * 3600
KEEP_SECONDS = 731 * DAY  # Two years, even with a leap day.

POINTER_PREFIX = "device:"


class Device(Stored, frozen=True):
    token_hash: TokenHash
    label: str
    added: float
    seen: float  # To the nearest day.

    @property
    def id(self) -> str:
        return self.token_hash[:8]


class Link(Stored, frozen=True):
    secret_hash: SecretHash
    until: float


class Visit(Stored, frozen=True):
    place: Place
    seen: float


class Person(Stored, frozen=True):
    id: PersonId
    devices: tuple[Device, ...] = ()
    name: str | None = None
    preferences: dict[str, Any] = {}  # noqa: RUF012
    keys: tuple[SecretHash, ...] = ()  # More than one only after two persons have become one.
    links: tuple[Link, ...] = ()
    passcode: str | None = None  # A proof that they have given the server's.
    visits: tuple[Visit, ...] = ()  # The latest first.
    # By code, the latest last: rooms where they have knocked, and places that have dropped off the list.
    unlisted: dict[str, PlaceKind] = {}  # noqa: RUF012
    matches: int = 0
    history_version: int = 0
    months: tuple[str, ...] = ()  # Those in which they tried a day's deals, each of which has a page.
    daily: tuple[DailyScore, ...] = ()  # The latest few days, for the home page.
    keeps_mistakes: bool = True
    mistakes: tuple[MistakeListed, ...] = ()  # Oldest first. Each has a page.
    put_right: tuple[str, ...] = ()  # The latest mistakes that were, whose pages are kept so that a repeat is answered.
    unreviewed: tuple[Unreviewed, ...] = ()
    nodes: frozenset[NodeId] = frozenset()  # Those that hold one of their sockets.
    ended: bool = False  # They asked to be forgotten, or have become one with `heir`.
    heir: PersonId | None = None

    @property
    def is_winding_up(self) -> bool:
        """Whether they have ended, but their places and pointers have yet to be passed on or given up."""
        return self.ended and bool(self.devices)

    def lifetime(self, before: Person | None) -> float | None:
        """Seconds from now, or None to leave it."""
        if self.ended:  # A bare id stays, to send late news on to an heir, and so that no backup can revive them.
            return KEEP_SECONDS
        # Only their own visit renews them, or news from a club that they never open would keep them for ever.
        is_visit = before is None or before.ended or before.devices != self.devices or self.nodes - before.nodes
        return KEEP_SECONDS if is_visit else None

    @property
    def hashes(self) -> list[str]:
        """Those that should have a lasting pointer."""
        return [*(device.token_hash for device in self.devices), *self.keys]

    def device(self, token_hash: TokenHash) -> Device | None:
        return next((device for device in self.devices if device.token_hash == token_hash), None)


class Pointer(Stored, frozen=True):
    """Where to look for a token, a link or a key. Only the person's own lists say whether it still counts."""

    person: PersonId | None
    seconds: float  # How long it is kept.
    renewed: float = 0  # It makes a renewal a change.


PERSON = Codec("person", Person, [lambda _: None])  # Format 2 only adds fields.
POINTER = Codec("device", Pointer)
