"""What a first visit costs, and where the app can be put."""

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phones import COOKIE, HOME_NETWORK_NAME
from tests.support.programs import free_port
from tests.support.proxy import Proxy

FIRST_LOAD_BYTES = 86_000


def test_link_to_first_cards_is_at_most_86_kb_and_asks_nobody_else(new_phone, new_guest, server):
    party = Party(new_guest, people=1)
    bo, requests = new_phone(), []
    bo.context.on("request", lambda request: requests.append(request))
    bo.join(party.code, "Bo")
    party.start()
    bo.cards()
    assert [request.url for request in requests if not request.url.startswith(f"{server.url}/")] == []
    sizes = [request.sizes() for request in requests]
    assert 20_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= FIRST_LOAD_BYTES
    assert [(cookie["name"], cookie["httpOnly"]) for cookie in bo.context.cookies()] == [(COOKIE, True)]


def test_app_can_be_added_to_the_home_screen(new_phone, server):
    ann = new_phone().open("t/ZZZZZZZZ")
    manifest = ann.context.new_cdp_session(ann.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert (manifest["manifest"]["startUrl"], manifest["manifest"]["display"]) == (f"{server.url}/", "kStandalone")
    icons = [ann.context.request.get(icon["url"]) for icon in manifest["manifest"]["icons"]]
    assert {icon.headers["content-type"] for icon in icons} == {"image/png", "image/svg+xml"}


def test_app_works_under_a_sub_path(new_phone, start_server):
    with Proxy(free_port()) as front:
        site = f"http://{HOME_NETWORK_NAME}:{front.port}/games/500"
        front.target_port = start_server("--public-url", site).port
        ann, addresses = new_phone(site), []
        ann.page.on("request", lambda request: addresses.append(request.url))
        ann.page.on("websocket", lambda socket: addresses.append(socket.url.replace("ws:", "http:")))
        code = ann.create("Ann")
        expect(ann.page.get_by_label("Link", exact=True)).to_have_value(f"{site}/t/{code}")
        ann.page.reload()
        ann.tap("QR", "Close", "How to play")
        ann.sees("Avondale")
        ann.tap("Close")
        ann.page.get_by_role("link", name="Home").click()
        ann.more("History")
        ann.sees("No finished matches")
        assert [address for address in addresses if not address.startswith(f"{site}/")] == []
        ann.page.close()


def test_page_that_fails_to_load_offers_a_reload(new_phone):
    ann = new_phone().open()
    ann.excuse("Failed to load resource")
    ann.page.route("**/Guide-*.js", lambda route: route.abort())
    ann.more("How to play")
    ann.sees("could not be loaded")
    ann.page.unroute_all()
    ann.tap("Reload")
    ann.sees("Avondale")
