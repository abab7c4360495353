"""Running a card night, and what is kept of it: on phones, on a TV and on paper."""

import re

from playwright.sync_api import expect

from tests.browser.club_party import NAMES, ClubParty
from tests.browser.phones import TV
from tests.browser.test_clubs import join, tap_member


def test_a_phone_is_called_from_home_hears_time_called_and_stays_away_once_it_has_left(new_phone, new_guest):
    party = ClubParty(new_guest, NAMES[:4])
    bo = party.share(1, new_phone()).open()
    party.start_night(rounds=1)
    bo.sees("Round 1 is on: you are at table 1")
    bo.tap("Go to your table")
    bo.sees("Table 1 · Round 1 of 1")

    for guest in party.guests:
        guest.ask("join_table", code=bo.code)
    first = next(guest for guest in party.guests if guest.until("view")["you"]["legal"])
    first.ask("move", turn=first.until("view")["turn"], move="bid 6S")
    party.ann.ask("end_round", round=1)
    bo.sees("Round 1 of 1 · Last hand")

    bo.tap("Menu")
    expect(bo.button(re.compile("Concede|Call the match off"))).to_have_count(0)
    bo.tap("Leave the table", "Leave the table")
    bo.sees("Take your seat back")
    bo.page.reload()
    bo.follow("Take your seat back")
    bo.cards()
    assert party.club(lambda club: club["night"]["next"]["c2"] == "playing")["night"]["status"] == "playing"


def test_a_clubs_warning_from_between_visits_does_not_pop_up(new_phone, new_guest):
    party = ClubParty(new_guest, NAMES[:5])
    bo = party.share(1, new_phone())
    bo.sees("Margaret")
    bo.follow("Home")
    bo.sees("Create a table")
    party.ann.ask("merge_members", member="c5", into="c4")
    bo.follow(re.compile("Sunday cards"))
    bo.sees("Di")
    # Preact runs an effect a frame after it has drawn, and draws what that did in the next.
    bo.page.evaluate("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }")
    assert bo.page.locator(".message").all_inner_texts() == []


def test_an_organiser_fixes_pairs_and_adds_rounds_and_a_latecomer_may_pocket_their_phone(new_phone, new_guest):
    party = ClubParty(new_guest, NAMES[:4])
    ann = party.share(0, new_phone())
    ann.tap("Card night")
    ann.choose("Rounds", "1")
    ann.choose("Hands in a round", "1")
    ann.choose("Partners", "Fixed pairs")
    ann.tap(re.compile("Ann"), re.compile("Di"), "Seat 4 people at 1 table", "Menu", "Standings", "Add a round")
    assert party.club(lambda club: club["night"]["rounds"] == 2)["night"]["pairs"][0] == ["c1", "c4"]

    ed = join(new_phone(), party.code, "Ed")
    ed.tap("Count me in for round 2")
    ed.sees("You are in for round 2")
    ed.open()
    party.club(lambda club: not club["members"][4]["present"])
    party.play_round()
    with ann.put_down():
        party.ann.ask("next_round", round=1)
        ed.sees("Round 2 is on")
        party.ann.ask("end_night", round=2)
        party.club(lambda club: club["night"]["status"] == "finished")
    ann.tap("One more round")
    ann.page.get_by_role("switch", name="Cy").click()
    ann.tap("Seat 3 people at 1 table")
    ann.sees("Table 1 · Round 3 of 3")


def test_a_former_member_is_marked_and_merged_into_who_they_are_now(new_phone, new_guest):
    party = ClubParty(new_guest, NAMES[:2])
    party.ann.ask("set_tally", member="c2", played=5, won=3)
    party.guests[1].ask("remove_member")
    new_guest().hello().ask("join_club", club=party.code, name="Bob")
    ann = party.share(0, new_phone())
    tap_member(ann, "Bob")
    ann.tap("Merge with another member", re.compile(r"Bo.? \(former\)"), "Merge")
    expect(ann.button(re.compile("Bob.*Won 3 of 5"))).to_be_visible()


def test_sixty_four_people_all_come_round_on_the_tv_and_print_on_one_page(new_phone, new_guest):
    names = [f"{NAMES[number % 9]} {number}" for number in range(64)]
    party, tv = ClubParty(new_guest, names), new_phone(size=TV)
    party.start_night(rounds=1)
    tv.page.clock.install()
    tv.open(f"c/{party.code}/tv")
    seen = set()
    for page in (1, 2, 3):
        tv.sees(f"Page {page} of 3")
        seen |= {name.strip("\u2068\u2069") for name in tv.page.locator(".club-tv-name").all_inner_texts()}
        tv.page.clock.run_for(10_000)
    assert seen == set(names)

    tv.open_blank()
    party.play_round()
    ann = party.share(0, new_phone())
    for page in ("season", "night/1"):
        ann.open(f"c/{party.code}/{page}").button("Print").wait_for()
        expect(ann.page.locator(".printout tbody tr")).to_have_count(64)
        assert [ann.page.pdf(format=paper).count(b"/Type /Page\n") for paper in ("A4", "Letter")] == [1, 1]
