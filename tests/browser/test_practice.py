"""Practice tables: hints, undo and the suggested bid."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fit import check_fit
from tests.browser.party import Party
from tests.browser.phones import SMALL, SMALL_LANDSCAPE
from tests.browser.playing import (
    STRONG_HEARTS,
    bid,
    discard,
    moving,
    play,
    practise,
    prompt,
    result,
    take_turn,
    wait_for,
)


def marked(phone):
    return phone.page.locator('[data-hinted="true"]')


def test_practice_is_one_tap_from_home_and_has_one_way_out(new_phone, new_guest):
    phone = new_phone().open()
    phone.tap("Play the bots", "Menu")
    expect(phone.button(re.compile("Home|Leave|Concede|Call the match"))).to_have_count(1)
    phone.tap("Home (keeps your seat)")
    phone.follow("Practice")
    phone.tap("Menu", "Table settings")
    phone.choose("Bots’ pace", "Instant")
    phone.tap("Close")
    guest = new_guest().hello(phone.token)
    guest.ask("resume", code=phone.code)
    guest.ask("concede")

    expect(result(phone).get_by_role("heading")).to_contain_text("win")
    expect(result(phone)).not_to_contain_text("Assisted")
    phone.tap("Rematch")
    wait_for(phone, "bidding")


def test_a_hint_marks_a_move_and_says_why_in_each_phase(new_phone, new_guest):
    guest = new_guest()
    phone = practise(new_phone(size=SMALL), guest, **STRONG_HEARTS, players=5)
    for phase, marks in (("bidding", 1), ("discard", 3), ("call", 1), ("play", 1)):
        wait_for(phone, phase)
        expect(marked(phone)).to_have_count(0)
        phone.tap("Hint")
        expect(marked(phone)).to_have_count(marks)
        expect(prompt(phone)).to_have_text(re.compile(r"^(Pass|Bid|Discard|Call|Play)[^.]*\. \w+ .+\."))
        check_fit(phone)
        if phase == "discard":
            phone.check_accessibility()
        take_turn(phone, "10 hearts")


@pytest.mark.parametrize("players", [4, 5])
def test_the_longest_kind_of_hint_fits_the_smallest_phone(new_phone, new_guest, players):
    longest = (
        "Bid 10 diamonds. With diamonds as trumps you hold seven trumps, including the joker and the right bower, and "
        "three side tricks, and need three more tricks from the kitty, your partner or your other cards "
        "(made about 7 times in 10)."
    )
    phone = practise(new_phone(size=SMALL), new_guest(), **STRONG_HEARTS, players=players)
    wait_for(phone, "bidding")
    phone.tap("Hint")
    expect(marked(phone)).to_have_count(1)
    for size in (SMALL, SMALL_LANDSCAPE):
        phone.resize(size)
        prompt(phone).locator("b").evaluate("(hint, words) => { hint.textContent = words }", longest)
        check_fit(phone, size)


def test_the_suggested_bid_is_marked_at_every_turn_and_only_in_practice(new_phone, new_guest):
    guest = new_guest().hello()
    made = guest.ask("create", practice=True, rules={"misere": "off"}, settings={"pace": "instant"})
    phone = new_phone().enter(made["code"], guest.token)
    wait_for(phone, "bidding")
    assert not guest.until("table")["assisted"]
    phone.tap("Menu", "Preferences")
    phone.page.get_by_label("Suggested bid").click()
    phone.tap("Close")
    expect(marked(phone)).to_have_count(1)
    assert guest.until("table")["assisted"]
    take_turn(phone)
    with moving(phone):
        phone.tap("Undo")
    wait_for(phone, "bidding")
    expect(marked(phone)).to_have_count(1)

    party = Party(new_guest).start()
    party.share(party.view()["game"]["to_move"], phone.prefer(suggestedBid=True))
    expect(prompt(phone)).to_have_text("Your bid.")
    expect(phone.button(re.compile("Hint|Undo"))).to_have_count(0)
    take_turn(phone)
    expect(phone.page.locator(".message")).to_have_count(0)


def test_undo_goes_back_across_the_bots_moves_to_the_start_of_the_hand(new_phone, new_guest):
    phone = practise(new_phone(), new_guest(), **STRONG_HEARTS)
    expect(phone.button("Undo")).to_be_disabled()
    as_dealt = phone.cards()
    bid(phone, "10 hearts")
    discard(phone, "S5", "C5", "D4")
    kept = phone.cards()
    play(phone, "JK")
    wait_for(phone, "play")

    def undo(phase):
        with moving(phone):
            phone.tap("Undo")
        wait_for(phone, phase)
        return phone.cards()

    assert undo("play") == kept
    expect(phone.page.locator(".trick .card")).to_have_count(0)
    assert len(undo("discard")) == 13
    assert undo("bidding") == as_dealt
    expect(phone.button("Undo")).to_be_disabled()
