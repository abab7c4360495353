"""The kinds of value that messages carry."""

import unicodedata
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

MAX_NAME = 24
MAX_CHAT = 200

Level: TypeAlias = Literal["easy", "standard", "expert"]
Pace: TypeAlias = Literal["relaxed", "brisk", "instant"]
Ending: TypeAlias = Literal["conceded", "called_off", "hand_limit"]
Status: TypeAlias = Literal["lobby", "playing", "finished"]
Removal: TypeAlias = Literal["moved", "removed", "expired"]
KnockState: TypeAlias = Literal["waiting", "admitted", "refused"]
EventKind: TypeAlias = Literal[
    "left",
    "new_host",
    "took_bot_seat",
    "seat_handed_back",
    "seat_returned",
    "seat_reclaimed",
    "seated",
    "stood_up",
    "sits_out",
    "timed_out",
    "took_back",
    "take_back_refused",
    "take_back_lapsed",
    "cover_began",
    "cover_ended",
    "conceded",
    "called_off",
]

# These turn the text around them back to front. Joiners and direction marks stay: emoji and some scripts need them.
_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


@dataclass(frozen=True, slots=True)
class Settings:
    pace: Pace = "relaxed"
    auto_deal: bool = False
    turn_seconds: float | None = None
    host_away_seconds: float = 60
    idle_seconds: float | None = 45
    take_backs: bool = True


def visible(text: str) -> str:
    """The characters that leave a mark of their own."""
    return "".join(c for c in text if unicodedata.category(c)[0] not in "MZ" and not _is_blank(c))


def _is_blank(char: str) -> bool:
    return char in _BLANK_LETTERS or unicodedata.category(char) == "Cf"


def _tidy(text: str, what: str, longest: int) -> str:
    tidied = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(tidied) > longest or not visible(tidied):
        raise ValueError(f"{what} must be 1 to {longest} characters.")
    if any(char in _OVERRIDES or unicodedata.category(char) in ("Cc", "Cs") for char in tidied):
        raise ValueError(f"{what} cannot hold control characters.")
    return tidied


Name = Annotated[str, Field(max_length=1000), AfterValidator(lambda text: _tidy(text, "A name", MAX_NAME))]
ChatText = Annotated[str, Field(max_length=1000), AfterValidator(lambda text: _tidy(text, "A chat line", MAX_CHAT))]
Word = Annotated[str, Field(max_length=200)]
NewToken = Annotated[str, Field(pattern=r"^[A-Za-z0-9_=+/.~-]{22,128}$")]
Seat = Annotated[int, Field(ge=0, le=5)]
Seconds = Annotated[float, Field(ge=1, le=3600)]
Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
RequestId: TypeAlias = int | Annotated[float, Field(allow_inf_nan=False)] | Word
