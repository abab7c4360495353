"""Codes of tables and clubs: eight characters that are hard to mishear or misread, for just under 40 random bits."""

import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from random import Random
from urllib.parse import unquote

from .errors import Refusal
from .ids import ClubCode, TableCode

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, 1, I, L or O.
LENGTH = 8
MOST_LIKELY = 5  # Each costs a read, and counts as a guess.

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_START_OF_LINK = re.compile("(?=https?://)", re.IGNORECASE)
_LINK = re.compile(r"(?<!\S)\S*/[tTcC]/([^/?#\s]*)\S*")


def codes_for(token: str) -> Iterator[str]:
    """The codes to try for a table that this token creates. A repeat of the request so finds the same table."""
    for attempt in count():
        number = int.from_bytes(sha256(f"code {attempt} {token}".encode()).digest())
        yield "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(LENGTH))


def random_code(rng: Random) -> TableCode:
    return TableCode("".join(rng.choice(ALPHABET) for _ in range(LENGTH)))


def read_club_code(typed: str) -> ClubCode:
    if not (found := likely_codes(typed)):
        raise no_such_club()
    return ClubCode(found[0])


def read_code(typed: str) -> TableCode:
    """The one code in a text, for where no store can be asked which of several exists."""
    if len(found := likely_codes(typed)) != 1:
        raise no_such_table()
    return TableCode(found[0])


def likely_codes(typed: str, site: str = "") -> list[str]:
    """What could be a code in something typed or pasted, likeliest first. A link to this `site` outranks the rest."""
    if _CODE.fullmatch(typed):
        return [typed]
    text = "".join(c for c in unicodedata.normalize("NFKC", unquote(typed)) if unicodedata.category(c) != "Cf")
    text = _START_OF_LINK.sub(" ", text)
    own = f"{site.partition('//')[2]}/".lower()
    links = sorted(_LINK.finditer(text), key=lambda link: own not in link[0].lower())
    found = [*(code for link in links for code in _runs(link[1])), *_runs(_LINK.sub(" , ", text))]
    return list(dict.fromkeys(found))[:MOST_LIKELY]


def _runs(text: str) -> list[str]:
    """Each run of words that spells a code, likeliest first."""
    words = re.findall("[0-9A-Za-z]+", text)  # Some scripts put no space between a code and the next word.
    runs = (words[start:end] for start in range(len(words)) for end in range(start + 1, start + LENGTH + 1))
    spelt = [run for run in runs if _CODE.fullmatch("".join(run).upper())]
    return ["".join(run).upper() for run in sorted(spelt, key=_unlikeness)]


def _unlikeness(run: list[str]) -> tuple[int, ...]:
    """A phone number is spelt in the codes' alphabet too, as are "SAT 7.45 PM", "Thursday" and "next week"."""
    joined = "".join(run)
    is_ragged = len(set(map(len, run))) > 1
    is_of_mixed_case = joined not in (joined.upper(), joined.lower())
    return joined.isdigit(), is_ragged, joined.isalpha(), is_of_mixed_case, not joined.isupper(), len(run)


def no_such_table() -> Refusal:
    return Refusal("no_such_table", "There is no table with that code. Check it, or ask for the link again.")


def no_such_club() -> Refusal:
    return Refusal("no_such_table", "There is no club with that code. Check it, or ask for the link again.")


def no_such_room(typed: str) -> Refusal:
    if not likely_codes(typed):
        return Refusal(
            "no_such_table", "A code is eight letters and digits, like K7QF 2MXD. It never has 0, 1, I, L or O."
        )
    return Refusal("no_such_table", "There is no table or club with that code. Check it, or ask for the link again.")
