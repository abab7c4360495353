"""Going through a finished hand."""

import re

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phones import SMALL
from tests.browser.playing import ALL_HEARTS, bid, discard, finish_hand, practise, result, wait_for


def open_hand(phone, name):
    return phone.page.get_by_role("list", name=name, exact=True).get_by_role("img")


def caption(phone):
    return phone.page.locator(".stepper").get_by_role("status")


def test_a_finished_hand_is_stepped_through_while_the_next_goes_on(new_phone, new_guest):
    party = Party(new_guest).start()
    seat = (party.view()["game"]["to_move"] + 1) % 4
    phone = party.share(seat, new_phone(size=SMALL))
    party.play_until(phase="play")
    expect(phone.button("Last trick")).to_be_visible()
    expect(phone.button("Review")).to_have_count(0)
    with phone.put_down():
        party.play_until(phase="hand_over")

    phone.tap("Review")
    expect(phone.page.locator(".open-hand .card")).to_have_count(40)
    expect(open_hand(phone, "Kitty")).to_have_count(3)
    expect(open_hand(phone, "Discards")).to_have_count(3)
    phone.tap("Step forward")
    expect(caption(phone)).to_contain_text("bids 6 spades.")
    phone.page.keyboard.press("ArrowRight")
    expect(caption(phone)).to_contain_text("You pass.")
    chip = phone.button("6 spades (what it means)")
    chip.scroll_into_view_if_needed()
    box = chip.bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2 + 20, box["y"] + box["height"] - 42)  # It is 44 px square.
    phone.sees("Bids are natural here")
    phone.tap("Close")

    party.guests[0].ask("deal")
    phone.sees("It is your turn at the table.")
    phone.page.get_by_role("slider").fill("9")
    expect(caption(phone)).to_contain_text("the trick.")
    expect(open_hand(phone, "Your hand")).to_have_count(9)
    expect(phone.page.get_by_role("combobox", name="Hand").get_by_role("option")).to_have_text(["1 of 1"])
    phone.check_accessibility()
    phone.tap("Close")
    wait_for(phone, "bidding")


def test_a_bid_is_tapped_for_its_meaning_and_the_review_gives_a_bots_reason(new_phone, new_guest):
    phone = practise(new_phone(size=SMALL), new_guest(), **ALL_HEARTS, conventions="club", contract="10H")
    phone.tap(re.compile("^Auction"))
    turn = phone.button("You 10 hearts")
    turn.press("Enter")
    expect(turn).to_have_attribute("aria-expanded", "true")
    phone.sees("An offer to take ten tricks with hearts as trumps")
    assert turn.bounding_box()["height"] >= 44
    phone.check_accessibility()
    phone.tap("Close", "Claim", "Review")
    phone.page.get_by_role("slider").fill("3")
    phone.sees(re.compile("^From .*’s seat: “.*partner's 10 hearts"))


def test_a_review_stays_open_when_the_host_goes_back_to_the_lobby(new_phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(phase="hand_over")
    party.guests[0].ask("end_match")
    phone = party.share(1, new_phone())
    phone.tap("Review", "Step forward")
    party.guests[0].ask("rematch", match=1, lobby=True)
    expect(phone.page.locator(".lobby")).to_be_attached()
    phone.tap("Step forward")
    expect(phone.page.get_by_role("slider")).to_have_value("2")


def test_expert_flags_a_blunder_and_the_deal_can_be_played_again(new_phone, new_guest, server):
    phone = practise(new_phone(), new_guest(), "JK HJ DJ HA HK HQ H10 H9 H8 SA", "S6 C6 D5", scores=[200, 0])
    as_dealt, first_table = phone.cards(), phone.code
    bid(phone, "10 hearts")
    discard(phone, "JK", "HJ", "DJ")
    finish_hand(phone)

    phone.tap("Review")
    expect(phone.button("Step forward")).to_be_visible()
    server.pause()
    try:
        phone.tap("What would Expert have done?")
        expect(phone.page.get_by_role("progressbar")).to_be_visible()
        phone.sees("Expert has not started yet")
    finally:
        server.unpause()
    blunder = phone.button(re.compile(r"^Kitty · about \d+ points better.*rather than the.*joker"))
    # The first analysis on a machine compiles Expert.
    blunder.click(timeout=120_000)
    expect(caption(phone)).to_contain_text("Expert would discard")
    expect(phone.page.locator('[data-marked="true"]')).to_have_count(3)
    phone.check_accessibility()

    phone.tap("Close")
    expect(phone.button("Undo")).to_be_disabled()
    phone.button("Undo").click(force=True)
    phone.sees("The review showed all of this hand’s cards")
    expect(result(phone)).to_be_visible()

    phone.tap("Review", "Play this deal again")
    wait_for(phone, "bidding")
    assert phone.code != first_table
    assert phone.cards() == as_dealt
    guest = new_guest().hello(phone.token)
    guest.ask("resume", code=phone.code)
    assert guest.until("table")["assisted"]
