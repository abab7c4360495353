"""The points on which tables disagree, and who sits and scores with whom."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, Final, Literal, get_args, get_origin, get_type_hints

from .bidding import WAYS, Bidding
from .cards import HAND_SIZE, Cards, pack_of
from .errors import BadOptions, quoted
from .notation import as_number
from .schedule import Schedule


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules(Schedule):
    """One table's rules. The defaults are the classic four-player game."""

    players: Literal[4, 3, 5, 6, 2] = 4
    pairs: bool = False
    kitty: Literal[3, 5] = 3
    bidding: Literal["australian", "american", "inkle", "open", "new_zealand"] = "australian"
    conventions: Literal["natural", "club"] = "natural"
    all_pass: Literal["next_dealer", "same_dealer", "no_trump"] = "next_dealer"
    misere: Literal["after_seven", "anytime", "off"] = "after_seven"
    misere_rank: Literal["by_value", "below_eight"] = "by_value"
    open_misere_rank: Literal["above_ten_hearts", "above_ten_diamonds", "highest", "by_value"] = "above_ten_hearts"
    name_joker: bool = False
    strict_joker: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if value not in choices or (value is not None and type(value) is not type(choices[0])):
                raise BadOptions(f"The option {name} cannot be {quoted(value)}. Choose from {_listed(choices)}.")
        if mix := self._impossible_mix():
            raise BadOptions(mix)

    def _impossible_mix(self) -> str | None:
        if self.kitty == 5 and self.players != 4:
            return f"A kitty of 5 is for four players only, and players is {self.players}."
        if self.bidding == "inkle" and self.players != 4:
            return f"Inkle bidding is for four players only, and players is {self.players}."
        if self.pairs and self.players != 6:
            return f"The option pairs is for six players only, and players is {self.players}."
        if self.failed_bid == "to_defenders" and self.sides != 2:
            making = "pairs makes" if self.pairs else f"{self.players} players make"
            return f"The option failed_bid can be to_defenders only with two sides, and {making} {self.sides}."
        if self.target is None and self.hands is None:
            return "With no target the match would never end. Set a target, or a number of hands."
        return None

    @classmethod
    def from_json(cls, options: Mapping[str, object]) -> Rules:
        """Rules from options by name, on top of the `preset` among them, if any.

        >>> Rules.from_json({"preset": "american", "players": 5}).bidding
        'american'
        """
        given: dict[str, Any] = {_folded(name): _meant(_folded(value)) for name, value in options.items()}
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
            base = {name: _WITHOUT_FOUR.get((name, value), value) for name, value in base.items()}
        return cls(**(base | given))

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in CHOICES}

    @property
    def has_rows(self) -> bool:
        """Whether each player has a row of cards on the table, which plays as a partner would."""
        return self.players == 2

    @property
    def calls_partner(self) -> bool:
        """Whether the bidder of a numbered contract may call a card, whose holder shares the score."""
        return self.players == 5

    @property
    def places(self) -> int:
        """How many places play to a trick: the seats, and then any rows."""
        return 2 * self.players if self.has_rows else self.players

    @property
    def sides(self) -> int:
        """How many scores are kept."""
        return self.players if self.players % 2 else 3 if self.pairs else 2

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def owner_of(self, place: int) -> int:
        return place % self.players

    @property
    def pack(self) -> Cards:
        return pack_of(self.places * HAND_SIZE + self.kitty)

    @property
    def way_of_bidding(self) -> Bidding:
        return WAYS[self.bidding]


def _choices(kind: Any) -> Sequence[object]:
    if get_origin(kind) is Annotated:
        return (*get_args(kind)[1], None)
    return get_args(kind) or (False, True)


CHOICES: Final = {name: _choices(kind) for name, kind in get_type_hints(Rules, include_extras=True).items()}

PRESETS: Final[Mapping[str, Mapping[str, object]]] = {
    "classic": {},
    "australian_club": {
        "conventions": "club",
        "misere_rank": "below_eight",
        "open_misere_rank": "above_ten_diamonds",
        "name_joker": True,
        "strict_joker": True,
        "to_win": "bid",
    },
    "american": {"bidding": "american", "kitty": 5, "misere": "anytime", "to_win": "points"},
    "new_zealand": {"bidding": "new_zealand", "misere": "off", "all_pass": "no_trump", "hands": 4},
    "minnesota": {"bidding": "inkle", "kitty": 5, "misere": "anytime", "all_pass": "same_dealer", "to_win": "points"},
}
# What a preset has instead, with any other number of players.
_WITHOUT_FOUR: Final[Mapping[tuple[str, object], object]] = {("kitty", 5): 3, ("bidding", "inkle"): "american"}
_QUOTED: Final[Mapping[str, object]] = {"true": True, "false": False, "null": None}


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _meant(value: object) -> object:
    """What an option's value means, even if it was put in quotes."""
    return _QUOTED.get(value, as_number(value)) if isinstance(value, str) else as_number(value)


def _listed(choices: Sequence[object]) -> str:
    if choices[-1] is None:
        return f"{choices[0]}, {choices[1]} and so on up to {choices[-2]}, or null"
    return ", ".join(sorted(json.dumps(choice).strip('"') for choice in choices))
