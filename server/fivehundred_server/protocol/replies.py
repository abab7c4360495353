"""What the server sends. These are plain dicts: checked by the type checker, never at run time."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from fivehundred_rules import Card, GameView, Record, Rules, ScoreRow, SeatView

from .errors import ErrorCode
from .fields import Ending, Level, Removal, Settings, Status

PROTOCOL = 1


class Step(TypedDict):
    seat: int | None
    move: str | None
    game: GameView
    cards: Sequence[Sequence[Card]]


class Finding(TypedDict):
    step: int
    played: str
    better: str
    gain: float
    reason: str


class Details(TypedDict, total=False):
    """What an `ok` may add, by the request that it answers."""

    code: str
    member: str
    token: str
    protocol: int
    secret: str
    link: str
    qr: str
    move: str
    reason: str
    record: Record
    scorecard: Sequence[ScoreRow]
    steps: Sequence[Step]
    findings: Sequence[Finding]
    decisions: int


class OkMessage(Details):
    type: Literal["ok"]
    id: float | str


class ErrorMessage(TypedDict):
    type: Literal["error"]
    id: NotRequired[float | str | None]
    code: ErrorCode
    message: str


class Occupant(TypedDict):
    member: str | None
    name: str
    bot: Level | None
    away: bool
    covered: bool
    wins: int


class Watcher(TypedDict):
    member: str
    name: str
    away: bool
    wins: int


class AskedSeat(TypedDict):
    member: str
    seat: int
    approved: bool


class TableMessage(TypedDict):
    type: Literal["table"]
    code: str
    link: str
    status: Status
    match: int
    rules: Rules
    settings: Settings
    practice: bool
    assisted: bool
    locked: bool
    host: str | None
    acting_host: str | None
    ended: Ending | None
    seats: Sequence[Occupant | None]
    watchers: Sequence[Watcher]
    requests: Sequence[AskedSeat]
    scorecard: Sequence[ScoreRow]


class ViewMessage(TypedDict):
    type: Literal["view"]
    turn: str
    seconds_left: float | None
    game: GameView
    you: SeatView | None


class ChatLine(TypedDict):
    id: int
    member: str | None
    name: str | None
    text: str


class ChatMessage(TypedDict):
    type: Literal["chat"]
    lines: Sequence[ChatLine]


class RemovedMessage(TypedDict):
    type: Literal["removed"]
    code: str
    reason: Removal


class IdentityMessage(TypedDict):
    type: Literal["identity"]
    member: str


class ProgressMessage(TypedDict):
    type: Literal["progress"]
    done: int
    total: int


Reply: TypeAlias = (
    OkMessage
    | ErrorMessage
    | TableMessage
    | ViewMessage
    | ChatMessage
    | RemovedMessage
    | IdentityMessage
    | ProgressMessage
)
