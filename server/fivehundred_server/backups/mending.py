"""Joins what is left of a room to its copy in a backup, and says what is still missing."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import structlog

from ..club.rebuilding import rebuilt
from ..club.state import Club
from ..club.stored import CLUB
from ..node.kinds import CLUBS, TABLES, kind_of
from ..person import attempts, history, mistakes
from ..person.state import Person
from ..protocol.errors import Refusal
from ..store import REVISION_LENGTH, Dump
from ..store.backup_file import BackupFile, BadBackup, reading
from ..store.sqlite_salvage import Salvage
from ..table import matches, stored
from ..table.state import Table
from .inventory import is_damaged, listed, named, sound_pages, state_of
from .series import Backup, Series, Summary

_LEAST_GAP = 10**6

log = structlog.get_logger()


class Mended(NamedTuple):
    dump: Dump
    went_back: bool  # Its snapshot is the backup's.
    filled: list[str]  # The pages that are the backup's.
    lost: list[str] | None  # The pages that neither has. None if neither has its snapshot.


def moved_on(dump: Dump) -> Dump:
    """A backup's room with its counters moved far on, so that no id given out since the backup is given out again.

    Its format is left as it is, so that the version which wrote it can still read it.
    """
    if (kind := kind_of(dump.code)[0]) not in (TABLES, CLUBS) or state_of(dump) is None:
        return dump
    first, *moves = dump.entries
    parsed = msgspec.json.decode(first[REVISION_LENGTH:])
    room, counters = (parsed["club"], ("joined", "roster_version")) if kind is CLUBS else (parsed, ("joined",))
    for counter in counters:
        # By the time too, so that restoring one backup twice gives different ids.
        room[counter] = max(room.get(counter, 0) + _LEAST_GAP, time.time_ns() // 10**6)
    return dump._replace(entries=[first[:REVISION_LENGTH] + msgspec.json.encode(parsed), *moves])


def mended(found: Dump, saved: Dump | None) -> Mended:
    """What was found, with each gap filled from the saved copy."""
    if listed(found)["status"] == "newer":
        return Mended(found, False, [], [])
    own, older = sound_pages(found), sound_pages(saved) if saved else {}
    dump = moved_on(saved) if saved and state_of(found) is None else found
    went_back, pages = dump is not found, older | own
    if (state := state_of(dump)) is None:
        return Mended(found._replace(hands=pages), False, [], None)
    if isinstance(state, Club):
        club, pages, lost = rebuilt(state, pages)
        dump = as_dump(club, pages)
    else:
        expected = _expected_pages(state, pages)
        pages, lost = own | {n: pages[n] for n in expected if n in pages}, [n for n in expected if n not in pages]
    filled = [name for name in pages if name in older and name not in own and not name.startswith("entered:")]
    return Mended(dump._replace(hands=pages, deadline=0, lost_hands=False), went_back, filled, lost)


def as_dump(club: Club, pages: Mapping[str, bytes]) -> Dump:
    revision = secrets.token_hex(REVISION_LENGTH // 2)
    return Dump(CLUBS.prefix + club.code, revision, [revision.encode() + CLUB.encode(club)], pages, 0, 0)


def rebuild_store(series: Series, salvage: Salvage, original: Path) -> Iterator[Dump]:
    """Every room of a damaged file, mended from the newest sound backup that has it. Then log all that was lost."""
    report: dict[str, Any] = {"went_back": {}, "filled": {}, "lost_pages": {}, "lost": []}
    with ExitStack() as stack:
        backups, whole = SoundBackups(series, stack), 0
        newest = next(iter(backups), None)
        vanished = set() if salvage.has_every_code or newest is None else set(newest[1].codes)
        for code in sorted(salvage.codes | vanished):
            source, saved = backups.copy_of(code)
            dump, went_back, filled, lost = mended(_with_true_log(salvage.dump(code)), saved)
            yield dump
            name = named(code)
            if lost is None:
                report["lost"].append(name)
            for key, news in (("went_back", went_back and source), ("filled", filled), ("lost_pages", lost)):
                if news:
                    report[key][name] = news
            whole += not (went_back or filled or lost or lost is None)
    if not salvage.has_every_code:
        report["lost"].append(f"anything else made since {newest[0].path.name}" if newest else "anything else")
    said = {key: news for key, news in report.items() if news}
    log.error("The store's file was damaged, and has been rebuilt", whole=whole, **said, original=str(original))


class SoundBackups:
    """A series' backups that pass their check, newest first. Each is opened only when it is reached."""

    def __init__(self, series: Series, stack: ExitStack) -> None:
        @cache
        def opened(backup: Backup) -> BackupFile | None:
            with suppress(BadBackup):
                return stack.enter_context(reading(backup.path))
            return None

        self._backups, self._opened = series.backups(), opened
        self._damaged = cache(lambda backup: (backup.summary or Summary()).damaged)

    def __iter__(self) -> Iterator[tuple[Backup, BackupFile]]:
        return ((backup, file) for backup in self._backups if (file := self._opened(backup)))

    def copy_of(self, code: str) -> tuple[str | None, Dump | None]:
        """The files that it came from, and the room's newest copy, with its own gaps filled from older ones."""
        names, newest, pages = list[str](), None, dict[str, bytes]()
        for backup, file in self:
            if (dump := file.dump(code)) is None:
                break  # Anything older is from before the room, or from before it was deleted.
            more = {name: page for name, page in sound_pages(dump).items() if name not in pages}
            if (is_first := newest is None and state_of(dump) is not None) or more:
                newest, pages = dump if is_first else newest, pages | more
                names.append(backup.path.name)
            if not is_damaged(dump) and code not in self._damaged(backup):
                break
        return (" and ".join(names), newest._replace(hands=pages)) if newest else (None, None)


def _with_true_log(dump: Dump) -> Dump:
    """Work out where a log ends, if the row that said so is lost."""
    if dump.revision or not dump.entries:
        return dump
    entries = dump.entries[:1]
    if kind_of(dump.code)[0] is TABLES:
        snapshot, *later = (entry[REVISION_LENGTH:] for entry in dump.entries)
        with suppress(Refusal):
            entries = dump.entries[: 1 + stored.moves_that_follow(snapshot, later)]
    return dump._replace(revision=entries[-1][:REVISION_LENGTH].decode(errors="replace"), entries=entries)


def _expected_pages(state: object, pages: Mapping[str, bytes]) -> list[str]:
    if isinstance(state, Table):
        return [name for match in (*state.past, matches.summary(state)) for name in stored.hand_names(match)]
    if not isinstance(state, Person):
        return []
    return [
        *(history.page_names(pages) if state.matches else ()),
        *attempts.page_names(state),
        *mistakes.page_names(state),
    ]
