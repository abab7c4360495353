"""Every screen of a club."""

import re

from tests.browser.club_party import NAMES, ClubParty
from tests.browser.phones import sheet

AWKWARD = ("Ann", "W" * 24, "فاطمة الزهراء", "👵🏽 Nan", "=1+1", "Margaret")
LONG_NAMES = ("Great-Grandma Wilhelmina", "Muhammad Abdul-Rahman", "Margaret", "Christopher Woodward")


def club_doors(phone, new_guest):
    phone.open().tap("More", "Start a club")
    phone.page.get_by_label("The club’s name").fill("The Wombats of Wagga Wagga and friends")
    phone.page.get_by_label("Your name").fill("Ann")
    yield "Founding"
    phone.tap("Start the club")
    phone.sees("Keep this key")
    yield "The key"
    phone.pose_as_a_chat_app()
    yield from sheet(phone, "The key in a chat app", "Save as a file")
    yield from sheet(phone, "Invite")
    yield from sheet(phone, "An empty ledger", "Ledger", sees="None yet")
    phone.tap("Club menu")
    yield "Club menu"
    phone.tap("Download the club")
    phone.sees("Save the file")
    yield "A file in a chat app"
    phone.tap("Use your usual browser")
    phone.sees("Copy this link")
    yield "A link for the usual browser"
    phone.tap("Close", "Close", "Close")
    yield from sheet(phone, "A device", "Club menu", "Add a device", sees="Scan this")
    yield from sheet(phone, "A name", "Club menu", "Add someone by name")
    phone.tap("Start a table")
    phone.sees("Invite a guest")
    yield "A club's lobby"
    phone.open().sees("Your clubs")
    yield "Home"
    phone.follow("The Wombats")
    phone.tap("Club menu", "Delete the club")
    yield "Delete the club"
    phone.tap("Delete the club")
    phone.sees("Tap to bring it back")
    phone.page.evaluate("() => document.querySelector('.list-row').scrollIntoView({ block: 'center' })")
    yield "A deleted club"

    party = ClubParty(new_guest, NAMES[:2])
    phone.open(f"c/{party.code}").sees("You are invited")
    yield "Invited"
    yield from sheet(phone, "I have the recovery key")
    phone.page.get_by_label("Your name").fill("Bo")
    phone.tap("Join")
    phone.sees("Bo is here already")
    yield "A double"


def club_night(phone, new_guest):
    party = ClubParty(new_guest, AWKWARD)
    party.guests[1].ask("create", club=True)
    party.share(0, phone).sees("Here now (6)")
    yield "The club"
    yield from sheet(phone, "A member", re.compile("^.?WWW"))
    yield from sheet(phone, "A tally", re.compile("^.?WWW"), "Type in an earlier tally")
    yield from sheet(phone, "Merging", re.compile("^.?WWW"), "Merge with another member")
    yield from sheet(phone, "Card night")
    phone.tap("Card night")
    phone.choose("Partners", "Fixed pairs")
    phone.tap(re.compile("WWW"), re.compile("Nan"), re.compile("Margaret"))
    yield "Pairs"
    phone.tap("Close")
    phone.open()
    party.start_night(duplicate=True)
    phone.sees("Round 1 is on")
    yield "Called from home"
    phone.tap("Go to your table")
    phone.cards()
    yield "A round's table"
    phone.tap("Menu", "Standings")
    phone.sees("Here now")
    yield "A round"
    phone.page.get_by_role("link", name="Go to your table").click()
    phone.cards()
    with phone.put_down():
        party.play_round()
    phone.button("Next round").wait_for()
    yield "A round's end"
    phone.tap("Standings")
    phone.sees("Round 1 of 2 is over")
    yield "Between rounds"
    phone.follow("Results and deals")
    phone.page.get_by_text("Round 1", exact=True).click()
    yield "A night's results"
    phone.tap("Round 1’s deals")
    phone.sees("Deal 1")
    yield "Deals"
    phone.page.get_by_role("dialog").locator(".list-row").first.click()
    phone.page.get_by_role("slider").wait_for()
    yield "A deal's review"
    with phone.put_down():
        party.ann.ask("next_round", round=1)
        party.play_round()
    phone.follow("The club")
    phone.sees("the night!")
    yield "The winner"
    yield from sheet(phone, "One more round")
    party.guests[5].ask("remove_member")
    phone.tap("Season")
    phone.sees("(former)")
    yield "The season"
    phone.follow("The club")
    party.ann.ask("set_tally", member="c1", played=9, won=4)
    phone.tap("Ledger")
    for view, text in {"People": "Wins over time", "Pairs": "Partnerships", "Rivals": "Head to head"}.items():
        phone.choose("Show", view)
        phone.sees(text)
        yield view
    phone.choose("Show", "Matches")
    phone.sees("Match 4")
    yield "Matches"
    yield from sheet(phone, "A match", re.compile("WWW.*Match [34]"))
    yield from sheet(phone, "Start a new season")
    phone.tap("Close")
    party.start_night(members=["c2", "c3"])
    phone.sees("Count me in")
    yield "A latecomer"


def club_tv(people):
    def tour(phone, new_guest):
        usual = [f"{NAMES[number % 9]}{'ie' * (number // 9 % 3)}" for number in range(people)]
        names = [*usual[:-5], *LONG_NAMES, "W" * 24]
        party = ClubParty(new_guest, names, title="The Wombats of Wagga Wagga and friends")
        phone.open(f"c/{party.code}/tv").sees("Scan to join")
        yield "Gathering"
        party.start_night(rounds=1)
        phone.sees("Round 1 of 1")
        yield "A round"
        party.play_round()
        phone.sees("the night!")
        yield "The winner"

    return tour


CLUB_TOURS = {"club_doors": club_doors, "club_night": club_night, "tv_club": club_tv(9), "tv_big_club": club_tv(64)}
