"""The way in: a command takes a table, and returns the change or raises `Refusal`."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar, cast

from ..protocol.ids import PersonId
from ..protocol.requests import InMatch, Request
from ..room import log
from ..room.state import Change
from ..room.transaction import Moment
from . import (
    affiliation,
    asks,
    comparisons,
    covers,
    daily,
    endings,
    history,
    line_ups,
    membership,
    reports,
    rights,
    take_backs,
    unreviewed,
)
from .door import DOOR
from .state import Member, Table

_Request = TypeVar("_Request", bound=Request)
_Moment = TypeVar("_Moment", bound=Moment)

Command: TypeAlias = Callable[[Table, Moment], Table | Change[Table]]
Action: TypeAlias = Callable[[Table, Member, _Request, Moment], Table | Change[Table]]


def run(command: Callable[[Table, _Moment], Table | Change[Table]], table: Table, moment: _Moment) -> Change[Table]:
    """Run any command, then restore what must always hold. A change to nothing holds the same table."""
    outcome = command(table, moment)
    change = outcome if isinstance(outcome, Change) else Change(outcome)
    if change.move is not None or change.state is table:
        return change
    settled = settle(table, change.state, moment)
    if settled.attended and not table.attended:
        settled = settled.with_clock_from(moment.now)  # The game waited for someone to come.
    return Change(table if settled == table else settled)


def act(
    person: PersonId, role: rights.Role, action: Action[_Request], request: _Request, table: Table, moment: Moment
) -> Table | Change[Table]:
    """A member's request. The role is judged here, by the very table that the action is about to change."""
    if (member := table.held_by(person)) is None:
        raise DOOR.not_known()
    role(table, member, moment.now)
    if table.club:
        affiliation.require_allowed(table, member, request)
    if table.daily:
        daily.require_allowed(table.daily, request, moment.now)
    if InMatch in type(request).__bases__:  # `isinstance` on a model would cost every move a microsecond or two.
        rights.require_match(table, cast(InMatch, request).match)
    outcome = action(table, member, request, moment)
    if isinstance(outcome, Table):
        rights.require_host_kept_seat(table, outcome, member)
        if outcome.seats != table.seats:
            line_ups.require_same_sides(outcome)
        if table.host_idle and member.id == table.acting_host:
            return outcome.but(host_idle=False, lobby_since=moment.now)
    return outcome


def settle(before: Table | None, table: Table, moment: Moment) -> Table:
    """Restore what must always hold, and fill the outboxes. `before` is None for a new table."""
    table = membership.drop_unheld(covers.end_on_return(before, table) if before else table)
    table = endings.settle(take_backs.settle(asks.settle(DOOR.settle(table, moment.now)), moment), moment)
    table = _time_the_lobby(before, membership.settle_host(table), moment.now)
    table = log.stamp(reports.settle(table, moment.now), moment.now)
    table = unreviewed.settle(before, daily.settle(before, comparisons.settle(table)))
    return DOOR.with_news(before, history.settle(before, table))


def _time_the_lobby(before: Table | None, table: Table, now: float) -> Table:
    if table.game:
        return table.but(host_idle=False) if table.host_idle else table
    if (
        before
        and not before.game
        and (before.seats, before.rules, before.host) == (table.seats, table.rules, table.host)
    ):
        return table
    return table.but(lobby_since=now)
