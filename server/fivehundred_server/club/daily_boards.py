"""A club's boards for today's deals. They are worked out from its members' own attempts, and nothing is stored."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import TypeAlias, get_args

from ..protocol.calendar import closing_time
from ..protocol.comparisons import DAILY_HANDS, Attempt, DailyBoards, DayRow, Measure, MonthRow, counting
from ..protocol.ids import PersonId
from .state import Club, ClubMember

Months: TypeAlias = Mapping[PersonId, Sequence[Attempt]]  # Each holder's attempts in one month.
_Counted: TypeAlias = Sequence[tuple[ClubMember, Attempt]]


def boards(club: Club, reader: PersonId, date: str, months: Months, now: float) -> DailyBoards:
    finished = {attempt["date"]: len(attempt["hands"]) for attempt in months.get(reader, ())}
    shown = finished.get(date, 0)
    every = [(member, attempt) for member in club.members for attempt in counted(member, months).values()]
    by_measure = {each: [pair for pair in every if pair[1]["against"] == each] for each in get_args(Measure)}

    def is_safe(attempt: Attempt) -> bool:
        """A total would tell the reader about any deal that they have yet to play."""
        is_whole = len(attempt["hands"]) == finished.get(attempt["date"]) == DAILY_HANDS
        return is_whole or now >= closing_time(attempt["date"])

    days = {each: list(_day(pairs, date, shown)) for each, pairs in by_measure.items()}
    months_rows = {each: list(_month([p for p in pairs if is_safe(p[1])])) for each, pairs in by_measure.items()}
    return {
        "date": date,
        "finished": shown,
        "day": [
            {"against": each, "rows": sorted(rows, key=lambda row: (-len(row["hands"]), -row["score"]))}
            for each, rows in days.items()
            if rows
        ],
        "month": [
            {"against": each, "rows": sorted(rows, key=lambda row: (-row["average"], -row["days"]))}
            for each, rows in months_rows.items()
            if rows
        ],
    }


def counted(member: ClubMember, months: Months) -> dict[str, Attempt]:
    """The member's attempts by date: one a day, however many persons hold them."""
    kept: dict[str, Attempt] = {}
    for holder in member.holders:
        for attempt in months.get(holder.person, ()):
            kept[attempt["date"]] = counting(kept.get(attempt["date"], attempt), attempt)
    return kept


def _day(attempts: _Counted, date: str, shown: int) -> Iterator[DayRow]:
    for member, attempt in attempts:
        if attempt["date"] == date:
            hands, finished = attempt["hands"][:shown], len(attempt["hands"])
            score = sum(hand["score"] for hand in hands)
            yield {"member": member.id, "name": member.name, "finished": finished, "hands": hands, "score": score}


def _month(attempts: _Counted) -> Iterator[MonthRow]:
    worst = _worst_scores(attempt for _, attempt in attempts)
    scores: dict[str, tuple[ClubMember, list[int]]] = {}
    for member, attempt in attempts:
        played = [hand["score"] for hand in attempt["hands"]]
        # Or walking away from a hand that is going badly would pay.
        left = [worst.get((attempt["date"], hand), 0) for hand in range(len(played), DAILY_HANDS)]
        scores.setdefault(member.id, (member, []))[1].append(sum(played) + sum(left))
    for member, days in scores.values():
        yield {"member": member.id, "name": member.name, "days": len(days), "average": round(fmean(days))}


def _worst_scores(attempts: Iterable[Attempt]) -> dict[tuple[str, int], int]:
    """By date and hand: the lowest that anyone scored, or 0 if that is lower."""
    worst: dict[tuple[str, int], int] = {}
    for attempt in attempts:
        for number, hand in enumerate(attempt["hands"]):
            worst[attempt["date"], number] = min(hand["score"], worst.get((attempt["date"], number), 0))
    return worst
