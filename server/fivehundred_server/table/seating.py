"""Who sits where. Only a lobby has free seats."""

from ..protocol.errors import Refusal
from ..protocol.fields import Level
from .names import new_bot
from .rights import require_between_hands, require_host, require_lobby
from .state import Bot, Member, Table


def sit(table: Table, member: Member, seat: int) -> Table:
    occupant = table.at(seat)
    if occupant == member:
        return table
    if occupant is not None:
        raise Refusal("seat_taken", f"{occupant.name} has that seat.")
    return vacate(table, member).with_seat(seat, member.id)


def stand(table: Table, sender: Member, member_id: str | None) -> Table:
    member = sender if member_id is None else table.member(member_id)
    if member != sender:
        require_host(table, sender, "ask someone else to stand")
    if table.practice:
        raise Refusal("not_allowed", "A practice table has no watchers.")
    require_between_hands(table)
    return vacate(table, member)


def vacate(table: Table, member: Member) -> Table:
    seat = table.seat_of(member)
    if seat is None:
        return table
    table = table.with_member(member.but(covered=False))
    return table.with_seat(seat, None if table.game is None else new_bot(table, "standard"))


def swap(table: Table, first: int, second: int) -> Table:
    table.at(max(first, second))  # Refuses a seat that this table does not have.
    require_between_hands(table)
    if table.practice and table.game:
        # Undo would otherwise open the hand just played from another seat.
        raise Refusal("not_allowed", "At a practice table, seats change only in the lobby.")
    return table.with_seat(first, table.seats[second]).with_seat(second, table.seats[first])


def fill_bots(table: Table, level: Level) -> Table:
    while None in table.seats:
        table = table.with_seat(table.seats.index(None), new_bot(table, level))
    return table


def add_bot(table: Table, seat: int, level: Level) -> Table:
    match table.at(seat):
        case Member(name=name):
            raise Refusal("seat_taken", f"{name} has that seat.")
        case Bot() as bot:
            return table.with_seat(seat, bot.but(level=level))
        case _:
            return table.with_seat(seat, new_bot(table, level))


def remove_bot(table: Table, seat: int) -> Table:
    require_lobby(table, "remove a bot")
    if isinstance(table.at(seat), Member):
        raise Refusal("not_allowed", "That seat has a person in it, not a bot.")
    return table.with_seat(seat, None)


def resize(table: Table, players: int) -> Table:
    """People whose seats go take a free one, then a bot's, and otherwise watch."""
    seats = [*table.seats, *[None] * players][:players]
    spare = [seat for seat, occupant in enumerate(seats) if occupant is None]
    spare += [seat for seat, occupant in enumerate(seats) if isinstance(occupant, Bot)]
    displaced = (occupant for occupant in table.seats[players:] if isinstance(occupant, str))
    for seat, member_id in zip(spare, displaced, strict=False):
        seats[seat] = member_id
    return table.but(seats=tuple(seats))


def rotate(table: Table) -> Table:
    """Everyone but seat 0 moves on by one, which changes the partnerships."""
    first, *middle, last = table.seats
    return table.but(seats=(first, last, *middle))
