"""Making a table or a club on a server that has a passcode."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.fit import check_fit
from tests.browser.phones import SMALL
from tests.browser.test_history import BLOCKED
from tests.support.servers import Server

GOLDEN_PASSCODE = json.loads((Path(__file__).parent / "golden/passcode-1.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), "--passcode", "wattle tree").start()
    yield server
    server.kill()


def field(phone):
    return phone.page.get_by_label("Passcode", exact=True)


def answer(phone, typed):
    field(phone).fill(typed)
    phone.tap("Continue")


def test_a_host_is_asked_once_and_a_friend_never(new_phone):
    ann = new_phone(size=SMALL).open()
    ann.tap("Create a table")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Create")
    expect(field(ann)).to_be_focused()
    answer(ann, "gum tree")
    ann.sees("That is not this server's passcode.")
    expect(field(ann)).to_have_value("gum tree")
    check_fit(ann, "Passcode")
    ann.check_accessibility()
    answer(ann, "Wattle tree ")
    expect(ann.place("Ann")).to_be_visible()
    new_phone().join(ann.code, "Bo")

    ann.open().tap("Play the bots")
    assert len(ann.cards()) == 10


def test_backing_out_keeps_what_was_typed(new_phone):
    ann = new_phone().open()
    ann.tap("More", "Start a club")
    ann.page.get_by_label("The club’s name").fill("Sunday cards")
    ann.page.get_by_label("Your name").fill("Ann")
    for back_out in (ann.page.go_back, lambda: ann.tap("Close"), lambda: ann.page.keyboard.press("Escape")):
        ann.tap("Start the club")
        field(ann).wait_for()
        back_out()
        expect(field(ann)).to_have_count(0)
        expect(ann.page.get_by_label("The club’s name")).to_have_value("Sunday cards")
        expect(ann.page.locator(".fault")).to_have_text("")
    ann.tap("Start the club")
    answer(ann, "wattle tree")
    ann.button("Club menu").wait_for()
    ann.sees("Sunday cards")
    ann.page.go_back()
    ann.sees("Your clubs")


def test_practice_asks_too_even_with_storage_blocked(new_phone):
    ann = new_phone()
    ann.context.add_init_script(BLOCKED)
    ann.open().button("Play the bots").dblclick()
    answer(ann, "wattle tree")
    assert len(ann.cards()) == 10


def test_a_passcode_that_a_release_stored_serves_if_it_is_still_right_and_is_kept_no_longer(new_phone):
    ann = new_phone()
    ann.store("passcode", GOLDEN_PASSCODE)
    ann.create("Ann")
    assert ann.stored("passcode") is None

    bo = new_phone()
    bo.store("passcode", {"version": 1, "data": "last year's"})
    bo.open().tap("Play the bots")
    expect(field(bo)).to_have_value("")
    answer(bo, "wattle tree")
    bo.cards()
    assert bo.stored("passcode") is None
