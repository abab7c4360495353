"""What clients send about the person whose device they are."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from .fields import Name, NewToken, ShownSecret, ShownToken, Title, Word
from .person_replies import PastMatch
from .requests import Request


class Hello(Request):
    type: Literal["hello"]
    token: NewToken | None = None  # In place of the cookie.
    label: Title = "Program"  # What to call this device in the person's list.


class SetProfile(Request):
    type: Literal["set_profile"]
    name: Name | None = None
    preferences: Annotated[dict[Word, JsonValue], Field(max_length=100, default_factory=dict)]  # Null removes one.
    keeps_mistakes: bool | None = None


class AddDevice(Request):
    type: Literal["add_device"]


class NewKey(Request):
    type: Literal["new_key"]


class Whose(Request):
    type: Literal["whose"]
    secret: ShownSecret


class Redeem(Request):
    type: Literal["redeem"]
    secret: ShownSecret
    bring: bool = True  # Whether what this device already has joins the person.


class SignOut(Request):
    type: Literal["sign_out"]
    device: Word


class ForgetMe(Request):
    type: Literal["forget_me"]


class HeldToken(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    code: Word
    token: ShownToken


class Adopt(Request):
    type: Literal["adopt"]
    tables: Annotated[list[HeldToken], Field(max_length=100, default_factory=list)]
    clubs: Annotated[list[HeldToken], Field(max_length=100, default_factory=list)]
    passcode: Word | None = Field(default=None, repr=False)


class History(Request):
    type: Literal["history"]
    skip: Annotated[int, Field(ge=0, le=1_000_000)] = 0


class ImportHistory(Request):
    type: Literal["import_history"]
    matches: Annotated[list[PastMatch], Field(max_length=100)]


class ClearHistory(Request):
    type: Literal["clear_history"]


class GetDailyHistory(Request):
    type: Literal["daily_history"]


class GetMistake(Request):
    type: Literal["mistake"]
    mistake: Word


class Retry(Request):
    type: Literal["retry"]
    mistake: Word
    move: Word
