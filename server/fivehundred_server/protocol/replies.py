"""What the server sends. These are plain dicts: checked by the type checker, never at run time."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from fivehundred_rules import Card, GameView, Record, Rules, ScoreRow, SeatView
from fivehundred_rules.views import CardPlayed, Variant

from .comparisons import Comparison, DailyTable
from .errors import ErrorCode
from .events import TableEvent
from .fields import BotFace, Ending, Face, KnockState, Level, Removal, Settings, Status, WayIn
from .ids import ClubCode, ClubMemberId, MemberId, TableCode, Token

PROTOCOL = 1


class Step(TypedDict):
    seat: int | None
    move: str | None
    reason: str | None
    game: GameView
    cards: Sequence[Sequence[Card]]
    legal: Sequence[str]


class Finding(TypedDict):
    step: int
    played: str
    better: str
    gain: float
    reason: str


class Done(TypedDict):
    """An `ok` that adds nothing. Each of the next types is what the `ok` of some request adds."""


class Entered(TypedDict):
    code: TableCode
    member: MemberId
    token: NotRequired[Token]  # Absent for a device that said `hello`.
    protocol: int


class Watching(TypedDict):
    code: TableCode
    protocol: int


class Advice(TypedDict):
    move: str
    reason: str
    stood_in: bool


class BidMeaning(TypedDict):
    meaning: str


class MatchRecord(TypedDict):
    record: Record


class Replay(MatchRecord):
    variant: Variant
    scorecard: Sequence[ScoreRow]
    steps: Sequence[Step]


class Analysis(TypedDict):
    findings: Sequence[Finding]
    decisions: int


class OkMessage(TypedDict):
    type: Literal["ok"]
    id: float | str


class ErrorMessage(TypedDict):
    type: Literal["error"]
    id: NotRequired[float | str | None]
    code: ErrorCode
    message: str
    needs: NotRequired[Literal["passcode"]]


class Occupant(TypedDict):
    member: MemberId | None
    name: str
    bot: Level | None
    program: bool
    away: bool
    covered: bool
    idle: bool
    wins: int
    face: Face | BotFace | None


class Watcher(TypedDict):
    member: MemberId
    name: str
    program: bool
    away: bool
    wins: int
    face: Face | None


class AskedSeat(TypedDict):
    member: MemberId
    seat: int
    approved: bool


class Knocker(TypedDict):
    member: str
    name: str | None
    screen: NotRequired[Literal[True]]
    claims: NotRequired[str]


class UndoAsked(TypedDict):
    seat: int
    waiting_for: Sequence[int]


class CallOffAsked(TypedDict):
    member: MemberId
    waiting_for: Sequence[int]  # Seats. One of each side is enough.


class DealtTo(TypedDict):
    member: MemberId | ClubMemberId | None  # The club's id in its ledger.
    name: str
    bot: Level | None


class LineUpShown(TypedDict):
    from_hand: int
    seats: Sequence[DealtTo]


class TableSummary(TypedDict):
    status: Status
    name: str
    seat: int | None
    seats: Sequence[Occupant | None]
    sides: Sequence[int]
    scores: Sequence[int] | None
    your_turn: bool


class Peeked(TypedDict):
    summary: TableSummary | None  # None for a member of the table's club who has no place at it.
    club: NotRequired[ClubCode]  # For a member of the table's club.


class Claimable(TypedDict):
    member: str
    name: str


class AtTheDoor(TypedDict):
    kind: Literal["table", "club"]
    code: str
    title: str | None  # A club's, or that of a table's club.
    host: str | None  # The name of a table's host.
    way_in: WayIn
    people: Sequence[Claimable]
    club: NotRequired[ClubCode]  # For a member of the table's club.
    knocking: NotRequired[Knocker]  # The sender's own request, while it waits.


class Knocked(TypedDict):
    state: KnockState


class TablesClub(TypedDict):
    code: ClubCode | None  # Only the club's members are told.
    title: str
    round: int | None
    table: int | None  # Its number in the round.
    duplicate: bool


class TableMessage(TypedDict):
    type: Literal["table"]
    code: TableCode
    link: str
    status: Status
    match: int
    rules: Rules
    variant: Variant
    settings: Settings
    club: TablesClub | None
    practice: bool
    daily: DailyTable | None
    comparisons: Sequence[Comparison]
    assisted: bool
    helped: Sequence[int]
    stood_in: bool
    locked: bool
    pinned: str | None
    host: MemberId | None
    acting_host: MemberId | None
    ended: Ending | None
    seats: Sequence[Occupant | None]
    watchers: Sequence[Watcher]
    requests: Sequence[AskedSeat]
    knocks: Sequence[Knocker]
    screens: int
    host_idle: bool
    undo: UndoAsked | None
    call_off: CallOffAsked | None
    time_called: bool
    reviewed_hands: int
    line_ups: Sequence[LineUpShown]
    scorecard: Sequence[ScoreRow]


class ViewMessage(TypedDict):
    type: Literal["view"]
    turn: str
    seconds_left: float | None
    game: GameView
    you: SeatView | None


class PlayedMessage(CardPlayed):
    """In place of a view, for a client that has asked and has the one before."""

    type: Literal["played"]
    after: str
    turn: str
    seconds_left: NotRequired[float]
    legal: NotRequired[Sequence[str]]  # For the seat to move.


class WaitMessage(TypedDict):
    type: Literal["wait"]
    turn: str
    seconds: float


class ChatLine(TypedDict):
    id: int
    member: str | None
    name: str | None
    text: str
    event: NotRequired[TableEvent]


class ChatMessage(TypedDict):
    type: Literal["chat"]
    lines: Sequence[ChatLine]


class RemovedMessage(TypedDict):
    type: Literal["removed"]
    code: str  # A table's or a club's.
    reason: Removal


class IdentityMessage(TypedDict):
    type: Literal["identity"]
    member: MemberId


class ProgressMessage(TypedDict):
    type: Literal["progress"]
    done: int
    total: int


Push: TypeAlias = (
    TableMessage
    | ViewMessage
    | PlayedMessage
    | WaitMessage
    | ChatMessage
    | RemovedMessage
    | IdentityMessage
    | ProgressMessage
)
