"""Double taps, the Back button, pasted links and chat, as people really use them."""

import re

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.playing import (
    ALL_HEARTS,
    STRONG_HEARTS,
    bid,
    card,
    play,
    practise,
    shown,
    tap_twice,
    wait_for,
)

CALL = "https://call.example/nan?room=1"


def test_a_double_tap_does_not_confirm_leaving_or_removing(new_phone, new_guest):
    party = Party(new_guest)
    ann = party.share(0, new_phone())
    question = ann.page.get_by_role("dialog", name=re.compile(r"\?$"))
    ann.place("Bo").click()
    tap_twice(ann, ann.button("Remove from the table"), question.get_by_role("button", name="Remove from"))
    ann.tap("Cancel", "Close", "Menu")
    tap_twice(ann, ann.button("Leave the table"), question.get_by_role("button", name="Leave the table"))
    expect(question).to_be_visible()
    assert [seat["name"] for seat in party.table()["seats"]] == ["Ann", "Bo", "Cy", "Di"]


def test_a_double_tap_does_not_allow_the_next_request_too(new_phone, new_guest):
    party = Party(new_guest)
    ann = party.share(0, new_phone())
    party.lose_token(1, new_guest())
    party.lose_token(2, new_guest())
    ann.sees("come in as Bo")
    party.guests[0].until("person", lambda person: len(person["places"][0]["prompts"]) == 2)
    next_one = ann.page.locator(".attention div", has_text="come in as Cy").get_by_role("button", name="Allow")
    tap_twice(ann, ann.button("Allow"), next_one)
    ann.tap("Refuse")
    party.table(lambda table: not table["knocks"])
    assert [line["event"]["name"] for line in party.guests[0].until("chat")["lines"]] == ["Bo"]


def test_a_double_tap_undoes_one_move(new_phone, new_guest):
    phone = practise(new_phone(), new_guest(), **STRONG_HEARTS, contract="10H")
    play(phone, "JK")
    wait_for(phone, "play")
    undo = phone.page.locator(f'.game:not([data-turn="{shown(phone, "turn")}"])').get_by_role("button", name="Undo")
    tap_twice(phone, phone.button("Undo"), undo)
    play(phone, "JK")
    assert len(phone.cards()) == 9


def test_quick_taps_pick_neighbouring_discards_and_a_double_tap_does_not_put_one_back(new_phone, new_guest):
    phone = practise(new_phone(), new_guest(), **STRONG_HEARTS)
    bid(phone, "10 hearts")
    wait_for(phone, "discard")
    tap_twice(phone, card(phone, "S5"), card(phone, "S6"))
    tap_twice(phone, card(phone, "JK"), card(phone, "JK"))
    expect(phone.page.locator('.hand [aria-pressed="true"]')).to_have_count(3)


def test_back_closes_sheets_one_by_one_and_then_leaves(new_phone):
    ann = new_phone()
    code = ann.create("Ann")
    sheets = ann.page.get_by_role("dialog")
    ann.tap("Menu", "Leave the table")
    for left in (1, 0):
        ann.page.go_back()
        expect(sheets).to_have_count(left)
    assert ann.code == code
    # Sheets that were closed by hand cost no press of Back.
    ann.tap("Menu", "Leave the table", "Cancel", "Close")
    ann.page.go_back()
    ann.sees("Create a table")


def test_back_closes_the_review_and_the_seat_outlasts_a_reload(new_phone, new_guest):
    phone = practise(new_phone(), new_guest(), **ALL_HEARTS, contract="10H")
    phone.tap("Claim", "Review")
    phone.sees("Review of hand 1")
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.page.reload()
    expect(phone.button("Review")).to_be_visible()


def test_the_table_is_found_in_a_pasted_invitation(new_phone, new_guest):
    party, phone = Party(new_guest, people=1), new_phone().open()
    phone.tap("Join with a code")
    phone.page.get_by_label("Table code").fill(f"Not P4RT8WZX. Ring 9876 5432, or try {party.code.lower()}")
    phone.tap("Find the table")
    phone.sees("invited to Ann’s table")


def test_a_link_opens_with_what_a_chat_app_added_to_it(new_phone, new_guest):
    party, phone = Party(new_guest, people=1), new_phone()
    for tail in ("),", "%22%E2%80%8F"):
        phone.open(f"t/{party.code}{tail}").sees("invited to Ann’s table")
    phone.page.goto(party.guests[0].ask("add_device")["link"] + ").")
    phone.tap("Use this device")
    phone.page.get_by_role("link", name="Ann").click()
    expect(phone.place("Ann")).to_contain_text("you")


def test_chat_keeps_a_draft_and_what_came_meanwhile_is_unread(new_phone, new_guest):
    party = Party(new_guest)
    bo = party.share(1, new_phone())
    bo.tap("Chat")
    bo.page.get_by_label("Message").fill("Half a thou")
    bo.tap("Close", "Chat")
    expect(bo.page.get_by_label("Message")).to_have_value("Half a thou")
    bo.tap("Close")
    with bo.put_down():
        party.guests[0].ask("chat", text="Are you there?")
    bo.tap("Chat, 1 unread", "Close")
    bo.page.reload()
    bo.tap("Chat")
    bo.sees("Are you there?")


def test_only_web_links_can_be_tapped_and_the_host_pins_one(new_phone, new_guest):
    party = Party(new_guest)
    ann, bo = party.share(0, new_phone()), party.share(1, new_phone())
    party.guests[2].ask("chat", text=f"Call ({CALL}). Not javascript:alert(1), ftp://x.example or <a href=x>")
    for phone in (ann, bo):
        phone.tap("Chat, 1 unread")
        links = phone.page.get_by_role("log", name="Chat").get_by_role("link")
        assert links.evaluate_all("links => links.map(link => [link.href, link.target])") == [[CALL, "_blank"]]
    expect(bo.button("Pin this link")).to_have_count(0)
    ann.tap("Pin this link")
    bo.tap("Close")
    pinned = bo.page.get_by_role("region", name="Pinned link").get_by_role("link")
    expect(pinned).to_have_attribute("href", CALL)

    ann.tap("Unpin", "Pin a link")
    field = ann.page.get_by_role("dialog", name="Pin a link").get_by_label("Link")
    field.fill("javascript:alert(1)")
    ann.tap("Pin")
    ann.sees("must begin with http")
    field.fill(f"Join my meeting: {CALL}{'0' * 300}")
    ann.tap("Pin")
    expect(pinned).to_have_attribute("href", CALL + "0" * 300)
