"""What clients send. A model becomes a request by having a row in `api/registry.py`."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from .fields import (
    ChatText,
    Date,
    Face,
    Level,
    Link,
    Name,
    NamedMember,
    NewToken,
    Pace,
    Pasted,
    RequestId,
    Score,
    Seat,
    Seconds,
    ShownToken,
    Word,
)

Options = Annotated[dict[str, Any], Field(max_length=100)]


class _Fields(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class SettingsChange(_Fields):
    """A change to the settings that are named, and to no others."""

    model_config = ConfigDict(extra="forbid")

    pace: Pace = "relaxed"
    auto_deal: bool = False
    turn_seconds: Seconds | None = None
    host_away_seconds: Seconds = 60
    idle_seconds: Seconds | None = 45
    take_backs: bool = True
    hints: bool = False


class ChosenDeal(_Fields):
    dealer: Seat
    cards: Annotated[list[Annotated[list[Word], Field(max_length=20)]], Field(max_length=6)]
    kitty: Annotated[list[Word], Field(max_length=20)]
    rows: Annotated[list[Annotated[list[Word], Field(max_length=20)]], Field(max_length=6)] = []
    seat: Seat
    scores: Annotated[list[Score], Field(fail_fast=True)] | None = None
    moves: Annotated[list[Word], Field(max_length=300, fail_fast=True)] | None = None  # How it was played before.


class Request(_Fields):
    id: RequestId | None = None


class InMatch(Request):
    """A request that would do harm if it came late. With `match`, it is refused once that match is over."""

    match: int | None = None


class Entry(Request):
    """A request that takes a place. It acts for its `token`, or else for the device that said `hello`."""

    token: NewToken | None = None


class Creation(Entry):
    """A request that makes a table or a club, for which a server may ask a passcode."""

    key: NewToken | None = None  # Makes a repeat safe, as a token does.
    passcode: Word | None = Field(default=None, repr=False)


class Create(Creation):
    type: Literal["create"]
    name: Name | None = None
    rules: Options | None = None
    settings: SettingsChange | None = None
    club: bool = False
    practice: bool = False
    level: Level = "standard"
    deal: ChosenDeal | None = None
    daily: bool = False
    date: Date | None = None


class Join(Entry):
    type: Literal["join"]
    code: Pasted
    name: Name | None = None
    program: bool = False


class Resume(Request):
    type: Literal["resume"]
    code: Word
    token: ShownToken | None = None


class Peek(Request):
    type: Literal["peek"]
    code: Word
    token: ShownToken | None = None


class Watch(Request):
    type: Literal["watch"]
    code: Pasted
    token: ShownToken | None = None


class Leave(Request):
    type: Literal["leave"]


class Ping(Request):
    type: Literal["ping"]


class WantEvents(Request):
    type: Literal["want_events"]


class Sit(InMatch):
    type: Literal["sit"]
    seat: Seat
    member: NamedMember | None = None


class Stand(InMatch):
    type: Literal["stand"]
    member: NamedMember | None = None


class Swap(InMatch):
    type: Literal["swap"]
    seats: Annotated[list[Seat], Field(min_length=2, max_length=2)]
    names: Annotated[list[Word | None], Field(min_length=2, max_length=2)] | None = None


class Rename(Request):
    type: Literal["rename"]
    name: Name


class ChooseFace(Request):
    type: Literal["choose_face"]
    face: Face | None


class FillBots(InMatch):
    type: Literal["fill_bots"]
    level: Level | None = None


class AddBot(InMatch):
    type: Literal["add_bot"]
    seat: Seat
    level: Level = "standard"


class RemoveBot(InMatch):
    type: Literal["remove_bot"]
    seat: Seat


class Remove(Request):
    type: Literal["remove"]
    member: NamedMember


class MakeHost(Request):
    type: Literal["make_host"]
    member: NamedMember


class Lock(Request):
    type: Literal["lock"]
    locked: bool


class AskSeat(InMatch):
    type: Literal["ask_seat"]
    seat: Seat | None


class Cover(InMatch):
    type: Literal["cover"]
    seat: Seat
    on: bool = True


class Chat(Request):
    type: Literal["chat"]
    text: ChatText
    key: Word | None = None


class Pin(Request):
    type: Literal["pin"]
    link: Link | None


class Configure(InMatch):
    type: Literal["configure"]
    rules: Options | None = None
    settings: SettingsChange | None = None


class Start(InMatch):
    type: Literal["start"]


class Move(Request):
    type: Literal["move"]
    turn: Word
    move: Word


class DealNext(Request):
    type: Literal["deal"]
    turn: Word | None = None


class Concede(InMatch):
    type: Literal["concede"]
    turn: Word | None = None


class EndMatch(InMatch):
    type: Literal["end_match"]
    turn: Word | None = None


class AskEnd(InMatch):
    type: Literal["ask_end"]


class AnswerEnd(InMatch):
    type: Literal["answer_end"]
    allow: bool


class Rematch(InMatch):
    type: Literal["rematch"]
    rotate: bool = False
    lobby: bool = False
    take_turns: bool = False


class GetRecord(Request):
    type: Literal["record"]
    match: int | None = None


class Compare(Request):
    type: Literal["compare"]
    hand: Annotated[int, Field(ge=1, le=100)] = 1


class Hint(Request):
    type: Literal["hint"]
    turn: Word | None = None


class Undo(Request):
    type: Literal["undo"]
    turn: Word | None = None


class AskUndo(Request):
    type: Literal["ask_undo"]
    turn: Word


class AnswerUndo(Request):
    type: Literal["answer_undo"]
    allow: bool
    turn: Word | None = None


class Review(Request):
    type: Literal["review"]
    record: dict[str, Any]
    hand: int | None = None
    first_hand: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    bots: Annotated[list[Level | None], Field(max_length=6)] | None = None  # Each seat's level, or None for a person.


class ExplainBid(Request):
    type: Literal["explain_bid"]
    rules: Options | None = None
    auction: Annotated[list[tuple[Seat, Word]], Field(max_length=200, fail_fast=True)]


class Analyse(Request):
    type: Literal["analyse"]
    record: dict[str, Any]
    hand: int | None = None
    seat: Seat
