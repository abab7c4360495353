"""Getting a table together."""

import re

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phones import HOME_NETWORK_NAME, WATCH_SOCKETS
from tests.support.command import fivehundred

SPOIL_THE_DOOR = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  send.call(this, window.isMended ? data : data.replace('"door"', '"odor"'));
}"""


def seated(table):
    return [seat and (seat["bot"] or seat["name"]) for seat in table["seats"]]


def test_friend_joins_by_a_spoken_code(new_phone):
    ann, bo = new_phone(), new_phone()
    code = ann.create("Ann")
    bo.open().tap("Join with a code")
    bo.page.get_by_label("Table code").fill("K7QF 2MX0")
    bo.tap("Find the table")
    bo.sees("It never has 0, 1, I, L or O")
    bo.page.get_by_label("Table code").fill(f" {code[:4]} – {code[4:]}".lower())
    bo.tap("Find the table")

    expect(bo.page.get_by_label("Your name")).to_be_focused()
    bo.page.keyboard.type("A" * 25 + "\n")
    expect(bo.page.get_by_role("alert")).to_contain_text("24")
    bo.page.get_by_label("Your name").fill("Ann")
    bo.page.keyboard.press("Enter")
    bo.tap("I am someone else")
    expect(bo.place("Ann 2")).to_contain_text("Team 2 · you")
    expect(ann.place("Ann 2")).to_be_visible()
    assert bo.token not in bo.page.url + bo.page.content()


def test_misheard_code_is_put_right_before_a_name_is_asked_for(new_phone, new_guest):
    party = Party(new_guest, people=1)
    bo = new_phone().open("t/ZZZZZZZZ")
    bo.sees("There is no table or club with that code")
    code = bo.page.get_by_label("Table code")
    expect(code).to_have_value(re.compile(r"ZZZZ\sZZZZ"))
    expect(code).to_be_focused()
    bo.tap("Find the table")
    expect(bo.page.get_by_role("alert")).to_contain_text("no table")

    code.fill(party.code)
    bo.tap("Find the table")
    bo.page.get_by_label("Your name").fill("Bo")
    bo.tap("Join")
    expect(bo.place("Bo")).to_contain_text("you")
    assert bo.code == party.code
    bo.page.reload()
    expect(bo.place("Bo")).to_contain_text("you")


def test_link_that_was_cut_short_takes_a_code_instead(new_phone, new_guest):
    party = Party(new_guest, people=1)
    bo = new_phone().open(f"t/{party.code[:5]}")
    bo.sees("This link is not whole")
    bo.page.get_by_label("Table code").fill(party.code)
    bo.tap("Find the table")
    bo.sees("You are invited")
    assert bo.code == party.code


def test_an_untidy_link_is_not_blamed_for_another_refusal(new_phone, new_guest):
    party, bo = Party(new_guest, people=1), new_phone()
    bo.context.add_init_script(SPOIL_THE_DOOR)
    bo.open(f"t/{party.code}).").sees("no request of type")
    bo.page.evaluate("window.isMended = true")
    bo.tap("Try again")
    bo.sees("You are invited")


def test_a_late_answer_to_a_code_leads_nowhere_once_its_sheet_is_closed(new_phone, new_guest, server):
    party, bo = Party(new_guest, people=1), new_phone()
    bo.context.add_init_script(WATCH_SOCKETS)
    bo.open().tap("Join with a code")
    bo.page.get_by_label("Table code").fill(party.code)
    server.pause()
    try:
        bo.tap("Find the table", "Close")
        expect(bo.page.get_by_label("Table code")).to_have_count(0)
    finally:
        server.unpause()
    bo.page.wait_for_function("() => window.heard?.includes('way_in')")
    assert bo.page.evaluate("location.pathname") == "/"


def test_link_to_a_table_that_has_gone_says_so_and_it_leaves_the_home_page(new_phone, new_guest, server):
    party = Party(new_guest, people=1)
    ann = party.hand_over(0, new_phone())
    with ann.put_down():
        assert fivehundred("tables", "--delete", party.code, "--data", server.data).returncode == 0
    ann.sees("This table has closed")
    ann.page.get_by_role("link", name="Back to the start").click()
    ann.sees("Create a table")
    expect(ann.page.get_by_text("Your tables")).to_have_count(0)


def test_on_plain_http_the_link_is_copied_and_scanned(new_phone, server):
    ann = new_phone(server.url.replace("127.0.0.1", HOME_NETWORK_NAME))
    code = ann.create("Ann")
    link = f"{ann.url}/t/{code}"
    assert ann.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    expect(ann.button("Share")).to_have_count(0)

    ann.tap("Copy")
    ann.sees("Link copied")
    ann.tap("Chat")
    ann.page.get_by_label("Message").press("ControlOrMeta+v")
    expect(ann.page.get_by_label("Message")).to_have_value(link)

    with ann.page.expect_response("**/qr.svg*") as qr:
        ann.tap("Close", "QR")
    assert qr.value.ok
    assert ann.page.evaluate("url => new URL(url).searchParams.get('text')", qr.value.url) == link
    ann.sees(f"Or open {HOME_NETWORK_NAME}:{server.port} and join")


def test_share_sheet_gets_the_link_and_falls_back_to_copying(new_phone):
    ann = new_phone(permissions=["clipboard-read", "clipboard-write"])
    # Desktop Chromium has no share sheet.
    ann.context.add_init_script("navigator.share = async (shared) => { window.shared = shared }")
    ann.create("Ann")
    ann.tap("Share")
    assert ann.page.evaluate("shared.url") == ann.page.url

    ann.page.evaluate("void (navigator.share = () => Promise.reject(new DOMException('', 'NotAllowedError')))")
    ann.tap("Share")
    ann.sees("Link copied")
    assert ann.page.evaluate("navigator.clipboard.readText()") == ann.page.url


def test_link_has_a_preview_and_opening_it_takes_no_seat(new_phone, new_guest):
    party = Party(new_guest, people=1)
    reader = new_phone().open(f"t/{party.code}")
    reader.sees("You are invited")
    expect(reader.page.locator("meta[property='og:title']")).to_have_attribute("content", re.compile("Five Hundred"))
    picture = reader.page.locator("meta[property='og:image']").get_attribute("content")
    assert reader.context.request.get(picture).headers["content-type"] == "image/png"
    assert seated(party.table()) == ["Ann", None, None, None]


def test_host_arranges_bots_and_people(new_phone, new_guest):
    party = Party(new_guest, people=2)
    ann = party.share(0, new_phone())

    def do(place, *taps):
        ann.place(place).first.click()
        ann.tap(*taps)

    def seats_become(*occupants):
        table = party.table(lambda table: seated(table) == list(occupants))
        # The page too, or the next tap would land on a row as it was.
        expect(ann.page.locator(".list-row")).to_contain_text(
            [seat["name"] if seat else "Free seat" for seat in table["seats"]]
        )
        return table

    do("Free seat", "Add an Easy bot")
    bot = seats_become("Ann", "Bo", "easy", None)["seats"][2]["name"]
    do(bot)
    ann.choose("Bot level", "Standard")
    seats_become("Ann", "Bo", "standard", None)
    ann.tap("Bo")
    seats_become("Ann", "standard", "Bo", None)
    do(bot, "Remove this bot")
    expect(ann.place("Free seat")).to_have_count(2)
    do("Free seat", "Sit here")
    seats_become(None, "Ann", "Bo", None)
    do("Ann", "Stand up and watch")
    ann.tap("Take a seat")
    seats_become("Ann", None, "Bo", None)

    do("Ann", "Change name")
    ann.page.get_by_label("Your name").fill("Nan 👵🏽")
    ann.tap("Save")
    seats_become("Nan 👵🏽", None, "Bo", None)
    do("Bo", "Make host")
    ann.sees("Waiting for Bo to start")
    expect(ann.button("Change rules")).to_have_count(0)


def test_host_removes_someone_and_locks_them_out(new_phone, new_guest):
    party = Party(new_guest, people=2)
    ann, bo = party.share(0, new_phone()), party.hand_over(1, new_phone())
    ann.place("Bo").click()
    ann.tap("Remove from the table", "Remove from the table")
    bo.sees("You are no longer at this table")

    ann.tap("Table settings")
    ann.page.get_by_role("switch", name="Lock the table").click()
    party.table(lambda table: table["locked"])
    bo.page.get_by_label("Your name").fill("Bo")
    bo.tap("Join")
    bo.sees("Waiting to be let in")
    assert seated(party.table()) == ["Ann", None, None, None]
    ann.page.get_by_role("switch", name="Lock the table").click()
    bo.sees("Waiting for Ann")


def test_typing_and_focus_survive_other_peoples_updates(new_phone, new_guest):
    party = Party(new_guest, people=2)
    bo = party.share(1, new_phone())
    bo.place("Bo").click()
    bo.tap("Change name")
    bo.page.get_by_label("Your name").fill("Bobb")
    party.guests[0].ask("swap", seats=[1, 3])
    party.guests[0].ask("chat", text="Moved you")
    bo.sees("Ann: Moved you")
    bo.page.keyboard.type("ie\n")
    party.table(lambda table: seated(table) == ["Ann", None, None, "Bobbie"])


def test_rules_are_shown_to_guests_drop_nobody_and_are_remembered(new_phone, new_guest):
    party = Party(new_guest)
    ann, di = party.share(0, new_phone()), party.share(3, new_phone())
    di.sees("Classic rules")
    ann.tap("Change rules")
    ann.choose("Start from", "American")
    ann.sees("a kitty of five")
    ann.choose("Players", "3")
    ann.page.get_by_text("More rules").click()
    ann.choose("Misère", "Never")
    assert party.table()["rules"]["players"] == 4
    ann.tap("Use these rules")

    di.sees("You are watching")
    expect(di.page.locator(".rules-in-force > ul li")).to_have_text(
        [re.compile(words) for words in ("Three play", "just once", "no misère", "Reaching 500 wins")]
    )
    chosen = party.table()["rules"]
    assert (chosen["kitty"], chosen["misere"], seated(party.table())) == (3, "off", ["Ann", "Bo", "Cy"])
    di.tap("How to play")
    expect(di.page.get_by_role("dialog")).to_contain_text(re.compile("At this table.*Three play"))

    guest = new_guest()
    guest.ask("join", code=ann.create("Ann"), name="Bo")
    assert guest.until("table")["rules"] == chosen
