"""Names that nobody at the table could mistake for each other."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import get_args

from ..protocol.fields import BotFace, Level
from ..protocol.text import MAX_NAME, graphemes, visible
from .state import Bot, Member, Table

BOT_FACES: dict[str, BotFace] = {face.capitalize(): face for face in get_args(BotFace)}
BOT_NAMES = tuple(BOT_FACES)


def distinct_name(table: Table, wanted: str, owner: Member | None = None) -> str:
    return unlike(wanted, _names(table, owner))


def unlike(wanted: str, others: Iterable[str]) -> str:
    """The name, numbered if it looks like one of the others."""
    taken = set(map(_look, others))
    name, numbers = wanted, count(2)
    while _look(name) in taken:
        suffix = f" {next(numbers)}"
        name = "".join(graphemes(wanted)[: MAX_NAME - len(suffix)]).rstrip() + suffix
    return name


def new_bot(table: Table, level: Level) -> Bot:
    return Bot(bot_name(_names(table, None)), level)


def bot_name(others: Sequence[str]) -> str:
    """What the next bot to sit down with these is called."""
    taken = set(map(_look, others))
    return unlike(next((name for name in BOT_NAMES if _look(name) not in taken), BOT_NAMES[0]), others)


def _names(table: Table, owner: Member | None) -> list[str]:
    people = [member.name for member in table.members if member != owner]
    return people + [seat.name for seat in table.seats if isinstance(seat, Bot)]


@lru_cache(maxsize=1024)
def _look(name: str) -> str:
    """The name less what the eye misses: case, spaces and invisible characters. Vowel signs count."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if visible(c) or (unicodedata.category(c)[0] == "M" and not _is_selector(c)))


def _is_selector(char: str) -> bool:
    return unicodedata.name(char, "").startswith(("VARIATION SELECTOR", "COMBINING GRAPHEME JOINER"))
