"""A person's attempts at each day's deals: a page for each month."""

from collections.abc import Iterable

from ..protocol.comparisons import Attempt, DailyScore, counting
from ..protocol.errors import Refusal
from ..room.transaction import Transaction
from .state import Person

_LATEST = 3  # As many dates as can be today somewhere.


def page_name(date: str) -> str:
    return f"daily:{date[:7]}"


def page_names(person: Person) -> list[str]:
    return list(map(page_name, person.months))


def in_month(date: str, transaction: Transaction) -> list[Attempt]:
    return transaction.read(page_name(date), list[Attempt]) or []


def on(date: str, transaction: Transaction) -> Attempt | None:
    return next((each for each in in_month(date, transaction) if each["date"] == date), None)


def everything(person: Person, transaction: Transaction) -> list[Attempt]:
    transaction.fetch(page_names(person))
    return [each for month in person.months if _is_sound(month, transaction) for each in in_month(month, transaction)]


def summary(attempt: Attempt) -> DailyScore:
    hands = attempt["hands"]
    score = sum(hand["score"] for hand in hands)
    return {"date": attempt["date"], "against": attempt["against"], "hands": len(hands), "score": score}


def take(person: Person, offered: Iterable[Attempt], transaction: Transaction) -> Person:
    """Keep one attempt a day, so that two persons made one score once."""
    offered = list(offered)
    transaction.fetch(page_name(each["date"]) for each in offered)
    for attempt in offered:
        if not _is_sound(date := attempt["date"], transaction):
            continue
        kept = counting(on(date, transaction) or attempt, attempt)
        month = [*(each for each in in_month(date, transaction) if each["date"] != date), kept]
        transaction.write(page_name(date), sorted(month, key=lambda each: each["date"]))
        latest = [*(each for each in person.daily if each["date"] != date), summary(kept)]
        person = person.but(
            months=tuple(sorted({*person.months, date[:7]})),
            daily=tuple(sorted(latest, key=lambda each: each["date"])[-_LATEST:]),
        )
    return person


def _is_sound(date: str, transaction: Transaction) -> bool:
    """Whether that month's page can be read. A damaged one must not keep a person from joining another."""
    try:
        in_month(date, transaction)
    except Refusal:
        return False
    return True
