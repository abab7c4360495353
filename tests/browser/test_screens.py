"""Every screen around the playing surface, on the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phones import GOLDEN_STORAGE, SMALL

TOO_WIDE = """width => [...document.querySelectorAll("html, .sheet-body")]
    .filter(box => box.scrollWidth > Math.min(width, box.clientWidth)).map(box => box.className)"""
AWKWARD_NAMES = ("W" * 24, "فاطمة الزهراء", "👵🏽 Nan")


def sheet(phone, *taps):
    phone.tap(*taps)
    yield str(taps[-1])
    phone.tap("Close")


def tour_of_home(phone, new_guest):
    phone.open()
    yield "home"
    for name in ("Create a table", "Join with a code", "Practice options", "Preferences"):
        yield from sheet(phone, name)
    for name in ("tables", "history"):
        phone.store(name, GOLDEN_STORAGE[name])
    for path, text in {
        "": "Your tables",
        "how-to-play": "Avondale",
        "history": "Match by match",
        "review": "Choose a file",
        "t/ZZZZ": "This link is not whole",
        "t/ZZZZZZZZ#move=secret": "Play on this device",
    }.items():
        phone.open(path).sees(text)
        yield path


def tour_of_lobby(phone, new_guest):
    party = Party(new_guest, people=1, rules={"players": 6, "bidding": "american"})
    phone.open(f"t/{party.code}").tap("Join")
    phone.sees("Type a name")
    yield "doorway"
    for name in AWKWARD_NAMES:
        guest = new_guest()
        guest.ask("join", code=party.code, name=name)
        guest.ask("chat", text=f"{name} says hello")
    guest.close()
    party.guests[0].ask("add_bot", seat=4)
    party.share(0, phone)
    yield "lobby"
    for name in ("QR", "Change rules", "Table settings", "Chat", *map(re.compile, ("^WWW", "Standard bot", "^Free"))):
        yield from sheet(phone, name)


def tour_of_match(phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(phase="hand_over")
    party.share(0, phone)
    party.drop(1)
    latecomer = new_guest()
    latecomer.ask("join", code=party.code, name="Bo")
    latecomer.ask("ask_seat", seat=1)
    expect(phone.button("Allow")).to_be_visible()
    yield "request"
    phone.tap("Menu")
    yield "menu"
    yield from sheet(phone, "Concede")
    phone.tap("Close")
    for name, text in {
        "People": "Watching",
        "Invite": "Table code",
        "Rules in force": "Every rule",
        "How to play": "At this table",
        "Move to another device": "Scan this",
    }.items():
        phone.tap("Menu", name)
        phone.sees(text)
        yield name
        phone.tap("Close")


@pytest.mark.parametrize("tour", [tour_of_home, tour_of_lobby, tour_of_match])
def test_every_screen_passes_axe_and_fits_the_width(new_phone, new_guest, tour):
    phone = new_phone(size=SMALL)
    for screen in tour(phone, new_guest):
        phone.check_accessibility()
        assert phone.page.evaluate(TOO_WIDE, SMALL[0]) == [], screen
