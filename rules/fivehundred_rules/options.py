"""The points on which tables disagree."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Final, Literal, get_args, get_origin, get_type_hints

from .cards import HAND_SIZE, Cards, pack_of
from .errors import BadOptions, quoted


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One table's rules. The defaults are the classic four-player game."""

    players: Literal[4, 3, 5, 6] = 4
    kitty: Literal[3, 5] = 3
    bidding: Literal["australian", "american"] = "australian"
    misere: Literal["after_seven", "anytime", "off"] = "after_seven"
    misere_rank: Literal["by_value", "below_eight"] = "by_value"
    open_misere_rank: Literal["above_ten_hearts", "above_ten_diamonds", "highest"] = "above_ten_hearts"
    name_joker: bool = False
    strict_joker: bool = False
    to_win: Literal["bid_capped", "bid", "points"] = "bid_capped"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if type(value) is not type(choices[0]) or value not in choices:
                raise BadOptions(f"The option {name} cannot be {quoted(value)}. Choose from {_listed(choices)}.")
        if self.kitty == 5 and self.players != 4:
            raise BadOptions(f"A kitty of 5 is for four players only, and players is {self.players}.")

    @classmethod
    def from_json(cls, options: Mapping[str, object]) -> Rules:
        """Rules from options by name, on top of the `preset` among them, if any.

        >>> Rules.from_json({"preset": "american", "players": 5}).bidding
        'american'
        """
        given: dict[str, Any] = {_folded(name): _folded(value) for name, value in options.items()}
        preset = given.pop("preset", "classic")
        if not isinstance(preset, str) or preset not in PRESETS:
            raise BadOptions(f"There is no preset {quoted(preset)}. Choose from {_listed(tuple(PRESETS))}.")
        for name in given:
            if name not in CHOICES:
                near = get_close_matches(str(name)[:40], CHOICES, n=1)
                advice = f"Did you mean {near[0]}?" if near else f"The options are {', '.join(CHOICES)}."
                raise BadOptions(f"There is no option {quoted(name)}. {advice}")
        base: dict[str, Any] = dict(PRESETS[preset])
        if given.get("players", 4) != 4:
            base.pop("kitty", None)
        return cls(**(base | given))

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in CHOICES}

    @property
    def pack(self) -> Cards:
        return pack_of(self.players * HAND_SIZE + self.kitty)

    @property
    def sides(self) -> int:
        """How many scores are kept."""
        return self.players if self.players % 2 else 2

    def side_of(self, seat: int) -> int:
        return seat % self.sides


CHOICES: Final[dict[str, tuple[object, ...]]] = {
    name: get_args(kind) if get_origin(kind) else (False, True) for name, kind in get_type_hints(Rules).items()
}

PRESETS: Final[Mapping[str, Mapping[str, object]]] = {
    "classic": {},
    "australian_club": {
        "misere_rank": "below_eight",
        "open_misere_rank": "above_ten_diamonds",
        "name_joker": True,
        "strict_joker": True,
        "to_win": "bid",
    },
    "american": {"bidding": "american", "kitty": 5, "misere": "anytime", "to_win": "points"},
}


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(choices: tuple[object, ...]) -> str:
    return ", ".join(json.dumps(choice).strip('"') for choice in choices)
