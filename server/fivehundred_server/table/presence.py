"""Who is here and who is away, and the bot that covers for them. A lost socket never frees a seat."""

from collections.abc import Collection

from ..protocol.errors import Refusal
from .announcements import announce
from .rights import require_host, require_seat
from .state import Member, Table


def report(table: Table, node: str, token_hashes: Collection[str], now: float) -> Table:
    """The table once a node has said exactly whose sockets it holds."""
    for member in table.members:
        here = member.token_hash in token_hashes
        if here != (node in member.nodes):
            others = tuple(other for other in member.nodes if other != node)
            table = with_nodes(table, member, (*others, node) if here else others, now)
    return table


def forget(table: Table, dead_nodes: Collection[str], now: float) -> Table:
    for node in dead_nodes:
        table = report(table, node, (), now)
    return table


def with_nodes(table: Table, member: Member, nodes: tuple[str, ...], now: float) -> Table:
    if not nodes:
        return table.with_member(member.but(nodes=(), away_since=now))
    if not table.anyone_present:
        table = table.with_clock_from(now)  # The game waited for someone to come.
    back = member.but(nodes=nodes, away_since=None)
    return set_cover(table.with_member(back), back, on=False) if member.away else table.with_member(back)


def cover(table: Table, sender: Member, seat: int, *, on: bool) -> Table:
    player = table.at(seat)
    if sender.id != table.acting_host:
        require_seat(table, sender)
    if table.status != "playing" or not isinstance(player, Member):
        raise Refusal("not_allowed", "A bot can cover only for a person, during a match.")
    if player != sender and not player.away:
        if on:
            raise Refusal("not_allowed", f"{player.name} is here.")
        require_host(table, sender, "end the cover that someone else chose")
    return set_cover(table, player, on=on)


def set_cover(table: Table, member: Member, *, on: bool) -> Table:
    if member.covered == on:
        return table
    table = table.with_member(member.but(covered=on))
    return announce(table, {"kind": "cover_began" if on else "cover_ended", "name": member.name})
