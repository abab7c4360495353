"""A browser is known by its cookie alone, and there is a way back for someone who has lost even that."""

import json
import re
import subprocess
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.club_party import ClubParty
from tests.browser.engines import ENGINES, driven_phone
from tests.browser.party import Party
from tests.browser.people_tours import erase_script_storage
from tests.browser.phones import GOLDEN_STORAGE, HOME_NETWORK_NAME
from tests.deploy.proxies import DEPLOY, Nginx
from tests.support.programs import free_port, require, wait_until

GOLDEN_CLUBS = json.loads((Path(__file__).parent / "golden/clubs-1.json").read_text(encoding="utf-8"))
YEAR = 365 * 24 * 3600
HELLO = """(url) => new Promise((resolve) => {
  const socket = new WebSocket(url);
  socket.onopen = () => socket.send(JSON.stringify({ type: "hello", id: 1 }));
  socket.onmessage = ({ data }) => resolve(JSON.parse(data).code ?? JSON.parse(data).name);
  socket.onerror = () => resolve("no socket");
})"""


@pytest.fixture
def nginx(tmp_path):
    nginx = Nginx(tmp_path / "nginx")
    yield nginx
    nginx.kill()


@pytest.fixture(params=["http", "https under a sub-path"])
def site(request, engine, server, start_server, nginx, tmp_path):
    """The app's address, and the server behind it."""
    if request.param == "http":
        # Browsers treat a loopback address as secure, so it goes by a name in those that can be taught one.
        return server.url if engine == "webkit" else server.url.replace("127.0.0.1", HOME_NETWORK_NAME), server
    pem, port = tmp_path / "site.pem", free_port()
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test"
    subprocess.run([require("openssl"), *make.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    url = f"https://127.0.0.1:{port}/cards"
    behind = start_server("--trusted-proxy", "127.0.0.1", "--public-url", url)
    snippet = (DEPLOY / "nginx.conf").read_text().replace(":8500", f":{behind.port}")
    nginx.start(f"listen 127.0.0.1:{port} ssl; ssl_certificate {pem}; ssl_certificate_key {pem}; {snippet}")
    return url, behind


@pytest.fixture
def phone(engine, site, request):
    with ExitStack() as stack:
        if engine in ENGINES:
            yield stack.enter_context(driven_phone(engine, site[0]))
        else:
            yield request.getfixturevalue("new_phone")(site[0], ignore_https_errors=True)


def check_still_itself(phone, code, name):
    erase_script_storage(phone).open().sees("Sunday cards")
    phone.sees("Your tables")
    phone.page.locator("[data-large-print] body").wait_for()
    assert phone.page.evaluate("() => document.cookie") == ""
    phone.more("History")
    phone.sees("Match by match")
    erase_script_storage(phone).open(f"t/{code}").button("Menu").wait_for()
    phone.open("you").sees(re.compile(f"You are .?{name}.? here"))


@pytest.mark.parametrize("engine", ["chromium", *ENGINES])
def test_a_phone_whose_script_storage_is_erased_is_still_itself(phone, site, new_guest, engine):
    new_guest = partial(new_guest, site[1])
    party, club = Party(new_guest, people=1), ClubParty(new_guest, ["Di"])
    phone.join(party.code, "Nana").tap("Menu", "Preferences")
    phone.page.get_by_label("Large print").click()
    wait_until(lambda: phone.stored("profile")["data"]["saved"].get("largePrint"), "the server to have it")
    phone.open(f"c/{club.code}").tap("Join")
    phone.button("Club menu").wait_for()
    party.start()
    party.guests[0].ask("concede")
    check_still_itself(phone, party.code, "Nana")
    [cookie] = phone.page.driver.get_cookies() if engine in ENGINES else phone.context.cookies()
    assert cookie.get("expiry", cookie.get("expires", 0)) > time.time() + YEAR

    # The same browser, as a released version left it: with tokens in its storage, and no cookie.
    phone.page.driver.delete_all_cookies() if engine in ENGINES else phone.context.clear_cookies()
    erase_script_storage(phone)
    table, member = new_guest().ask("create", name="Ann"), new_guest().ask("join_club", club=club.code, name="Ann")
    held = {"tables": (table["code"], table["token"]), "clubs": (club.code, member["token"])}
    for name, value in (GOLDEN_STORAGE | {"clubs": GOLDEN_CLUBS}).items():
        if name in held:
            value = value | {"data": [value["data"][0] | dict(zip(("code", "token"), held[name], strict=True))]}
        phone.store(name, value)
    phone.open()
    wait_until(lambda: phone.page.evaluate("() => Object.keys(localStorage)") == ["fivehundred.profile"], "adoption")
    check_still_itself(phone, table["code"], "Ann")
    assert phone.complaints() == []


def test_a_page_on_another_origin_cannot_use_the_cookie(start_server, nginx, new_phone):
    allowed = f"127.0.0.1:{free_port()}"
    nginx.start(f"listen {allowed}; default_type text/html; return 200 '<link rel=icon href=data:,>';")
    server = start_server("--allow-origin", f"http://{allowed}")
    ann = new_phone(server.url)
    ann.excuse()
    ann.create("Ann")
    answers = []
    # Cookies ignore ports, so the browser sends hers from all three.
    for page in (server.url, nginx.url, f"http://{allowed}"):
        ann.page.goto(page)
        answers.append(ann.page.evaluate(HELLO, server.ws_url))
    assert answers == ["Ann", "no socket", "bad_token"]


def test_a_browser_that_loses_its_seat_keeps_no_cards_for_a_screen_reader(new_phone, new_guest):
    party = Party(new_guest).start()
    cy, phone, name = party.guests[2], new_phone(), re.compile("^.?Cy")
    page = phone.page.locator("body")

    def loses_its_cards(request, **fields):
        expect(phone.page.get_by_role("log")).to_contain_text("You hold")
        cy.ask(request, **fields)
        phone.sees("You are no longer at this table")
        expect(page).not_to_contain_text(re.compile("You hold|of (spades|clubs|diamonds|hearts)"))
        phone.sees_no_cards()

    phone.open(f"t/{party.code}").tap("That’s me", name)
    [knock] = party.table(lambda table: table["knocks"])["knocks"]
    party.guests[0].ask("answer", member=knock["member"], allow=True)
    loses_its_cards("shut_out", holder=knock["member"])

    phone.open("you#add=" + cy.ask("add_device")["secret"]).tap("Use this device")
    phone.page.get_by_role("link", name="Cy").click()
    devices = cy.until("person", lambda person: len(person["devices"]) == 2)["devices"]
    loses_its_cards("sign_out", device=next(each["device"] for each in devices if not each["this"]))


def test_an_organiser_is_asked_wherever_in_the_app_they_are(new_phone, new_guest):
    club, ann = ClubParty(new_guest, ["Ann", "Jan"]), new_phone()
    club.share(0, ann).button("Club menu").wait_for()
    for taps in ([], ["More", "Preferences"], ["Play the bots"]):
        ann.open().tap(*taps)
        double = new_guest().hello()
        double.ask("join_club", club=club.code, name="Jan")
        double.ask("knock", club=club.code, member=club.entries[1]["member"])
        ann.sees(re.compile("Is .?Jan 2.? the same as .?Jan"))
        ann.tap("Allow")
        club.club(lambda shown: [member["name"] for member in shown["members"]] == ["Ann", "Jan"])


def test_a_long_name_that_was_cut_to_number_it_gets_its_seat_back(new_phone, new_guest):
    party, name, phone = Party(new_guest, people=1), "Margaret Featherstonhaug", new_phone()
    member = new_guest().ask("join", code=party.code, name=name)["member"]
    phone.open(f"t/{party.code}").page.get_by_label("Your name").fill(name)
    phone.tap("Join", "I am someone else", "Menu", "I was here before")
    phone.page.get_by_role("dialog").get_by_role("button", name=name).click()
    [knock] = party.table(lambda table: table["knocks"])["knocks"]
    assert (knock["name"], knock["claims"]) == (f"{name[:22]} 2", member)
    party.guests[0].ask("answer", member=knock["member"], allow=True)
    expect(phone.place(re.compile(name))).to_contain_text("you")
    assert [seat and seat["name"] for seat in party.table()["seats"]] == ["Ann", name, None, None]


def test_a_club_founded_at_a_table_tells_the_others_and_knows_them_by_its_code(new_phone, new_guest):
    party = Party(new_guest, people=2).start()
    party.guests[0].ask("concede")
    bo = party.hand_over(1, new_phone())
    code = party.guests[0].ask("create_club", title="Sunday cards", name="Ann", bring_table=True)["club"]
    bo.sees("has started the club")
    bo.open().tap("More", "Join with a code")
    bo.page.get_by_role("textbox").fill(code)
    bo.tap("Find the table")
    bo.button("Club menu").wait_for()
    assert [member["name"] for member in party.guests[0].until("club")["members"]] == ["Ann", "Bo"]


def test_a_founder_comes_back_by_the_saved_file_and_a_replaced_key_is_no_longer_offered(new_phone):
    old, new = new_phone().open(), new_phone()
    old.tap("More", "Start a club")
    old.page.get_by_label("The club’s name").fill("Sunday cards")
    old.page.get_by_label("Your name").fill("Ann")
    old.tap("Start the club")
    with old.page.expect_download() as saved:
        old.tap("Save as a file")
    new.open(f"c/{old.code}").tap("I have the recovery key")
    new.page.locator("input[type=file]").set_input_files(saved.value.path())
    new.button("Card night").wait_for()
    new.open("you").tap("Replace the key", "Replace the key", "I have kept it")
    old.page.reload()
    old.button("Card night").wait_for()
    expect(old.page.get_by_role("region", name="Recovery key")).to_have_count(0)
