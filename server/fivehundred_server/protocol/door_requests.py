"""What clients send to the door of a table or a club."""

from typing import Literal

from .fields import Name, NewToken, Pasted, Seat, ShownToken, Word
from .requests import Request


class LookAtDoor(Request):
    type: Literal["door"]
    code: Pasted  # A table's or a club's.
    token: ShownToken | None = None


class AtDoor(Request):
    """A request for the table `code`, or for the club `club`, or with neither for the socket's table."""

    code: Word | None = None
    club: Word | None = None


class Knock(AtDoor):
    type: Literal["knock"]
    name: Name | None = None
    token: NewToken | None = None
    screen: bool = False
    member: Word | None = None  # Who the sender claims to be.
    withdraw: bool = False


class Answer(AtDoor):
    type: Literal["answer"]
    member: Word
    allow: bool
    seat: Seat | None = None


class ShutOut(AtDoor):
    type: Literal["shut_out"]
    holder: Word | None = None
    member: Word | None = None


class Dismiss(AtDoor):
    type: Literal["dismiss"]
    holder: Word
