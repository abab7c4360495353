"""Coming back as yourself, and being forgotten. One phone plays each browser in turn."""

import secrets

from tests.browser.party import Party
from tests.browser.phones import sheet


def erase_script_storage(phone):
    """As Safari does after a week. The page is left first, so its place in the tab's history goes too."""
    phone.open_blank().page.evaluate("() => { localStorage.clear(); sessionStorage.clear() }")
    return phone


def another_browser(phone, token=None):
    return erase_script_storage(phone).become(token or secrets.token_urlsafe(24))


def lost_phone(phone, new_guest):
    party, new = Party(new_guest).start(), secrets.token_urlsafe(24)
    party.drop(2)
    another_browser(phone, new).open(f"t/{party.code}").sees("You are invited")
    yield "The door"
    yield from sheet(phone, "That’s me", sees="Which are you?")
    phone.page.get_by_label("Your name").fill("cy")
    phone.tap("Join")
    phone.sees("is here already")
    yield "A namesake"
    phone.tap("That’s me")
    party.table(lambda table: table["knocks"])
    yield "Waiting"
    another_browser(phone).enter(party.code, party.tokens[0]).sees("Is it really them?")
    yield "The partner is asked"
    phone.tap("Menu")
    yield "Asked in a sheet"
    phone.tap("Allow")
    party.table(lambda table: not table["knocks"])
    another_browser(phone, party.tokens[2]).open("you").sees("let someone in as you")
    yield "The old phone is told"


def chat_app(phone, new_guest):
    party = Party(new_guest, people=2)
    party.share(1, phone).tap("Menu", "Add a device")
    link = phone.page.get_by_role("dialog").locator("input")
    link.wait_for()
    yield "Add a device"
    path = "you#" + link.evaluate_all("([field]) => field.value").split("#")[1]
    another_browser(phone).open(path).sees("Use this device")
    yield "The link"
    phone.create("Bobby")
    phone.open(path).sees("It is mine")
    yield "With a table of its own"
    phone.tap("It is mine: bring everything")
    phone.sees("Your tables")
    another_browser(phone).open(path).sees("A link works once")
    yield "A spent link"


def founder(phone, new_guest):
    phone.open().tap("More", "Start a club")
    phone.page.get_by_label("The club’s name").fill("Sunday cards")
    phone.page.get_by_label("Your name").fill("Ann")
    phone.tap("Start the club")
    phone.sees("Keep this key")
    club, [key] = f"c/{phone.code}", phone.page.locator(".recovery > strong").all_inner_texts()
    erase_script_storage(phone).open(club).sees("You have not said that you kept")
    yield "A key that was never kept"
    another_browser(phone).open(club).tap("That’s me")
    phone.page.get_by_role("dialog").locator(".list-row").click()
    phone.sees("Nobody else is here")
    yield "Nobody to vouch"
    phone.tap("I have the recovery key")
    phone.page.get_by_role("dialog").locator(".text-input").fill(key.lower().replace("-", " "))
    yield "The key, typed"
    phone.tap("Come back in")
    phone.button("Club menu").wait_for()
    phone.open("you").sees("Last used")
    yield "You"
    phone.tap("Forget me")
    yield "Forget me"
    phone.tap("Forget me")
    phone.sees("The server keeps nothing about you")
    yield "Forgotten"


PEOPLE_TOURS = {tour.__name__: tour for tour in (lost_phone, chat_app, founder)}
