"""Every screen of today's deals, of a person's mistakes, and of a deal that is played again."""

import re

from tests.browser.club_party import ClubParty
from tests.browser.phones import sheet
from tests.browser.playing import ALL_HEARTS, bid, bid_button, practise, wait_for
from tests.support.client import plain_move


def finish_hand_as(guest):
    def is_due(view):
        return view["game"]["to_move"] in (0, None)

    while (view := guest.until("view", is_due))["game"]["to_move"] is not None:
        guest.ask("move", turn=view["turn"], move=plain_move(view))


def play_day(guest, date, hands=4):
    """Begins or resumes that day's deals, and plays until this many are finished."""
    guest.ask("create", daily=True, date=date, settings={"pace": "instant"})
    while len(guest.until("table")["comparisons"]) < hands:
        if (view := guest.until("view"))["game"]["to_move"] is None:
            guest.ask("deal", turn=view["turn"])
        finish_hand_as(guest)


def date_on(phone):
    return phone.page.evaluate("() => new Date().toLocaleDateString('sv')")


def daily(phone, new_guest):
    party = ClubParty(new_guest, ("Ann", "W" * 24, "Margaret"))
    date = date_on(party.share(0, phone))
    for guest, hands in zip(party.guests, (0, 4, 2), strict=True):
        play_day(guest, date, hands)
    phone.tap("Daily board")
    phone.sees("only for hands that you have finished")
    yield "A board before playing"
    phone.tap("Play these deals")
    wait_for(phone, "bidding")
    yield "The first hand"
    with phone.put_down():
        play_day(party.ann, date, 1)
    phone.sees("Net points")
    yield "A hand's result"
    yield from sheet(phone, "Both plays", "Review", sees="The cards as they were dealt")
    with phone.put_down():
        play_day(party.ann, date)
    phone.sees("Your day")
    yield "The day's result"
    yield from sheet(phone, "Share")
    phone.tap("All hands")
    yield "All hands"
    phone.follow("Board of")
    phone.sees("Hand by hand")
    yield "The board"
    yield from sheet(phone, "A member's play", re.compile("^.?Margaret"), sees="This hand:")
    phone.open().sees("Done:")
    yield "Home"
    phone.more("History")
    phone.sees("deals, against Expert")
    yield "History"


def mistakes(phone, new_guest):
    # A chosen deal is never looked through, so this one is dealt at random.
    guest = new_guest().hello()
    phone.enter(guest.ask("create", practice=True, settings={"pace": "instant"})["code"], guest.token)
    wait_for(phone, "bidding")
    bid(phone, "10 no trumps")
    with phone.put_down():
        finish_hand_as(guest)
        guest.ask("record")  # Until then the hand could be undone, and is not looked through.
    # The first review on a machine compiles Expert.
    phone.button("Look").wait_for(timeout=120_000)
    yield "Worth another look"
    phone.tap("Look")
    wait_for(phone, "bidding")
    yield "The position"
    bid_button(phone, "10 no trumps").dblclick()
    phone.sees("Not this time")
    yield "The verdict"
    phone.tap("Close")
    yield "Expert's move"
    phone.tap("Done")
    phone.button("Rematch").wait_for()
    phone.open().more("Your mistakes")
    phone.sees("1 that you missed will come back another day")
    yield "Your mistakes"


def played_again(phone, new_guest):
    guest = new_guest()
    practise(phone, guest, **ALL_HEARTS, contract="10H")
    phone.tap("Claim", "Review", "Play this deal again")
    wait_for(phone, "bidding")
    guest.ask("resume", code=phone.code)
    with phone.put_down():
        guest.ask("configure", settings={"pace": "instant"})
        finish_hand_as(guest)
    phone.sees("worse than before")
    yield "Side by side"
    phone.tap("Where your paths parted")
    phone.sees("Before: Bid 10 hearts")
    phone.sees("You bid 10 hearts")
    yield "Where they parted"


DAILY_TOURS = {tour.__name__: tour for tour in (daily, mistakes, played_again)}
