"""An open page that meets a server with another build of the app reloads itself, and loses nothing."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.engines import driven_phone
from tests.browser.party import Party

APP = Path(__file__).parents[2] / "server/fivehundred_server/static"
GOLDEN_RELOAD = (Path(__file__).parent / "golden/reload-1.json").read_text(encoding="utf-8")
IS_NEW = "() => document.querySelector('script').src.includes('/next-')"
LONG_AFTER_MS = 2000


@pytest.fixture(scope="module")
def next_build(tmp_path_factory):
    """The app as a later build leaves it: every asset has a new name, and the old names are gone."""
    folder = shutil.copytree(APP, tmp_path_factory.mktemp("next") / "app")
    assets = list((folder / "assets").iterdir())
    any_name = re.compile("|".join(re.escape(asset.name) for asset in assets))
    for file in (folder / "index.html", *assets):
        file.write_text(any_name.sub(r"next-\g<0>", file.read_text(encoding="utf-8")), encoding="utf-8")
    for asset in assets:
        asset.rename(asset.with_name(f"next-{asset.name}"))
    return folder


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def upgrade(server, next_build):
    def restart_with(build=next_build):
        server.stop()
        server.env["FIVEHUNDRED_CLIENT_DIR"] = str(build)
        server.start()

    return restart_with


def expect_new_app(phone):
    expect(phone.page.locator("script")).to_have_attribute("src", re.compile("/next-"))


def expect_no_reload(phone):
    """For a page with a fake clock."""
    phone.page.clock.run_for(LONG_AFTER_MS)
    phone.tap("Menu", "Close")
    assert phone.page.evaluate("window.isTheSamePage")


def test_a_player_keeps_the_seat_and_a_half_typed_line(new_phone, new_guest, upgrade):
    bo = Party(new_guest).start().hand_over(1, new_phone())
    bo.excuse()
    held = bo.cards()
    bo.tap("Chat")
    line = bo.page.get_by_role("textbox")
    line.fill("Who dealt this")
    upgrade()
    expect_new_app(bo)
    expect(line).to_have_value("Who dealt this")
    bo.tap("Close")
    assert bo.cards() == held


def test_a_sheet_that_would_not_open_again_holds_the_reload_up(new_phone, new_guest, upgrade):
    party, bo = Party(new_guest, people=1), new_phone()
    bo.excuse()
    bo.page.clock.install()
    party.hand_over(0, bo).tap("Menu")
    bo.page.evaluate("window.isTheSamePage = true")
    upgrade()
    new_guest().ask("join", code=party.code, name="Cy")
    expect(bo.page.locator("main")).to_contain_text("Cy")
    bo.page.clock.run_for(LONG_AFTER_MS)
    assert bo.page.evaluate("window.isTheSamePage")
    bo.tap("Close")
    expect_new_app(bo)


def test_webkit_keeps_them_too(server, new_guest, upgrade):
    party = Party(new_guest, people=1)
    with driven_phone("webkit", server.url) as bo:
        bo.join(party.code, "Bo").tap("Chat")
        bo.page.locator(".chat-form input").fill("Who dealt this")
        upgrade()
        restored = f"() => ({IS_NEW})() && document.querySelector('.chat-form input')?.value"
        assert bo.page.until(lambda: bo.page.evaluate(restored), "the line in the new app") == "Who dealt this"


def test_a_join_that_meets_the_new_server_takes_one_seat(new_phone, new_guest, upgrade):
    code = Party(new_guest, people=1).code
    bo = new_phone().open(f"t/{code}")
    bo.page.get_by_label("Your name").fill("Bo")
    upgrade()
    bo.tap("Join")
    expect_new_app(bo)
    expect(bo.place("Bo")).to_contain_text("you")


def test_the_home_page_keeps_its_sheet_and_a_half_typed_name(new_phone, new_guest, upgrade):
    ann = Party(new_guest, people=1).hand_over(0, new_phone())
    ann.excuse()
    ann.open().tap("More", "Start a club")
    ann.page.get_by_label("Your name").fill("Annab")
    upgrade()
    # The page looks at its tables again when it comes back into sight.
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_new_app(ann)
    expect(ann.page.get_by_label("Your name")).to_have_value("Annab")


def test_a_page_whose_code_has_gone_opens_with_no_tap(new_phone, upgrade):
    ann = new_phone().open()
    ann.excuse()  # Its first socket may still be opening as the server stops.
    ann.excuse("Failed to load resource")
    ann.excuse("Refused to apply style")
    ann.sees("Create a table")
    upgrade()
    ann.more("How to play")
    ann.sees("Avondale")


def test_a_cache_that_keeps_serving_the_old_page_costs_one_reload(new_phone, new_guest, upgrade, tmp_path):
    # The app reads the first such tag, so this page is for ever from an older build than its server.
    stale = shutil.copytree(APP, tmp_path / "stale")
    page = (
        (APP / "index.html").read_text(encoding="utf-8").replace("<title>", '<meta name="build" content="old"><title>')
    )
    (stale / "index.html").write_text(page, encoding="utf-8")
    bo = new_phone()
    bo.excuse()
    bo.page.clock.install()
    Party(new_guest, people=1).hand_over(0, bo)
    with bo.page.expect_event("load"):
        upgrade(stale)
    bo.page.evaluate("window.isTheSamePage = true")
    bo.sees("Fill with bots")
    expect_no_reload(bo)


def test_with_storage_blocked_the_page_plays_on(new_phone, new_guest, upgrade):
    party = Party(new_guest, people=1)
    bo = new_phone()
    bo.excuse()
    bo.context.add_init_script("Storage.prototype.setItem = () => { throw new Error('Blocked') }")
    bo.page.clock.install()
    bo.join(party.code, "Bo").page.evaluate("window.isTheSamePage = true")
    upgrade()
    new_guest().ask("join", code=party.code, name="Cy")
    bo.sees("Cy")
    expect_no_reload(bo)


def test_golden_reload_opens_whole_and_only_once(new_phone):
    ann = new_phone().open_blank()
    ann.page.evaluate("text => sessionStorage.setItem('fivehundred.reload', text)", GOLDEN_RELOAD)
    name = json.loads(GOLDEN_RELOAD)["data"]["drafts"]["Your name: "]
    expect(ann.open().page.get_by_label("Your name")).to_have_value(name)
    assert ann.page.evaluate("sessionStorage.length") == 0
