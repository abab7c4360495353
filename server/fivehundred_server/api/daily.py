"""Requests about a club's play of today's deals. A hand is shown only to someone who has finished it."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from fivehundred_rules import Record

from ..club import daily_boards
from ..club.state import Club, ClubMember
from ..node.kinds import CLUBS
from ..person import attempts
from ..protocol import club_requests as r
from ..protocol.calendar import date_at
from ..protocol.comparisons import Attempt, ComparedRecords, DailyBoards, HandOutcome
from ..protocol.errors import Refusal
from ..protocol.ids import PersonId
from ..protocol.tokens import is_stored
from ..table import comparisons
from .call import Call
from .entry import require_not_deleted
from .play import first_hand

_BYTES_A_READ = 2000  # What a trip to the store costs, in bytes' worth.


async def boards(call: Call[r.GetDailyBoards, DailyBoards]) -> None:
    date, (club, reader) = call.request.date or date_at(time.time()), await _club(call)
    call.reply(daily_boards.boards(club, reader, date, await _months(call, club.members, date), time.time()))


async def compare(call: Call[r.CompareDaily, ComparedRecords]) -> None:
    request, (club, reader) = call.request, await _club(call)
    if (other := club.known_as(request.member)) is None:
        raise Refusal("not_allowed", "That person is not in this club.")
    months = await _months(call, [CLUBS.door.require_hold(club, reader)[0], other], request.date)
    own = next((each for each in months.get(reader, ()) if each["date"] == request.date), None)
    yours, your_record = await _finished_hand(call, own, "You have")
    attempt = daily_boards.counted(other, months).get(request.date)
    theirs, their_record = await _finished_hand(call, attempt, f"{other.name} has")
    moves, their_moves = your_record["hands"][0]["moves"], their_record["hands"][0]["moves"]
    comparison = comparisons.compare(yours, moves, theirs, their_moves)
    # By the club's name for them, since they may go by another elsewhere.
    their_record["names"] = [other.name, *their_record["names"][1:]]
    call.reply({"comparison": comparison, "yours": your_record, "theirs": their_record})


async def _club(call: Call[Any, Any]) -> tuple[Club, PersonId]:
    room, reader = call.connection.member_of(CLUBS)
    require_not_deleted(club := await room.look(lambda club, _: club, call.pay_for))
    CLUBS.door.require_hold(club, reader)
    return club, reader


async def _months(call: Call[Any, Any], members: Sequence[ClubMember], date: str) -> daily_boards.Months:
    """Read each holder's one page, which spares loading every person."""
    people = list({holder.person for member in members for holder in member.holders if is_stored(holder.person)})
    store, names = call.connection.node.store, [attempts.page_name(date)]
    pages = [page or b"[]" for (page,) in await asyncio.gather(*(store.read_hands(each, names) for each in people))]
    call.pay_for(sum(len(page) + _BYTES_A_READ for page in pages))
    months = {}
    for person, page in zip(people, pages, strict=True):
        with suppress(msgspec.DecodeError):  # One damaged page must not take the board from everyone.
            months[person] = msgspec.json.decode(page, type=list[Attempt])
    return months


async def _finished_hand(
    call: Call[r.CompareDaily, Any], attempt: Attempt | None, who_has: str
) -> tuple[HandOutcome, Record]:
    if attempt is None or call.request.hand > len(attempt["hands"]):
        raise Refusal("not_allowed", f"{who_has} not finished that hand.")
    call.prepay(room := call.connection.node.rooms.table(attempt["table"]))
    if (table := await room.latest()) is None or table.daily is None:
        raise Refusal("not_allowed", "That day's cards have been cleared away.")
    outcome = comparisons.require_finished(table, call.request.hand)["yours"]
    return outcome, await first_hand(call, table, call.request.hand)
