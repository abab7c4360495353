"""Requests at the door of a table or a club: looking at it, knocking, answering, and shutting someone out."""

from collections.abc import Callable
from typing import Any

from ..club import roster
from ..club.state import Club
from ..node.kinds import CLUBS, TABLES, GroupKind
from ..node.room import Room
from ..person import profile
from ..protocol import door_requests as r
from ..protocol.codes import likely_codes, no_such_room
from ..protocol.errors import Refusal
from ..protocol.fields import PlaceKind
from ..protocol.ids import ClubCode, PersonId, TableCode
from ..protocol.replies import AtTheDoor, Claimable, Done, Knocked
from ..room import door as doors
from ..room.door import Door
from ..room.state import Group
from ..room.transaction import Transaction
from ..table import actions, affiliation
from ..table.state import Table
from .call import Call
from .entry import ask_club, require_not_deleted
from .finding import club_room, first_found, table_room
from .identity import counting_guesses, who, who_or_new


async def look(call: Call[r.LookAtDoor, AtTheDoor]) -> None:
    """Name the table or club that a code opens, and say how the sender can get in."""
    rooms, sender = call.connection.node.rooms, await who(call, call.request.token)
    person = sender.person if sender else None

    async def behind(code: str) -> tuple[Table | None, Club | None] | None:
        call.prepay(room := rooms.table(TableCode(code)))
        table = await room.latest()
        club_code = ClubCode(code) if table is None else table.club.code if table.club else None
        club = await rooms.club(club_code).latest() if club_code else None
        club = None if club and club.deleted else club
        call.pay_for(room.weight)
        return (table, club) if table or club else None

    codes = likely_codes(call.request.code, call.connection.site)
    with counting_guesses(call):
        if (found := await first_found(call, codes, behind)) is None:
            raise no_such_room(call.request.code)
    table, club = found
    if table:
        shown = _shown_at_table(table, club, person)
    else:
        assert club is not None
        shown = _shown_at_club(club, person)
    groups: list[Group[Any, Any]] = [group for group in (table, club) if group]
    for group in groups:
        for waiting in doors.unanswered(group):
            if waiting.person == person and not waiting.screen and (group is groups[0] or waiting.claims):
                shown["knocking"] = doors.knocker(group, waiting)
    call.reply(shown)


async def knock(call: Call[r.Knock, Knocked]) -> None:
    request = call.request
    with counting_guesses(call):
        room = await _named_room(call, request)
        call.prepay(room)
        group = await room.look(lambda group, _: group, call.pay_for)
        require_not_deleted(group)
    if request.token is None and call.connection.device is None:
        raise Refusal("bad_request", "Bring a token, or say hello first.")
    sender, club = await who_or_new(call, request.token), None
    if isinstance(group, Table) and group.club:
        club = await ask_club(call, group, sender)
        claimed = group.known_as(request.member)
        if club and claimed and not claimed.club_member and (own := club.held_by(sender.person)):
            raise Refusal("not_allowed", f"{claimed.name} is a guest, and this device is {own.name} of {club.title}.")
        if club and request.member and (claimed is None or claimed.club_member):  # Its club says who its members are.
            room, club = call.connection.node.rooms.club(group.club.code), None
            request = request.model_copy(update={"member": claimed.club_member}) if claimed else request
    door, name = _door_of(room), request.name or sender.name
    if sender.room:  # First, so that no crash can leave a knock that Forget me would miss.
        kind: PlaceKind = "club" if room.kind is CLUBS else "table"
        await sender.room.submit(lambda person, _: profile.with_unlisted(person, {room.code: kind}))

    def command(group: Any, transaction: Transaction) -> Any:
        group = affiliation.follow(group, club) if club else group
        if request.withdraw:
            return doors.withdraw(group, sender.person)
        if club and not (request.screen or request.member or group.locked) and (own := club.held_by(sender.person)):
            return group if group.held_by(sender.person) else affiliation.enter(group, club, own, transaction.now)
        known_as = own.name if club and (own := club.held_by(sender.person)) else name
        return door.knock(group, sender.person, known_as, transaction.now, screen=request.screen, claims=request.member)

    group = await room.submit(command, pay_for=call.pay_for)
    call.reply({"state": door.state_of(group, sender.person, screen=request.screen, claims=request.member)})


async def answer(call: Call[r.Answer, Done]) -> None:
    request = call.request

    def act(group: Any, person: PersonId, transaction: Transaction) -> Any:
        if isinstance(group, Table):
            return actions.answer(group, person, request, transaction)
        return CLUBS.door.answer(group, person, request.member, transaction.now, allow=request.allow)

    await _act(call, act)


async def shut_out(call: Call[r.ShutOut, Done]) -> None:
    request = call.request

    def act(group: Any, person: PersonId, transaction: Transaction) -> Any:
        if request.holder is not None:
            return (TABLES if isinstance(group, Table) else CLUBS).door.shut_out(group, person, request.holder)
        if request.member is None or not isinstance(group, Club):
            raise Refusal("bad_request", "Name a holder or, in a club, a member.")
        return roster.sign_out(group, *CLUBS.door.require_hold(group, person), request.member)

    await _act(call, act)


async def dismiss(call: Call[r.Dismiss, Done]) -> None:
    door = CLUBS.door if call.request.club else TABLES.door
    await _act(call, lambda group, person, _: door.dismiss(group, person, call.request.holder))


async def _act(call: Call[Any, Done], act: Callable[[Any, PersonId, Transaction], Any]) -> None:
    """Act as a member, whether or not the socket is in that room."""
    connection = call.connection
    with counting_guesses(call):
        room = await _named_room(call, call.request)
        entered = connection.entered(room.kind)
        person = entered[1].person if entered and entered[0] is room and entered[1].member else None
        if person is None:
            if (sender := await who(call, None)) is None:
                raise _door_of(room).not_known()
            person = sender.person
        call.prepay(room)
        roster_now = await ask_club(call, table, None) if isinstance(table := await room.latest(), Table) else None

        def command(group: Any, transaction: Transaction) -> Any:
            require_not_deleted(group)
            return act(affiliation.follow(group, roster_now) if roster_now else group, person, transaction)

        await room.submit(command, pay_for=call.pay_for, asker=connection.transport)
    if room.kind is CLUBS:
        await connection.node.relay.run_tasks(room, connection.transport)
    call.reply({})


async def _named_room(call: Call[Any, Any], request: r.AtDoor) -> Room[Any]:
    if request.club is not None:
        return await club_room(call, request.club)
    if request.code is not None:
        return await table_room(call, request.code)
    return call.connection.member_of(TABLES)[0]


def _door_of(room: Room[Any]) -> Door[Any]:
    assert isinstance(room.kind, GroupKind)
    return room.kind.door


def _shown_at_club(club: Club, person: PersonId | None) -> AtTheDoor:
    people: list[Claimable] = [{"member": member.id, "name": member.name} for member in club.members]
    way_in = CLUBS.door.way_in(club, person)
    return {"kind": "club", "code": club.code, "title": club.title, "host": None, "way_in": way_in, "people": people}


def _shown_at_table(table: Table, club: Club | None, person: PersonId | None) -> AtTheDoor:
    table = affiliation.follow(table, roster.for_tables(club)) if club else table
    guests = [] if table.practice else [m for m in table.members if not (m.club_member or m.program)]
    shown: AtTheDoor = {
        "kind": "table",
        "code": table.code,
        "title": club.title if club else None,
        "host": table.member(table.host).name
        if table.host and table.known_as(table.host) and not table.practice
        else None,
        "way_in": TABLES.door.way_in(table, person),
        "people": [{"member": m.id, "name": m.name} for m in (*(club.members if club else ()), *guests)],
    }
    if club and (member := club.held_by(person)):
        shown["club"] = club.code
        if shown["way_in"] != "known":
            has_seat = bool(table.club and table.club.night and set(member.ids) & set(table.club.night.seats))
            shown["way_in"] = "open" if has_seat or not (table.locked or table.duplicate_seed) else shown["way_in"]
    return shown
