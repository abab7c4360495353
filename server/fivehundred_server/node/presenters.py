"""What each kind of room shows to its sockets."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from time import monotonic
from typing import TypeVar

from fivehundred_rules.views import CardPlayed

from ..club.door import DOOR as CLUB_DOOR
from ..club.snapshots import club_message
from ..club.state import Club
from ..person.profile import person_message
from ..person.state import Person
from ..protocol.fields import Removal
from ..protocol.replies import WaitMessage
from ..protocol.transport import DEVICE_CHANGED, SnapshotKind, Transport, encode
from ..table.deadlines import clock_end
from ..table.door import DOOR as TABLE_DOOR
from ..table.matches import turn_number
from ..table.snapshots import chat_message, table_message
from ..table.state import Table
from .subscribers import Subscribers, Subscription

_NOTABLE_WAIT = 1.0
# When sixty people arrive at a club at once, each would otherwise be sent sixty snapshots.
_CLUB_BYTES_A_SECOND = 2_000_000
_NEGLIGIBLE_SECONDS = 0.1

_WANTS_EVENTS = attrgetter("wants_events")
_Audience = TypeVar("_Audience", bound=Hashable)


class TablePresenter(Subscribers[Table]):
    __slots__ = ("_turn",)

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._turn = "0"  # The last that was shown.

    def remove(self, subscription: Subscription, why: Removal | None = None) -> None:
        subscription.transport.drop_snapshots()
        super().remove(subscription, why)

    def show(self, state: Table, now: float, asker: Transport | None = None) -> int:
        self._identify(state, TABLE_DOOR, "identity")
        for each in self.all:
            if each.member:
                member = state.member(each.member)
                each.seat, each.in_club = state.seat_of(member), member.club_member is not None
            if state.game is None and each.shown_view is not None:
                # A view still held back for a slow client must not arrive after the lobby does.
                each.transport.drop_snapshots()
                each.shown, each.shown_view, each.shown_chat = None, None, ()
        sent = _send_changed(
            "table",
            self.all,
            lambda each: (each.link, each.in_club, each.member is None),
            lambda audience: table_message(state, audience[0], in_club=audience[1], on_screen=audience[2]),
        )
        return sent + self._show_views(state, now) + self._show_chat(state)

    def show_move(self, state: Table, now: float) -> int:
        return self._show_views(state, now, moves_only=True)

    def _show_views(self, state: Table, now: float, *, moves_only: bool = False) -> int:
        """Send each socket its view, or an event if one card is all that it lacks. What they share is encoded once."""
        if state.game is None:
            return 0
        match, turn, since, ends = state.game.match, state.game.turn, state.game.since, clock_end(state)
        left = None if ends is None else round(max(0, ends - now), 1)
        after, self._turn, played = self._turn, turn, None
        if moves_only and any(map(_WANTS_EVENTS, self.all)) and turn_number(turn) == turn_number(after) + 1:
            played = match.card_played()
        public, event, sent = b"", b"", 0
        for subscription in self.all:
            seat, before, transport = subscription.seat, subscription.shown_view, subscription.transport
            if before != (shown := (turn, seat, ends)):
                subscription.shown_view = shown
                if played and subscription.wants_events and before and before[0] == after and not transport.is_behind:
                    message = event = event or _event(played, after, turn, left)
                    if seat == played["to_move"]:
                        message = b"".join((event[:-1], b',"legal":', encode(match.legal), b"}"))
                    transport.send(message)
                else:
                    if not public:
                        public = encode({"type": "view", "turn": turn, "seconds_left": left, "game": match.game_view()})
                        public = public[:-1] + b',"you":'
                    message = b"".join((public, encode(None if seat is None else match.seat_view(seat)), b"}"))
                    transport.send_snapshot("view", message)
                sent += len(message)
            # Nearly always a wait begins with its view, which then says enough.
            if subscription.shown_since != since and (now - since >= _NOTABLE_WAIT or (before and before[0] == turn)):
                waited = WaitMessage(type="wait", turn=turn, seconds=round(max(0, now - since), 1))
                transport.send(encode(waited))
            subscription.shown_since = since
        return sent

    def _show_chat(self, table: Table) -> int:
        """To members alone, and never to a screen."""
        behind = [each for each in self.all if each.member and each.shown_chat != table.log]
        snapshot = encode(chat_message(table)) if behind else b""
        for subscription in behind:
            subscription.transport.send_snapshot("chat", snapshot)
            subscription.shown_chat = table.log
        return len(snapshot) * len(behind)


class ClubPresenter(Subscribers[Club]):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._rests_until = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def show(self, state: Club, now: float, asker: Transport | None = None) -> int:
        """Show the asker at once, and the others as soon as the last snapshot has been paid for in time."""
        if state.deleted:
            self.remove_all("expired")
        self._identify(state, CLUB_DOOR, "club_identity")
        if self._timer:
            self._timer.cancel()
        shown_now = self.all
        if (rest := self._rests_until - monotonic()) > _NEGLIGIBLE_SECONDS:
            self._timer = asyncio.get_running_loop().call_later(rest, self.show, state, now)
            shown_now = [each for each in self.all if each.transport is asker]
        sent = _send_changed("club", shown_now, lambda each: each.link, lambda link: club_message(state, link))
        if shown_now is self.all:
            self._rests_until = max(self._rests_until, monotonic()) + sent / _CLUB_BYTES_A_SECOND
        return sent // max(1, len(self.all))


class PersonPresenter(Subscribers[Person]):
    __slots__ = ()

    def show(self, state: Person, now: float, asker: Transport | None = None) -> int:
        for each in list(self.all):
            if state.ended or each.device is None or state.device(each.device) is None:
                self.remove(each, "removed")
        return _send_changed("person", self.all, lambda each: each.device, lambda own: person_message(state, own))

    def _tell_removed(self, subscription: Subscription, why: Removal) -> None:
        # Closing also takes the socket out of the table and the club that it entered as this person.
        subscription.transport.close(DEVICE_CHANGED, "This device is no longer who it was.")


def _event(played: CardPlayed, after: str, turn: str, seconds_left: float | None) -> bytes:
    event = {"type": "played", "after": after, "turn": turn, **played}
    return encode(event if seconds_left is None else {**event, "seconds_left": seconds_left})


def _send_changed(
    kind: SnapshotKind,
    subscriptions: Iterable[Subscription],
    audience_of: Callable[[Subscription], _Audience],
    message_for: Callable[[_Audience], object],
) -> int:
    """Send each socket its audience's snapshot, unless it has that already. Each is encoded once."""
    snapshots: dict[_Audience, bytes] = {}
    sent = 0
    for subscription in subscriptions:
        if (audience := audience_of(subscription)) not in snapshots:
            snapshots[audience] = encode(message_for(audience))
        if subscription.shown != snapshots[audience]:
            subscription.transport.send_snapshot(kind, snapshots[audience])
            sent += len(snapshots[audience])
        subscription.shown = snapshots[audience]
    return sent
