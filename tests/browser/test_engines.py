"""WebKit and Firefox, and what the oldest browsers that are supported can do."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.engines import ENGINES, driven_phone
from tests.browser.fit import check_fit
from tests.browser.party import Party
from tests.browser.phones import LANDSCAPE, SMALL, sheet
from tests.browser.playing import ALL_HEARTS, bid, discard, is_due, play, practise, take_turn, totals
from tests.browser.tours import TOURS

ROOT = Path(__file__).parents[2]
OLDEST = {"safari_ios": 15.4, "chrome_android": 108, "firefox": 121}
# Without these a page is plainer, and nothing more. The build gives the last two their prefixes.
OPTIONAL = {"page", "text-wrap", "overscroll-behavior", "forced-color-adjust", "cursor", "accent-color", "user-select"}
UNITS = {"lh": "lh", "rlh": "rlh", "cq(?:w|h|i|b|min|max)": "container_query_length_units"}
NOTCH = 47


@pytest.fixture(scope="module")
def compatibility():
    return json.loads((ROOT / "client-web/node_modules/@mdn/browser-compat-data/data.json").read_bytes())


def works_in(browser, feature):
    support = feature["__compat"]["support"][browser]
    since = [each["version_added"] for each in (support if isinstance(support, list) else [support])]
    return any(re.fullmatch(r"≤?[\d.]+", str(each)) and float(each.lstrip("≤")) <= OLDEST[browser] for each in since)


def check_that_quick_clicks_stay_single(phone):
    """The app drops the second of a double click, so a driver that ran clicks together would lose some."""
    page = phone.open().page
    page.evaluate("() => { window.counts = []; onmousedown = ({ detail }) => counts.push(detail) }")
    for _ in range(3):
        page.locator("h1").click()
    assert page.until(lambda: page.evaluate("() => counts.length === 3 && counts"), "three clicks") == [1] * 3


@pytest.mark.parametrize("engine", ENGINES)
def test_a_guest_joins_by_link_and_plays_a_hand(server, new_guest, engine):
    party = Party(new_guest, people=1)
    with driven_phone(engine, server.url) as bo:
        check_that_quick_clicks_stay_single(bo)
        bo.open(f"t/{party.code}").sees("You are invited")
        check_fit(bo, "The invitation")
        bo.join(party.code, "Bo")
        party.start().guests[0].ask("cover", seat=0)
        while is_due(bo):
            check_fit(bo)
            take_turn(bo, "7 hearts")
        assert totals(bo) == party.view()["game"]["scores"][::-1]
        assert bo.complaints() == []


def test_in_webkit_every_page_off_the_table_fits(server, new_guest):
    with driven_phone("webkit", server.url, SMALL) as phone:
        for screen in TOURS["home"](phone, new_guest):
            check_fit(phone, screen)


def test_the_style_sheets_need_nothing_newer_than_the_oldest_browsers(compatibility):
    sheets = (ROOT / "server/fivehundred_server/static/assets").glob("*.css")
    css, known = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets), compatibility["css"]
    used = {
        name: known[kind][name]
        for kind, pattern in {
            "properties": r"[{;]([a-z][a-z-]*):",
            "at-rules": r"@([a-z-]+)",
            "selectors": r"[^;{a-z]::?([a-z-]+)[^;}]*{",
            "types": r"([a-z-]+)\(",
        }.items()
        for name in re.findall(pattern, css)
        if name in known[kind] and name not in OPTIONAL
    }
    used |= {name: known["types"]["length"][name] for unit, name in UNITS.items() if re.search(rf"\d{unit}\b", css)}
    assert len(used) > 100
    assert [(name, browser) for name in used for browser in OLDEST if not works_in(browser, used[name])] == []
    assert not re.search(r"@media[^{]*[<>]", css)  # Ranges came with Safari 16.4.


def test_a_hand_is_played_without_any_interface_that_safari_gained_after_15_4(new_phone, new_guest, compatibility):
    def is_newer(feature):
        return "__compat" in feature and not works_in("safari_ios", feature)

    owners = compatibility["api"] | compatibility["javascript"]["builtins"]
    newer = [(name, member) for name, owner in owners.items() for member in owner if is_newer(owner[member])]
    newer += [("window", name) for name, owner in owners.items() if is_newer(owner)]
    phone = new_phone()
    # Playwright's own script runs in the page too, and needs this one.
    phone.context.add_init_script(f"""
      for (const [name, member] of {json.dumps(newer)}) {{
        if (name === member || member === "checkVisibility") continue;
        for (const holder of [window[name], window[name]?.prototype]) delete holder?.[member.replace("_static", "")];
      }}""")
    practise(phone, new_guest(), **ALL_HEARTS)
    assert phone.page.evaluate("[[].toSorted, navigator.wakeLock, navigator.userActivation]") == [None] * 3
    bid(phone, "10 hearts")
    discard(phone)
    play(phone, "JK")
    phone.tap("Claim")
    assert totals(phone) == [500, 0]


def test_an_older_browser_is_told_so_before_it_joins(new_phone, new_guest):
    party, phone = Party(new_guest, people=1), new_phone()

    def without_dvh(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace("dvh", "unknown"))

    phone.page.route("**/assets/*", without_dvh)
    phone.open(f"t/{party.code}").sees("too old for Five Hundred")
    expect(phone.page.get_by_label("Your name")).to_have_count(0)
    expect(new_phone().open().page.get_by_text("too old")).to_have_count(0)


def each_layout(phone, new_guest):
    """A tour of one screen of each kind that sets its own margins."""
    phone.open().sees("Create a table")
    yield "Home"
    yield from sheet(phone, "Preferences", "More", "Preferences")
    phone.open("how-to-play").sees("Avondale")
    yield "A page"
    party = Party(new_guest)
    phone.open(f"t/{party.code}").sees("You are invited")
    yield "Doorway"
    party.share(0, phone)
    yield "Lobby"
    yield from sheet(phone, "Chat")
    with phone.put_down():
        party.start().play_until(phase="hand_over")
        party.lose_token(2, new_guest())
    phone.button("Allow").wait_for()
    yield "The table, with a request"
    yield from sheet(phone, "Menu")


def test_on_its_side_nothing_is_under_the_notch(new_phone, new_guest):
    phone = new_phone(size=LANDSCAPE).prefer(largePrint=True)
    insets = {"insets": {"left": NOTCH, "right": NOTCH}}
    phone.context.new_cdp_session(phone.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    for screen in each_layout(phone, new_guest):
        hidden = phone.page.locator("x-text, button, input").evaluate_all(
            """(parts, notch) => parts.filter((part) => {
              const { left, right, width } = part.getBoundingClientRect();
              const isCut = part.closest(".visually-hidden, .player-name, .pinned, bdi, th");
              return width && !isCut && (left < notch - 1 || right > innerWidth - notch + 1);
            }).map((part) => part.outerHTML)""",
            NOTCH,
        )
        assert hidden == [], screen
