"""Every screen of the app. A tour leads a phone from screen to screen, and yields the name of each."""

import re

from tests.browser.club_tours import CLUB_TOURS, LONG_NAMES
from tests.browser.coaching import follow_the_coach
from tests.browser.daily_tours import DAILY_TOURS
from tests.browser.party import Party, open_misere_in_its_first_trick
from tests.browser.people_tours import PEOPLE_TOURS
from tests.browser.phones import GOLDEN_STORAGE, sheet
from tests.browser.playing import (
    ALL_HEARTS,
    CORNER,
    STRONG_HEARTS,
    bid,
    card,
    catch_up,
    discard,
    finish_hand,
    play,
    practise,
    show_level,
    wait_for,
)

AWKWARD_NAMES = ("W" * 24, "فاطمة الزهراء", "👵🏽 Nan")
USUAL_NAMES = ("Margaret", "Kooka", "Wombat", "Quokka")
FACES = ("koala", "cockatoo", "kangaroo", "kookaburra")


def home(phone, new_guest):
    phone.open()
    yield "Home"
    for name in ("Create a table", "Join with a code", "Bots and rules", "More"):
        yield from sheet(phone, name)
    yield from sheet(phone, "Preferences", "More", "Preferences")
    phone.open("history").sees("No finished matches yet")
    yield "No history"
    party = Party(new_guest)
    phone.become(party.tokens[0]).store("history", GOLDEN_STORAGE["history"])
    for path, text in {
        "": "Your tables",
        "how-to-play": "Avondale",
        "history": "Match by match",
        "review": "Choose a file",
        "tv": "Show the table",
        "t/ZZZZ": "This link is not whole",
        "t/ZZZZZZZZ": "No table here",
    }.items():
        phone.open(path).sees(text)
        yield text


def lobby(phone, new_guest):
    phone.create("Ann")
    phone.sees("3 seats are free")
    yield "New lobby"
    party = Party(new_guest, people=1, rules={"players": 6, "bidding": "american"})
    phone.open(f"t/{party.code}").page.get_by_label("Your name").fill("")
    phone.tap("Join")
    phone.sees("Type a name")
    yield "Doorway"
    for name in AWKWARD_NAMES:
        guest = new_guest().hello()
        guest.ask("join", code=party.code, name=name)
        party.tokens.append(guest.token)
        guest.ask("chat", text=f"{name} says hello")
    guest.close()
    party.guests[0].ask("add_bot", seat=4)
    party.guests[0].ask("chat", text="We are on https://call.example/nans-birthday.")
    party.guests[0].ask("pin", link="https://call.example/nans-birthday")
    party.share(2, phone)
    yield "A guest's lobby"
    party.share(0, phone)
    yield "The host's lobby"
    for name in ("QR", "Change rules"):
        yield from sheet(phone, name)
    yield from sheet(phone, "Table settings", sees="Take-backs")
    yield from sheet(phone, "Chat", re.compile("^Chat"))
    for name, row in {"Yourself": "^Ann", "A person": "^WWW", "A bot": "Standard bot", "A free seat": "^Free"}.items():
        yield from sheet(phone, name, re.compile(row))


def menus(phone, new_guest):
    party = Party(new_guest, people=5).start()
    party.play_until(phase="hand_over")
    party.share(0, phone)
    party.lose_token(1, new_guest())
    phone.button("Allow").wait_for()
    yield "A request"
    phone.tap("Menu")
    yield "Menu"
    yield from sheet(phone, "Concede")
    phone.tap("Close")
    for name, text in {
        "People": "Watching",
        "Invite": "Table code",
        "Rules in force": "Every rule",
        "How to play": "At this table",
        "Add a device": "Scan this",
    }.items():
        phone.tap("Menu", name)
        phone.sees(text)
        yield name
        phone.tap("Close")


def practice(phone, new_guest):
    practise(phone, new_guest(), **STRONG_HEARTS)
    wait_for(phone, "bidding")
    phone.tap("Hint")
    phone.page.locator('[data-hinted="true"]').wait_for()
    yield "A hint"
    bid(phone, "10 hearts")
    wait_for(phone, "discard")
    card(phone, "S5").click(position=CORNER)
    yield "The kitty"
    discard(phone, "C5", "HA")
    play(phone, "JK")
    wait_for(phone, "play")
    card(phone, "DJ").click(position=CORNER)
    yield "A lifted card"
    yield from sheet(phone, "Last trick")
    yield from sheet(phone, "Auction", re.compile("^Auction"))
    play(phone, "HJ")
    finish_hand(phone)
    yield "The end of practice"
    phone.tap("Review")
    phone.page.get_by_role("slider").fill("11")
    yield "Review"
    phone.tap("What would Expert have done?")
    # The first analysis on a machine compiles Expert.
    phone.page.locator(".finding").first.wait_for(timeout=120_000)
    yield "Expert's findings"


def rare_contracts(phone, new_guest):
    rules = {"open_misere_rank": "highest", "name_joker": True, "kitty": 5}
    practise(phone, new_guest(), **STRONG_HEARTS, **rules)
    bid(phone, "open misère")
    wait_for(phone, "discard")
    yield "Fifteen cards"
    discard(phone)
    yield from sheet(phone, "Name joker")
    yield from open_misere(4)(phone, new_guest)


def open_misere(players):
    def tour(phone, new_guest):
        party, bidder = open_misere_in_its_first_trick(new_guest, players)
        while not party.view()["game"]["exposed"]:
            party.move()
        party.move()
        party.share((bidder + 1) % players, phone)
        yield "Open misère"
        party.share(bidder, phone)
        yield "Your open misère"

    return tour


def claim(phone, new_guest):
    practise(phone, new_guest(), **ALL_HEARTS, scores=[-400, 0], contract="10H")
    play(phone, "JK")
    phone.tap("Claim")
    phone.sees("claimed the rest")
    yield "A claim"


def first_hand(phone, new_guest):
    phone.open("first-hand")
    yield from follow_the_coach(phone)


def tv(players, names=()):
    def tour(phone, new_guest):
        party = Party(new_guest, people=max(2, players - 1), rules={"players": players})
        for guest, face in zip(party.guests, FACES, strict=False):
            guest.ask("choose_face", face=face)
        for guest, name in zip(party.guests[1:], names, strict=False):
            guest.ask("rename", name=name)
        phone.open(f"t/{party.code}/tv").sees("Scan to join")
        yield "Gathering"
        party.start()
        for _ in range(2 if players > 2 else 0):
            party.move()
        phone.sees("is bidding")
        yield "Bidding"
        with phone.put_down():
            party.play_until(phase="play")
            while len((game := party.view()["game"])["trick"]) < 2 and not game["result"]:
                party.move()
        phone.sees("Scan to join")
        yield "Play"
        with phone.put_down():
            while not party.view()["game"]["result"]:
                party.move()
        phone.sees("Waiting for the host")
        yield "Result"

    return tour


def shared_table(players, names=()):
    def tour(phone, new_guest):
        party = Party(new_guest, people=players, rules={"players": players}, turn_seconds=90 if names else None)
        for guest, name in zip(party.guests[1:], names or USUAL_NAMES, strict=False):
            guest.ask("rename", name=name)
        for guest, face in zip(party.guests, FACES, strict=False):
            guest.ask("choose_face", face=face)
        first = party.start().view()["game"]["to_move"]
        party.move()
        party.move()
        party.share((first + 2) % players, phone)
        show_level(phone, "7 hearts")
        phone.tap(re.compile("^7 hearts"))
        yield "Bidding"
        if players == 5:
            party.play_until(phase="call")
            party.share(first, phone)
            yield "Calling"
        party.play_until(counts=[9] * players)
        for _ in range(players - 1):
            party.move()
        party.share(party.view()["game"]["to_move"], phone)
        yield "Play"
        if names:
            yield from sheet(phone, "Auction", re.compile("^Auction"))
        with phone.put_down():
            party.play_until(phase="hand_over")
        if names:
            party.share(1, phone)
            yield "A guest's result"
        party.share(0, phone)
        yield "Result"
        yield from sheet(phone, "Scorecard", re.compile("^Scorecard"))
        party.guests[1].ask("concede")
        phone.sees("The match was conceded")
        yield "The end"

    return tour


def two_players(large_print):
    def tour(phone, new_guest):
        party = Party(new_guest, people=2, rules={"players": 2}, turn_seconds=90)
        party.guests[1].ask("rename", name="Margaret")
        first = party.start().view()["game"]["to_move"]
        party.share(first, phone.prefer(largePrint=large_print))
        show_level(phone, "7 hearts")
        phone.tap(re.compile("^7 hearts"))
        yield "Bidding"
        party.play_until(phase="discard")
        wait_for(phone, "discard")
        yield "The kitty"
        for place, name in ((first, "The hand's turn"), (3 - first, "The other row's turn")):
            party.play_until(phase="play", place=place)
            catch_up(phone, party)
            yield name
        with phone.put_down():
            party.play_until(counts=[6, 6])
            party.play_until(place=2 + first)
        wait_for(phone, "play")
        yield "The row's turn"
        yield from sheet(phone, "Last trick")
        with phone.put_down():
            party.play_until(phase="hand_over")
        phone.button("Review").wait_for()
        yield "Result"
        phone.tap("Review")
        phone.page.get_by_role("slider").fill("6")
        yield "Review"

    return tour


def regional(phone, new_guest):
    phone.create("Ann")
    phone.tap("Change rules")
    phone.choose("Start from", "New Zealand")
    yield "Presets"
    phone.page.get_by_text("More rules").click()
    phone.page.get_by_label("Target: another number").fill("55")
    yield "More rules"
    party = Party(new_guest, people=6, rules={"preset": "new_zealand", "players": 6, "pairs": True}).start()
    first = party.view()["game"]["to_move"]
    for _ in range(6):
        party.move()
    party.share(first, phone).sees("You have the last word")
    yield "The last word"
    with phone.put_down():
        party.play_until(phase="hand_over")
    phone.button("Review").wait_for()
    yield "Three pairs' result"
    party.guests[0].ask("deal")
    for _ in range(6):
        party.move("pass")
    party.share(party.view()["game"]["to_move"], phone)
    yield "A passed hand"


def large_print(phone, new_guest):
    phone.prefer(largePrint=True, fourColour=True).open().sees("Create a table")
    yield "Home"
    yield from shared_table(4)(phone, new_guest)
    yield from rare_contracts(phone, new_guest)


def large_advice(phone, new_guest):
    phone.prefer(largePrint=True).open("first-hand")
    for said in follow_the_coach(phone):
        yield said
        if said == "Tap 7 hearts":
            break
    practise(phone, new_guest(), **STRONG_HEARTS)
    wait_for(phone, "bidding")
    phone.tap("Hint")
    phone.page.locator('[data-hinted="true"]').wait_for()
    yield "A hint"
    practise(phone, new_guest(), **STRONG_HEARTS, contract="10NT")
    card(phone, "JK").dblclick(position=CORNER)
    phone.sees("Pick the suit that the others must follow")
    yield "Leading the joker"


def in_large_print(tour):
    return lambda phone, new_guest: tour(phone.prefer(largePrint=True), new_guest)


def trouble(phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(counts=[9] * 4)
    party.move()
    due = party.view()["game"]["to_move"]
    phone.join(party.code, "Nan").sees("You are watching")
    yield "Watching"
    party.share((due + 1) % 4, phone)
    party.drop(due)
    phone.button("Let a bot play").wait_for()
    party.guests[(due + 2) % 4].ask("chat", text="Her phone is flat. She is looking for the charger.")
    phone.sees("charger")
    yield "Someone is away"
    phone.block_sockets()
    phone.sees("something blocks")
    yield "Blocked"
    yield from sheet(phone, "What to try")
    phone.go_offline()
    phone.sees("This device is offline")
    yield "Offline"


def second_thoughts(phone, new_guest):
    party = Party(new_guest, people=6, rules={"players": 5}).start()
    asker = party.view()["game"]["to_move"]
    party.move()
    party.share((asker + 1) % 5, phone)
    phone.tap("Pass")
    yield "A pass, picked"
    yield from sheet(phone, "A sheet on your turn", "Menu")
    party.guests[0].ask("configure", settings={"idle_seconds": 1})
    phone.sees("Still there?")
    yield "A nudge"
    party.guests[asker].ask("ask_undo", turn=party.view()["turn"])
    phone.button("Allow").wait_for()
    yield "A take-back"
    party.guests[asker].ask("ask_end")
    phone.tap("Refuse")
    phone.button("Play on").wait_for()
    yield "Calling it off"
    phone.open().sees("Your turn")
    yield "Needed at home"

    party = Party(new_guest, people=5).start()
    party.guests[1].ask("concede")
    party.guests[0].ask("lock", locked=True)
    phone.open(f"t/{party.code}").page.get_by_label("Your name").fill("Nan")
    yield "Locked out"
    phone.tap("Knock")
    phone.sees("Waiting to be let in")
    yield "Knocking"
    party.share(0, phone).sees("Nan is knocking")
    yield "Taking turns"
    phone.tap("Refuse")
    party.lose_token(1, new_guest())
    phone.sees("come in as Bo")
    phone.tap("Allow")
    party.share(1, phone).sees("Ann let someone in as you")
    yield "Someone was let in as you"


TOURS = {
    **{tour.__name__: tour for tour in (home, lobby, menus, practice, rare_contracts, large_print, trouble)},
    **{tour.__name__: tour for tour in (second_thoughts, claim, first_hand, regional, large_advice)},
    "two": two_players(large_print=False),
    "two_large": two_players(large_print=True),
    "three": shared_table(3),
    "four": shared_table(4),
    "five": shared_table(5),
    "five_large": in_large_print(shared_table(5)),
    "six": shared_table(6, AWKWARD_NAMES),
    "six_open_misere": open_misere(6),
    "six_open_misere_large": in_large_print(open_misere(6)),
    "tv_two": tv(2, LONG_NAMES),
    "tv_four": tv(4, LONG_NAMES),
    "tv_five": tv(5, LONG_NAMES),
    "tv_six": tv(6, AWKWARD_NAMES),
    **CLUB_TOURS,
    **PEOPLE_TOURS,
    **DAILY_TOURS,
}
