"""Requests that get a client into a table or a club, as a member or as a screen."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

from ..club import door as club_door
from ..club import founding
from ..club import machine as club_machine
from ..club import rights as club_rights
from ..club import tables as club_tables
from ..club.roster import bring_back as bring_club_back
from ..club.roster import for_tables
from ..club.state import Club
from ..node.kinds import CLUBS, TABLES, GroupKind
from ..node.room import Room
from ..node.subscribers import Subscription
from ..person import attempts, profile
from ..protocol import club_requests as c
from ..protocol import requests as r
from ..protocol.calendar import date_at, require_today
from ..protocol.club_replies import Founded, InClub, WatchingClub
from ..protocol.codes import codes_for, no_such_club
from ..protocol.errors import Refusal
from ..protocol.fields import Settings
from ..protocol.ids import ClubCode, PersonId, TableCode, Token
from ..protocol.replies import PROTOCOL, Done, Entered, Peeked, Watching
from ..protocol.tokens import hashed, hashed_secret, new_token, secret_from
from ..room import presence
from ..room.door import MAX_SCREENS
from ..room.state import AnyGroup
from ..room.transaction import Transaction
from ..table import actions, affiliation, daily, machine
from ..table.affiliation import Roster
from ..table.snapshots import table_summary
from ..table.state import Member, Table
from . import person
from .call import Call
from .finding import club_room, table_room
from .identity import Sender, counting_guesses, note_visit, require_space, who, who_or_new, with_person

MOST_CODES_TRIED = 5


class _MustAskClub(Exception):
    """The table belongs to a club, which must be asked who the sender is."""

    def __init__(self, table: Table) -> None:
        self.table = table


def ping(call: Call[r.Ping, Done]) -> None:
    call.reply({})


async def create(call: Call[r.Create, Entered]) -> None:
    request, node = call.request, call.connection.node
    if request.daily:
        await _enter_daily(call)
        return
    require_space(call)
    if request.club:
        await _create_in_club(call)
        return
    sender = await who_or_new(call, request.token)

    def make(code: TableCode, transaction: Transaction) -> Table:
        table = actions.create(code, request, sender.person, request.name or sender.name, transaction)
        return machine.settle(None, presence.arrive(table, table.members[0], node.id), transaction)

    await _make_table(call, sender, codes_for(_repeat_key(request, sender)), make)


async def join(call: Call[r.Join, Entered]) -> None:
    request, sender = call.request, await who_or_new(call, call.request.token)

    def admit(table: Table, now: float) -> Table:
        return actions.join(table, sender.person, request.name or sender.name, now, program=request.program)

    await _enter_table(call, request.code, sender, admit, request.name)


async def join_table(call: Call[c.JoinTable, Entered]) -> None:
    await _enter_table(call, call.request.code, await _club_member(call), _refuse_as_another_clubs)


async def resume(call: Call[r.Resume, Entered]) -> None:
    await _enter_table(call, call.request.code, await _known(call, call.request.token, TABLES), None)


async def watch(call: Call[r.Watch, Watching]) -> None:
    with counting_guesses(call):
        room = await table_room(call, call.request.code)
        await _watch(call, room, call.request.token, {"code": room.code})


async def peek(call: Call[r.Peek, Peeked]) -> None:
    """Say how a table stands to someone who has a place there, without marking them present."""
    sender = await _known(call, call.request.token, TABLES)
    try:
        call.prepay(room := await table_room(call, call.request.code))
        table = await room.look(lambda table, _: table, call.pay_for)
    except Refusal as refusal:
        if refusal.code != "no_such_table":
            raise
        if sender.room:
            await sender.room.submit(
                lambda state, moment: profile.take_news(state, call.request.code, None, (), moment)
            )
        # One answer for both, so that it tells a guesser nothing, and a list of old tables need count as no guesses.
        raise TABLES.door.not_known() from None
    roster = await ask_club(call, table, sender)
    table = sender.claim(affiliation.follow(table, roster) if roster else table, TABLES.door)
    member = table.held_by(sender.person)
    peeked: Peeked = {"summary": table_summary(table, member) if member else None}
    if table.club and roster and roster.held_by(sender.person):
        peeked["club"] = table.club.code
    elif member is None:
        raise TABLES.door.not_known()
    call.reply(peeked)


async def create_club(call: Call[c.CreateClub, Founded]) -> None:
    request, node = call.request, call.connection.node
    require_space(call)
    if node.lasting_clubs >= (most := call.connection.account.limits.lasting_clubs):
        raise Refusal(
            "rate_limited", f"This server keeps the ledgers of {most:,.0f} clubs, which is all that it can hold."
        )
    sender = await who_or_new(call, request.token)
    _require_room_for_a_club(sender)
    # A person has a recovery key of their own.
    recovery = secret_from(sender.token) if sender.token and not sender.room else None

    def make(code: ClubCode, brought: tuple[Table, Member] | None, transaction: Transaction) -> Club:
        key = hashed_secret(recovery) if recovery else None
        club = founding.found(code, request.title, request.name, sender.person, key, transaction.now)
        return club_machine.settle(None, founding.bring(club, *brought, transaction) if brought else club, transaction)

    for code in map(ClubCode, islice(codes_for(f"club {_repeat_key(request, sender)}"), MOST_CODES_TRIED)):
        room = node.rooms.club(code)
        if (taken := await room.latest()) is None:
            brought = await _table_to_bring(call) if request.bring_table else None
            node.stored_rooms += await room.create(partial(make, code, brought))
            taken = await room.latest()
        if taken and taken.held_by(sender.person):  # Just made, or a repeat.
            await node.relay.run_tasks(room)
            await _enter_club(call, room, sender, None, request.name, {"recovery": recovery} if recovery else {})
            return
    raise Refusal("bad_token", "That token has made other clubs. Bring a new one.")


async def join_club(call: Call[c.JoinClub, InClub]) -> None:
    request, sender = call.request, await who_or_new(call, call.request.token)

    def admit(club: Club, now: float) -> Club:
        if not club.held_by(sender.person):
            _require_room_for_a_club(sender)
        return CLUBS.door.join(club, sender.person, request.name or sender.name, now)

    with counting_guesses(call):
        await _enter_club(call, await club_room(call, request.club), sender, admit, request.name)


async def resume_club(call: Call[c.ResumeClub, InClub]) -> None:
    with counting_guesses(call):
        sender = await _known(call, call.request.token, CLUBS)
        await _enter_club(call, await club_room(call, call.request.club), sender, None)


async def recover_club(call: Call[c.RecoverClub, InClub]) -> None:
    """Come into a club by a recovery key: a person's, or one that `create_club` gave and no person has taken in."""
    request, node, key = call.request, call.connection.node, hashed_secret(call.request.recovery)
    with counting_guesses(call):
        room = await club_room(call, request.club)
        if await node.people.pointed_to(key):
            token = request.token or (None if call.connection.device else new_token())
            await person.add_this_device(call, request.recovery, token, bring=True)
            await _enter_club(call, room, await _known(call, token, CLUBS), None)
            return
        await room.look(lambda club, moment: club_door.recover(club, key, PersonId(""), moment.now), call.pay_for)
        sender = await who_or_new(call, request.token)
        await room.submit(lambda club, moment: club_door.recover(club, key, sender.person, moment.now))
        if sender.room:
            await node.people.take_club_key(room, sender.room)
        await _enter_club(call, room, sender, None)


async def undelete_club(call: Call[c.UndeleteClub, InClub]) -> None:
    with counting_guesses(call):
        sender, room = await _known(call, call.request.token, CLUBS), await club_room(call, call.request.club)

        def bring_back(club: Club, transaction: Transaction) -> Club:
            organiser = CLUBS.door.require_hold(club, sender.person)[0]
            club_rights.require_organiser(organiser, "bring the club back")
            return bring_club_back(club, organiser.name)

        if sender.room and await room.latest() is None:  # Its 30 days are over, so it leaves their list.
            await sender.room.submit(lambda state, moment: profile.take_news(state, room.code, None, (), moment))
        await room.submit(bring_back, pay_for=call.pay_for)
        await call.connection.node.relay.run_tasks(room)
        await _enter_club(call, room, sender, None)


async def watch_club(call: Call[c.WatchClub, WatchingClub]) -> None:
    with counting_guesses(call):
        room = await club_room(call, call.request.club)
        await _watch(call, room, call.request.token, {"club": room.code})


async def ask_club(call: Call[Any, Any], table: Table, sender: Sender | None) -> Roster | None:
    """The roster of the table's club, if any. It is asked each time, so that a removal holds at every table at once."""
    if table.club is None:
        return None
    room = call.connection.node.rooms.club(table.club.code)
    try:
        club = await room.latest()
    except Refusal:
        if sender and (guest := table.held_by(sender.person)) and not guest.club_member:
            return None  # A club that cannot be read keeps no guest from their seat.
        raise
    if club and sender and sender.claim(club, CLUBS.door) != club:
        club = await room.submit(lambda club, _: sender.claim(club, CLUBS.door))
    return for_tables(club) if club else affiliation.no_roster(table)


def require_not_deleted(group: object) -> None:
    if isinstance(group, Club) and group.deleted:
        raise no_such_club()


async def _known(call: Call[Any, Any], token: Token | None, kind: GroupKind[Any]) -> Sender:
    if (sender := await who(call, token)) is None:
        raise kind.door.not_known()
    return sender


async def _club_member(call: Call[Any, Any]) -> Sender:
    """The sender as they entered the socket's club."""
    call.connection.member_of(CLUBS)
    return await _known(call, call.connection.club_token, CLUBS)


def _repeat_key(request: r.Creation, sender: Sender) -> str:
    """What a new room's code follows from, so that a repeat finds the same one."""
    return f"{sender.person} {request.key}" if request.key else sender.token or new_token()


def _require_room_for_a_club(sender: Sender) -> None:
    if sender.room and sender.room.state:
        profile.require_room_for_a_club(sender.room.state)


async def _create_in_club(call: Call[r.Create, Entered]) -> None:
    request, node = call.request, call.connection.node
    (room, member), key = call.connection.member_of(CLUBS), hashed(request.key or request.token or new_token())
    command = partial(club_machine.act, member, club_rights.member, partial(club_tables.request_table, key), request)
    code = club_tables.code_for_request(await room.submit(command, pay_for=call.pay_for), key)
    assert code is not None
    node.stored_rooms += 1
    await node.relay.run_tasks(room)
    await _enter_table(call, code, await _club_member(call), _refuse_as_another_clubs)


async def _enter_daily(call: Call[r.Create, Entered]) -> None:
    """Go back to the sender's attempt at a day's deals, or begin it."""
    request, node, date = call.request, call.connection.node, call.request.date or date_at(time.time())
    daily.require_plain(request)
    sender, own = await with_person(call, await who_or_new(call, request.token))
    if begun := await own.look(lambda _, transaction: attempts.on(date, transaction), call.pay_for):
        await _enter_table(call, begun["table"], sender, None)
        return
    require_today(date, time.time())
    require_space(call)
    day = await node.days.of(date, call.connection.account)

    def make(code: TableCode, transaction: Transaction) -> Table:
        name, settings = request.name or sender.name or "You", actions.chosen_settings(Settings(), request.settings)
        table = daily.new_table(code, day, sender.person, name, settings, transaction)
        return machine.settle(None, presence.arrive(table, table.members[0], node.id), transaction)

    # The same code for each of their devices, should two ask at once.
    await _make_table(call, sender, codes_for(f"{day.secret} {sender.person}"), make)


async def _make_table(
    call: Call[r.Create, Entered], sender: Sender, codes: Iterable[str], make: Callable[[TableCode, Transaction], Table]
) -> None:
    node = call.connection.node
    for code in map(TableCode, islice(codes, MOST_CODES_TRIED)):
        room = node.rooms.table(code)
        if await room.create(partial(make, code), partial(_welcome, call, room, sender, call.request.name, {})):
            node.stored_rooms += 1
            return
        call.prepay(room)
        if (taken := await room.latest()) and sender.claim(taken, TABLES.door).held_by(sender.person):  # A repeat.
            await _enter_table(call, code, sender, None)
            return
    raise Refusal("bad_token", "That token has made other tables. Bring a new one.")


def _refuse_as_another_clubs(table: Table, now: float) -> Table:
    raise Refusal("not_allowed", "That table is not one of this club's.")


async def _table_to_bring(call: Call[Any, Any]) -> tuple[Table, Member]:
    room, sender = call.connection.member_of(TABLES)
    table = await room.look(lambda table, _: table)
    founder = TABLES.door.require_hold(table, sender)[0]
    founding.require_bringable(table, founder)
    return table, founder


async def _enter_table(
    call: Call[Any, Entered],
    typed: str,
    sender: Sender,
    admit: Callable[[Table, float], Table] | None,
    name: str | None = None,
) -> None:
    """Enter as a member. Without `admit`, only a place that the sender has will do."""
    asked_club, roster = False, None

    def place(table: Table, now: float) -> Table:
        if table.club and not asked_club:
            raise _MustAskClub(table)
        table = sender.claim(affiliation.follow(table, roster) if roster else table, TABLES.door)
        if admit and roster and (enrolled := roster.held_by(sender.person)):
            return table if table.held_by(sender.person) else affiliation.enter(table, roster, enrolled, now)
        return admit(table, now) if admit else table

    with counting_guesses(call):
        room = await table_room(call, typed)
        try:
            await _enter(call, room, sender, place, name, {})
        except _MustAskClub as found:
            asked_club, roster = True, await ask_club(call, found.table, sender)
            await _enter(call, room, sender, place, name, {})


async def _enter_club(
    call: Call[Any, Any],
    room: Room[Club],
    sender: Sender,
    admit: Callable[[Club, float], Club] | None,
    name: str | None = None,
    also: dict[str, str] | None = None,
) -> None:
    def place(club: Club, now: float) -> Club:
        require_not_deleted(club)
        club = sender.claim(club, CLUBS.door)
        return admit(club, now) if admit else club

    await _enter(call, room, sender, place, name, also or {})


async def _enter(
    call: Call[Any, Any],
    room: Room[AnyGroup],
    sender: Sender,
    place: Callable[[AnyGroup, float], AnyGroup],
    name: str | None,
    also: dict[str, str],
) -> None:
    """Become a member and be marked present, in one commit."""
    assert isinstance(room.kind, GroupKind)
    door, connection = room.kind.door, call.connection

    def command(group: AnyGroup, transaction: Transaction) -> AnyGroup:
        group = place(group, transaction.now)
        return presence.arrive(group, door.require_hold(group, sender.person)[0], connection.node.id)

    call.prepay(room)
    welcome = partial(_welcome, call, room, sender, name, also)
    # Twice over, since leaving will cost as much again.
    await room.submit(command, welcome, lambda traffic: call.pay_for(2 * traffic), connection.transport)


def _welcome(
    call: Call[Any, Any], room: Room[AnyGroup], sender: Sender, name: str | None, also: dict[str, str], group: AnyGroup
) -> None:
    connection, member = call.connection, group.held_by(sender.person)
    assert member is not None
    connection.enter(room, Subscription(connection.transport, sender.person, _link(call, room), member.id))
    if isinstance(group, Club):
        connection.club_token = sender.token
    details = {"club" if isinstance(group, Club) else "code": room.code, "member": member.id}
    call.reply({**details, **({"token": sender.token} if sender.token else {}), "protocol": PROTOCOL, **also})
    note_visit(call, sender, room, name)
    if isinstance(group, Table) and group.has_expert:
        connection.node.deadlines.expect_expert(room, connection.account)


async def _watch(call: Call[Any, Any], room: Room[AnyGroup], token: Token | None, details: dict[str, str]) -> None:
    assert isinstance(room.kind, GroupKind)
    door, connection, sender = room.kind.door, call.connection, await who(call, token)
    viewer = sender.person if sender else None

    def command(group: AnyGroup, transaction: Transaction) -> AnyGroup:
        require_not_deleted(group)
        if not door.may_watch(group, viewer):
            raise door.why_shut(group)
        if room.subscribers.screens >= MAX_SCREENS:  # Whoever moves pays for what every screen is sent.
            raise Refusal("rate_limited", f"This {door.what} is on {MAX_SCREENS} screens already.")
        return presence.count_screens(group, connection.node.id, room.subscribers.screens + 1)

    def welcome(group: AnyGroup) -> None:
        connection.enter(room, Subscription(connection.transport, viewer, _link(call, room)))
        call.reply({**details, "protocol": PROTOCOL})

    call.prepay(room)
    await room.submit(command, welcome, lambda traffic: call.pay_for(2 * traffic), connection.transport)


def _link(call: Call[Any, Any], room: Room[Any]) -> str:
    return f"{call.connection.site}/{'c' if room.kind is CLUBS else 't'}/{room.code}"
