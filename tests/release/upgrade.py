"""What each release stores opens whole in this version. `make test-upgrade` runs it, since it needs git's history."""

import asyncio
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Guest, Phone, chromium_at
from tests.server.web.test_clubs import come_back as come_back_to_club
from tests.server.web.test_clubs import gather_club, play_night, play_round
from tests.support.client import plain_move
from tests.support.command import fivehundred
from tests.support.programs import require
from tests.support.servers import clean_environment

from .seen import losses, seen_at_club, seen_at_table

pytestmark = pytest.mark.timeout(900)

ROOT = Path(__file__).parents[2]
RELEASES = ("76699d1", "d7aaf85")
WITH_CLUBS_AND_BACKUPS = RELEASES[1:]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, env=clean_environment())
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def command_of(tmp_path_factory):
    """Installs a release with its app and its pinned packages, and gives the path of its `fivehundred`."""
    require("npm")

    @cache
    def command_of(release):
        folder = tmp_path_factory.mktemp(release)
        run("git", "archive", "--output", folder / "source.tar", release, cwd=ROOT)
        run("tar", "-xf", "source.tar", cwd=folder)
        run(sys.executable, "-m", "venv", "--without-pip", ".venv", cwd=folder)
        pip = (sys.executable, "-m", "pip", "--python", ".venv")
        run(*pip, "install", "--no-compile", "--constraint", "constraints.txt", ".", cwd=folder)
        return folder / ".venv" / "bin" / "fivehundred"

    return command_of


@pytest.fixture(params=["embedded", "redis"])
def new_store(request, start_redis, tmp_path_factory):
    """Makes an empty store, and gives the flags that name it."""
    if request.param == "redis":
        return lambda: ("--redis", start_redis().url)
    return lambda: ("--data", tmp_path_factory.mktemp("data"))


def upgrade(server):
    """Stops a release, and starts this version at the same address on the same store."""
    assert server.stop() == 0
    server.command = None
    return server.start()


async def play_until(people, holds):
    """Plays until `holds(game)` where a person must move or deal, so that nothing changes afterwards."""
    host = people[0]
    while True:
        await host.until(lambda: host.game and host.game["to_move"] in (None, *range(len(people))))
        turn, mover = host.view["turn"], people[host.game["to_move"] or 0]
        for person in people:
            await person.until(lambda person=person, turn=turn: person.view and person.view["turn"] == turn)
        if holds(host.game):
            return
        await (mover.move() if mover.to_move else host.do("rematch" if is_over(host.game) else "deal"))
        await host.until(lambda turn=turn: host.view["turn"] != turn)


def is_over(game):
    return game["phase"] == "match_over"


def in_a_later_hand(game):
    return game["hand"] > 1 and game["phase"] == "play" and game["tricks"] and game["trick"]


async def come_back(connect, server, people):
    again = [await connect(server) for _ in people]
    for client, person in zip(again, people, strict=True):
        await client.do("resume", code=person.code, token=person.token)
    return again


async def leave_tables_in_play(server, gather):
    """Tables of every size in mid-hand, one of them in a rematch and one for practice, and a lobby."""
    rules = ({}, {"players": 3}, {"players": 5}, {"players": 6, "bidding": "american"})
    playing = [await gather(server, names=["Ann", "Bø 🦘"], rules=each) for each in rules]
    await play_until(playing[0], is_over)
    await playing[0][0].do("rematch")
    await playing[0][1].do("chat", text="Good luck")
    await playing[0][0].do("lock", locked=True)
    playing.append(await gather(server, names=["Cy"], practice=True, start=False))
    for people in playing:
        await play_until(people, in_a_later_hand)
    tables = [*playing, await gather(server, start=False)]
    return [SimpleNamespace(people=people, seen=await seen_at_table(people)) for people in tables]


async def check_tables_go_on(server, connect, tables):
    for table in tables:
        host, *_ = people = await come_back(connect, server, table.people)
        assert losses(table.seen, await seen_at_table(people)) == []
        if host.view:
            await play_until(people, is_over)
            reviewed = await host.do("review", record=(await host.do("record"))["record"])
            assert reviewed["scorecard"] == host.table["scorecard"]


async def leave_a_club_in_mid_night(server, connect):
    """Round 1 of a duplicate night is in the ledger, and round 2 has been dealt to eight people."""
    ann, *_ = members = await gather_club(server, connect, 8)
    await ann.do("start_night", rounds=2, hands=1, duplicate=True, settings={"pace": "instant"})
    await asyncio.gather(*(play_round(member, 1) for member in members))
    await ann.until(lambda: ann.club["night"]["status"] == "between")
    await ann.do("next_round", round=1)
    await ann.until(lambda: [table["status"] for table in ann.club["tables"]].count("playing") == 2)
    return SimpleNamespace(members=members, seen=await seen_at_club(ann))


async def check_the_night_goes_on(server, connect, club):
    ann, *_ = members = [await come_back_to_club(server, connect, member) for member in club.members]
    await ann.until(lambda: all(member["present"] for member in ann.club["members"]))
    assert len(club.seen["ledger"]) == 2
    assert losses(club.seen, await seen_at_club(ann)) == []
    await play_night(members)
    assert [match["round"] for match in (await ann.do("ledger"))["matches"]] == [2, 2, 1, 1]


@pytest.mark.parametrize("release", RELEASES)
async def test_tables_open_whole_and_play_on(release, command_of, new_store, start_server, gather, connect):
    server = start_server(*new_store(), command=[command_of(release)])
    tables = await leave_tables_in_play(server, gather)
    await check_tables_go_on(upgrade(server), connect, tables)


@pytest.mark.parametrize("release", WITH_CLUBS_AND_BACKUPS)
async def test_a_club_opens_whole_and_finishes_its_night(release, command_of, new_store, start_server, connect):
    server = start_server(*new_store(), command=[command_of(release)])
    club = await leave_a_club_in_mid_night(server, connect)
    await check_the_night_goes_on(upgrade(server), connect, club)


@pytest.mark.parametrize("release", WITH_CLUBS_AND_BACKUPS)
async def test_a_backup_restores_whole(release, command_of, new_store, start_server, gather, connect, tmp_path):
    old, new = new_store(), new_store()
    server = start_server(*old, command=[command_of(release)])
    tables, club = await leave_tables_in_play(server, gather), await leave_a_club_in_mid_night(server, connect)
    run(command_of(release), "backup", "saved", *old, cwd=tmp_path)
    assert fivehundred("restore", tmp_path / "saved", *new).returncode == 0
    await check_tables_go_on(restored := start_server(*new), connect, tables)
    await check_the_night_goes_on(restored, connect, club)


@pytest.mark.parametrize("release", RELEASES)
async def test_the_new_command_backs_up_an_old_store_for_going_back(
    release, command_of, new_store, start_server, gather, connect, tmp_path
):
    old, empty = new_store(), new_store()
    tables = await leave_tables_in_play(start_server(*old, command=[command_of(release)]), gather)
    assert fivehundred("backup", tmp_path / "saved", *old).returncode == 0
    assert fivehundred("restore", tmp_path / "saved", *empty).returncode == 0
    await check_tables_go_on(start_server(*empty, command=[command_of(release)]), connect, tables)


def play_a_match_for(phone, server):
    """Through the protocol, while the phone looks on and keeps the match in its History."""
    with closing(Guest(server)) as guest:
        guest.ask("resume", code=phone.code, token=phone.stored("tables")["data"][0]["token"])
        guest.ask("configure", settings={"pace": "instant"})
        guest.ask("fill_bots")
        guest.ask("start")
        while not is_over((view := guest.until("view", lambda view: view["game"]["to_move"] in (0, None)))["game"]):
            if view["you"]["legal"]:
                guest.ask("move", turn=view["turn"], move=plain_move(view))
            else:
                guest.ask("deal", turn=view["turn"])
        phone.button("Rematch").click()
        guest.until("view", lambda view: view["game"]["to_move"] == 0)


@pytest.mark.parametrize("release", RELEASES)
def test_the_app_has_all_that_the_releases_app_stored(release, command_of, new_store, start_server, chromium_path):
    server = start_server(*new_store(), command=[command_of(release)])
    with chromium_at(chromium_path) as browser:
        ann = Phone(browser, server.url).open()
        ann.tap("Preferences")
        ann.choose("Theme", "Dark")
        ann.tap("Close", "Practice options")
        ann.choose("Bot level", "Easy")
        code = ann.create("Ann")
        play_a_match_for(ann, server)
        expect(ann.button("Pass")).to_be_visible()
        ann.page.wait_for_function("() => localStorage.getItem('fivehundred.history')")
        held = ann.cards()
        before = {name: ann.stored(name) for name in ("tables", "preferences", "choices", "history")}
        assert all(before.values())

        with ann.put_down():
            upgrade(server)
        assert ann.cards() == held
        expect(ann.page.locator("html")).to_have_attribute("data-theme", "dark")
        ann.open().sees("3 Easy bots")
        expect(ann.page.locator(f'a[href$="t/{code}"]')).to_be_visible()
        ann.open("history").sees("Match by match")
        ann.page.wait_for_function("names => names.every(name => !localStorage[`fivehundred.${name}`])", arg=[*before])
        with closing(Guest(server)) as guest:
            person = guest.hello(ann.token).until("person")
            kept = person["preferences"] | {"name": person["name"], "matches": guest.ask("history")["matches"]}
        matches = {"matches": before["history"]["data"]["matches"]}
        assert losses(before["preferences"]["data"] | before["choices"]["data"] | matches, kept) == []
        assert ann.complaints() == []
