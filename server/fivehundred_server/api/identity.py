"""Who a request is from. `who` is the one function that says."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..limits import NEW_PEOPLE, WRONG_GUESSES, WRONG_PASSCODES
from ..node.kinds import CLUBS, PEOPLE, GroupKind
from ..node.room import Room
from ..node.subscribers import Subscription
from ..person import devices, profile
from ..person.state import Device, Person
from ..protocol.errors import NeedsPasscode, Refusal
from ..protocol.ids import PersonId, Token, TokenHash
from ..protocol.tokens import hashed, new_token, token_alone
from ..room.door import Door
from ..room.state import AnyGroup
from ..room.transaction import Transaction
from .call import Call
from .connection import Connection


class Sender(NamedTuple):
    person: PersonId
    token: Token | None = None  # The one that the request brought or was given. None for a device that said `hello`.
    room: Room[Person] | None = None  # None for a token that belongs to no person, and so holds its places alone.

    @property
    def name(self) -> str | None:
        """What they usually go by."""
        return self.room.state.name if self.room and self.room.state else None

    def claim(self, group: AnyGroup, door: Door[AnyGroup]) -> AnyGroup:
        """Pass to this person any place that their token took before it was theirs."""
        return door.pass_on(group, token_alone(self.token), self.person) if self.token and self.room else group


async def who(call: Call[Any, Any], token: Token | None) -> Sender | None:
    """The sender, by their token or else by the device that said `hello`. None if the server knows neither."""
    connection = call.connection
    if token is None and connection.device is None:
        return None
    token_hash = hashed(token) if token is not None else this_device(connection).token_hash
    if (entered := connection.entered(PEOPLE)) and entered[1].device == token_hash:
        return Sender(PersonId(entered[0].code), token, entered[0])
    if (room := await connection.node.people.with_device(token_hash)) is None:
        return None if token is None else Sender(token_alone(token), token)
    await become(call, room, token_hash)
    return Sender(PersonId(room.code), token, room)


async def who_or_new(call: Call[Any, Any], token: Token | None) -> Sender:
    """The sender. An unknown device is given a person, and a program that brought no token is given one."""
    if sender := await who(call, token):
        return sender
    if call.connection.device is None:
        return Sender(token_alone(token := new_token()), token)
    room = await own_room(call)
    return Sender(PersonId(room.code), None, room)


async def own_room(call: Call[Any, Any]) -> Room[Person]:
    """The room of the person whose device said `hello`, who is made if need be."""
    device = this_device(call.connection)
    if (sender := await who(call, None)) and sender.room:
        return sender.room
    return await _new_person(call, device)


async def with_person(call: Call[Any, Any], sender: Sender) -> tuple[Sender, Room[Person]]:
    """The sender and their person. A token that has held its places alone is given one."""
    if sender.room:
        return sender, sender.room
    assert sender.token is not None
    alone = sender.person
    room = await _new_person(call, program_device(sender.token))
    sender, club = Sender(PersonId(room.code), sender.token, room), call.connection.entered(CLUBS)
    if club and club[1].person == alone:
        await club[0].submit(
            lambda state, _: sender.claim(state, CLUBS.door), lambda _: setattr(club[1], "person", sender.person)
        )
    return sender, room


def program_device(token: Token) -> Device:
    return Device(hashed(token), "Program", time.time(), time.time())


async def _new_person(call: Call[Any, Any], device: Device) -> Room[Person]:
    connection = call.connection
    require_space(call)
    connection.admit(NEW_PEOPLE)
    room = await connection.node.people.make(device)
    connection.node.stored_rooms += 2
    await become(call, room, device.token_hash)
    return room


def this_device(connection: Connection) -> Device:
    if connection.device is None:
        raise Refusal("not_allowed", "Say hello first.")
    return Device(*connection.device, added=time.time(), seen=time.time())


async def become(call: Call[Any, Any], room: Room[Person], token_hash: TokenHash) -> None:
    """Subscribe the socket to its person, so that it hears of their news, and of being signed out."""
    connection, node, person = call.connection, call.connection.node, PersonId(room.code)
    before = connection.entered(PEOPLE)
    if before and before[1].device == token_hash and before[0] is room:
        return
    if room.state and devices.is_first_visit_today(devices.require_device(room.state, token_hash), time.time()):
        for secret_hash in (token_hash, *room.state.keys):
            await node.people.point(secret_hash, person)

    def welcome(state: Person) -> None:
        if before:  # Or signing that device out would no longer reach this socket.
            connection.leave_as(PersonId(before[0].code))
        connection.enter(room, Subscription(connection.transport, person, device=token_hash))

    await room.submit(
        lambda state, moment: devices.arrive(state, token_hash, node.id, moment.now), welcome, call.pay_for
    )
    node.mistake_finder.charge_to(room, connection.account)


def note_visit(call: Call[Any, Any], sender: Sender, room: Room[Any], name: str | None = None) -> None:
    """Put a place that has just been entered first in the sender's list, and keep any name and passcode they gave."""
    assert isinstance(room.kind, GroupKind)
    door, passcode = room.kind.door, call.connection.passcode if call.connection.knows_passcode else None

    def visit(person: Person, transaction: Transaction) -> Person:
        if person.ended or room.state is None or (place := door.places(room.state).get(person.id)) is None:
            return person
        person = person.but(passcode=passcode.proof_for(person.id)) if passcode else person
        # Someone who came in by That's me, or by an adopted token, has typed no name.
        usual = name or person.name or (None if place["kind"] in ("practice", "daily") else place["name"])
        return profile.visit(profile.change(person, usual, {}), place, transaction.now)

    if own := sender.room:
        # The request has been answered, and the room's own news lists the place in any case.
        call.connection.node.jobs.start(f"visit {room.key}", own.key, lambda: own.submit(visit))


def has_given_passcode(connection: Connection) -> bool:
    entered = connection.entered(PEOPLE)
    person = entered[0].state if entered else None
    return bool(person and connection.passcode and person.passcode == connection.passcode.proof_for(person.id))


def check_passcode(connection: Connection, typed: str | None) -> None:
    if not typed:
        raise NeedsPasscode("This server needs its passcode to make a table or a club.")
    connection.admit(WRONG_PASSCODES)  # Before comparing, or a right guess would still stand out.
    if not (connection.passcode and connection.passcode.matches(typed)):
        connection.account.pay(WRONG_PASSCODES, 1)
        raise NeedsPasscode("That is not this server's passcode.")
    connection.knows_passcode = True


def require_space(call: Call[Any, Any]) -> None:
    if call.connection.node.stored_rooms >= call.connection.account.limits.rooms:
        raise Refusal("rate_limited", "This server has as many tables, clubs and people as it can hold.")


@contextmanager
def counting_guesses(call: Call[Any, Any]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code in ("no_such_table", "bad_token"):
            count_wrong_guess(call.connection)
        raise


def count_wrong_guess(connection: Connection) -> None:
    connection.admit(WRONG_GUESSES)
    connection.account.pay(WRONG_GUESSES, 1)
