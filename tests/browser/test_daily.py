"""Today's deals, as a distracted person plays them."""

import re

from playwright.sync_api import expect

from tests.browser.daily_tours import date_on, play_day
from tests.browser.playing import wait_for


def test_one_attempt_outlasts_a_double_tap_back_and_a_change_of_phone_and_offers_no_help(new_phone, new_guest):
    guest = new_guest().hello()
    old = new_phone().prefer(suggestedBid=True).become(guest.token).open()
    old.button("Today’s deals").dblclick()
    wait_for(old, "bidding")
    code = old.code
    expect(old.button(re.compile("Hint|Undo|Chat"))).to_have_count(0)
    old.page.go_back()
    old.sees("Carry on with hand 1 of 4")
    expect(old.page.get_by_text("Your tables")).to_have_count(0)

    play_day(guest, date_on(old), hands=1)
    new = new_phone().become(guest.token).open()
    new.sees("Carry on with hand 2 of 4")
    new.tap("Today’s deals", "Deal next hand")
    new.page.reload()
    new.button(re.compile("Hand 2 of 4")).wait_for()
    assert new.code == code
