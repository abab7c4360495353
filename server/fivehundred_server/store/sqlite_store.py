"""The embedded store, for one node: a SQLite file.

Statements run on the event loop, where they only change pages in memory; a thread would wait for the interpreter's
lock after each one. The commit, which writes and syncs, runs in a thread.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from .batcher import Batcher
from .interface import Commit, Listener, Log, Position, StoreUnavailable

FILE_NAME = "tables.sqlite"
LAYOUT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    code TEXT PRIMARY KEY, revision TEXT NOT NULL, last INTEGER NOT NULL, deadline REAL, expires REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX by_deadline ON tables (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX by_expiry ON tables (expires);
CREATE TABLE entries (
    code TEXT REFERENCES tables ON DELETE CASCADE, entry INTEGER, data BLOB NOT NULL, PRIMARY KEY (code, entry)
) WITHOUT ROWID;
CREATE TABLE hands (
    code TEXT REFERENCES tables ON DELETE CASCADE, name TEXT, data BLOB NOT NULL, PRIMARY KEY (code, name)
) WITHOUT ROWID;
CREATE TABLE probe (id INTEGER PRIMARY KEY, data BLOB);
PRAGMA user_version = {LAYOUT};
COMMIT;
"""

Result = TypeVar("Result")


class SqliteStore:
    shared = False

    def __init__(self, database: sqlite3.Connection, lock: BaseFileLock, folder: Path) -> None:
        self.description = f"the folder {folder}"
        self._db = database
        self._lock = lock
        self._writer = ThreadPoolExecutor(1, "sqlite-commit")
        self._batcher: Batcher[Callable[[], Any], Any] = Batcher(self._transact)

    @classmethod
    def open(cls, folder: Path) -> Self:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(folder / "lock", thread_local=False)
            lock.acquire(blocking=False)
        except Timeout:
            raise StoreUnavailable(f"Another server is using {folder}. Stop it, or choose another --data.") from None
        except OSError as error:
            raise StoreUnavailable(f"Cannot write to the folder {folder}: {error.strerror}.") from None
        try:
            return cls(_connect(folder / FILE_NAME), lock, folder)
        except sqlite3.Error as error:
            lock.release()
            raise StoreUnavailable(f"Cannot open {folder / FILE_NAME}: {error}.") from None

    def commit(self, commit: Commit) -> Awaitable[bool]:
        return self._run(partial(self._commit, commit))

    def read(self, code: str, known: Position | None) -> Awaitable[Log | None]:
        return self._run(partial(self._read, code, known))

    async def read_hands(self, code: str, names: Sequence[str]) -> Sequence[bytes | None]:
        query = "SELECT data FROM hands WHERE code = ? AND name = ?"
        rows = await self._run(lambda: [self._db.execute(query, (code, name)).fetchone() for name in names])
        return [row and row[0] for row in rows]

    async def take_overdue(self, before: float, push_to: float) -> Sequence[str]:
        def take() -> list[str]:
            codes = self._db.execute("SELECT code FROM tables WHERE deadline <= ? LIMIT 1000", (before,)).fetchall()
            self._db.executemany("UPDATE tables SET deadline = ? WHERE code = ?", [(push_to, c) for (c,) in codes])
            return [code for (code,) in codes]

        return await self._run(take)

    async def sweep(self, now: float) -> int:
        def delete_and_count() -> int:
            expired = "SELECT code FROM tables WHERE expires <= ? LIMIT 200"
            self._db.execute(f"DELETE FROM tables WHERE code IN ({expired})", (now,))
            return int(self._db.execute("SELECT count(*) FROM tables WHERE expires > ?", (now,)).fetchone()[0])

        return await self._run(delete_and_count)

    async def heartbeat(self, node: str) -> frozenset[str]:
        return frozenset((node,))

    async def check(self) -> None:
        await self._run(lambda: self._db.execute("REPLACE INTO probe VALUES (1, randomblob(16000))").rowcount)

    async def listen(self, node: str, listener: Listener) -> None:
        """There is no other node to hear from."""
        await asyncio.Event().wait()

    async def close(self) -> None:
        await self._batcher.drain()
        await asyncio.get_running_loop().run_in_executor(self._writer, self._db.close)
        self._writer.shutdown()
        self._lock.release()

    def _run(self, operation: Callable[[], Result]) -> Awaitable[Result]:
        return self._batcher.submit(operation)

    async def _transact(self, operations: Sequence[Callable[[], Any]]) -> Sequence[Any]:
        changes = self._db.total_changes
        try:
            self._db.execute("BEGIN")
            results = [operation() for operation in operations]
            if self._db.total_changes != changes:
                await asyncio.get_running_loop().run_in_executor(self._writer, self._db.commit)
            return results
        finally:
            self._db.rollback()

    def _commit(self, commit: Commit) -> bool:
        code, (revision, entry), extras, run = commit.code, commit.position, commit.extras, self._db.execute
        if commit.expected:
            update = "UPDATE tables SET revision = ?, last = ?, deadline = ? WHERE code = ? AND revision = ?"
            written = run(update, (revision, entry, commit.deadline, code, commit.expected))
        else:
            written = run("INSERT OR IGNORE INTO tables VALUES (?, ?, 0, ?, 0)", (code, revision, commit.deadline))
        if not written.rowcount:
            return False
        run("REPLACE INTO entries VALUES (?, ?, ?)", (code, entry, revision.encode() + commit.data))
        if extras:
            run("UPDATE tables SET expires = ? WHERE code = ?", (extras.expires, code))
            for name, hand in extras.put_hands.items():
                run("REPLACE INTO hands VALUES (?, ?, ?)", (code, name, hand))
            for name in extras.drop_hands:
                run("DELETE FROM hands WHERE code = ? AND name = ?", (code, name))
        return True

    def _read(self, code: str, known: Position | None) -> Log | None:
        head = self._db.execute("SELECT revision, last FROM tables WHERE code = ?", (code,)).fetchone()
        if head is None:
            return None
        if known and known.revision == head[0]:
            return Log(known, whole=False, entries=())
        query = "SELECT CAST(data AS BLOB) FROM entries WHERE code = ? AND entry <= ? ORDER BY entry"
        entries = [data for (data,) in self._db.execute(query, (code, head[1]))]
        return Log.of(head[0], 0, entries if len(entries) == head[1] + 1 else [b""])


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        layout = database.execute("PRAGMA user_version").fetchone()[0]
        if layout > LAYOUT:
            raise sqlite3.DatabaseError("it was written by a newer version, so upgrade")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "cache_spill = OFF", "foreign_keys = ON"):
            database.execute(f"PRAGMA {pragma}")
        if layout == 0:
            database.executescript(_SCHEMA)
    except sqlite3.Error:
        database.close()
        raise
    return database
