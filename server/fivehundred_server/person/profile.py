"""A person's name, preferences and places, and what happens to them when the person ends."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

import msgspec

from ..protocol.errors import Refusal
from ..protocol.fields import PlaceKind
from ..protocol.ids import TokenHash
from ..protocol.person_replies import PersonMessage, Place
from ..room.state import News
from ..room.transaction import Transaction
from . import attempts, devices, history, mistakes
from .state import Person, Visit

MAX_PREFERENCE_BYTES = 8000
# Counted apart, so that no amount of practice costs a table among friends.
MAX_PLACES: Mapping[PlaceKind, int] = {"table": 50, "practice": 30, "daily": 31, "round": 1, "club": 100}
MAX_UNLISTED = 200


def change(person: Person, name: str | None, preferences: Mapping[str, Any]) -> Person:
    chosen = {key: value for key, value in {**person.preferences, **preferences}.items() if value is not None}
    if preferences and len(msgspec.json.encode(chosen)) > MAX_PREFERENCE_BYTES:
        raise Refusal("bad_request", f"Preferences may take {MAX_PREFERENCE_BYTES:,} bytes at most.")
    if msgspec.json.decode(msgspec.json.encode(preferences)) != preferences:  # It would be stored as null.
        raise Refusal("bad_request", "A number in the preferences is too large.")
    return person.but(name=name or person.name, preferences=chosen)


def require_room_for_a_club(person: Person) -> None:
    if sum(visit.place["kind"] == "club" for visit in person.visits) >= MAX_PLACES["club"]:
        raise Refusal("rate_limited", f"One person can be in {MAX_PLACES['club']} clubs. Leave one first.")


def visit(person: Person, place: Place, now: float) -> Person:
    """Put the place first in the list."""
    others = [each for each in person.visits if each.place["code"] != place["code"]]
    return person if person.ended else _with_visits(person, [Visit(place, now), *others])


def with_unlisted(person: Person, rooms: Mapping[str, PlaceKind]) -> Person:
    """Note rooms that know of this person but are not among their places, to be told when the person ends."""
    if person.ended or not rooms:
        return person
    return person.but(unlisted=dict(list({**person.unlisted, **rooms}.items())[-MAX_UNLISTED:]))


def take_news(person: Person, code: str, place: Place | None, news: Sequence[News], transaction: Transaction) -> Person:
    """Take in what a table or a club has to tell. `place` is None if they no longer have one there."""
    if person.ended:
        return person
    for each in news:
        if each.match:
            person = history.record(person, each.match, transaction)
        elif each.undone:
            person = history.retract(person, each.undone, transaction)
        elif each.unreviewed:
            person = mistakes.expect(person, each.unreviewed)
        elif each.attempt:
            person = attempts.take(person, [each.attempt], transaction)
    if any(each.person != person.id for each in news):
        return person  # It was for someone whom they have taken in. The room tells them of their own place.
    if place and all(each.place["code"] != code for each in person.visits):
        return visit(person, place, transaction.now)
    kept = (each for each in person.visits if place or each.place["code"] != code)
    return person.but(visits=tuple(each.but(place=place) if each.place["code"] == code else each for each in kept))


def inherit(person: Person, other: Person) -> Person:
    """Take in another person's devices, keys and places, and whatever of their profile this one lacks."""
    listed = {each.place["code"] for each in person.visits}
    visits = [*person.visits, *(each for each in other.visits if each.place["code"] not in listed)]
    person = devices.with_keys(devices.with_devices(person, *other.devices), *other.keys).but(
        name=person.name or other.name,
        preferences={**other.preferences, **person.preferences},
    )
    person = reduce(mistakes.expect, other.unreviewed, person)
    return _with_visits(with_unlisted(person, other.unlisted), sorted(visits, key=lambda each: -each.seen))


def erase(person: Person, transaction: Transaction) -> Person:
    """Drop everything but the fact that the person has ended."""
    history.clear(person, transaction)
    for name in (*attempts.page_names(person), *mistakes.page_names(person)):
        transaction.drop(name)
    return Person(person.id, ended=True, heir=person.heir)


def person_message(person: Person, own: TokenHash | None) -> PersonMessage:
    return {
        "type": "person",
        "name": person.name,
        "preferences": person.preferences,
        "devices": [
            {"device": d.id, "label": d.label, "added": d.added, "seen": d.seen, "this": d.token_hash == own}
            for d in person.devices
        ],
        "has_key": bool(person.keys),
        "has_passcode": person.passcode is not None,
        "places": [{**each.place, "seen": each.seen} for each in person.visits],
        "matches": person.matches,
        "history_version": person.history_version,
        "daily": person.daily,
        "keeps_mistakes": person.keeps_mistakes,
        "mistakes": person.mistakes,
        "reviewing": list(dict.fromkeys(each.table for each in person.unreviewed if not each.must_wait)),
    }


def _with_visits(person: Person, visits: Iterable[Visit]) -> Person:
    counts: Counter[PlaceKind] = Counter()
    kept, dropped = [], {}
    for each in visits:
        counts[kind := each.place["kind"]] += 1
        if counts[kind] <= MAX_PLACES[kind] or each.place["warnings"]:
            kept.append(each)
        else:
            dropped[each.place["code"]] = kind
    return with_unlisted(person.but(visits=tuple(kept)), dropped)
