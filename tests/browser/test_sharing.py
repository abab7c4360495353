"""Playing through `serve --share`, and moving from the home address to the public one."""

import re

import pytest

from tests.browser.fit import check_fit
from tests.browser.phones import SMALL, Phone, find_chromium, launch
from tests.browser.playing import take_turn, totals
from tests.browser.test_clubs import join, start_club
from tests.support.tunnels import NAMES, PROGRAMS, links


@pytest.fixture
def new_phone(browser, tunnels):
    """Makes phones on which the services' names lead to the stand-ins' proxy."""
    chromium = launch(browser.browser_type, find_chromium(), dict.fromkeys(NAMES, f"127.0.0.1:{tunnels.port}"))
    phones = []

    def make(url):
        phones.append(Phone(chromium, url, size=SMALL, ignore_https_errors=True))
        return phones[-1]

    yield make
    chromium.close()
    assert [complaint for phone in phones for complaint in phone.complaints()] == []


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_friend_plays_a_hand_by_the_link_and_a_stranger_makes_no_table(tunnels, new_phone, new_guest, program):
    link, own = links(server := tunnels.install(program).serve())
    bo = new_phone(link).open()
    bo.tap("Play the bots")
    bo.sees("This server has a passcode")

    ann = new_phone(link)
    ann.page.goto(own)
    ann.page.wait_for_url(f"{link}/")
    ann.tap("Create a table")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Create")
    ann.page.wait_for_url("**/t/*")
    bo.join(ann.code, "Bo")
    onlooker = new_guest(server).hello(ann.token)
    onlooker.ask("resume", code=ann.code)
    onlooker.ask("configure", rules={"hands": 1, "misere": "off"}, settings={"pace": "instant"})
    ann.tap(re.compile("^Fill"), re.compile("^Start"))
    while not (view := onlooker.until("view", lambda view: view["game"]["to_move"] not in (2, 3)))["game"]["winners"]:
        phone = (ann, bo)[view["game"]["to_move"]]
        phone.page.locator(f'[data-turn="{view["turn"]}"]').wait_for()
        take_turn(phone, phone is ann and "10 no trumps")
        onlooker.until("view", lambda later, turn=view["turn"]: later["turn"] != turn)
    assert totals(bo) == view["game"]["scores"][::-1] != [0, 0]


def test_people_who_played_at_home_keep_their_club_at_the_public_address(tunnels, new_phone):
    link, own = links(server := tunnels.install("tailscale").serve())
    ann = new_phone(server.url).open()
    ann.tap("More", "Start a club")
    ann.page.get_by_label("Your name").fill("Ann")
    club = start_club(ann)
    bo, cy = (join(new_phone(server.url), club, name) for name in ("Bo", "Cy"))

    # The host, from their own link.
    ann.page.goto(own)
    ann.sees("Played before on the host’s Wi-Fi")
    ann.follow("Bring my clubs and tables")
    ann.sees("This device will be")
    ann.tap("Use this device")
    ann.sees("Sunday cards")
    assert ann.page.url == f"{link}/"

    # A member, from the club's new link.
    bo.page.goto(f"{link}/c/{club}")
    bo.tap("That’s me")
    bo.sees("Played before on the host’s Wi-Fi")
    check_fit(bo, "That's me")
    bo.follow("Bring my clubs and tables")
    bo.tap("Use this device")
    bo.button("Club menu").wait_for()
    assert bo.page.url == f"{link}/c/{club}"

    # A member, from home, who is asked for no passcode there either. A second time takes one tap.
    cy.open().tap("Take my clubs and tables there", "Use this device", "Play the bots")
    assert (len(cy.cards()), cy.page.url.startswith(link)) == (10, True)
    cy.open("you#move&to=//elsewhere.example").page.wait_for_url(f"{link}/")

    stranger = new_phone(server.url).open(f"you#move&to=c/{club}")
    stranger.sees("This browser has not played at the home address.")
    stranger.follow("Go back")
    stranger.page.wait_for_url(f"{link}/c/{club}")
