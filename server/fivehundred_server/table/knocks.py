"""Asking to be let in at a locked table. Whoever knocks is no member, and learns nothing but the answer."""

from ..protocol.errors import Refusal
from ..protocol.fields import KnockState
from . import membership
from .state import Knock, Table

KEPT_SECONDS = 600
MAX_KNOCKS = 10
KEPT_REFUSALS = 20


def knock(table: Table, name: str, token_hash: str, now: float) -> Table:
    """A repeat changes nothing, so it is also how the answer is fetched."""
    if not table.locked or table.practice or table.holder_of(token_hash):
        return membership.join(table, name, token_hash, now)
    table = settle(table, now)
    if any(other.token_hash == token_hash for other in table.knocks):
        return table
    if len(unanswered(table)) >= MAX_KNOCKS:
        raise Refusal("rate_limited", "Too many people are knocking at this table. Try again in a moment.")
    knocked = Knock(f"m{table.joined + 1}", name, token_hash, now + KEPT_SECONDS)
    return table.but(knocks=(*table.knocks, knocked), joined=table.joined + 1)


def state_of(table: Table, token_hash: str) -> KnockState:
    if table.holder_of(token_hash):
        return "admitted"
    return "waiting" if any(each.token_hash == token_hash for each in unanswered(table)) else "refused"


def unanswered(table: Table) -> list[Knock]:
    return [each for each in table.knocks if not each.refused]


def answer(table: Table, knocked: Knock, now: float, *, allow: bool) -> Table:
    if allow:
        return membership.admit(table, knocked.member, knocked.name, knocked.token_hash, now)
    # Kept, or the next repeat would knock again.
    marked = [each.but(refused=True) if each == knocked else each for each in table.knocks]
    forgotten = [each for each in marked if each.refused][:-KEPT_REFUSALS]
    return table.but(knocks=tuple(each for each in marked if each not in forgotten))


def deadline(table: Table) -> float | None:
    return table.knocks[0].until if table.knocks else None


def settle(table: Table, now: float) -> Table:
    kept = tuple(each for each in table.knocks if now < each.until and not table.holder_of(each.token_hash))
    return table if kept == table.knocks else table.but(knocks=kept)
