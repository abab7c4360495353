"""One client: who it is, and which rooms it is in."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, NamedTuple, TypeAlias

from .. import metrics
from ..limits import Account, Accounts, Allowance, Bucket, Limit
from ..node.kinds import PEOPLE, TABLES, GroupKind, Kind, State
from ..node.node import Node
from ..node.room import Room
from ..node.subscribers import Subscription
from ..passcode import Passcode
from ..protocol.errors import NeedsPasscode, Refusal
from ..protocol.fields import RequestId
from ..protocol.ids import PersonId, Token, TokenHash
from ..protocol.parsing import is_ping, salvage_id
from ..protocol.replies import ErrorMessage
from ..protocol.transport import POLICY_VIOLATION, TRY_AGAIN_LATER, Transport, encode
from ..room.state import AnyGroup

MAX_IN_BACKGROUND = 4

Work: TypeAlias = Coroutine[None, None, None]
Dispatch: TypeAlias = Callable[["Connection", str | bytes], Work | None]


class ThisDevice(NamedTuple):
    """The device that has said `hello`."""

    token_hash: TokenHash
    label: str


class Connection:
    """One client. Its requests are served one at a time, in order, except that a ping may overtake one."""

    __slots__ = (
        "_accounts",
        "_background",
        "_dispatch",
        "_messages",
        "_next",
        "_open",
        "_own_allowance",
        "_rooms",
        "_serving",
        "_too_fast",
        "account",
        "club_token",
        "cookie",
        "device",
        "knows_passcode",
        "node",
        "passcode",
        "passcode_waived",
        "site",
        "transport",
        "wants_events",
    )

    def __init__(
        self,
        node: Node,
        accounts: Accounts,
        dispatch: Dispatch,
        transport: Transport,
        address: str,
        site: str,
        cookie: Token | None = None,
        passcode: Passcode | None = None,
        passcode_waived: bool = False,
    ) -> None:
        self.node = node
        self.transport = transport
        self.site = site
        self.cookie = cookie
        self.device: ThisDevice | None = None
        self.club_token: Token | None = None  # The one that it entered its club with, if any.
        self.passcode = passcode
        self.passcode_waived = passcode_waived
        self.knows_passcode = False
        self.wants_events = False
        self.account: Account = accounts.of(address)
        self._accounts = accounts
        self._dispatch = dispatch
        self._messages = Bucket(accounts.limits.messages)
        self._own_allowance = Allowance(accounts.limits)
        self._too_fast = 0
        self._open = False
        self._rooms: dict[Kind[Any], tuple[Room[Any], Subscription]] = {}
        self._serving: asyncio.Task[None] | None = None
        self._next: str | bytes | None = None
        self._background: tuple[asyncio.Task[None], ...] = ()

    def on_open(self) -> None:
        try:
            self._accounts.open_socket(self.account)
        except Refusal as refusal:
            self.refuse(None, refusal)
            self.transport.close(TRY_AGAIN_LATER, refusal.message)
        else:
            self._open = True

    def on_frame(self, frame: str | bytes) -> None:
        if not self._messages.take():
            self._refuse_for_speed(frame)
            return
        if self._too_fast:
            self._too_fast -= 1
        if self._serving and not is_ping(frame):
            self._next = frame
            self.transport.pause()
        elif work := self._dispatch(self, frame):
            self._serving = asyncio.Task(work)

    def served(self) -> None:
        if self._next is not None:
            self.account.throttle.run(self._serve_next)
        else:
            self._serving = None
            if not self._open:
                self.on_close()

    def on_close(self) -> None:
        """Leave every room, keeping the seat. A request being served finishes first, as it may be entering one."""
        if self._open:
            self._open = False
            self._accounts.close_socket(self.account)
        if self._serving is None:
            for kind in list(self._rooms):
                self.leave(kind)
        for task in self._background:
            task.cancel()

    def is_awaited(self) -> bool:
        """Whether a table is waiting for this client's person."""
        entered = self.entered(TABLES)
        table = entered[0].state if entered else None
        return bool(entered and table and table.awaited is not None and table.awaited == entered[1].member)

    def answer(self, request_id: RequestId | None, details: Mapping[str, object]) -> None:
        """Send the `ok`, unless the request had no `id`."""
        if request_id is not None:
            self.transport.send(encode({"type": "ok", "id": request_id, **details}))

    def refuse(self, request_id: RequestId | None, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        error: ErrorMessage = {"type": "error", "code": refusal.code, "message": refusal.message}
        if request_id is not None:
            error["id"] = request_id
        if isinstance(refusal, NeedsPasscode):
            error["needs"] = "passcode"
        self.transport.send(encode(error))

    def admit(self, limit: Limit) -> None:
        (self._own_allowance if limit.per_socket else self.account).admit(limit)

    def enter(self, room: Room[Any], subscription: Subscription) -> None:
        """Subscribe to a room, in place of any other of its kind."""
        subscription.wants_events = self.wants_events
        room.attach(subscription)
        self.leave(room.kind)
        self._rooms[room.kind] = room, subscription

    def leave(self, kind: Kind[Any]) -> None:
        if entered := self._rooms.pop(kind, None):
            entered[0].detach(entered[1])

    def leave_as(self, person: PersonId) -> None:
        """Leave every room that was entered as this person."""
        for kind in [kind for kind, (_, subscription) in self._rooms.items() if subscription.person == person]:
            self.leave(kind)

    def entered(self, kind: Kind[State]) -> tuple[Room[State], Subscription] | None:
        entered = self._rooms.get(kind)
        return entered if entered and not entered[1].ended else None

    def member_of(self, kind: GroupKind[AnyGroup]) -> tuple[Room[AnyGroup], PersonId]:
        """The client's table or club, and who they are there. Refuses a client that is no member of one."""
        if (entered := self._rooms.get(kind)) is None:
            raise Refusal("not_allowed", f"Create, join or resume a {kind.door.what} first.")
        room, subscription = entered
        if subscription.ended:
            del self._rooms[kind]
            raise kind.door.not_known()
        if subscription.member is None or subscription.person is None:
            raise Refusal("not_allowed", f"A shared screen only watches. Join the {kind.door.what} to take part.")
        return room, subscription.person

    @property
    def is_signed_out(self) -> bool:
        return PEOPLE in self._rooms and self._rooms[PEOPLE][1].ended

    def forget_ended_table(self) -> None:
        """Drop the table of a client that left by its own request, and so need not be told again."""
        if not self.entered(TABLES):
            self.leave(TABLES)

    def require_background_slot(self) -> None:
        self._background = tuple(task for task in self._background if not task.done())
        if len(self._background) >= MAX_IN_BACKGROUND:
            raise Refusal("rate_limited", "Still thinking about your last questions.")

    def run_in_background(self, work: Work) -> None:
        self._background += (asyncio.create_task(work),)

    def abandon_on_close(self) -> None:
        """Cancel the request being served if the socket closes. It must be one that changes nothing."""
        assert self._serving is not None
        self._background = (*(task for task in self._background if not task.done()), self._serving)

    def _serve_next(self) -> None:
        frame, self._next = self._next, None
        if frame is not None and (work := self._dispatch(self, frame)):
            self._serving = asyncio.Task(work)
        else:
            self.served()
        self.transport.resume()

    def _refuse_for_speed(self, frame: str | bytes) -> None:
        self.refuse(salvage_id(frame), Refusal("rate_limited", "Too many messages. Slow down a little."))
        self._too_fast += 1
        if self._too_fast >= self.account.limits.flood:
            self.transport.close(POLICY_VIOLATION, "Too many messages.")
