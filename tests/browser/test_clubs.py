"""Clubs, on phones."""

import csv
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fivehundred_server.club import file as club_file
from tests.browser.club_party import NAMES, ClubParty
from tests.browser.party import Party
from tests.browser.playing import MY_TURN, take_turn
from tests.browser.test_history import BLOCKED
from tests.support.programs import wait_until

GOLDEN_CLUBS = json.loads((Path(__file__).parent / "golden/clubs-1.json").read_text(encoding="utf-8"))


def join(phone, code, name):
    phone.open(f"c/{code}").page.get_by_label("Your name").fill(name)
    phone.tap("Join")
    phone.button("Club menu").wait_for()
    return phone


def start_club(phone, title="Sunday cards"):
    """Starts a club from the open sheet, and returns its code."""
    phone.page.get_by_label("The club’s name").fill(title)
    phone.button("Start the club").dblclick()
    phone.page.wait_for_url("**/c/*")
    return phone.code


def come_back(phone, path, name):
    """Says That's me at a club's or a table's link."""
    phone.open(path).tap("That’s me", name)
    return phone


def tap_member(phone, name):
    phone.tap(re.compile(f"^.?{re.escape(name)}.?( |$)"))


def take_turns(phones, turns=None):
    """Plays on each phone until every match is over, or for so many turns."""
    playing = list(phones)
    while playing and turns != 0:
        for phone in list(playing):
            if phone.page.locator(MY_TURN).count():
                take_turn(phone, "6 spades")
                turns = turns and turns - 1
            elif phone.button("Standings").count():
                playing.remove(phone)
            if turns == 0:
                break


def at_new_tables(phones, before):
    """Waits until each phone has cards at a table that is not among these codes. Returns all the codes so far."""
    for phone in phones:
        phone.page.wait_for_url(lambda url: "/t/" in url and url.rsplit("/", 1)[1] not in before)
        phone.cards()
    return before | {phone.code for phone in phones}


def test_a_night_leads_phones_from_table_to_table_through_a_changed_phone_and_a_restart(new_phone, new_guest, server):
    """Two of eight people have phones. The long form below has nine phones that tap every move."""
    party = ClubParty(new_guest, NAMES[:8])
    phones = ann, bo = party.share(0, new_phone()), party.share(1, new_phone())
    ann.excuse()
    ann.tap("Card night")
    ann.choose("Hands in a round", "1")
    ann.page.get_by_text("pace and bots").click()
    ann.choose("Bots’ pace", "Instant")
    ann.button("Seat 8 people at 2 tables").dblclick()
    tables = at_new_tables(phones, set())

    # Bo's phone dies in the middle of a hand, and Bo's partner lets the new one in.
    held, bos_table = bo.cards(), bo.code
    bo.open_blank()
    party.guests[1].close()
    bo = come_back(new_phone(), f"c/{party.code}", "Bo")
    club = party.club(lambda club: club["knocks"] and not club["members"][1]["present"])
    seats = next(table["seats"] for table in club["night"]["tables"] if table["code"] == bos_table)
    partner = party.guest_of(seats[seats.index(party.entries[1]["member"]) - 2])
    partner.ask("answer", club=party.code, member=club["knocks"][0]["member"], allow=True)
    ann.sees("has let Bo in on another device")
    ann.tap("Menu", "Standings")
    bo.page.wait_for_url(f"**/t/{bos_table}")
    assert set(held) <= set(bo.cards())
    party.reconnect(1, new_guest(), bo.token)

    bo.open_blank()
    party.play_round()
    ann.sees("Round 1 of 3 is over")
    server.kill()
    server.start()
    for person in range(8):
        party.reconnect(person, new_guest())
    ann.button("Start the next round").dblclick()
    at_new_tables([ann], tables)
    with ann.put_down():
        party.play_round()
        party.ann.ask("next_round", round=2)
        night = party.play_round()["night"]
    ann.tap("Standings")
    names = {each["member"]: each["name"] for each in party.club()["members"]}
    expect(ann.page.locator(".night h2")).to_contain_text(names[night["standings"][0]["member"]])
    expect(ann.page.locator(".night h2")).to_contain_text("the night!")


@pytest.mark.long
@pytest.mark.timeout(900)
def test_nine_people_hold_a_night_with_a_latecomer_a_changed_phone_and_a_restart(new_phone, new_guest, server):
    ann = new_phone().open()
    ann.tap("More", "Start a club")
    ann.page.get_by_label("Your name").fill("Ann")
    code = start_club(ann)
    phones = [ann, *(join(new_phone(), code, name) for name in NAMES[1:8])]
    for phone in phones:
        phone.excuse()
    ann.tap("Card night")
    ann.choose("Hands in a round", "1")
    ann.page.get_by_text("pace and bots").click()
    ann.choose("Bots’ pace", "Instant")
    ann.button("Seat 8 people at 2 tables").dblclick()
    tables = at_new_tables(phones, set())

    ivy = join(new_phone(), code, "Ivy")
    ivy.excuse()
    ivy.sees("Round 1 of 3")
    take_turns(phones)
    ann.button("Next round").dblclick()
    phones.append(ivy)
    tables = at_new_tables(phones, tables)
    assert len(tables) == 2 + 3

    # Bo's phone dies in the middle of a hand, and whoever is asked lets the new one in.
    take_turns(phones, turns=12)
    held, bos_table = phones[1].cards(), phones[1].code
    phones[1].open_blank()
    phones[1] = bo = come_back(new_phone(), f"c/{code}", "Bo")
    bo.excuse()
    wait_until(lambda: any(phone.button("Allow").count() for phone in phones), "someone to be asked")
    next(phone for phone in phones if phone.button("Allow").count()).tap("Allow")
    bo.page.wait_for_url(f"**/t/{bos_table}")
    assert set(held) <= set(bo.cards())
    phones[2].sees("has let Bo in on another device")
    take_turns(phones)

    server.kill()
    server.start()
    ann.tap("Next round")
    at_new_tables(phones, tables)
    take_turns(phones)

    guest = new_guest().hello(ann.token)
    guest.ask("resume_club", club=code)
    night = guest.until("club", lambda club: club["night"]["status"] == "finished")["night"]
    matches = guest.ask("ledger")["matches"]
    assert [match["round"] for match in matches] == [3, 3, 3, 2, 2, 2, 1, 1]
    earned = {
        name: [
            match["scores"][seat % 2]
            for match in matches
            for seat, dealt in enumerate(match["line_ups"][0]["seats"])
            if dealt["name"] == name
        ]
        for name in NAMES
    }
    assert {name: len(scores) for name, scores in earned.items()} == dict.fromkeys(NAMES, 3) | {"Ivy": 2}
    earned["Ivy"].append(min(0, *(score for match in matches[-2:] for score in match["scores"])))
    assert [each["points"] for each in night["standings"]] == sorted(map(sum, earned.values()), reverse=True)
    for phone in (ann, bo, ivy):
        phone.tap("Standings")
        expect(phone.page.locator(".night h2")).to_contain_text(max(earned, key=lambda name: sum(earned[name])))


def test_a_finished_table_becomes_a_club_with_its_people_and_its_result(new_phone, new_guest):
    party = Party(new_guest, people=3).start()
    party.play_until(phase="hand_over")
    party.guests[1].ask("concede")
    ann, bo = party.share(0, new_phone()), party.share(1, new_phone())
    cy = new_phone().become(party.tokens[2])
    ann.tap("Menu", "Start a club with these people")
    code = start_club(ann)
    ann.page.reload()
    key = ann.page.get_by_role("region", name="Recovery key").locator("strong").inner_text()
    ann.tap("I have kept it")
    expect(ann.button(re.compile("Ann.*Won 1 of 1"))).to_be_visible()

    bo.tap("Menu", "The club")
    expect(bo.button(re.compile("Bo.*You · Won 0 of 1"))).to_be_visible()

    expect(cy.open(f"c/{code}").button(re.compile("Cy.*You · Won 1 of 1"))).to_be_visible()

    tablet = new_phone().open(f"c/{code}")
    tablet.tap("I have the recovery key")
    tablet.page.get_by_label("Recovery key", exact=True).fill(f" {key.lower().replace('-', ' ')} ")
    tablet.tap("Come back in")
    expect(tablet.button(re.compile("Ann.*You · Organiser"))).to_be_visible()


def test_members_sit_down_with_no_name_and_a_guest_is_not_given_the_club(new_phone, new_guest):
    party = ClubParty(new_guest, NAMES[:3])
    ann, bo, cy = (party.share(person, new_phone()) for person in range(3))
    ann.button("Start a table").dblclick()
    ann.page.wait_for_url("**/t/*")
    bo.tap(re.compile("Join .?Ann.?’s table"))
    cy.open(f"t/{ann.code}")
    nan = new_phone().join(ann.code, "Nan")
    ann.tap("Start")
    held = bo.cards()
    assert (len(cy.cards()), len(nan.cards()), len(party.club()["tables"])) == (10, 10, 1)
    nan.open().sees("Your tables")
    expect(nan.page.get_by_text("Your clubs")).to_have_count(0)

    bo.page.go_back()
    bo.page.get_by_role("link", name=re.compile("Your seat")).click()
    assert bo.cards() == held
    party.ann.ask("remove_member", member="c2")
    bo.sees_no_cards()
    bo.open(f"c/{party.code}").sees("Join the club")


def test_a_member_who_left_one_table_knocks_at_another(new_phone, new_guest):
    party = ClubParty(new_guest, NAMES[:2])
    locked = party.ann.ask("create", club=True)["code"]
    party.ann.ask("lock", locked=True)
    bo = party.share(1, new_phone())
    bo.tap("Start a table", "Menu", "Leave the table", "Leave the table")
    bo.page.get_by_role("link", name=re.compile("Ann")).click()
    bo.tap("Knock")
    (knock,) = party.ann.until("table", lambda table: table["knocks"])["knocks"]
    party.ann.ask("answer", member=knock["member"], allow=True)
    bo.sees("Waiting for Ann")
    assert party.club(lambda club: "c2" in club["tables"][0]["seats"])["tables"][0]["code"] == locked


def test_a_club_outlasts_a_reload_with_storage_blocked(new_phone):
    ann = new_phone()
    ann.context.add_init_script(BLOCKED)
    ann.open().tap("More", "Start a club")
    ann.page.get_by_label("Your name").fill("Ann")
    start_club(ann)
    ann.sees("Keep this key")
    ann.page.reload()
    ann.sees("Keep this key")


def test_a_club_is_found_by_its_code_alone_and_a_double_is_merged(new_phone, new_guest):
    party = ClubParty(new_guest, NAMES[:2])
    party.ann.ask("set_tally", member="c2", played=40, won=23)
    party.guests[1].close()
    ann, bo = party.share(0, new_phone()), new_phone().open()
    bo.tap("Join with a code")
    bo.page.get_by_label("Table code").fill(party.code.lower())
    bo.tap("Find the table")
    bo.page.get_by_label("Your name").fill("bo")
    bo.tap("Join", "I am someone else", "Club menu", "I was here before", "Bo")
    ann.sees("Is bo 2 the same as Bo?")
    ann.tap("Allow")
    expect(bo.button(re.compile("Bo.*You · Won 23 of 40"))).to_be_visible()

    tv = new_phone().open("tv")
    tv.page.get_by_label("Table code").fill(party.code)
    tv.tap("Show the table")
    expect(tv.page.get_by_role("listitem").first).to_contain_text(re.compile("Bo.* 23"))

    ann.tap("Club menu")
    with ann.page.expect_download() as saved:
        ann.tap("Download the club")
    assert club_file.read(Path(saved.value.path()).read_bytes()).organiser.name == "Ann"
    ann.tap("Delete the club", "Delete the club")
    bo.sees("There is no such club")
    new_guest().hello(bo.token).until("person", lambda person: not person["places"])
    ann.button(re.compile("Tap to bring it back")).dblclick()
    ann.sees("Start a table")
    bo.open(f"c/{party.code}").sees("Start a table")


def test_the_ledger_is_struck_out_and_exported(new_phone, new_guest):
    party = ClubParty(new_guest, ("Ann", "=1+1", "Zoë", "Di"))
    party.start_night(rounds=1)
    party.play_round()
    ann = party.share(0, new_phone())
    tap_member(ann, "Zoë")
    ann.tap("Type in an earlier tally")
    ann.page.get_by_label("Matches played").fill("1,200")
    ann.page.get_by_label("Matches won").fill(" 700")
    ann.tap("Save", "Ledger")
    ann.choose("Show", "Matches")
    ann.tap(re.compile("Match 1"), "Strike out", "Strike out")
    ann.button("Restore this match").wait_for()
    ann.tap("Close")
    with ann.page.expect_download() as download:
        ann.tap("Export for a spreadsheet")
    saved = Path(download.value.path()).read_bytes()
    rows = list(csv.DictReader(saved.decode("utf-8-sig").splitlines()))
    assert saved.startswith(b"\xef\xbb\xbf")
    assert sorted((row["Name"], row["Won"], row["Note"]) for row in rows) == [
        ("'=1+1", "0", "struck out"),
        ("Ann", "0", "struck out"),
        ("Di", "0", "struck out"),
        ("Zoë", "0", "struck out"),
        ("Zoë", "700", "earlier tally"),
    ]


def test_golden_clubs_open_whole(new_phone, new_guest):
    (known,) = GOLDEN_CLUBS["data"]
    code = new_guest().ask("create_club", title=known["title"], name="Ann", token=known["token"])["club"]
    ann = new_phone()
    ann.store("clubs", GOLDEN_CLUBS | {"data": [known | {"code": code}]})
    ann.open().page.get_by_role("link", name="Sunday cards").click()
    expect(ann.button(re.compile("Ann.*You · Organiser"))).to_be_visible()
    assert ann.stored("clubs") is None
