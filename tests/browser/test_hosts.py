"""What the app says about the computer that serves it."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.club_party import ClubParty
from tests.browser.party import Party
from tests.browser.phones import HOME_NETWORK_NAME, SMALL
from tests.support.servers import Server
from tests.support.without_expert import WITHOUT_EXPERT

# The browser's name for this computer stands in for a container's address.
IN_A_CONTAINER = f"""
from fivehundred_server.web import own_addresses as own
own.read = lambda: own.OwnAddresses((own.OwnAddress({HOME_NETWORK_NAME!r}, "eth0", "internal"),), "a container")
"""


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    command = (sys.executable, "-c", IN_A_CONTAINER + WITHOUT_EXPERT[-1])
    server = Server(tmp_path_factory.mktemp("server"), command=command).start()
    yield server
    server.kill()


def test_a_missing_expert_is_marked_where_a_level_is_chosen(new_phone):
    ann = new_phone(size=SMALL).open()
    ann.tap("Bots and rules")
    ann.choose("Bot level", "Expert (missing)")
    ann.sees("Expert is not installed on this server. Standard plays in its place.")
    ann.tap("Close")
    ann.create("Ann")
    ann.place("Free seat").first.click()
    expect(ann.button("Add a Standard bot")).to_be_visible()
    expect(ann.button("Add an Expert bot")).to_have_count(0)


def test_a_review_says_why_it_offers_no_verdict(new_phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(phase="hand_over")
    ann = party.share(0, new_phone(size=SMALL))
    ann.tap("Review")
    ann.sees("Expert is not installed on this server")
    expect(ann.button("What would Expert have done?")).to_have_count(0)


@pytest.mark.parametrize(
    ("host", "warning"), [("127.0.0.1", "works only on this computer"), (HOME_NETWORK_NAME, "Phones may not reach")]
)
def test_the_lobby_the_code_and_each_tv_warn_of_a_link_that_phones_cannot_open(
    new_phone, new_guest, server, host, warning
):
    ann = new_phone(server.url.replace("127.0.0.1", host), size=SMALL)
    code = ann.create("Ann")
    ann.sees(warning)
    ann.tap("QR")
    expect(ann.page.get_by_role("dialog")).to_contain_text(warning)
    for tv in (f"t/{code}/tv", f"c/{ClubParty(new_guest, ['Bo']).code}/tv"):
        expect(ann.open(tv).page.locator(".tv-join")).to_contain_text(warning)
