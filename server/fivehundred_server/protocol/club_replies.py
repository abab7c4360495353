"""What the server sends about a club. Every `member` here is an id of the club's."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from .club_events import ClubEventKind
from .fields import Attendance, Ending, NightStatus, Status
from .ids import ClubCode, ClubMemberId, Secret, TableCode, Token
from .replies import Knocker, LineUpShown


class InClub(TypedDict):
    club: ClubCode
    member: ClubMemberId
    token: NotRequired[Token]  # Absent, as is `recovery`, for a device that said `hello`.
    protocol: int


class Founded(InClub):
    recovery: NotRequired[Secret]


class WatchingClub(TypedDict):
    club: ClubCode
    protocol: int


class HandShown(TypedDict):
    seat: int | None
    bid: str | None
    made: bool | None
    tricks: int
    change: Sequence[int]


class Named(TypedDict):
    member: ClubMemberId
    name: str
    former: bool


class Working(TypedDict):
    """One deal of a duplicate match, for side 0. Side 1 has the negative of each."""

    margin: int
    average: float
    points: float


class LedgerMatch(TypedDict):
    number: int
    table: TableCode
    match: int
    at: float
    season: int
    night: int | None
    round: int | None
    sides: Sequence[int]
    scores: Sequence[int]
    winners: Sequence[int]
    ended: Ending | None
    assisted: bool
    helped: Sequence[int]
    counts_for: Sequence[ClubMemberId]
    struck: bool
    line_ups: Sequence[LineUpShown]
    hands: Sequence[HandShown]
    # From `round_results` alone.
    table_number: NotRequired[int]
    points: NotRequired[Sequence[float]]  # By side, unless it counts for nothing.
    working: NotRequired[Sequence[Working]]


class Matches(TypedDict):
    matches: Sequence[LedgerMatch]


class LedgerPage(Matches):
    before: int | None  # What to ask for next, or None after the oldest.
    damaged: Sequence[int]  # The numbers of the matches on this page that cannot be read.


class ExportedPage(TypedDict):
    csv: str
    before: int | None
    damaged: Sequence[int]


class DownloadedPage(TypedDict):
    text: str
    before: int | None
    damaged: Sequence[int]


class WinCount(TypedDict):
    played: int
    won: int


class MemberTally(Named, WinCount):
    earlier: WinCount
    assisted: WinCount
    contracts: WinCount
    wins_by_day: Sequence[tuple[int, int]]
    wins_at: Sequence[tuple[int, int]]


class Partnership(WinCount):
    members: tuple[ClubMemberId, ClubMemberId]


class Rivalry(WinCount):
    member: ClubMemberId
    lost: int


class SeasonTallies(TypedDict):
    tallies: Sequence[MemberTally]
    partnerships: Sequence[Partnership]
    rivals: Sequence[Rivalry]


class ClubMemberShown(WinCount):
    member: ClubMemberId
    name: str
    organiser: bool
    present: bool


class ClubTable(TypedDict):
    code: TableCode
    status: Status
    seats: Sequence[ClubMemberId | None]
    names: Sequence[str | None]
    host: str | None


class NightTable(TypedDict):
    code: TableCode
    seats: Sequence[ClubMemberId | None]
    number: int
    hands: int
    scores: Sequence[int] | None
    finished: bool


class Standing(Named):
    points: float
    rounds: int
    by_round: Sequence[float | None]


class Rung(Named):
    points: int
    nights: int
    won: int


class NightListed(TypedDict):
    night: int
    season: int
    began: float
    rounds: int
    hands: int
    duplicate: bool
    fixed_pairs: bool
    finished: bool
    people: int
    winners: Sequence[Named]


class SeasonNights(TypedDict):
    nights: Sequence[NightListed]
    ladder: Sequence[Rung]


class RoundShown(TypedDict):
    missed: float | None  # What missing it counts as, once it has finished.
    tables: Sequence[Sequence[Named | None]]
    bots: Sequence[Sequence[str | None]]  # For each table, the name of the bot in each seat that had one.


class NightResults(NightListed):
    sides: Sequence[int]
    standings: Sequence[Standing]
    seating: Sequence[RoundShown]


class NightShown(TypedDict):
    night: int
    began: float
    pairs: Sequence[tuple[ClubMemberId, ClubMemberId]] | None
    status: NightStatus
    round: int
    rounds: int
    hands: int
    duplicate: bool
    sides: Sequence[int]
    tables: Sequence[NightTable]
    standings: Sequence[Standing]
    winners: Sequence[ClubMemberId]
    next: dict[ClubMemberId, Attendance]
    confirmed: Sequence[ClubMemberId]  # Those who will be seated next round even if they are away then.
    missed: Sequence[float]
    reopens_until: float
    unattended: bool


class NoticeShown(TypedDict):
    id: int
    at: float
    kind: ClubEventKind | None  # None for one that an earlier version worded.
    text: str


class SeasonShown(TypedDict):
    title: str | None
    began: float


class ClubMessage(TypedDict):
    type: Literal["club"]
    code: ClubCode
    title: str
    link: str
    locked: bool
    members: Sequence[ClubMemberShown]
    knocks: Sequence[Knocker]
    screens: int
    tables: Sequence[ClubTable]
    night: NightShown | None
    seasons: Sequence[SeasonShown]
    ledger_version: int
    notices: Sequence[NoticeShown]


class ClubIdentityMessage(TypedDict):
    type: Literal["club_identity"]
    member: ClubMemberId


ClubPush: TypeAlias = ClubMessage | ClubIdentityMessage
