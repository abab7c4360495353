"""One deal played twice: in today's deals, and when a deal is played again. These are stored as they are sent."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from fivehundred_rules import Record
from fivehundred_rules.scoring import ContractView

from .ids import ClubMemberId, TableCode

Measure: TypeAlias = Literal["expert", "standard"]  # The bot that a day's players are measured against.

DAILY_HANDS = 4


class HandOutcome(TypedDict):
    """How a hand went for one seat's side."""

    contract: ContractView | None
    made: bool | None
    tricks: int
    points: int  # Its change of score, less the best of the other sides'.


class Comparison(TypedDict):
    yours: HandOutcome
    theirs: HandOutcome
    score: int  # Your points less theirs.
    parted: int | None  # The first step of a review at which the two differ. None if they never do.


class ComparedRecords(TypedDict):
    comparison: Comparison
    yours: Record
    theirs: Record


class DailyTable(TypedDict):
    date: str
    against: Measure
    hands: int
    closes: float


class ScoredHand(HandOutcome):
    score: int


class Attempt(TypedDict):
    """Someone's play of one day's deals, so far."""

    date: str
    table: TableCode
    began: float  # When its first hand was finished or, until then, dealt.
    against: Measure
    hands: Sequence[ScoredHand]


def counting(kept: Attempt, other: Attempt) -> Attempt:
    """Which of two attempts at one day counts: the first to score, as far as it has got."""
    if kept["table"] == other["table"]:
        return max(other, kept, key=lambda each: len(each["hands"]))
    return min(kept, other, key=lambda each: (not each["hands"], each["began"]))


class DailyScore(TypedDict):
    date: str
    against: Measure
    hands: int  # Those finished.
    score: int


class DailyHistory(TypedDict):
    days: Sequence[DailyScore]


class DayRow(TypedDict):
    member: ClubMemberId
    name: str
    finished: int  # How many hands they have finished.
    hands: Sequence[ScoredHand]  # Only those that the reader has finished too.
    score: int  # Of those.


class DayBoard(TypedDict):
    against: Measure
    rows: Sequence[DayRow]


class MonthRow(TypedDict):
    member: ClubMemberId
    name: str
    days: int
    average: int


class MonthBoard(TypedDict):
    against: Measure
    rows: Sequence[MonthRow]


class DailyBoards(TypedDict):
    date: str
    finished: int  # How many of that day's hands the reader has finished.
    day: Sequence[DayBoard]  # One for each measure that was used, like `month`.
    month: Sequence[MonthBoard]
