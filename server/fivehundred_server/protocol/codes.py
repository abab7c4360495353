"""Table codes: eight characters that are hard to mishear or misread, for just under 40 random bits."""

import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from .errors import Refusal

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, 1, I, L or O.
LENGTH = 8


def codes_for(token: str) -> Iterator[str]:
    """The codes to try for a table that this token creates. A repeat of the request so finds the same table."""
    for attempt in count():
        number = int.from_bytes(sha256(f"code {attempt} {token}".encode()).digest())
        yield "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(LENGTH))


def read_code(typed: str) -> str:
    """A code as typed or pasted: in any case, with any spaces or dashes."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    code = "".join(c for c in plain if not c.isspace() and unicodedata.category(c) not in ("Pd", "Cf"))
    if len(code) != LENGTH or not set(code) <= set(ALPHABET):
        raise no_such_table()
    return code


def no_such_table() -> Refusal:
    return Refusal("no_such_table", "There is no table with that code. Check it, or ask for the link again.")
