"""Chat, watchers, and one match after another."""

import re

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phones import WATCH_SOCKETS

MARKUP = "<b>Bo</b><img src=x>"
NOTE_NOTICES = """
  window.notices = new Set();
  const note = () => document.querySelectorAll(".message-chat").forEach((each) => notices.add(each.textContent));
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
"""


def said(phone):
    return phone.page.get_by_role("log", name="Chat").locator("p")


def test_markup_in_a_name_or_a_chat_line_stays_text(new_phone, new_guest):
    party = Party(new_guest, people=2)
    ann = party.share(0, new_phone())

    def stays_text():
        ann.sees(MARKUP)
        expect(ann.page.locator("b:text-is('Bo'), img[src=x]")).to_have_count(0)

    party.guests[1].ask("rename", name=MARKUP)
    stays_text()
    party.guests[1].ask("chat", text=MARKUP)
    ann.sees(f"{MARKUP}: {MARKUP}")
    stays_text()
    ann.tap("Chat, 1 unread")
    expect(said(ann)).to_have_text([f"{MARKUP} {MARKUP}"])
    ann.tap("Close", "Fill with bots", "Start")
    ann.cards()
    stays_text()
    ann.tap("Menu", "Concede", "Concede")
    ann.sees("The match was conceded")
    stays_text()
    for page in ("", "history"):
        ann.open(page)
        stays_text()


def test_chat_has_phrases_a_mute_and_a_limit(new_phone, new_guest, start_server):
    limited = start_server(limits=True)
    party = Party(lambda: new_guest(limited), people=3)
    party.guests[1].ask("chat", text="Earlier")
    ann = party.share(0, new_phone(limited.url))
    ann.tap("Chat, 1 unread", "Good luck!")
    expect(said(ann)).to_have_text(["Bo Earlier", "Ann Good luck!"])

    ann.page.get_by_role("switch", name="Mute chat").click()
    party.guests[1].ask("chat", text="Unheard")
    party.guests[0].ask("make_host", member=party.entries[2]["member"])
    expect(said(ann)).to_have_text(["Ann Good luck!", "Cy is now the host."])

    message = ann.page.get_by_label("Message")
    refusal = ann.page.locator(".message-answer")
    for number in range(30):
        message.fill(f"Line {number}.")
        message.press("Enter")
        expect(said(ann).get_by_text(f"Line {number}.").or_(refusal)).to_be_visible()
        if refusal.is_visible():
            break
    expect(message).to_have_value(f"Line {number}.")


def test_a_half_typed_line_outlives_a_reload_and_is_counted_near_its_limit(new_phone, new_guest):
    ann = new_phone()
    # A tab that a phone discards is only ever told that it is hidden.
    ann.context.add_init_script('addEventListener("pagehide", (event) => event.stopImmediatePropagation())')
    Party(new_guest, people=1).share(0, ann)
    message = ann.page.get_by_label("Message")
    ann.tap("Chat")
    message.fill("a" * 201)
    ann.sees("1 character too many")
    ann.page.reload()
    ann.tap("Chat", "Send")
    ann.sees("must be 1 to 200 characters")
    expect(message).to_have_value("a" * 201)
    message.fill("a" * 200)
    ann.sees("0 characters left")
    ann.tap("Send")
    expect(said(ann)).to_have_count(1)
    ann.page.reload()
    ann.tap("Chat")
    expect(message).to_have_value("")


def test_only_what_is_said_in_front_of_you_pops_up(new_phone, new_guest):
    party, nan = Party(new_guest, people=3), new_phone()
    nan.context.add_init_script(NOTE_NOTICES + WATCH_SOCKETS)
    party.guests[0].ask("make_host", member=party.entries[1]["member"])
    nan.join(party.code, "Nan").tap("Chat", "Good luck!")
    expect(said(nan)).to_have_text(["Bo is now the host.", "Nan Good luck!"])
    nan.tap("Close")

    nan.excuse()
    nan.page.evaluate("window.isCut = true; socket.close()")
    party.table(lambda table: table["seats"][3]["away"])
    party.guests[0].ask("chat", text="While she was out")
    nan.page.evaluate("window.isCut = false")
    nan.tap("Chat, 1 unread", "Oops")
    expect(said(nan)).to_have_count(4)
    nan.tap("Close")
    party.guests[0].ask("chat", text="Welcome back")
    nan.sees("Ann: Welcome back")
    assert nan.page.evaluate("[...notices]") == ["Ann: Welcome back"]


def test_a_watcher_is_sent_no_hand_in_any_phase_and_keeps_no_place_after_leaving(new_phone, new_guest):
    party = Party(new_guest, people=5, rules={"players": 5})
    watcher = new_phone()
    views = watcher.record_views()
    watcher.join(party.code, "Nan").sees("You are watching")

    def watches(phase):
        expect(watcher.page.locator(".game")).to_have_attribute("data-phase", phase)
        watcher.sees_no_cards()

    party.start()
    for phase in ("bidding", "discard", "call", "play"):
        party.play_until(phase=phase)
        watches(phase)
    with watcher.put_down():
        party.play_until(phase="hand_over")
    watches("hand_over")
    party.guests[0].ask("end_match")
    watches("match_over")
    assert {view["you"] for view in views} == {None}

    watcher.tap("Menu", "Leave the table", "Leave the table")
    watcher.sees("Create a table")
    assert party.table()["watchers"] == []
    new_guest().hello(watcher.token).until("person", lambda person: not person["places"])


def test_latecomer_takes_a_bots_seat_with_consent_once_the_hand_is_over(new_phone, new_guest):
    party = Party(new_guest, people=3).start()
    bot = party.table()["seats"][3]["name"]
    ann, nan = party.share(0, new_phone()), new_phone().join(party.code, "Nan")
    nan.tap("Ask for a seat")
    nan.place(bot).click()
    nan.tap("Ask for this seat")
    ann.sees(f"Nan asks for {bot}’s seat")
    ann.tap("Allow")
    nan.sees("The seat is yours when this hand ends")
    nan.sees_no_cards()

    with ann.put_down():
        party.play_until(phase="hand_over")
    ann.tap("Deal next hand")
    expect(nan.page.locator(".game")).to_have_attribute("data-hand", "2")
    assert set(nan.cards()).isdisjoint(ann.cards())


def test_rematch_keeps_the_table_changes_partners_and_counts_wins(new_phone, new_guest):
    party = Party(new_guest, people=5, rules={"bidding": "american"}).start()
    ann = party.share(0, new_phone())
    party.guests[1].ask("concede")
    ann.sees("You and Cy win")
    ann.tap("New partners")
    table = party.table(lambda table: table["match"] == 2)
    assert [(seat["name"], seat["wins"]) for seat in table["seats"]] == [("Ann", 1), ("Di", 0), ("Bo", 0), ("Cy", 1)]
    assert (table["rules"]["bidding"], table["watchers"][0]["name"], ann.code) == ("american", "Ed", party.code)

    ann.cards()
    di = party.share(3, new_phone())
    di.tap("Menu", "Call the match off", "Call the match off")
    ann.sees("Di asks to call the match off")
    ann.tap("Play on")
    expect(di.button("Withdraw")).to_have_count(0)
    ann.tap("Menu", "Call the match off", "Call the match off")
    di.tap("Agree")
    ann.sees("Nobody wins")
    ann.tap("Rematch")
    party.table(lambda table: table["match"] == 3)
    party.guests[3].ask("concede")
    ann.sees("You and Bo win")
    ann.tap(re.compile("lobby", re.IGNORECASE))
    expect(ann.place("Ann")).to_contain_text("2 wins")
