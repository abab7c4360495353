"""The kinds of room. Each gives `Room` a codec, a machine and a presenter."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from ..club import machine as club_machine
from ..club import stored as stored_club
from ..club.door import DOOR as CLUB_DOOR
from ..club.state import Club
from ..person import devices
from ..person.state import PERSON, POINTER, POINTER_PREFIX, Person, Pointer
from ..protocol.codes import no_such_club, no_such_table
from ..protocol.errors import Refusal
from ..protocol.ids import NodeId, PersonId
from ..protocol.tokens import PERSON_PREFIX
from ..room import presence
from ..room.door import Door
from ..room.formats import Codec
from ..room.state import AnyGroup, Change
from ..room.transaction import Transaction
from ..table import daily, deadlines, reports
from ..table import machine as table_machine
from ..table import stored as stored_table
from ..table.door import DOOR as TABLE_DOOR
from ..table.state import Table
from . import journal
from .presenters import ClubPresenter, PersonPresenter, TablePresenter
from .subscribers import Subscribers

State = TypeVar("State")


class Kind(Generic[State]):
    """The defaults suit a value that is stored whole, and has no rules, timers or sockets of its own."""

    noun: ClassVar[str]
    prefix: ClassVar[str]  # Of its keys in the store.
    grace_seconds: ClassVar[float] = 0  # How long someone whose socket has closed still counts as here.
    codec: Codec[State]
    presenter: Callable[[str], Subscribers[State]] = Subscribers

    def missing(self) -> Refusal:
        return Refusal("bad_token", "The server no longer knows this device.")

    def load(self, entries: Sequence[bytes]) -> State:
        return self.codec.load(entries[0])

    def with_moves(self, state: State, moves: Sequence[bytes], /) -> State:
        raise NotImplementedError

    def encode(self, change: Change[State]) -> bytes:
        return self.codec.encode(change.state)

    def run(
        self, command: Callable[[State, Transaction], Any], state: State, transaction: Transaction, /
    ) -> Change[State]:
        """Run a command. A change to nothing holds the very same state."""
        after = command(state, transaction)
        return Change(state if after == state else after)

    def pages(self, before: State | None, after: State) -> Mapping[str, bytes | None]:
        """Those to write or drop with this snapshot, besides the transaction's own."""
        return {}

    def lifetime(self, before: State | None, after: State, /) -> float | None:
        """For how many seconds of uptime to keep it after this change. None if the change does not renew it."""
        raise NotImplementedError

    def why_gone(self, state: State) -> str:
        """The cause to log when its lifetime is over."""
        return "unused"

    def has_outbox(self, state: State) -> bool:
        return False

    def next_timer(self, state: State, /) -> float | None:
        return None

    def nodes(self, state: State) -> Collection[NodeId]:
        """Those that hold one of its sockets."""
        return ()

    def report(
        self, state: State, node: NodeId, people: Collection[PersonId | None], screens: int, now: float
    ) -> State:
        """The state once a node has said exactly which of its sockets it holds."""
        return state

    def stored(self, before: State | None, after: State) -> None:
        """Called once this node has stored a snapshot."""


class GroupKind(Kind[AnyGroup]):
    door: Door[AnyGroup]

    def nodes(self, state: AnyGroup) -> Collection[NodeId]:
        return state.nodes

    def report(
        self, state: AnyGroup, node: NodeId, people: Collection[PersonId | None], screens: int, now: float
    ) -> AnyGroup:
        return presence.report(state, node, people, screens, now)


class _Tables(GroupKind[Table]):
    noun = "table"
    prefix = ""
    door = TABLE_DOOR
    presenter = TablePresenter
    missing = staticmethod(no_such_table)
    with_moves = staticmethod(stored_table.with_moves)
    encode = staticmethod(stored_table.encode)
    run = staticmethod(table_machine.run)
    next_timer = staticmethod(deadlines.next_deadline)
    stored = staticmethod(journal.note_change)

    def load(self, entries: Sequence[bytes]) -> Table:
        return stored_table.load(entries[0], entries[1:])

    def pages(self, before: Table | None, after: Table) -> Mapping[str, bytes | None]:
        return {
            **dict.fromkeys(stored_table.forgotten_hands(before, after)),
            **stored_table.finished_hands(before, after),
        }

    def lifetime(self, before: Table | None, after: Table) -> float:
        return stored_table.lifetime(after)

    def has_outbox(self, state: Table) -> bool:
        return bool(state.news or (state.club and reports.undelivered(state)))


class _Clubs(GroupKind[Club]):
    noun = "club"
    prefix = stored_club.PREFIX
    grace_seconds = 1  # A phone changes sockets on its way to a table.
    codec = stored_club.CLUB
    door = CLUB_DOOR
    presenter = ClubPresenter
    missing = staticmethod(no_such_club)
    lifetime = staticmethod(stored_club.lifetime)
    stored = staticmethod(journal.note_club_change)
    next_timer = staticmethod(club_machine.next_deadline)

    def run(self, command: Callable[[Club, Transaction], Any], state: Club, transaction: Transaction) -> Change[Club]:
        return Change(club_machine.run(command, state, transaction))

    def why_gone(self, state: Club) -> str:
        return "deleted by an organiser" if state.is_in_the_bin else "emptied" if state.deleted else "unused"

    def has_outbox(self, state: Club) -> bool:
        return bool(state.news or state.tasks) or not state.is_counted


class _People(Kind[Person]):
    noun = "person"
    prefix = ""  # A person's id has its own.
    grace_seconds = 1
    codec = PERSON
    presenter = PersonPresenter
    stored = staticmethod(journal.note_persons_change)

    def lifetime(self, before: Person | None, after: Person) -> float | None:
        return after.lifetime(before)

    def why_gone(self, state: Person) -> str:
        return "joined another" if state.heir else "forgotten" if state.ended else "unused"

    def has_outbox(self, state: Person) -> bool:
        return state.is_winding_up

    def nodes(self, state: Person) -> Collection[NodeId]:
        return state.nodes

    def report(
        self, state: Person, node: NodeId, people: Collection[PersonId | None], screens: int, now: float
    ) -> Person:
        return devices.report(state, node, here=bool(people))


class _Pointers(Kind[Pointer]):
    noun = "device"
    prefix = POINTER_PREFIX
    codec = POINTER

    def lifetime(self, before: Pointer | None, after: Pointer) -> float:
        return after.seconds

    def why_gone(self, state: Pointer) -> str:
        return "unused" if state.person else "signed out or replaced"


class _Days(Kind[daily.Day]):
    noun = "day"
    prefix = daily.DAY_PREFIX
    codec = daily.DAY

    def lifetime(self, before: daily.Day | None, after: daily.Day) -> float:
        return daily.KEEP_DAY_SECONDS

    def why_gone(self, state: daily.Day) -> str:
        return "closed"


TABLES, CLUBS, PEOPLE, POINTERS, DAYS = _Tables(), _Clubs(), _People(), _Pointers(), _Days()
_BY_PREFIX: Mapping[str, Kind[Any]] = {
    CLUBS.prefix: CLUBS,
    POINTERS.prefix: POINTERS,
    PERSON_PREFIX: PEOPLE,
    DAYS.prefix: DAYS,
}


def kind_of(key: str) -> tuple[Kind[Any], str]:
    """The kind and the code of whatever is stored under this key."""
    kind = _BY_PREFIX.get(key[: key.find(":") + 1], TABLES)
    return kind, key.removeprefix(kind.prefix)
