"""Asking for a seat: a bot's, or one's own back after losing the token. The acting host decides."""

from ..protocol.errors import Refusal
from .announcements import announce
from .presence import with_nodes
from .seating import vacate
from .state import Bot, Member, SeatAsk, Table


def ask(table: Table, member: Member, seat: int | None) -> Table:
    if seat is None:
        return _withdraw(table, member.id)
    if table.game and table.seat_of(member) is not None:
        raise Refusal("not_allowed", "You have a seat already.")
    match table.at(seat):
        case None:
            raise Refusal("not_allowed", "That seat is free: just sit down.")
        case Member() as holder if not holder.away:
            raise Refusal("seat_taken", f"{holder.name} is here, in that seat.")
        case Member() as holder:
            asked = SeatAsk(member.id, seat, holder.id)
        case _:
            asked = SeatAsk(member.id, seat, None, approved=member.id == table.acting_host)
    if asked.but(approved=True) in table.asks:
        return table
    return table.but(asks=(*_withdraw(table, member.id).asks, asked))


def answer(table: Table, host: Member, member_id: str, *, allow: bool, now: float) -> Table:
    asked = next((asked for asked in table.asks if asked.member == member_id), None)
    if asked is None:
        raise Refusal("not_allowed", "That request is no longer open.")
    if not allow:
        return _withdraw(table, member_id)
    if asked.holder is not None:
        if member_id == host.id:
            raise Refusal("not_allowed", "Someone else must allow you to take a person's seat.")
        return _hand_back(table, table.member(member_id), table.member(asked.holder), host, now)
    others = (other for other in table.asks if other.seat != asked.seat)
    return table.but(asks=(*others, asked.but(approved=True)))


def settle(table: Table) -> Table:
    """Drop the requests that have lapsed, and seat those allowed once no hand is in play."""
    for asked in table.asks:
        if not _stands(table, asked):
            table = _withdraw(table, asked.member)
        elif (asked.approved and table.between_hands) or (asked.holder is None and _is_unattended_lobby(table)):
            member = table.member(asked.member)
            table = vacate(_withdraw(table, member.id), member).with_seat(asked.seat, member.id)
            table = announce(table, {"kind": "took_bot_seat", "name": member.name})
    still_open = tuple(asked for asked in table.asks if _stands(table, asked))
    return table if still_open == table.asks else table.but(asks=still_open)


def _is_unattended_lobby(table: Table) -> bool:
    """With nobody to ask, a watcher may take a bot's seat, or a lobby full of bots could never start."""
    return table.game is None and table.host_absent and all(player.away for player in table.players)


def _stands(table: Table, asked: SeatAsk) -> bool:
    if asked.seat >= len(table.seats) or all(member.id != asked.member for member in table.members):
        return False
    if table.game and asked.member in table.seats:
        return False
    occupant = table.at(asked.seat)
    if asked.holder is None:
        return isinstance(occupant, Bot)
    return isinstance(occupant, Member) and occupant.id == asked.holder and occupant.away


def _hand_back(table: Table, asker: Member, holder: Member, host: Member, now: float) -> Table:
    table = vacate(table, asker).without_member(asker)
    if table.host == asker.id:
        table = table.but(host=holder.id)
    holder = holder.but(token_hash=asker.token_hash, transfer_hash=None)
    table = with_nodes(table.with_member(holder), holder, asker.nodes, now)
    # Another request for the same seat was made against the old token, so it must be made again.
    table = table.but(asks=tuple(asked for asked in table.asks if asked.holder != holder.id))
    return announce(table, {"kind": "seat_handed_back", "name": holder.name, "by": host.name, "to": asker.name})


def _withdraw(table: Table, member_id: str) -> Table:
    return table.but(asks=tuple(asked for asked in table.asks if asked.member != member_id))
