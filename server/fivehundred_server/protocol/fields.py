"""The kinds of value that messages carry."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from .calendar import checked_date
from .ids import ClubMemberId, MemberId, Secret, Token
from .text import MAX_CODE_POINTS, tidy_chat_line, tidy_link, tidy_name, tidy_title

Level: TypeAlias = Literal["easy", "standard", "expert"]
Pace: TypeAlias = Literal["relaxed", "brisk", "instant"]
Face: TypeAlias = Literal["koala", "cockatoo", "kangaroo", "kookaburra"]
BotFace: TypeAlias = Literal["kooka", "wombat", "galah", "bilby", "quokka", "dingo"]
Ending: TypeAlias = Literal["conceded", "called_off", "hand_limit", "round_ended"]
Status: TypeAlias = Literal["lobby", "playing", "finished"]
Removal: TypeAlias = Literal["removed", "expired"]
KnockState: TypeAlias = Literal["waiting", "admitted", "refused"]
WayIn: TypeAlias = Literal["known", "open", "knock", "closed"]
PlaceKind: TypeAlias = Literal["table", "practice", "daily", "round", "club"]
PromptKind: TypeAlias = Literal["join", "screen", "claim", "seat"]
NightStatus: TypeAlias = Literal["playing", "between", "finished"]
Attendance: TypeAlias = Literal["playing", "sitting_out", "left"]


@dataclass(frozen=True, slots=True)
class Settings:
    pace: Pace = "relaxed"
    auto_deal: bool = False
    turn_seconds: float | None = None
    host_away_seconds: float = 60
    idle_seconds: float | None = 45
    take_backs: bool = True
    hints: bool = False


_Typed = Annotated[str, Field(max_length=MAX_CODE_POINTS)]
Name = Annotated[_Typed, AfterValidator(tidy_name)]
Title = Annotated[_Typed, AfterValidator(tidy_title)]
ChatText = Annotated[_Typed, AfterValidator(tidy_chat_line)]
Link = Annotated[_Typed, AfterValidator(tidy_link)]
_SHORT = Field(max_length=200)
Word = Annotated[str, _SHORT]
Pasted = Annotated[str, Field(max_length=8000)]  # A code, or a whole invitation with one in it.
Date = Annotated[Word, AfterValidator(checked_date)]
NamedMember = Annotated[MemberId, _SHORT]
NamedClubMember = Annotated[ClubMemberId, _SHORT]
ShownToken = Annotated[Token, _SHORT]
ShownSecret = Annotated[Secret, _SHORT]
NewToken = Annotated[Token, Field(pattern=r"^[A-Za-z0-9_=+/.~-]{22,128}$")]
Seat = Annotated[int, Field(ge=0, le=5)]
Seconds = Annotated[float, Field(ge=1, le=3600)]
Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
RequestId: TypeAlias = int | Annotated[float, Field(allow_inf_nan=False)] | Word
