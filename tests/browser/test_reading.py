"""A table that can be read at leisure, with old eyes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fit import check_fit
from tests.browser.party import Party, open_misere_in_its_first_trick
from tests.browser.phones import PHONE, SMALL, SMALL_LANDSCAPE
from tests.browser.playing import (
    CORNER,
    STRONG_HEARTS,
    bid,
    card_targets,
    catch_up,
    playable,
    practise,
    prompt,
    wait_for,
)

SIZES = (SMALL, PHONE, SMALL_LANDSCAPE)
SMALLEST_TYPE = "parts => Math.min(...parts.map(part => parseFloat(getComputedStyle(part).fontSize)))"


def rows_in_hand(phone):
    return phone.page.locator(".hand button").evaluate_all("cards => new Set(cards.map(card => card.offsetTop)).size")


def finish_trick(party):
    done = len(party.view()["game"]["tricks"])
    while len(party.view()["game"]["tricks"]) == done:
        party.move()


def test_large_print_has_large_bids_and_a_target_of_44_px_on_every_card(new_phone, new_guest):
    phone = practise(new_phone(size=SMALL).prefer(largePrint=True), new_guest(), **STRONG_HEARTS, kitty=5)
    wait_for(phone, "bidding")
    bids = phone.page.locator(".bid-table button")
    for size in SIZES:
        phone.resize(size)
        check_fit(phone, size)
        assert bids.locator(".bid-label, .bid-value").evaluate_all(SMALLEST_TYPE) >= 17, size
        boxes = bids.evaluate_all("bids => bids.map(bid => bid.getBoundingClientRect().toJSON())")
        assert min(box["width"] for box in boxes) >= 39, size
        assert min(box["height"] for box in boxes) >= 44, size
        assert rows_in_hand(phone) == 2, size
        assert min(card_targets(phone)) >= 44, size
    bid(phone, "10 hearts")
    wait_for(phone, "discard")
    for size in SIZES:
        phone.resize(size)
        check_fit(phone, size)
        assert min(card_targets(phone)) >= 44, size


@pytest.mark.parametrize(("stays", "seconds"), [("brief", 1.6), ("long", 4), ("tap", None)])
def test_a_trick_stays_as_long_as_was_chosen(new_phone, new_guest, stays, seconds):
    party = Party(new_guest).start()
    party.play_until(phase="play")
    phone = new_phone().prefer(trickStays=stays)
    phone.page.clock.install(time=0)
    party.share(0, phone).cards()
    phone.page.clock.pause_at(60)
    finish_trick(party)
    won = phone.page.locator(".trick .won")
    expect(won).to_be_visible()
    phone.page.clock.run_for(round((seconds or 5) * 1000) - 100)
    expect(won).to_be_visible()
    if seconds:
        phone.page.clock.run_for(300)
    else:
        phone.tap("Go on")
    expect(won).to_have_count(0)


def test_a_notice_neither_moves_the_table_nor_covers_a_seat(new_phone, new_guest):
    party = Party(new_guest, people=6, rules={"players": 6}).start()
    party.play_until(phase="play")
    phone = party.share(0, new_phone(size=SMALL))
    catch_up(phone, party)

    def table_at(size):
        phone.resize(size)
        return [phone.page.locator(part).bounding_box() for part in (".felt", ".hand")]

    before = [table_at(size) for size in SIZES]
    for number, size in enumerate(SIZES):
        phone.resize(size)
        party.guests[2].ask("chat", text=f"Long story {number}. " * 14)
        phone.sees(f"Long story {number}")
        check_fit(phone, size)
    party.lose_token(2, new_guest())
    phone.sees("Is it really them?")
    assert [table_at(size) for size in SIZES] == before


def test_only_the_bidder_of_a_misere_is_told_to_take_none(new_phone, new_guest):
    party, bidder = open_misere_in_its_first_trick(new_guest)
    phone = party.share(bidder, new_phone())
    contract = phone.button(re.compile("^Auction"))
    expect(prompt(phone)).to_contain_text("You must take no tricks")
    party.share((bidder + 1) % 4, phone)
    expect(contract).to_contain_text("0 tricks")
    expect(prompt(phone)).to_contain_text(re.compile(r"Make \w+ take a trick"))


def test_an_instant_automatic_deal_leaves_the_result_to_be_read(new_phone, new_guest):
    party, phone = Party(new_guest, auto_deal=True).start(), new_phone()
    phone.page.clock.install(time=0)
    catch_up(party.share(0, phone), party)
    phone.page.clock.pause_at(60)
    for _ in range(4):
        party.move("pass")
    passed = phone.page.locator('.game[data-hand="2"]').get_by_role("region", name="Result")
    expect(passed).to_contain_text("passed")
    phone.page.clock.run_for(3900)
    expect(passed).to_be_visible()
    phone.page.clock.resume()
    expect(phone.page.get_by_role("toolbar", name="Bids")).to_be_visible()


def test_nobody_plays_to_a_trick_that_is_hidden_behind_the_last_one(new_phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(phase="play")
    phone = party.share(0, new_phone().prefer(trickStays="tap", oneTap=True))
    catch_up(phone, party)
    finish_trick(party)
    while not (game := party.play_until(to_move=0))["trick"]:
        party.move()
    catch_up(phone, party)
    expect(phone.page.locator(".trick .card")).to_have_count(4)
    playable(phone).first.click(position=CORNER)
    expect(phone.page.locator(".trick .card")).to_have_count(len(game["trick"]))
    assert len(phone.cards()) == game["counts"][0]
