"""Requests about the sender's own person: their devices, profile and History."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..club import door as club_door
from ..club.roster import for_tables
from ..limits import NEW_SECRETS
from ..node.kinds import CLUBS, TABLES
from ..node.people import POINTER_SECONDS
from ..node.room import Room
from ..person import attempts, devices, history, mistakes, profile
from ..person.state import DAY, Person
from ..protocol import person_requests as r
from ..protocol.codes import read_club_code, read_code
from ..protocol.comparisons import DailyHistory
from ..protocol.errors import NeedsPasscode, Refusal
from ..protocol.ids import PersonId, Secret, Token
from ..protocol.person_replies import Adopted, DeviceLink, Greeted, HistoryPage, Imported, Owner, RecoveryKey
from ..protocol.replies import PROTOCOL, Done
from ..protocol.tokens import hashed, hashed_secret, new_secret, token_alone
from ..qr import qr_svg
from ..room.transaction import Transaction
from ..store import StoreUnavailable
from ..table import affiliation
from ..table.state import Table
from .call import Call
from .connection import ThisDevice
from .identity import (
    become,
    check_passcode,
    counting_guesses,
    has_given_passcode,
    own_room,
    program_device,
    require_space,
    this_device,
    who,
)

_SECONDS_A_QR_CODE = 0.005


async def hello(call: Call[r.Hello, Greeted]) -> None:
    """Say which device this is. Its person, if it has one, is sent ahead of the answer."""
    connection = call.connection
    if (token := call.request.token or connection.cookie) is None:
        raise Refusal("bad_token", "This browser has sent no cookie. Allow cookies for this site, or bring a token.")
    if connection.device and connection.device.token_hash != hashed(token):
        raise Refusal("not_allowed", "This socket has said hello as another device.")
    connection.device = ThisDevice(hashed(token), call.request.label)
    call.reply({"known": await who(call, None) is not None, "protocol": PROTOCOL})


async def set_profile(call: Call[r.SetProfile, Done]) -> None:
    def change(person: Person, transaction: Transaction) -> Person:
        person, keeps = profile.change(person, call.request.name, call.request.preferences), call.request.keeps_mistakes
        return person if keeps is None else mistakes.switch(person, transaction, on=keeps)

    await _change(call, change)
    call.reply({})


async def add_device(call: Call[r.AddDevice, DeviceLink]) -> None:
    secret = await _new_secret(call, DAY)
    # Someone who needs no passcode at home is not asked for one at the public address that this link leads to.
    waived = call.connection.passcode if call.connection.passcode_waived else None

    def offer(person: Person, transaction: Transaction) -> Person:
        person = devices.offer_link(person, hashed_secret(secret), transaction.now)
        return person.but(passcode=waived.proof_for(person.id)) if waived else person

    await _change(call, offer)
    link = f"{call.connection.site}/you#add={secret}"
    call.connection.account.throttle.charge(_SECONDS_A_QR_CODE)
    call.reply({"secret": secret, "link": link, "qr": f"data:image/svg+xml;base64,{b64encode(qr_svg(link)).decode()}"})


async def new_key(call: Call[r.NewKey, RecoveryKey]) -> None:
    """Make a recovery key, in place of any other."""
    key, room = await _new_secret(call, POINTER_SECONDS), await own_room(call)
    before = room.state.keys if room.state else ()
    await _change(call, lambda person, _: person.but(keys=(hashed_secret(key),)))
    for old in before:
        await call.connection.node.people.unpoint(old, PersonId(room.code))
    call.reply({"key": key})


async def whose(call: Call[r.Whose, Owner]) -> None:
    """Say who a link or a key would make this device, without using it."""
    key, device = hashed_secret(call.request.secret), this_device(call.connection)
    with counting_guesses(call):
        room = await call.connection.node.people.pointed_to(key)
        person = room.state if room else None
        if person is None or not (person.device(device.token_hash) or devices.opens(person, key, device.seen)):
            raise devices.opens_nothing()
    call.reply({"name": person.name, "yours": person.device(device.token_hash) is not None})


async def redeem(call: Call[r.Redeem, Done]) -> None:
    this_device(call.connection)
    with counting_guesses(call):
        await add_this_device(call, call.request.secret, None, bring=call.request.bring)
    call.reply({})


async def add_this_device(call: Call[Any, Any], secret: Secret, token: Token | None, *, bring: bool) -> None:
    """Make the sender a device of the person that a link or a key belongs to. Each step is safe to repeat."""
    connection, people, key = call.connection, call.connection.node.people, hashed_secret(secret)
    device = program_device(token) if token else this_device(connection)
    if (room := await people.pointed_to(key)) is None:
        raise devices.opens_nothing()
    connection.admit(NEW_SECRETS)
    before, person = await people.with_device(device.token_hash), PersonId(room.code)
    passcode = connection.passcode if bring and has_given_passcode(connection) else None

    def add(state: Person, transaction: Transaction) -> Person:
        state = devices.redeem(state, key, device, transaction.now)
        return state.but(passcode=passcode.proof_for(person)) if passcode else state

    joined = await room.submit(add, pay_for=call.pay_for)
    if before and before is not room:
        connection.leave_as(PersonId(before.code))  # Or the change would close this socket too.
        if bring:
            room = await people.merge(before, joined, device.token_hash)
        else:
            await before.submit(lambda state, _: state if state.ended else devices.sign_out(state, device.id))
    for secret_hash in (device.token_hash, *joined.keys):  # This is a visit, so the keys must last from now too.
        await people.point(secret_hash, PersonId(room.code))
    await become(call, room, device.token_hash)


async def sign_out(call: Call[r.SignOut, Done]) -> None:
    """Sign a device out. If it is this one, its socket closes after the answer."""
    room = await own_room(call)
    gone = [each for each in room.state.devices if each.id == call.request.device] if room.state else []
    await _change(call, lambda person, _: devices.sign_out(person, call.request.device), lambda _: call.reply({}))
    for device in gone:
        with suppress(StoreUnavailable):  # The request has been answered, and the pointer counts for nothing now.
            await call.connection.node.people.unpoint(device.token_hash, PersonId(room.code))


async def forget_me(call: Call[r.ForgetMe, Done]) -> None:
    """Erase the sender's person, and give up their places. The socket is then a stranger's."""
    connection, people = call.connection, call.connection.node.people
    token_hash = this_device(connection).token_hash
    if (sender := await who(call, None)) and sender.room and sender.room.state:
        for visit in sender.room.state.visits:
            if visit.place["organiser"] and (club := await people.room_of("club", visit.place["code"]).latest()):
                club_door.require_free_to_go(club, sender.person)

        def end(person: Person, transaction: Transaction) -> Person:
            devices.require_device(person, token_hash)
            return person.but(ended=True)

        await sender.room.submit(end, lambda _: connection.leave_as(sender.person), call.pay_for)
        await people.living(sender.person)
    call.reply({})


async def adopt(call: Call[r.Adopt, Adopted]) -> None:
    """Take in the places that these tokens hold alone, after which the tokens open nothing."""
    request, connection, room = call.request, call.connection, await own_room(call)
    rooms, unreadable = connection.node.rooms, []
    # The first table is the latest, and so is taken last, to stand at the top of the list.
    for held in (*reversed(request.clubs), *reversed(request.tables)):
        try:
            if any(held is each for each in request.clubs):
                await _adopt_at_club(call, rooms.club(read_club_code(held.code)), held.token, room)
            else:
                await _adopt_at_table(call, rooms.table(read_code(held.code)), held.token, room)
        except Refusal as refusal:
            if refusal.code != "no_such_table":
                unreadable.append(held.code)
    if request.passcode and (passcode := connection.passcode):
        with suppress(NeedsPasscode):
            check_passcode(connection, request.passcode)
            await _change(call, lambda person, _: person.but(passcode=passcode.proof_for(person.id)))
    call.reply({"unreadable": unreadable})


async def past_matches(call: Call[r.History, HistoryPage]) -> None:
    this_device(call.connection)
    if (sender := await who(call, None)) and sender.room:
        call.reply(await sender.room.look(lambda _, moment: history.page(call.request.skip, moment), call.pay_for))
    else:
        call.reply({"matches": [], "skip": None})


async def daily_history(call: Call[r.GetDailyHistory, DailyHistory]) -> None:
    this_device(call.connection)
    sender = await who(call, None)
    days = await sender.room.look(attempts.everything, call.pay_for) if sender and sender.room else []
    call.reply({"days": list(map(attempts.summary, days))})


async def import_history(call: Call[r.ImportHistory, Imported]) -> None:
    counts: list[Imported] = []

    def add(person: Person, transaction: Transaction) -> Person:
        person, counted = history.add(person, call.request.matches, transaction)
        counts.append(counted)
        return person

    await _change(call, add)
    call.reply(counts[-1])


async def clear_history(call: Call[r.ClearHistory, Done]) -> None:
    await _change(call, history.clear)
    call.reply({})


async def _change(
    call: Call[Any, Any],
    change: Callable[[Person, Transaction], Person],
    on_stored: Callable[[Person], None] | None = None,
) -> None:
    """Change the sender's person, provided that this device is still theirs."""
    room, token_hash = await own_room(call), this_device(call.connection).token_hash

    def command(person: Person, transaction: Transaction) -> Person:
        devices.require_device(person, token_hash)
        return change(person, transaction)

    await room.submit(command, on_stored, call.pay_for)


async def _new_secret(call: Call[Any, Any], seconds: float) -> Secret:
    """A link's secret or a key, which leads to the sender's person but counts only once they have stored it."""
    secret, room = new_secret(), await own_room(call)
    require_space(call)
    await call.connection.node.people.point(hashed_secret(secret), PersonId(room.code), seconds)
    return secret


async def _adopt_at_club(call: Call[Any, Any], club: Room[Any], token: Token, own: Room[Person]) -> None:
    call.prepay(club)
    await club.submit(
        lambda state, _: CLUBS.door.pass_on(state, token_alone(token), PersonId(own.code)), pay_for=call.pay_for
    )
    await call.connection.node.people.take_club_key(club, own)
    await call.connection.node.relay.deliver_news(club)


async def _adopt_at_table(call: Call[Any, Any], room: Room[Table], token: Token, own: Room[Person]) -> None:
    call.prepay(room)
    table, roster = await room.look(lambda table, _: table, call.pay_for), None
    # A token for a club's table may be the club's own.
    if table.club and await (club := call.connection.node.rooms.club(table.club.code)).latest():
        await _adopt_at_club(call, club, token, own)
        roster = for_tables(club.state) if club.state else None

    def take(table: Table, transaction: Transaction) -> Table:
        table = affiliation.follow(table, roster) if roster else table
        return TABLES.door.pass_on(table, token_alone(token), PersonId(own.code))

    await room.submit(take, pay_for=call.pay_for)
    await call.connection.node.relay.deliver_news(room)
