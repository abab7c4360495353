"""A finished match as it goes into its players' Histories."""

from collections.abc import Collection
from functools import partial
from typing import get_args

from fivehundred_rules import Match

from ..protocol.fields import Level
from ..protocol.ids import MemberId, PersonId
from ..protocol.person_replies import PastHand, PastMatch
from ..protocol.tokens import is_stored
from ..room.state import News
from .line_ups import counts_for, hands_played, side_of
from .state import Dealt, Departed, LineUp, Member, Table

_LEVELS: tuple[Level, ...] = get_args(Level)


def settle(before: Table | None, table: Table) -> Table:
    """Put a match in the outbox as it finishes, for those for whom it counts, and recall it if it is undone."""
    if before is None or table.game is None or table.daily or before.match_number != table.match_number:
        return table
    if before.status == "playing" and table.members is not before.members:
        gone = (m for m in before.members if not table.known_as(m.id) and side_of(before, m) is not None)
        table = table.but(departed=(*table.departed, *(Departed(m.id, _people(m)) for m in gone if _people(m))))
    if table.game is None or (before.status == "finished") == (is_over := table.status == "finished"):
        return table
    match, match_id = table.game.match, f"{table.code}/{table.match_number}"
    news = [each for each in table.news if match_id not in (each.undone, each.match and each.match["id"])]
    # Someone who left and came back has been two members.
    members: dict[PersonId, set[MemberId]] = {}
    for each in (*table.departed, *(Departed(member.id, _people(member)) for member in table.members)):
        for person in each.people:
            members.setdefault(person, set()).add(each.member)
    sides = tuple(map(table.rules.side_of, range(table.rules.players)))
    for person, ids in members.items():
        counted = counts_for(table.line_ups, match.hand_number, sides, partial(_is_among, ids))
        if not is_over:
            news.append(News(person, undone=match_id))
        elif counted and (match.winners or hands_played(match)):
            news.append(News(person, _past_match(match_id, table.game.since, table, match, ids, counted[True])))
    return table.but(news=tuple(news))


def _people(member: Member) -> tuple[PersonId, ...]:
    return tuple(holder.person for holder in member.holders if is_stored(holder.person))


def _is_among(ids: Collection[MemberId], dealt: Dealt[MemberId]) -> bool:
    return dealt.member in ids


def _seat_in(line_up: LineUp[MemberId], ids: Collection[MemberId]) -> int | None:
    return next((seat for seat, dealt in enumerate(line_up.seats) if dealt.member in ids), None)


def _past_match(
    match_id: str, ended: float, table: Table, match: Match, ids: Collection[MemberId], seat: int
) -> PastMatch:
    hands: list[PastHand] = []
    for row in match.scorecard:
        contract = row["contract"]
        bid, bidder = (contract["bid"], contract["seat"]) if contract else (None, None)
        hands.append({"bid": bid, "bidder": bidder, "made": row["made"], "scores": list(row["scores"])})
        line_up = next(each for each in reversed(table.line_ups) if each.from_hand <= row["hand"])
        if (then := _seat_in(line_up, ids)) != seat:
            hands[-1]["seat"] = then
    side = table.rules.side_of(seat)
    own_line_up = next(each for each in reversed(table.line_ups) if _seat_in(each, ids) == seat)
    past: PastMatch = {
        "id": match_id,
        "at": round(ended * 1000),
        "practice": table.practice,
        # At a shared table, help gives up a win but escapes no loss.
        "assisted": side in table.helped and (table.practice or side in (match.winners or ())),
        "level": _weakest_opposition(table, ids),
        "names": list(own_line_up.names),
        "seat": seat,
        "winners": list(match.winners or ()),
        "opening": list(match.opening_scores),
        "hands": hands,
    }
    return {**past, "conceded": True} if table.ended == "conceded" else past


def _weakest_opposition(table: Table, ids: Collection[MemberId]) -> Level | None:
    """A match counts against a level only if that level was faced in every hand that this member played."""
    faced, side = [], table.rules.side_of
    for line_up in table.line_ups:
        if (seat := _seat_in(line_up, ids)) is not None:
            bots = [dealt.bot for other, dealt in enumerate(line_up.seats) if side(other) != side(seat)]
            if None in bots:
                return None
            faced.append(max(filter(None, bots), key=_LEVELS.index))
    weakest = min(faced, key=_LEVELS.index)
    return "standard" if weakest == "expert" and table.stood_in else weakest
