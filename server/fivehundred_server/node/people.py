"""Finds and makes persons, keeps their pointers alive, and winds up one who has ended.

No commit touches two rooms, so each step here can be repeated, and a crash between two loses nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from ..club import door as club_door
from ..person import attempts, devices, history, mistakes, profile
from ..person.state import DAY, KEEP_SECONDS, Device, Person, Pointer
from ..protocol.errors import Refusal
from ..protocol.fields import PlaceKind
from ..protocol.ids import PersonId, TokenHash
from ..protocol.tokens import new_person_id
from ..room.door import Door, tell
from ..room.transaction import Transaction
from ..table import door as table_door
from ..table.state import Table
from .kinds import CLUBS, TABLES, GroupKind
from .room import Room
from .rooms import Rooms

POINTER_SECONDS = KEEP_SECONDS + 2 * DAY  # It is renewed once a day at most, and must outlast its person.

_MOST_HEIRS = 10

_Command: TypeAlias = Callable[[Person, Transaction], Person]


class People:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms

    async def pointed_to(self, secret_hash: str) -> Room[Person] | None:
        """The room of the person that a token, link or key leads to, freshly read. It may no longer count for them."""
        pointer = await self._rooms.pointer(secret_hash).latest()
        return await self.living(pointer.person) if pointer and pointer.person else None

    async def with_device(self, token_hash: TokenHash) -> Room[Person] | None:
        room = await self.pointed_to(token_hash)
        return room if room and room.state and room.state.device(token_hash) else None

    async def living(self, person: PersonId | None) -> Room[Person] | None:
        """The room of this person or, if they have become one with another, of that one."""
        for _ in range(_MOST_HEIRS):
            if person is None or (state := await (room := self._rooms.person(person)).latest()) is None:
                return None
            if state.is_winding_up:
                state = await self.wind_up(room)
            if not state.ended:
                return room
            person = state.heir
        return None

    async def make(self, device: Device) -> Room[Person]:
        """A person for a device that has none. If two of its tabs ask at once, both get the same one."""
        pointer = self._rooms.pointer(device.token_hash)
        seen = await pointer.latest()
        if found := await self.with_device(device.token_hash):
            return found
        room = self._rooms.person(person := new_person_id())
        await room.create(lambda _: Person(person, (device,)))

        def claim(current: Pointer | None, transaction: Transaction) -> Pointer:
            return current if current and current != seen else Pointer(person, POINTER_SECONDS, transaction.now)

        if await pointer.create(partial(claim, None)) or (await pointer.submit(claim)).person == person:
            return room
        await room.submit(profile.erase)
        return await self.make(device)

    async def point(self, secret_hash: str, person: PersonId, seconds: float = POINTER_SECONDS) -> None:
        room = self._rooms.pointer(secret_hash)
        if not await room.create(lambda transaction: Pointer(person, seconds, transaction.now)):
            await room.submit(lambda _, transaction: Pointer(person, seconds, transaction.now))

    async def unpoint(self, secret_hash: str, person: PersonId) -> None:
        """Have the store clear the pointer away, unless it has come to lead to someone else."""
        if await (room := self._rooms.pointer(secret_hash)).latest():
            with suppress(Refusal):
                await room.submit(lambda pointer, _: Pointer(None, 0) if pointer.person == person else pointer)

    def room_of(self, kind: PlaceKind, code: str) -> Room[Any]:
        return self._rooms.get(CLUBS if kind == "club" else TABLES, code)

    async def merge(self, room: Room[Person], heir: Person, token_hash: TokenHash) -> Room[Person]:
        """Make a person one with `heir`, on the word of a device that both have. Returns the room that remains."""
        person = PersonId(room.code)

        def end(state: Person, transaction: Transaction) -> Person:
            if state.ended:
                return state
            devices.require_device(state, token_hash)
            # If each is joining the other, only one may end, and their ids say which.
            return state if person < heir.id and _is_joining(heir, state) else state.but(ended=True, heir=heir.id)

        if not (await room.submit(end)).ended:
            await self._rooms.person(heir.id).submit(lambda s, _: s if s.ended else s.but(ended=True, heir=person))
        remaining = await self.living(heir.id)
        if await self.living(person) is not remaining or remaining is None:
            raise _just_changed()
        return remaining

    async def wind_up(self, room: Room[Person]) -> Person:
        """Pass all that an ended person has to their heir, or give it up if they have none. Then erase them."""
        person = room.state
        assert person is not None
        heir = await self._heir_of(person)
        if person.heir and heir is None:  # The heir has been forgotten meanwhile, or was to become this person.
            return await room.submit(_if_winding_up(person, lambda state, _: state.but(ended=False, heir=None)))
        if heir:
            await self._inherit(heir, room, person)
        kinds = {each.place["code"]: each.place["kind"] for each in person.visits} | person.unlisted
        # A club's tables follow it. So an heir must have the club first, and what is to be erased must go before it.
        for code in sorted(kinds, key=lambda code: (kinds[code] == "club") != bool(heir)):
            await self.hand_over(self.room_of(kinds[code], code), person.id, PersonId(heir.code) if heir else None)
        for secret_hash in person.hashes:
            await (self.point(secret_hash, PersonId(heir.code)) if heir else self.unpoint(secret_hash, person.id))
        return await room.submit(_if_winding_up(person, profile.erase))

    async def hand_over(self, room: Room[Any], person: PersonId, heir: PersonId | None) -> None:
        """Pass on or give up one place. A room that is gone or cannot be read holds up no other."""
        assert isinstance(room.kind, GroupKind)
        with suppress(Refusal):
            await room.submit(partial(_hand_over, room.kind.door, person, heir))

    async def take_club_key(self, club: Room[Any], room: Room[Person]) -> None:
        """Make a founder's key, which opened only the club, the recovery key of the person who is that founder."""
        person = PersonId(room.code)
        if club.state and (key := club_door.key_to_take(club.state, person)):
            taken = await room.submit(lambda state, _: state if state.ended else devices.with_keys(state, key))
            if key in taken.keys:  # With no room for another, it goes on opening the club alone.
                await self.point(key, person)
                await club.submit(lambda state, _: club_door.without_key(state, key))

    async def _heir_of(self, person: Person) -> Room[Person] | None:
        heir = person.heir
        for _ in range(_MOST_HEIRS):
            if (
                heir is None
                or heir == person.id
                or (state := await (room := self._rooms.person(heir)).latest()) is None
            ):
                return None
            if not state.ended:
                return room
            heir = state.heir
        return None

    async def _inherit(self, heir: Room[Person], room: Room[Person], person: Person) -> None:
        matches = await room.look(lambda _, transaction: history.everything(transaction))
        days, kept = await room.look(attempts.everything), await room.look(mistakes.everything)

        def inherit(state: Person, transaction: Transaction) -> Person:
            if state.ended:
                raise _just_changed()
            state = mistakes.add(attempts.take(profile.inherit(state, person), days, transaction), kept, transaction)
            return history.add(state, matches, transaction)[0]

        await heir.submit(inherit)


def _is_joining(other: Person, person: Person) -> bool:
    """Whether a device that was the other's first has been added to this person."""
    return any((there := other.device(each.token_hash)) and there.added < each.added for each in person.devices)


def _if_winding_up(seen: Person, change: _Command) -> _Command:
    """The change, unless another node has finished with this person, or brought them back, since they were seen."""
    return lambda state, moment: change(state, moment) if state.is_winding_up and state.heir == seen.heir else state


def _just_changed() -> Refusal:
    return Refusal("unavailable", "That person has just changed. Try again.")


def _hand_over(door: Door[Any], person: PersonId, heir: PersonId | None, group: Any, transaction: Transaction) -> Any:
    if heir:
        # Even if nothing passes, since the heir has inherited a copy of this place that may be out of date.
        return tell(door.pass_on(group, person, heir), [heir])
    group = group.but(knocks=tuple(knock for knock in group.knocks if knock.person != person))
    released = door.release(group, person)
    is_last_to_go = isinstance(released, Table) and group.members and not released.members and not released.club
    return table_door.erased(released, transaction) if is_last_to_go else released
