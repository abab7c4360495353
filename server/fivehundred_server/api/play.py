"""Requests that act at a table."""

from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, Generic

from fivehundred_rules import Record

from .. import metrics
from ..node.kinds import PEOPLE, TABLES
from ..protocol import requests as r
from ..protocol.comparisons import ComparedRecords
from ..protocol.replies import Done, MatchRecord
from ..table import actions, comparisons, machine, matches, stored
from ..table.state import MatchSummary, Table
from .call import Asked, Call


@dataclass(frozen=True, slots=True)
class Act(Generic[Asked]):
    """The handler of a request that needs nothing but its action."""

    action: machine.Action[Asked]

    async def __call__(self, call: Call[Asked, Done]) -> None:
        call.prepay(room := call.connection.member_of(TABLES)[0])
        table = await call.submit(self.action, lambda _: call.reply({}))
        call.connection.forget_ended_table()
        if table.has_expert:
            call.connection.node.deadlines.expect_expert(room, call.connection.account)


async def remove(call: Call[r.Remove, Done]) -> None:
    await Act(partial(actions.remove, call.connection.member_of(TABLES)[1]))(call)


def want_events(call: Call[r.WantEvents, Done]) -> None:
    call.connection.wants_events = True
    if entered := call.connection.entered(TABLES):
        entered[1].wants_events = True
    call.reply({})


def move(call: Call[r.Move, Done]) -> Awaitable[Table]:
    return call.submit(actions.move, partial(_moved, call, perf_counter()))


def _moved(call: Call[r.Move, Done], arrived: float, table: Table) -> None:
    call.reply({})
    metrics.MOVES.inc()
    metrics.MOVE_SECONDS.observe(perf_counter() - arrived)


async def record(call: Call[r.GetRecord, MatchRecord]) -> None:
    call.prepay(call.connection.member_of(TABLES)[0])
    await reply_with_record(call, await call.submit(actions.show_record), call.request.match)
    if person := call.connection.entered(PEOPLE):  # A hand that has been shown can no longer be undone.
        call.connection.node.mistake_finder.start(person[0])


async def compare(call: Call[r.Compare, ComparedRecords]) -> None:
    call.prepay(call.connection.member_of(TABLES)[0])
    table, number = await call.submit(actions.show_comparison), call.request.hand
    yours, name = await first_hand(call, table, number), table.daily.against.title() if table.daily else None
    theirs = comparisons.as_played_before(yours, table.precedents[number - 1], name)
    call.reply({"comparison": table.comparisons[number - 1], "yours": yours, "theirs": theirs})


async def reply_with_record(call: Call[Asked, MatchRecord], table: Table, match_number: int | None) -> None:
    call.reply({"record": await _record(call, table, matches.summary(table, match_number))})


async def first_hand(call: Call[Any, Any], table: Table, match_number: int) -> Record:
    return await _record(call, table, matches.summary(table, match_number).but(hands=1))


async def _record(call: Call[Any, Any], table: Table, match: MatchSummary) -> Record:
    hands = await call.connection.node.store.read_hands(table.code, stored.hand_names(match))
    call.pay_for(2 * sum(len(hand or b"") for hand in hands))  # Read, and then sent.
    return stored.record(match, hands)
