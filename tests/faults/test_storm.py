import sys

import pytest

from .ledger import BrokenPromise
from .storm import Storm

SABOTAGE = {
    "answers before it has stored": """
import asyncio
from fivehundred_server.store.redis_store import RedisStore
store = RedisStore.commit
async def commit(self, commit):
    if commit.extras:
        return await store(self, commit)
    asyncio.get_running_loop().call_later(0.05, store, self, commit)
    return True
RedisStore.commit = commit
""",
    "does not check the revision": """
from msgspec import structs
from fivehundred_server.store.redis_store import RedisStore
store = RedisStore.commit
async def commit(self, commit):
    log = await self.read(commit.code, None)
    return await store(self, structs.replace(commit, expected=log.last.revision if log else ""))
RedisStore.commit = commit
""",
}


async def test_no_acknowledged_move_is_lost_or_doubled_and_every_table_finishes(tmp_path):
    tally = await Storm(tmp_path, seed=7).run(faults=14, moves=2000)
    assert set(tally.faults.values()) == {2}
    assert tally.moves > tally.acknowledged >= 2000
    assert tally.unavailable > 0


@pytest.mark.parametrize("flaw", SABOTAGE)
async def test_the_storm_catches_a_commit_that(tmp_path, flaw):
    program = f"{SABOTAGE[flaw]}\nfrom fivehundred_server.cli import main\nmain()"
    with pytest.raises(BrokenPromise):
        await Storm(tmp_path, seed=7, command=(sys.executable, "-c", program)).run(faults=42, moves=6000)
