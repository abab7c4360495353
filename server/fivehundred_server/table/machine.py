"""The way in: a command takes a table, and returns the change or raises `Refusal`."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from ..protocol.requests import Request
from . import asks, membership, rights
from .state import Change, Member, Moment, Table

_Request = TypeVar("_Request", bound=Request)

Command: TypeAlias = Callable[[Table, Moment], Table | Change]
Action: TypeAlias = Callable[[Table, Member, _Request, Moment], Table | Change]


def run(command: Command, table: Table, moment: Moment) -> Change:
    """Run any command, then restore what must always hold. A change to nothing holds the same table."""
    outcome = command(table, moment)
    change = outcome if isinstance(outcome, Change) else Change(outcome)
    if change.move is not None or change.table is table:
        return change
    settled = membership.settle_host(asks.settle(change.table))
    return Change(table if settled == table else settled)


def act(
    token_hash: str, role: rights.Role, action: Action[_Request], request: _Request, table: Table, moment: Moment
) -> Table | Change:
    """A member's request. The role is judged here, by the very table that the action is about to change."""
    member = rights.require_member(table, token_hash)
    role(table, member)
    return action(table, member, request, moment)
