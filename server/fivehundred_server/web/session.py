"""One websocket: each frame is parsed, handed on, and answered exactly once."""

import asyncio
import time
from base64 import b64encode
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial

import structlog
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from .. import metrics, review
from ..node.rooms import Rooms
from ..protocol import requests as r
from ..protocol.errors import Refusal
from ..protocol.fields import RequestId
from ..protocol.parsing import parse_request, salvage_id
from ..protocol.replies import Details, ErrorMessage
from ..protocol.tokens import hashed, new_token
from ..store import StoreUnavailable
from ..table import machine, matches, practice, stored
from ..table.state import Table
from .addresses import Caller
from .limits import Allowances, Bucket
from .qr import qr_svg
from .socket import Socket
from .visit import Visit, enter

MAX_PONDERING = 4

log = structlog.get_logger()


class Session:
    def __init__(self, socket: Socket, caller: Caller, rooms: Rooms, allowances: Allowances) -> None:
        self._socket = socket
        self._caller = caller
        self._rooms = rooms
        self._allowances = allowances
        self._messages = Bucket(allowances.limits.messages)
        self._chat_lines = Bucket(allowances.limits.chat_lines)
        self._too_fast = 0
        self._visit: Visit | None = None
        self._pondering: tuple[asyncio.Task[None], ...] = ()

    async def run(self) -> None:
        try:
            self._allowances.open_socket(self._caller.address)
        except Refusal as refusal:
            self._refuse(None, refusal)
            return await self._socket.close(CloseCode.TRY_AGAIN_LATER, refusal.message)
        try:
            with suppress(ConnectionClosed):
                goodbye = await self._converse()
                self._end_visit()
                await self._socket.close(CloseCode.POLICY_VIOLATION, goodbye)
        finally:
            self._allowances.close_socket(self._caller.address)
            self._end_visit()
            for task in self._pondering:
                task.cancel()

    async def _converse(self) -> str:
        """Until the client goes, or must be sent away for the reason returned."""
        limits = self._allowances.limits
        try:
            async with asyncio.timeout(limits.silent_seconds):
                frame = await self._socket.recv()
        except TimeoutError:
            return "Silent for too long."
        while True:
            await self._receive(frame)
            if self._too_fast >= limits.flood:
                return "Too many messages."
            if self._socket.backed_up:
                await self._socket.drained()
            frame = await self._socket.recv()

    async def _receive(self, frame: str | bytes) -> None:
        try:
            if not self._messages.take():
                self._too_fast += 1
                raise Refusal("rate_limited", "Too many messages. Slow down a little.")
            self._too_fast = max(0, self._too_fast - 1)
            request = parse_request(frame)
        except Refusal as refusal:
            self._refuse(salvage_id(frame), refusal)
            # Frames that have already arrived are read without a pause, and others must get their turn.
            await asyncio.sleep(0)
        else:
            await self._answering(request.id, self._handle(request))

    async def _answering(self, request_id: RequestId | None, work: Coroutine[None, None, None]) -> None:
        try:
            await work
        except Refusal as refusal:
            self._refuse(request_id, refusal)
        except StoreUnavailable:
            if self._visit:
                self._visit.caretaker.retry_later()
            self._refuse(request_id, Refusal("unavailable", "The server cannot save just now. Try again in a moment."))
        except Exception:
            log.exception("A request failed")
            self._refuse(request_id, Refusal("unavailable", "Something went wrong in the server."))

    async def _handle(self, request: r.Request) -> None:
        match request:
            case r.Move():
                await self._move(request)
            case r.Ping():
                self._ok(request.id)
            case r.Create() | r.Join() | r.Resume() | r.Redeem():
                await self._enter(request)
            case r.Transfer():
                await self._transfer(request)
            case r.GetRecord():
                await self._record(request)
            case r.Hint():
                await self._hint(request)
            case r.Review():
                self._allowances.reviews.spend(self._caller.address)
                self._ok(request.id, review.review(request.record, request.hand))
                await asyncio.sleep(0)
            case r.Analyse():
                self._require_room_to_ponder()
                self._allowances.analyses.spend(self._caller.address)
                self._ponder(request.id, self._analyse(request))
            case _:
                await self._act(request)

    async def _move(self, request: r.Move) -> None:
        visit, arrived = self._at_table(), time.perf_counter()
        command = partial(machine.move, visit.attendee.token_hash, request)
        await visit.caretaker.room.apply(command, lambda _: self._ok(request.id))
        metrics.MOVES.inc()
        metrics.MOVE_SECONDS.observe(time.perf_counter() - arrived)

    async def _act(self, request: r.Act) -> None:
        visit = self._at_table()
        # A cover is announced, so it could flood the chat too.
        if isinstance(request, r.Chat | r.Cover) and not self._chat_lines.take():
            raise Refusal("rate_limited", "That is a lot for the table to read. Wait a moment.")
        command = partial(machine.act, visit.attendee.token_hash, request)
        table = await visit.caretaker.room.apply(command, lambda _: self._ok(request.id))
        self._prepare_bots(table)
        if visit.is_over:
            self._end_visit()

    async def _enter(self, request: r.Entry) -> None:
        address, guesses = self._caller.address, self._allowances.wrong_guesses
        if isinstance(request, r.Create):
            if self._rooms.stored_tables >= self._allowances.limits.tables:
                raise Refusal("rate_limited", "This server has as many tables as it can hold.")
            self._allowances.new_tables.spend(address)
        elif not isinstance(request, r.Resume):
            # A right token is never turned away, whatever someone else on the same network has been guessing.
            guesses.check(address)
        try:
            await enter(self._rooms, request, self._socket, self._caller.site, partial(self._entered, request.id))
        except Refusal as refusal:
            if refusal.code in ("no_such_table", "bad_token"):
                guesses.spend(address)
            raise

    def _entered(self, request_id: RequestId | None, visit: Visit, details: Details) -> None:
        self._end_visit()
        self._visit = visit
        self._ok(request_id, details)
        if table := visit.caretaker.room.table:
            self._prepare_bots(table)

    async def _transfer(self, request: r.Transfer) -> None:
        visit, secret = self._at_table(), new_token()
        self._allowances.qr_codes.spend(self._caller.address)
        await visit.caretaker.room.apply(partial(machine.transfer, visit.attendee.token_hash, hashed(secret)))
        link = f"{visit.attendee.link}#move={secret}"
        picture = f"data:image/svg+xml;base64,{b64encode(qr_svg(link)).decode()}"
        self._ok(request.id, {"secret": secret, "link": link, "qr": picture})

    async def _record(self, request: r.GetRecord) -> None:
        visit = self._at_table()
        table = await visit.caretaker.room.apply(partial(machine.act, visit.attendee.token_hash, request))
        match = matches.summary(table, request.match)
        hands = await self._rooms.store.read_hands(table.code, stored.hand_names(match))
        self._ok(request.id, {"record": stored.record(match, hands)})

    async def _hint(self, request: r.Hint) -> None:
        visit = self._at_table()
        self._require_room_to_ponder()
        table = await visit.caretaker.room.apply(partial(machine.act, visit.attendee.token_hash, request))

        async def think() -> None:
            turn = practice.hint_turn(table)
            decision = await self._rooms.thinkers.decide(turn.view, turn.level, turn.seed)
            self._ok(request.id, {"move": decision.move, "reason": decision.reason})

        self._ponder(request.id, think())

    async def _analyse(self, request: r.Analyse) -> None:
        def report(done: int, total: int) -> None:
            self._socket.tell({"type": "progress", "done": done, "total": total})

        found = await review.analyse(request.record, request.hand, request.seat, self._rooms.thinkers, report)
        self._ok(request.id, found)

    def _require_room_to_ponder(self) -> None:
        self._pondering = tuple(task for task in self._pondering if not task.done())
        if len(self._pondering) >= MAX_PONDERING:
            raise Refusal("rate_limited", "Still thinking about your last questions.")

    def _ponder(self, request_id: RequestId | None, work: Coroutine[None, None, None]) -> None:
        """Answer later, so that the socket's other requests need not wait for a bot."""
        self._pondering += (asyncio.create_task(self._answering(request_id, work)),)

    def _prepare_bots(self, table: Table) -> None:
        if table.has_expert:
            self._rooms.thinkers.warm()

    def _at_table(self) -> Visit:
        if self._visit is None:
            raise Refusal("not_allowed", "Create, join or resume a table first.")
        if self._visit.is_over:
            self._end_visit()
            raise Refusal("bad_token", "This device no longer has a place at that table.")
        return self._visit

    def _end_visit(self) -> None:
        if self._visit is not None:
            self._visit.end()
            self._visit = None

    def _ok(self, request_id: RequestId | None, details: Details | None = None) -> None:
        if request_id is not None:
            self._socket.tell({"type": "ok", "id": request_id, **(details or {})})

    def _refuse(self, request_id: RequestId | None, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        error: ErrorMessage = {"type": "error", "code": refusal.code, "message": refusal.message}
        if request_id is not None:
            error["id"] = request_id
        self._socket.tell(error)
