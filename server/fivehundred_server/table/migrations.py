"""From each older table format to the next."""

import re
from typing import Final

from ..room.formats import Migration, Snapshot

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


def _people_are_not_seats(snapshot: Snapshot) -> None:
    """A match under way takes its present seating as its line-up."""
    for member in snapshot.get("members", ()):
        secret_hash, until = member.pop("transfer_hash", None), member.pop("transfer_until", 0)
        member["transfers"] = [{"secret_hash": secret_hash, "until": until}] if secret_hash else []
        if member.get("covered") and member.get("nodes"):
            member["cover_cause"] = "chosen"
    if snapshot.get("game"):
        names = {member["id"]: member["name"] for member in snapshot.get("members", ())}
        seats = [
            {"member": who, "name": names[who], "bot": None}
            if isinstance(who, str)
            else {"member": None, "name": who["name"], "bot": who["level"]}
            for who in snapshot["seats"]
        ]
        snapshot["line_ups"] = [{"from_hand": 1, "seats": seats}]


def _new_fields_only(snapshot: Snapshot) -> None:
    """Nothing is converted, since the new fields' defaults suit every older table."""


_RETIRED_EVENTS = {
    "seat_handed_back": "{by} gave {name}'s seat to the device that joined as {to}.",
    "seat_returned": "{name}'s seat has gone to the device that joined as {to}, with nobody else to ask.",
    "seat_reclaimed": "{name}'s earlier device has taken the seat back.",
}


def _tokens_become_holders(snapshot: Snapshot) -> None:
    """A token that could still take its seat back becomes the older holder. A request for a person's seat lapses."""
    old_tokens, screens = snapshot.pop("old_tokens", ()), snapshot.get("screens", ())
    tokens = {member["id"]: member.pop("token_hash") for member in snapshot.get("members", ())}
    taken = set(tokens.values())  # A token holds one member at most.
    for member in snapshot.get("members", ()):
        earliest = [old["token_hash"] for old in old_tokens if old["member"] == member["id"]][:1]
        earliest = [each for each in earliest if each not in taken]
        taken.update(earliest)
        # A club's member had a stand-in that began so. The club tells the table who holds them.
        people = [each for each in (*earliest, tokens[member["id"]]) if not each.startswith("club ")]
        member["holders"] = [{"id": f"{member['id']}.{n}", "person": each} for n, each in enumerate(people)]
    snapshot["screens"] = [{"id": f"screen.{n}", "person": each} for n, each in enumerate(screens)]
    for knock in snapshot.get("knocks", ()):
        knock["id"], knock["person"] = knock.pop("member"), knock.pop("token_hash")
    snapshot["asks"] = [asked for asked in snapshot.get("asks", ()) if asked.get("holder") is None]
    snapshot["log"] = [line | {"at": 0} for line in snapshot.pop("chat", ())]
    for line in snapshot["log"]:
        if (event := line.get("event")) and event["kind"] in _RETIRED_EVENTS:
            line.update(event=None, text=_RETIRED_EVENTS[event["kind"]].format_map(event))
    if snapshot.pop("assisted", False):  # Which side had the help was not recorded.
        snapshot["helped"] = list(range(len(snapshot["game"]["opening_scores"]))) if snapshot.get("game") else []
    if club := snapshot.get("club"):
        club["report"] = club.pop("bulletin")


MIGRATIONS: Final[tuple[Migration, ...]] = (
    _announcements_become_events,
    _people_are_not_seats,
    _new_fields_only,
    _tokens_become_holders,
    _new_fields_only,
)
FORMAT: Final = len(MIGRATIONS) + 1
