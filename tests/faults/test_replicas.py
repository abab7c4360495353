"""Nothing is answered or shown until Redis's replica has it."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count
from unittest.mock import Mock

import pytest
from msgspec import structs
from structlog.testing import capture_logs

from fivehundred_server import store as stores
from fivehundred_server.store import StoreUnavailable, redis_link, redis_replicas
from fivehundred_server.store.redis_store import table_key
from tests.server.store.test_stores import commit, move, snapshot
from tests.support.client import PATIENCE
from tests.support.nodes import until
from tests.support.programs import wait_until
from tests.support.proxy import Proxy
from tests.support.servers import RedisPair, SentinelGroup

from .test_redis_set_ups import COMMON_RIGHTS, as_user

pytestmark = pytest.mark.redis

SHORT = "Only 0 of Redis's 1 replicas"


@pytest.fixture
def pair(tmp_path):
    pair = RedisPair(tmp_path / "pair", "--appendfsync", "no")  # Or a busy disk could pass for a frozen replica.
    try:
        yield pair.start()
    finally:
        pair.kill()


@pytest.fixture
def sentinels(pair, tmp_path):
    group = SentinelGroup(tmp_path / "sentinels", pair)
    try:
        yield group.start()
    finally:
        group.kill()


@pytest.fixture
async def open_store(tmp_path):
    async with AsyncExitStack() as stack:

        async def open_store(url):
            stack.push_async_callback((store := await stores.connect(url, tmp_path)).close)
            await eventually(store.check)
            return store

        yield open_store


async def eventually(work):
    """Its outcome, asking again for as long as the store is unavailable."""
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                return await work()
            except StoreUnavailable:
                await asyncio.sleep(0.02)


def calls(server, command):
    return server.client.info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


def owner_of(cluster, key):
    """Its slot, and the primary that has it."""
    slot = cluster.primaries[0].client.execute_command("CLUSTER", "KEYSLOT", key)
    return slot, cluster.primaries[slot * 3 // 16384]


@pytest.mark.parametrize("rights", [("&*", "+@all"), COMMON_RIGHTS])
async def test_what_the_replica_lacks_is_neither_acknowledged_nor_read(pair, open_store, rights):
    async def once_it_has_counted_the_replica():
        """Where ROLE is forbidden, a first count misses a replica that is slow just then, until the next."""
        async with asyncio.timeout(PATIENCE):
            while True:
                with capture_logs() as logs:
                    store = await open_store(as_user(pair.primary, *rights))
                if any(line["event"].startswith("Moves wait") for line in logs):
                    return store

    writer, reader = [await once_it_has_counted_the_replica() for _ in range(2)]
    first = await commit(writer, snapshot())
    pair.replica.pause()
    with pytest.raises(StoreUnavailable, match=SHORT):
        await writer.commit(second := snapshot(first, put={"hand": b"cards"}))
    reads = reader.read("TABLE", first.position), reader.read_hands("TABLE", ["hand"]), reader.check()
    assert all(SHORT in str(outcome) for outcome in await asyncio.gather(*reads, return_exceptions=True))
    pair.replica.unpause()
    assert (await eventually(lambda: reader.read("TABLE", first.position))).last == second.position


async def test_a_read_leaves_the_store_as_it_was(pair, open_store):
    store, client = await open_store(pair.primary.url), pair.primary.client
    await commit(store, snapshot())
    client.set(table_key("DAMAGED"), "text")
    before = {key: (client.dump(key), client.pexpiretime(key)) for key in client.keys("*:table:*")}
    for code in ("TABLE", "DAMAGED", "MISSING"):
        await eventually(lambda code=code: store.read(code, None))
    assert {key: (client.dump(key), client.pexpiretime(key)) for key in client.keys("*:table:*")} == before


async def test_a_notice_carries_no_move_since_it_goes_out_before_the_replica_has_it(pair, open_store):
    store, listener = await open_store(pair.primary.url), Mock()
    listening = asyncio.create_task(store.listen("other", listener))
    await until(lambda: listener.missed_notices.called)
    first = await commit(store, snapshot())
    await commit(store, structs.replace(move(first), notify=["other"]))
    await until(lambda: listener.changed.called)
    listener.changed.assert_called_once_with("TABLE", None)
    listening.cancel()
    await asyncio.wait([listening])


async def test_with_no_replica_a_move_and_a_read_are_one_script_each(redis_server, open_store):
    store = await open_store(redis_server.url)
    waits, before = calls(redis_server, "wait"), calls(redis_server, "evalsha")
    await commit(store, snapshot())
    await store.read("TABLE", None)
    assert (calls(redis_server, "wait"), calls(redis_server, "evalsha")) == (waits, before + 2)


async def test_a_frozen_replica_is_given_up_once_and_waited_for_again_when_it_is_back(pair, open_store, monkeypatch):
    monkeypatch.setattr(redis_link, "_PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(redis_replicas, "_RECOUNT_SECONDS", 0.7)
    store = await open_store(pair.primary.url)
    with capture_logs() as logs:
        pair.replica.pause()
        with pytest.raises(StoreUnavailable, match=SHORT):
            await store.check()
        await eventually(store.check)
        waits = calls(pair.primary, "wait")
        while calls(pair.primary, "wait") < waits + 2:  # It is still online, and two counts must not be fooled.
            await store.check()
        assert [line["log_level"] for line in logs] == ["warning"]
        pair.replica.unpause()
        async with asyncio.timeout(PATIENCE):
            while len(logs) < 2:
                await store.check()
    pair.replica.pause()
    with pytest.raises(StoreUnavailable, match=SHORT):
        await store.check()


async def test_when_the_replica_is_promoted_and_the_address_moves_the_old_primary_is_left(
    pair, open_store, monkeypatch
):
    monkeypatch.setattr(redis_link, "_PATIENCE_SECONDS", 0)
    with Proxy(pair.primary.port) as address:
        store = await open_store(f"redis://127.0.0.1:{address.port}")
        first = await commit(store, snapshot())
        await store.read("TABLE", None)
        pair.replica.client.replicaof("NO", "ONE")
        address.target_port = pair.replica.port
        with pytest.raises(StoreUnavailable, match=SHORT):
            await store.commit(move(first))
        assert (await store.read("TABLE", None)).last == first.position
        last = await commit(store, move(first))
    assert pair.replica.client.hget(table_key("TABLE"), "revision").decode() == last.position.revision


async def test_a_primary_that_the_sentinels_have_replaced_answers_nothing(pair, sentinels, open_store, monkeypatch):
    monkeypatch.setattr(redis_link, "_ASK_SENTINELS_SECONDS", 3600)
    monkeypatch.setattr(redis_link, "_PATIENCE_SECONDS", 0)
    store, old = await open_store(sentinels.url), pair.primary
    for member in sentinels.members:  # Or they would soon make it a replica, which refuses by itself.
        member.client.execute_command("SENTINEL", "DEBUG", "publish-period", 5000)
    wait_until(sentinels.begins_a_failover, "a failover")
    wait_until(lambda: sentinels.primarys_port() == pair.replica.port, "the promotion")
    for work in (store.commit(snapshot()), store.read("MISSING", None)):
        with pytest.raises(StoreUnavailable, match="replacing the primary"):
            await work
    assert old.client.exists(table_key("TABLE"))


async def test_a_replica_that_has_just_lost_its_link_is_still_waited_for(pair, sentinels, open_store):
    store = await open_store(sentinels.url)
    pair.replica.client.config_set("masterauth", "wrong")
    pair.primary.client.client_kill_filter(_type="replica")
    for member in sentinels.members:
        wait_until(lambda m=member: m.client.sentinel_slaves("cards")[0]["master-link-status"] == "err", "the news")
    with pytest.raises(StoreUnavailable, match=SHORT):
        await store.commit(snapshot())


async def test_play_goes_on_without_a_dead_replica_while_most_sentinels_say_so(
    pair, sentinels, open_store, monkeypatch
):
    monkeypatch.setattr(redis_link, "_PATIENCE_SECONDS", 0)
    store = await open_store(sentinels.url)
    sentinels.members[0].kill()
    pair.replica.kill()
    with capture_logs() as logs:
        await eventually(store.check)
        await commit(store, snapshot())
    assert [line["log_level"] for line in logs] == ["warning"]
    sentinels.members[1].kill()
    with pytest.raises(StoreUnavailable, match="only 1 of 3 Sentinels"):
        await store.check()


async def test_a_clusters_primary_waits_for_its_own_replica_which_then_replaces_it(redis_cluster, open_store):
    _, primary = owner_of(redis_cluster, table_key("TABLE"))
    elsewhere = next(code for code in map(str, count()) if owner_of(redis_cluster, table_key(code))[1] is not primary)
    replica = redis_cluster.add_replica(primary)
    *_, url = (as_user(each, *COMMON_RIGHTS, "+role") for each in (replica, *redis_cluster.primaries))
    store = await open_store(url)
    first = await commit(store, snapshot())
    replica.pause()
    with pytest.raises(StoreUnavailable, match=SHORT):
        await store.commit(snapshot(first))
    await commit(store, snapshot(code=elsewhere))
    replica.unpause()
    stored = await eventually(lambda: store.read("TABLE", None))
    primary.kill()
    replica.client.execute_command("CLUSTER", "FAILOVER", "TAKEOVER")
    assert await eventually(lambda: store.read("TABLE", None)) == stored


async def test_a_table_that_is_moving_between_primaries_waits_for_the_replica_where_it_is(redis_cluster, open_store):
    slot, source = owner_of(redis_cluster, key := table_key("TABLE"))
    target = next(each for each in redis_cluster.primaries if each is not source)
    replica, store = redis_cluster.add_replica(target), await open_store(redis_cluster.url)
    first = await commit(store, snapshot())
    target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", redis_cluster.id_of(source))
    source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", redis_cluster.id_of(target))
    keys = source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 10)
    source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)
    second = await commit(store, move(first))
    for each in (target, source):
        each.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", redis_cluster.id_of(target))
    third = await commit(store, move(second))
    assert target.client.hget(key, "revision").decode() == third.position.revision
    replica.pause()
    with pytest.raises(StoreUnavailable, match=SHORT):
        await store.commit(move(third))
