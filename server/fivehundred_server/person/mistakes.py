"""A person's clear mistakes, each kept as a position to try again until they get it right."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from fivehundred_rules import Match, Record, replay

from ..protocol.errors import Refusal
from ..protocol.person_replies import MistakeListed
from ..room.state import Stored, Unreviewed
from ..room.transaction import Transaction
from .state import Person

MAX_KEPT = 20
MAX_A_MATCH = 3
MAX_UNREVIEWED = 24
PUT_OFF_SECONDS = 20 * 3600  # Short of a day, so that it is back by the same time tomorrow.


class Mistake(Stored, frozen=True):
    record: Record  # Of its hand alone, up to the decision. Only one seat's view of it is ever sent.
    played: str
    better: str
    gain: float
    reason: str

    @property
    def position(self) -> Match:
        return replay(self.record)[-1]


def page_names(person: Person) -> list[str]:
    return [_page(each) for each in (*(listed["mistake"] for listed in person.mistakes), *person.put_right)]


def expect(person: Person, hands: Unreviewed) -> Person:
    """Note hands to look through, in place of any earlier word of that match."""
    others = [each for each in person.unreviewed if (each.table, each.match) != (hands.table, hands.match)]
    return person.but(unreviewed=(*others, hands)[-MAX_UNREVIEWED:]) if person.keeps_mistakes else person


def note_reviewed(
    done: Unreviewed, found: Sequence[tuple[int, Mistake]], person: Person, transaction: Transaction
) -> Person:
    """Keep the dearest of the mistakes that were `found`, each with its hand's number, and strike those hands off."""
    waiting = next((each for each in person.unreviewed if (each.table, each.match) == (done.table, done.match)), None)
    if waiting is None:  # Another node has done it, or it has been switched off.
        return person
    left = (each.without(done) if each is waiting else each for each in person.unreviewed)
    person = person.but(unreviewed=tuple(each for each in left if each.hands))
    room = MAX_A_MATCH - sum((each["table"], each["match"]) == (done.table, done.match) for each in person.mistakes)
    dearest = sorted(found, key=lambda each: -each[1].gain)[: max(0, room)]
    listed: list[tuple[MistakeListed, Mistake]] = [
        ({"mistake": f"{done.table}/{done.match}/{hand}", "table": done.table, "match": done.match, "due": 0}, mistake)
        for hand, mistake in sorted(dearest, key=lambda each: each[0])
    ]
    return add(person, listed, transaction)


def add(person: Person, offered: Iterable[tuple[MistakeListed, Mistake]], transaction: Transaction) -> Person:
    kept = list(person.mistakes)
    for listed, mistake in offered if person.keeps_mistakes else ():
        if _page(listed["mistake"]) not in page_names(person):
            transaction.write(_page(listed["mistake"]), mistake)
            kept.append(listed)
    return _keeping(person.but(mistakes=tuple(kept)), kept, person.put_right, transaction)


def everything(person: Person, transaction: Transaction) -> list[tuple[MistakeListed, Mistake]]:
    """Those that can be read. A damaged one must not keep a person from joining another."""
    transaction.fetch(page_names(person))
    readable = []
    for each in person.mistakes:
        with suppress(Refusal):
            readable.append((each, read(each["mistake"], transaction)))
    return readable


def read(mistake_id: str, transaction: Transaction) -> Mistake:
    if (mistake := transaction.read(_page(mistake_id), Mistake)) is None:
        raise Refusal("not_allowed", "That position is no longer kept.")
    return mistake


def note_retried(mistake_id: str, person: Person, transaction: Transaction, *, right: bool) -> Person:
    """Retire it or put it off. A try before it is due changes nothing, since the answer has just been shown."""
    listed = next((each for each in person.mistakes if each["mistake"] == mistake_id), None)
    if listed is None or transaction.now < listed["due"]:
        return person
    others = [each for each in person.mistakes if each is not listed]
    if right:
        return _keeping(person, others, (*person.put_right, mistake_id), transaction)
    return person.but(mistakes=(*others, {**listed, "due": transaction.now + PUT_OFF_SECONDS}))


def switch(person: Person, transaction: Transaction, *, on: bool) -> Person:
    """Switching off drops all that was kept."""
    person = person.but(keeps_mistakes=on)
    return person if on else _keeping(person.but(unreviewed=()), (), (), transaction)


def _keeping(
    person: Person, mistakes: Sequence[MistakeListed], put_right: Sequence[str], transaction: Transaction
) -> Person:
    after = person.but(mistakes=tuple(mistakes[-MAX_KEPT:]), put_right=tuple(put_right[-MAX_A_MATCH:]))
    for name in set(page_names(person)) - set(page_names(after)):
        transaction.drop(name)
    return after


def _page(mistake_id: str) -> str:
    return f"mistake:{mistake_id}"
