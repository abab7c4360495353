"""Whoever is at the other end of one socket: the table that they are at, and what each of their requests does."""

import asyncio
import time
from base64 import b64encode
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import structlog

from .. import metrics, review
from ..node.audience import Receiver
from ..node.rooms import Rooms
from ..protocol import requests as r
from ..protocol.errors import Refusal
from ..protocol.fields import RequestId
from ..protocol.replies import Details
from ..protocol.tokens import hashed, new_token
from ..store import StoreUnavailable
from ..table import machine, matches, practice, rights, stored
from ..table.state import Table
from .addresses import Caller
from .answers import accept, refuse
from .limits import Allowances, Bucket
from .qr import qr_svg
from .visit import Visit, enter

MAX_PONDERING = 4

_Request = TypeVar("_Request", bound=r.Request)

log = structlog.get_logger()


class Guest:
    def __init__(self, receiver: Receiver, caller: Caller, rooms: Rooms, allowances: Allowances) -> None:
        self._receiver = receiver
        self._caller = caller
        self._rooms = rooms
        self._allowances = allowances
        self._chat_lines = Bucket(allowances.limits.chat_lines)
        self._visit: Visit | None = None
        self._pondering: tuple[asyncio.Task[None], ...] = ()

    def serve(self, request: r.Request) -> Awaitable[None]:
        """Carry out a request, and answer it exactly once."""
        return self._refusing_on_failure(self._handle, request)

    def depart(self) -> None:
        """The socket has gone. The seat is kept."""
        self._end_visit()
        for task in self._pondering:
            task.cancel()

    async def _refusing_on_failure(self, handle: Callable[[_Request], Awaitable[None]], request: _Request) -> None:
        try:
            await handle(request)
        except Refusal as refusal:
            refuse(self._receiver, request.id, refusal)
        except StoreUnavailable:
            if self._visit:
                self._visit.retry_later()
            message = "The server cannot save just now. Try again in a moment."
            refuse(self._receiver, request.id, Refusal("unavailable", message))
        except Exception:
            log.exception("A request failed")
            refuse(self._receiver, request.id, Refusal("unavailable", "Something went wrong in the server."))

    async def _handle(self, request: r.Request) -> None:
        match request:
            case r.Move():
                await self._move(request)
            case r.Ping():
                accept(self._receiver, request.id)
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
                accept(self._receiver, request.id, review.review(request.record, request.hand))
                await asyncio.sleep(0)  # A run of reviews would otherwise hold up every table.
            case r.Analyse():
                self._require_room_to_ponder()
                self._allowances.analyses.spend(self._caller.address)
                self._ponder(self._analyse, request)
            case _:
                await self._act(request)

    async def _move(self, request: r.Move) -> None:
        visit, arrived = self._at_table(), time.perf_counter()
        command = partial(machine.move, visit.attendee.token_hash, request)
        await visit.caretaker.room.apply(command, lambda _: accept(self._receiver, request.id))
        metrics.MOVES.inc()
        metrics.MOVE_SECONDS.observe(time.perf_counter() - arrived)

    async def _act(self, request: r.Act) -> None:
        visit = self._at_table()
        # A cover is announced, so it could flood the chat too.
        if isinstance(request, r.Chat | r.Cover) and not self._chat_lines.take():
            raise Refusal("rate_limited", "That is a lot for the table to read. Wait a moment.")
        self._prepare_bots(await visit.act(request, lambda _: accept(self._receiver, request.id)))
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
            await enter(self._rooms, request, self._receiver, self._caller.site, partial(self._entered, request.id))
        except Refusal as refusal:
            if refusal.code in ("no_such_table", "bad_token"):
                guesses.spend(address)
            raise

    def _entered(self, request_id: RequestId | None, visit: Visit, details: Details) -> None:
        self._end_visit()
        self._visit = visit
        accept(self._receiver, request_id, details)
        if table := visit.caretaker.room.table:
            self._prepare_bots(table)

    async def _transfer(self, request: r.Transfer) -> None:
        visit, secret = self._at_table(), new_token()
        self._allowances.qr_codes.spend(self._caller.address)
        await visit.caretaker.room.apply(partial(machine.transfer, visit.attendee.token_hash, hashed(secret)))
        link = f"{visit.attendee.link}#move={secret}"
        picture = f"data:image/svg+xml;base64,{b64encode(qr_svg(link)).decode()}"
        accept(self._receiver, request.id, {"secret": secret, "link": link, "qr": picture})

    async def _record(self, request: r.GetRecord) -> None:
        table = await self._at_table().act(request)
        match = matches.summary(table, request.match)
        hands = await self._rooms.store.read_hands(table.code, stored.hand_names(match))
        accept(self._receiver, request.id, {"record": stored.record(match, hands)})

    async def _hint(self, request: r.Hint) -> None:
        visit = self._at_table()
        self._require_room_to_ponder()
        self._ponder(partial(self._advise, await visit.act(request)), request)

    async def _advise(self, table: Table, request: r.Hint) -> None:
        turn = practice.hint_turn(table)
        decision = await self._rooms.thinkers.decide(turn.view, turn.level, turn.seed)
        accept(self._receiver, request.id, {"move": decision.move, "reason": decision.reason})

    async def _analyse(self, request: r.Analyse) -> None:
        def report(done: int, total: int) -> None:
            self._receiver.tell({"type": "progress", "done": done, "total": total})

        found = await review.analyse(request.record, request.hand, request.seat, self._rooms.thinkers, report)
        accept(self._receiver, request.id, found)

    def _require_room_to_ponder(self) -> None:
        self._pondering = tuple(task for task in self._pondering if not task.done())
        if len(self._pondering) >= MAX_PONDERING:
            raise Refusal("rate_limited", "Still thinking about your last questions.")

    def _ponder(self, handle: Callable[[_Request], Awaitable[None]], request: _Request) -> None:
        """Answer later, so that the socket's other requests need not wait for a bot."""
        self._pondering += (asyncio.create_task(self._refusing_on_failure(handle, request)),)

    def _prepare_bots(self, table: Table) -> None:
        if table.has_expert:
            self._rooms.thinkers.warm()

    def _at_table(self) -> Visit:
        if self._visit is None:
            raise Refusal("not_allowed", "Create, join or resume a table first.")
        if self._visit.is_over:
            self._end_visit()
            raise rights.no_place()
        return self._visit

    def _end_visit(self) -> None:
        if self._visit is not None:
            self._visit.end()
            self._visit = None
