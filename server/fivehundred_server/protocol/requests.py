"""What clients send."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from .fields import ChatText, Level, Name, NewToken, Pace, RequestId, Score, Seat, Seconds, Word


class _Fields(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class SettingsChange(_Fields):
    """Only the settings that are named change."""

    model_config = ConfigDict(extra="forbid")

    pace: Pace = "relaxed"
    auto_deal: bool = False
    turn_seconds: Seconds | None = None
    host_away_seconds: Seconds = 60


class ChosenDeal(_Fields):
    dealer: Seat
    cards: Annotated[list[Annotated[list[Word], Field(max_length=20)]], Field(max_length=6)]
    kitty: Annotated[list[Word], Field(max_length=20)]
    seat: Seat
    scores: list[Score] | None = None


class _Request(_Fields):
    id: RequestId | None = None


class Create(_Request):
    type: Literal["create"]
    name: Name | None = None
    rules: dict[str, Any] | None = None
    settings: SettingsChange | None = None
    practice: bool = False
    level: Level = "standard"
    deal: ChosenDeal | None = None


class Join(_Request):
    type: Literal["join"]
    code: Word
    name: Name
    token: NewToken | None = None


class Resume(_Request):
    type: Literal["resume"]
    code: Word
    token: Word


class Redeem(_Request):
    type: Literal["redeem"]
    code: Word
    secret: Word
    token: NewToken | None = None


class Transfer(_Request):
    type: Literal["transfer"]


class Leave(_Request):
    type: Literal["leave"]


class Ping(_Request):
    type: Literal["ping"]


class Sit(_Request):
    type: Literal["sit"]
    seat: Seat


class Stand(_Request):
    type: Literal["stand"]
    member: Word | None = None


class Swap(_Request):
    type: Literal["swap"]
    seats: Annotated[list[Seat], Field(min_length=2, max_length=2)]


class Rename(_Request):
    type: Literal["rename"]
    name: Name


class FillBots(_Request):
    type: Literal["fill_bots"]
    level: Level | None = None


class AddBot(_Request):
    type: Literal["add_bot"]
    seat: Seat
    level: Level = "standard"


class RemoveBot(_Request):
    type: Literal["remove_bot"]
    seat: Seat


class Remove(_Request):
    type: Literal["remove"]
    member: Word


class MakeHost(_Request):
    type: Literal["make_host"]
    member: Word


class Lock(_Request):
    type: Literal["lock"]
    locked: bool


class AskSeat(_Request):
    type: Literal["ask_seat"]
    seat: Seat | None


class Answer(_Request):
    type: Literal["answer"]
    member: Word
    allow: bool


class Cover(_Request):
    type: Literal["cover"]
    seat: Seat
    on: bool = True


class Chat(_Request):
    type: Literal["chat"]
    text: ChatText
    key: Word | None = None


class Configure(_Request):
    type: Literal["configure"]
    rules: dict[str, Any] | None = None
    settings: SettingsChange | None = None


class Start(_Request):
    type: Literal["start"]


class Move(_Request):
    type: Literal["move"]
    turn: Word
    move: Word


class DealNext(_Request):
    type: Literal["deal"]
    turn: Word | None = None


class Concede(_Request):
    type: Literal["concede"]
    turn: Word | None = None


class EndMatch(_Request):
    type: Literal["end_match"]
    turn: Word | None = None


class Rematch(_Request):
    type: Literal["rematch"]
    rotate: bool = False
    lobby: bool = False
    match: int | None = None


class GetRecord(_Request):
    type: Literal["record"]
    match: int | None = None


class Hint(_Request):
    type: Literal["hint"]
    turn: Word | None = None


class Undo(_Request):
    type: Literal["undo"]
    turn: Word | None = None


class Review(_Request):
    type: Literal["review"]
    record: dict[str, Any]
    hand: int | None = None


class Analyse(_Request):
    type: Literal["analyse"]
    record: dict[str, Any]
    hand: int | None = None
    seat: Seat


Entry: TypeAlias = Create | Join | Resume | Redeem
SeatRequest: TypeAlias = Sit | Stand | Swap | FillBots | AddBot | RemoveBot | AskSeat | Answer | Cover
PeopleRequest: TypeAlias = Leave | Rename | Remove | MakeHost | Lock | Chat
MatchRequest: TypeAlias = Configure | Start | DealNext | Concede | EndMatch | Rematch | GetRecord | Hint | Undo
Act: TypeAlias = SeatRequest | PeopleRequest | MatchRequest
Request: TypeAlias = Entry | Move | Transfer | Act | Ping | Review | Analyse
