"""The sockets at one table on this node, and what each has been shown."""

from dataclasses import dataclass
from typing import Protocol

import orjson

from ..protocol.fields import Removal
from ..protocol.replies import Reply
from ..table.deadlines import clock_end
from ..table.snapshots import chat_message, table_message
from ..table.state import Line, Table


class Receiver(Protocol):
    def tell(self, message: Reply) -> None: ...

    def show(self, kind: str, snapshot: bytes) -> None:
        """Send a snapshot, which a newer one of its kind may replace."""

    def drop_snapshots(self) -> None: ...


@dataclass(slots=True, eq=False)
class Attendee:
    receiver: Receiver
    token_hash: str
    link: str
    member: str
    seat: int | None = None
    shown_table: bytes | None = None
    shown_view: tuple[str, int | None, float | None] | None = None
    shown_chat: tuple[Line, ...] = ()


class Audience:
    __slots__ = ("attendees", "code")

    def __init__(self, code: str) -> None:
        self.code = code
        self.attendees: list[Attendee] = []

    @property
    def token_hashes(self) -> set[str]:
        return {attendee.token_hash for attendee in self.attendees}

    def remove(self, attendee: Attendee, why: Removal | None = None) -> None:
        self.attendees.remove(attendee)
        attendee.receiver.drop_snapshots()
        if why:
            attendee.receiver.tell({"type": "removed", "code": self.code, "reason": why})

    def dismiss(self, why: Removal) -> None:
        for attendee in list(self.attendees):
            self.remove(attendee, why)

    def show_all(self, table: Table, now: float) -> None:
        for attendee in list(self.attendees):
            self._identify(attendee, table)
        self._show_table(table)
        self.show_game(table, now)
        self._show_chat(table)

    def show_game(self, table: Table, now: float) -> None:
        """The public part is encoded once at most, and joined to each seat's own."""
        if table.game is None:
            return
        match, turn, _ = table.game
        ends = clock_end(table)
        view: dict[str, object] | None = None
        for attendee in self.attendees:
            seat = attendee.seat
            if attendee.shown_view != (shown := (turn, seat, ends)):
                if view is None:
                    left = None if ends is None else round(max(0, ends - now), 1)
                    public = orjson.Fragment(orjson.dumps(match.game_view()))
                    view = {"type": "view", "turn": turn, "seconds_left": left, "game": public}
                view["you"] = None if seat is None else match.seat_view(seat)
                attendee.receiver.show("view", orjson.dumps(view))
                attendee.shown_view = shown

    def _identify(self, attendee: Attendee, table: Table) -> None:
        member = table.holder_of(attendee.token_hash)
        if member is None:
            self.remove(attendee, "moved" if any(m.id == attendee.member for m in table.members) else "removed")
            return
        if member.id != attendee.member:
            attendee.member = member.id
            attendee.receiver.tell({"type": "identity", "member": member.id})
        attendee.seat = table.seat_of(member)
        if table.game is None and attendee.shown_view is not None:
            # A view still held back for a slow client must not arrive after the lobby does.
            attendee.receiver.drop_snapshots()
            attendee.shown_view, attendee.shown_chat = None, ()

    def _show_table(self, table: Table) -> None:
        by_link = {link: orjson.dumps(table_message(table, link)) for link in {a.link for a in self.attendees}}
        for attendee in self.attendees:
            snapshot = by_link[attendee.link]
            if snapshot != attendee.shown_table:
                attendee.receiver.show("table", snapshot)
            attendee.shown_table = snapshot

    def _show_chat(self, table: Table) -> None:
        behind = [attendee for attendee in self.attendees if attendee.shown_chat != table.chat]
        snapshot = orjson.dumps(chat_message(table)) if behind else b""
        for attendee in behind:
            attendee.receiver.show("chat", snapshot)
            attendee.shown_chat = table.chat
