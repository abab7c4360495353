"""What clients send to a club."""

from typing import Annotated, Literal

from pydantic import Field

from .fields import Attendance, Date, Level, Name, NamedClubMember, Pasted, ShownSecret, ShownToken, Title, Word
from .requests import Creation, Entry, Options, Request, SettingsChange

MAX_ROUNDS = 24
MAX_NIGHT = 64

_Count = Annotated[int, Field(ge=0, le=1_000_000)]
_Members = Annotated[list[NamedClubMember], Field(max_length=MAX_NIGHT)]


class CreateClub(Creation):
    type: Literal["create_club"]
    title: Title
    name: Name
    bring_table: bool = False


class JoinClub(Entry):
    type: Literal["join_club"]
    club: Pasted
    name: Name | None = None


class ResumeClub(Request):
    type: Literal["resume_club"]
    club: Word
    token: ShownToken | None = None


class RecoverClub(Entry):
    type: Literal["recover_club"]
    club: Word
    recovery: ShownSecret


class WatchClub(Request):
    type: Literal["watch_club"]
    club: Pasted
    token: ShownToken | None = None


class JoinTable(Request):
    type: Literal["join_table"]
    code: Word


class AddMember(Request):
    type: Literal["add_member"]
    name: Name


class RenameMember(Request):
    type: Literal["rename_member"]
    name: Name
    member: NamedClubMember | None = None


class SetOrganiser(Request):
    type: Literal["set_organiser"]
    member: NamedClubMember
    organiser: bool = True


class MergeMembers(Request):
    type: Literal["merge_members"]
    member: NamedClubMember
    into: NamedClubMember


class RemoveMember(Request):
    type: Literal["remove_member"]
    member: NamedClubMember | None = None


class ConfigureClub(Request):
    type: Literal["configure_club"]
    title: Title | None = None
    locked: bool | None = None


class DeleteClub(Request):
    type: Literal["delete_club"]


class UndeleteClub(Request):
    type: Literal["undelete_club"]
    club: Word
    token: ShownToken | None = None


class DownloadClub(Request):
    type: Literal["download_club"]
    before: _Count | None = None


class Ledger(Request):
    type: Literal["ledger"]
    before: _Count | None = None


class ExportLedger(Request):
    type: Literal["export_ledger"]
    time_zone: Word | None = None
    before: _Count | None = None


class Tallies(Request):
    type: Literal["tallies"]
    season: _Count | None = None
    member: NamedClubMember | None = None


class LedgerRecord(Request):
    type: Literal["ledger_record"]
    number: _Count


class SetTally(Request):
    type: Literal["set_tally"]
    member: NamedClubMember
    played: _Count
    won: _Count


class Strike(Request):
    type: Literal["strike"]
    number: _Count
    struck: bool = True


class NewSeason(Request):
    type: Literal["new_season"]
    season: _Count
    title: Title | None = None


class StartNight(Request):
    type: Literal["start_night"]
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    hands: Annotated[int, Field(ge=1, le=100)]
    rules: Options | None = None
    settings: SettingsChange | None = None
    duplicate: bool = False
    members: _Members | None = None
    pairs: (
        Annotated[
            list[Annotated[list[NamedClubMember], Field(min_length=2, max_length=2)]], Field(max_length=MAX_NIGHT)
        ]
        | None
    ) = None
    level: Level = "standard"


class NextRound(Request):
    type: Literal["next_round"]
    round: _Count


class SetRounds(Request):
    type: Literal["set_rounds"]
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]


class EndRound(Request):
    type: Literal["end_round"]
    round: _Count
    table: Word | None = None


class EndNight(Request):
    type: Literal["end_night"]
    round: _Count


class Attend(Request):
    type: Literal["attend"]
    attendance: Attendance
    member: NamedClubMember | None = None


class RoundResults(Request):
    type: Literal["round_results"]
    round: _Count
    night: _Count | None = None


class Nights(Request):
    type: Literal["nights"]
    season: _Count | None = None


class GetNightResults(Request):
    type: Literal["night_results"]
    night: _Count | None = None


class GetDailyBoards(Request):
    type: Literal["daily_boards"]
    date: Date | None = None


class CompareDaily(Request):
    type: Literal["compare_daily"]
    date: Date
    hand: Annotated[int, Field(ge=1, le=100)]
    member: NamedClubMember
