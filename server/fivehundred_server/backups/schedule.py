"""When a server makes its backups: before it upgrades a store, soon after it starts, and then each day."""

import asyncio
import sys
import time
from contextlib import suppress
from datetime import datetime
from typing import Any
from zlib import crc32

import structlog

from fivehundred_bots.worker_process import START_SECONDS, WorkerLost, WorkerProcess

from ..club.stored import CLUB
from ..config import Config
from ..node.node import Node
from ..person.state import PERSON, POINTER
from ..store import StoreUnavailable
from ..store.backup_file import BadBackup
from ..store.sqlite_layout import LAYOUT
from ..table.daily import DAY
from ..table.migrations import FORMAT
from .inventory import named
from .series import Series

FIRST_SECONDS = 10.0  # The players who come back after a start go first.
LOOK_SECONDS = 60.0
RETRY_SECONDS = 3600.0
WORK_SECONDS = 6 * 3600.0  # A worker that is stuck would otherwise stop every later backup, unseen.
VERSION = ", ".join(
    (f"layout {LAYOUT}, table {FORMAT}", *(f"{codec.what} {codec.format}" for codec in (CLUB, PERSON, POINTER, DAY)))
)

_LEASE, _LEASE_SECONDS = "backup", 30
_WORKER = (sys.executable, "-P", "-m", "fivehundred_server.backups.saving")

log = structlog.get_logger()


def series_of(config: Config) -> Series:
    address = (config.redis or "").rpartition("//")[2].rpartition("@")[2]  # Without the password, which may change.
    name = f"redis-{crc32(address.encode()):08x}" if address else "cards"
    return Series(config.backups or config.data / "backups", name)


class Schedule:
    def __init__(self, config: Config, node: Node) -> None:
        self.series = series_of(config)
        self._config = config
        self._node = node
        self._before_start = self.series.newest()
        self._tried_to_mend: set[str] = set()

    @property
    def last_made(self) -> float | None:
        with suppress(OSError):
            if newest := self.series.newest():
                return newest.path.stat().st_mtime
        return None

    async def upgrade_store(self) -> None:
        """Back up a store that another version wrote, and only then upgrade it. Raises `StoreUnavailable`."""
        store = self._node.store
        while await store.version() != VERSION:
            try:
                if (is_empty := not await store.codes()) and self._before_start:
                    remedy = f"fivehundred restore {self._before_start.path}"
                    log.warning("The store is empty, though it has been backed up before", remedy=remedy)
                if is_empty or await self._make(before_upgrade=True):
                    await store.upgrade(VERSION)
                else:
                    await asyncio.sleep(0.2)  # Another node is doing it.
            except BadBackup as error:
                remedy = "Nothing has been changed. Mend that, or choose another folder with --backups."
                raise StoreUnavailable(f"The store must be backed up before it is upgraded. {error} {remedy}") from None

    async def run(self) -> None:
        await asyncio.sleep(FIRST_SECONDS)
        while True:
            try:
                if self._node.stored_rooms and await asyncio.to_thread(
                    self._is_due
                ):  # The folder may be on a slow network.
                    await self._make(before_upgrade=False)
            except (BadBackup, StoreUnavailable) as error:
                log.error("No backup could be made", cause=str(error))
                await asyncio.sleep(RETRY_SECONDS if isinstance(error, BadBackup) else 0)
            await asyncio.sleep(LOOK_SECONDS)

    def _is_due(self) -> bool:
        """Whether none has been made today and since this start, or there is new damage for one to mend."""
        newest, is_damage_new = self.series.newest(), not self._node.unreadable <= self._tried_to_mend
        if newest and is_damage_new:
            self._tried_to_mend |= self._node.unreadable
            return True
        return newest is None or newest == self._before_start or newest.day != _now().date()

    async def _make(self, *, before_upgrade: bool) -> bool:
        """Make a backup, and return True, unless another node is making one."""
        store, node = self._node.store, self._node.id
        if not await store.lease(_LEASE, node, _LEASE_SECONDS):
            return False
        making = asyncio.create_task(self._ask_worker(before_upgrade=before_upgrade))
        try:
            while not (await asyncio.wait([making], timeout=_LEASE_SECONDS / 3))[0]:
                await store.lease(_LEASE, node, _LEASE_SECONDS)
        finally:
            making.cancel()
            await asyncio.wait([making])
        await store.lease(_LEASE, node, 0)
        making.result()
        return True

    async def _ask_worker(self, *, before_upgrade: bool) -> None:
        config, folder = self._config, self.series.folder
        try:
            # A chosen folder whose parent is missing is on a disk that is not mounted.
            folder.mkdir(mode=0o700, parents=config.backups is None, exist_ok=True)
            path = self.series.next_path(_now(), before_upgrade=before_upgrade)
            worker = await WorkerProcess.start(_WORKER, background=True)
            try:
                await worker.read(START_SECONDS)
                question = {
                    "redis": config.redis,
                    "data": str(config.data),
                    "path": str(path),
                    "series": self.series.name,
                }
                reply = await worker.ask(question, WORK_SECONDS)
            finally:
                await worker.stop()
        except OSError as error:
            raise BadBackup(f"Cannot write to the folder {folder}: {error.strerror}.") from None
        except WorkerLost as lost:
            raise BadBackup(f"The process that makes it failed: {lost}.") from None
        answer: dict[str, Any] = reply.get("answer") or {"failed": f"It met a {reply['error']}."}
        if "failed" in answer:
            raise BadBackup(answer["failed"])
        log.info("A backup was made", file=str(path))
        if answer["mended"]:
            self._node.unreadable -= answer["mended"].keys()  # So that it is new damage if it comes again.
            self._tried_to_mend -= answer["mended"].keys()
            mended = {named(key): source for key, source in answer["mended"].items()}
            log.error("Damage was mended from earlier backups, losing any later change to it", mended=mended)
        if answer["damaged"]:
            log.error("Some damage is in every backup too, so it has been left as it is", damaged=answer["damaged"])
        if answer["dropped"]:
            log.info("Older backups were deleted", cause="newer ones hold as much", files=answer["dropped"])
        for key in answer["unread"]:
            await self._node.store.dump(key)  # Meeting the damage here has the file rebuilt.


def _now() -> datetime:
    return datetime.fromtimestamp(time.time()).astimezone()
