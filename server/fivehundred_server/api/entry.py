"""Requests that get a client to a table: as a new member, an old one, or an old one on a new device."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import Any

from ..limits import WRONG_GUESSES
from ..node.room import Room
from ..node.subscribers import Subscription
from ..protocol import requests as r
from ..protocol.codes import new_code, read_code
from ..protocol.errors import Refusal
from ..protocol.replies import PROTOCOL, Done, Entered, TransferOffer
from ..protocol.tokens import hashed, new_token
from ..qr import qr_svg
from ..table import actions, membership, presence, rights
from ..table.state import Moment, Table
from .call import Call

_SECONDS_A_QR_CODE = 0.005


def ping(call: Call[r.Ping, Done]) -> None:
    call.reply({})


async def create(call: Call[r.Create, Entered]) -> None:
    node, token = call.connection.node, new_token()
    if node.stored_tables >= call.connection.account.limits.tables:
        raise Refusal("rate_limited", "This server has as many tables as it can hold.")

    def make(code: str, moment: Moment) -> Table:
        table = actions.create(code, call.request, hashed(token), moment)
        return presence.report(table, node.id, {hashed(token)}, moment.now)

    while True:
        room = node.rooms.get(new_code())
        if await room.create(partial(make, room.code), partial(_welcome, call, room, token)):
            node.stored_tables += 1
            return


async def join(call: Call[r.Join, Entered]) -> None:
    name, token = call.request.name, call.request.token or new_token()
    await _enter(call, token, lambda table, now: membership.join(table, name, hashed(token), now))


async def resume(call: Call[r.Resume, Entered]) -> None:
    await _enter(call, call.request.token, lambda table, now: table)


async def redeem(call: Call[r.Redeem, Entered]) -> None:
    secret, token = call.request.secret, call.request.token or new_token()
    await _enter(call, token, lambda table, now: membership.redeem(table, hashed(secret), hashed(token), now))


async def transfer(call: Call[r.Transfer, TransferOffer]) -> None:
    secret = new_token()
    link = f"{call.connection.place()[1].link}#move={secret}"
    call.connection.account.throttle.charge(_SECONDS_A_QR_CODE)
    await call.submit(partial(actions.offer_transfer, hashed(secret)))
    call.reply({"secret": secret, "link": link, "qr": f"data:image/svg+xml;base64,{b64encode(qr_svg(link)).decode()}"})


async def _enter(call: Call[Any, Entered], token: str, admit: Callable[[Table, float], Table]) -> None:
    """Become a member and be marked present, in one commit."""
    node, token_hash = call.connection.node, hashed(token)

    def command(table: Table, moment: Moment) -> Table:
        table = admit(table, moment.now)
        rights.require_member(table, token_hash)
        return presence.report(table, node.id, {*room.token_hashes, token_hash}, moment.now)

    try:
        room = node.rooms.get(read_code(call.request.code))
        call.pay_ahead(room)
        # Twice over, since leaving will cost as much again.
        await room.submit(command, partial(_welcome, call, room, token), lambda traffic: call.pay_for(2 * traffic))
    except Refusal as refusal:
        if refusal.code in ("no_such_table", "bad_token"):
            call.connection.admit(WRONG_GUESSES)
            call.connection.account.pay(WRONG_GUESSES, 1)
        raise


def _welcome(call: Call[Any, Entered], room: Room, token: str, table: Table) -> None:
    connection = call.connection
    member = rights.require_member(table, hashed(token))
    link = f"{connection.site}/t/{table.code}"
    connection.enter(room, Subscription(connection.transport, member.token_hash, link, member.id))
    call.reply({"code": table.code, "member": member.id, "token": token, "protocol": PROTOCOL})
    if table.has_expert:
        connection.node.thinkers.warm()
