"""A table's door: who may vouch for whom, and what a seat's people are told."""

from collections.abc import Collection, Sequence

from ..protocol import events
from ..protocol.errors import Refusal
from ..protocol.fields import PlaceKind
from ..protocol.ids import PersonId
from ..protocol.person_replies import Place, Prompt
from ..room import holders
from ..room.door import Door
from ..room.state import Holder, Knock
from ..room.transaction import Transaction
from . import asks, matches, membership, stored
from .state import Member, Table


class TableDoor(Door[Table]):
    what = "table"
    id_letter = "m"
    knock_seconds = 600

    def why_closed(self, table: Table) -> Refusal | None:
        if table.duplicate_seed:
            return Refusal("not_allowed", "This is a duplicate table: only its own players may see its cards.")
        if table.daily:
            return Refusal("not_allowed", "Someone is playing today's deals there, and nobody may watch.")
        return Refusal("not_allowed", "That is someone's practice table.") if table.practice and table.joined else None

    def is_open_to(self, table: Table, person: PersonId | None) -> bool:
        club = table.club
        return super().is_open_to(table, person) and not (
            club and (club.night or club.guests_knock or person in club.barred)
        )

    def may_watch(self, table: Table, person: PersonId | None) -> bool:
        if table.practice:
            return not table.daily and table.held_by(person) is not None
        return not table.duplicate_seed and super().may_watch(table, person)

    def outranked(self, member: Member, hold: Holder) -> Sequence[Holder]:
        return () if member.club_member else super().outranked(member, hold)

    def speaks_for(self, member: Member, person: PersonId) -> bool:
        """Only the oldest, or a newer one could move the seat to their own watcher, and there outrank its owner."""
        return member.holders[0].person == person

    def admit(self, table: Table, name: str, holder: Holder, now: float) -> Table:
        return membership.admit(table, holder.id, name, (holder,), now)

    def answerers(self, table: Table, knock: Knock) -> Collection[str]:
        """Never a mere watcher, since anyone with the link can be one."""
        trusted = table.trusted
        if (claimed := table.known_as(knock.claims)) is None:
            return trusted
        if claimed.club_member:
            return ()  # Their club decides that.
        if table.between_hands or (seat := table.seat_of(claimed)) is None:
            return {claimed.id, *trusted}
        if (asker := table.held_by(knock.person)) and asker.id in table.seats:
            return ()  # They would have seen two hands.
        # An opponent would gain by the cards, so answers only if nobody else is here who could.
        side = table.rules.side_of(seat)
        own_side = {
            p.id for p in table.seated_people if table.rules.side_of(table.seats.index(p.id)) == side and not p.away
        }
        return {claimed.id, *(own_side or trusted)}

    def absorb(self, table: Table, double: Member, kept: Member, by: str) -> Table:
        return holders.with_voucher_renamed(membership.give_way(table, double, kept), double.id, kept.id)

    def choose_between(self, table: Table, one: Member, other: Member, person: PersonId) -> Table:
        kept, spare = sorted(
            (one, other), key=lambda member: (member.club_member is None, member.id not in table.seats)
        )
        if len(spare.holders) > 1:
            return table.with_member(holders.without(spare, person))
        return self.absorb(table, spare, kept, kept.name)

    def release(self, table: Table, person: PersonId) -> Table:
        if (member := table.held_by(person)) is None:
            return table
        if len(member.holders) > 1:
            return table.with_member(holders.without(member, person))
        return membership.leave(table.but(log=tuple(line for line in table.log if line.member != member.id)), member)

    def place(self, table: Table, member: Member) -> Place:
        night = table.club.night if table.club else None
        is_awaited = table.status == "playing" and member.id in table.seats
        kind: PlaceKind = "daily" if table.daily else "practice" if table.practice else "round" if night else "table"
        prompts: list[Prompt] = [
            {"member": a.member, "kind": "seat", "name": table.member(a.member).name, "claims": None, "seat": a.seat}
            for a in table.asks
            if not a.approved and member.id in asks.answerers(table, a)
        ]
        return {
            "code": table.code,
            "kind": kind,
            "deleted": False,
            "title": table.club.title if table.club else None,
            "name": member.name,
            "organiser": False,
            "call": {"round": night.round, "table": night.number} if night and is_awaited else None,
            "prompts": prompts,
            "newer": (),
            "warnings": (),
        }

    def let_in_event(self, name: str, by: str) -> events.Event:
        return events.LetBackIn(name, by)

    def shut_out_event(self, name: str) -> events.Event:
        return events.ShutOut(name)


DOOR = TableDoor()


def erased(table: Table, transaction: Transaction) -> Table:
    """The table with nothing left of what was played or said at it, once its last member has been forgotten."""
    for match in (*table.past, matches.summary(table)):
        for name in stored.hand_names(match.but(hands=match.hands + 1)):  # One may have been stored and then undone.
            transaction.drop(name)
    empty = Table(table.code, table.rules, (None,) * table.rules.players, practice=table.practice)
    return empty.but(joined=table.joined, match_number=table.match_number + 1, news=table.news)
