"""What the server sends to a person's own devices."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from fivehundred_rules import GameView, Rules, SeatView
from fivehundred_rules.views import Variant

from .comparisons import DailyScore
from .fields import Level, PlaceKind, PromptKind, Score, Seat, Word
from .ids import Secret

_Scores = Annotated[list[Score], Field(max_length=6)]


class PastHand(TypedDict):
    bid: Word | None  # None, like `bidder` and `made`, for a hand with no contract.
    bidder: Seat | None
    made: bool | None
    scores: _Scores
    seat: NotRequired[Seat | None]  # Only where it was not the match's. None for a hand that they were not dealt.


class PastMatch(TypedDict):
    """A match in someone's History. It is stored as it is sent, and is also what `import_history` takes."""

    id: Word  # "CODE/MATCH", or "imported/" and anything.
    at: Annotated[float, Field(ge=-8.64e15, le=8.64e15)]  # Milliseconds since 1970, within what a browser can show.
    practice: bool
    assisted: bool
    level: Level | None  # The strongest opposing bot in the hand where that was weakest. None against any person.
    names: Annotated[list[Word], Field(max_length=6)]
    seat: Seat
    winners: Annotated[list[Seat], Field(max_length=6)]
    conceded: NotRequired[Literal[True]]
    opening: _Scores
    hands: Annotated[list[PastHand], Field(max_length=500)]


class Greeted(TypedDict):
    known: bool
    protocol: int


class DeviceLink(TypedDict):
    secret: Secret
    link: str
    qr: str


class RecoveryKey(TypedDict):
    key: Secret


class Owner(TypedDict):
    name: str | None
    yours: bool


class Adopted(TypedDict):
    unreadable: Sequence[str]  # The codes whose tokens are worth showing again another day.


class HistoryPage(TypedDict):
    matches: Sequence[PastMatch]
    skip: int | None  # What to ask for next, or None after the oldest.


class Imported(TypedDict):
    added: int
    known: int
    left_out: int


class MistakeListed(TypedDict):
    mistake: str
    table: str
    match: int
    due: float  # When it is worth trying. One that was missed is put off.


class MistakePosition(TypedDict):
    """What the person saw when they had to choose."""

    rules: Rules
    variant: Variant
    names: Sequence[str]
    game: GameView
    you: SeatView


class Verdict(TypedDict):
    right: bool
    played: str  # In the match.
    better: str
    gain: float
    reason: str


class DeviceShown(TypedDict):
    device: str
    label: str
    added: float
    seen: float
    this: bool


class Prompt(TypedDict):
    """A request that this person may answer."""

    member: str
    kind: PromptKind
    name: str | None  # None for a screen, and for a claim by someone who has no name there.
    claims: str | None  # The name of the member that they say they are.
    seat: int | None


class LetIn(TypedDict):
    """Someone who was let in as this person's member."""

    holder: str
    by: str | None
    at: float


class CallToTable(TypedDict):
    """A seat in a card night's round that is waiting for this person."""

    round: int
    table: int | None


class Place(TypedDict):
    """What a table or a club tells one of its people. It is stored as it is sent."""

    code: str
    kind: PlaceKind
    deleted: bool  # A club that this organiser can bring back.
    title: str | None  # A club's, or that of a table's club.
    name: str
    organiser: bool
    call: CallToTable | None
    prompts: Sequence[Prompt]
    newer: Sequence[LetIn]  # Those whom this person can shut out.
    warnings: Sequence[LetIn]  # Those of whom this person has yet to take note.


class VisitedPlace(Place):
    seen: float


class PersonMessage(TypedDict):
    type: Literal["person"]
    name: str | None
    preferences: Mapping[str, Any]
    devices: Sequence[DeviceShown]
    has_key: bool
    has_passcode: bool
    places: Sequence[VisitedPlace]
    matches: int
    history_version: int
    daily: Sequence[DailyScore]  # The latest days.
    keeps_mistakes: bool
    mistakes: Sequence[MistakeListed]
    reviewing: Sequence[str]  # The tables whose hands are being looked through.
