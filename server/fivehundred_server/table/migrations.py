"""From each older snapshot format to the next. A step works on plain JSON, and never changes once it is released.

A field with a default needs no step, as long as an older node that keeps it unread would still play correctly.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, Final, TypeAlias

Snapshot: TypeAlias = dict[str, Any]

_SENTENCES_OF_FORMAT_1 = {
    "left": r"(?P<name>.+) has left, and a bot has the seat\.",
    "new_host": r"(?P<name>.+) is now the host\.",
    "took_bot_seat": r"(?P<name>.+) has taken a bot's seat\.",
    "seat_handed_back": r"(?P<by>.+?) gave (?P<name>.+)'s seat to the device that joined as (?P<to>.+)\.",
    "cover_began": r"A bot is playing for (?P<name>.+)\.",
    "cover_ended": r"The bot has stopped playing for (?P<name>.+)\.",
    "conceded": r"(?P<name>.+) has conceded the match\.",
    "called_off": r"(?P<name>.+) has ended the match\.",
}


def _announcements_become_events(snapshot: Snapshot) -> None:
    for line in snapshot.get("chat", ()):
        for kind, sentence in _SENTENCES_OF_FORMAT_1.items():
            if line["member"] is None and (found := re.fullmatch(sentence, line["text"])):
                line.update(text="", event={"kind": kind, **found.groupdict()})


_STEP_FROM: Mapping[int, Callable[[Snapshot], None]] = {1: _announcements_become_events}

FORMAT: Final = max(_STEP_FROM) + 1


def migrate(snapshot: Snapshot) -> None:
    for version in range(snapshot["format"], FORMAT):
        _STEP_FROM[version](snapshot)
    snapshot["format"] = FORMAT
