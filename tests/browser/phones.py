"""A person's phone: one browser profile, and the taps that most tests begin with."""

import json
import os
import secrets
import shutil
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from tests.support.events import with_card
from tests.support.programs import require

AXE = Path(__file__).parents[2] / "client-web/node_modules/axe-core/axe.min.js"
GOLDEN_STORAGE = json.loads((Path(__file__).parent / "golden/storage-1.json").read_text(encoding="utf-8"))
HOME_NETWORK_NAME = "cards.test"
COOKIE = "fivehundred"
PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", "20000"))

SMALL, PHONE, LANDSCAPE, DESKTOP = (320, 568), (390, 844), (844, 390), (1280, 800)
SMALL_LANDSCAPE, TV = (568, 320), (1920, 1080)
SHORT = (375, 553)  # What Safari's bars leave of a small iPhone.

# Each phone would otherwise start two more renderers for its address bar, which costs more than the test.
# This list replaces Playwright's own, so the part of that which matters here comes first.
UNWANTED = (
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose,MediaRouter,"
    "OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,LensOverlay,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
)
PAINTED_AT = """async ([width, height]) => {
  do await new Promise(requestAnimationFrame);
  while (!matchMedia(`(width: ${width}px) and (height: ${height}px)`).matches);
  await new Promise(requestAnimationFrame);
}"""
BLOCK_SOCKETS = """() => {
  WebSocket.prototype.send = function () { this.close() };
  window.WebSocket = class extends WebSocket {
    constructor() { super(`ws://${location.host}/blocked`) }
  };
}"""
# Keeps the page's `socket` and all that it has `heard`. While `isCut`, no new one connects.
WATCH_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(url, ...rest) {
    window.socket = super(window.isCut ? `ws://${location.host}/blocked` : url, ...rest);
    this.addEventListener("message", ({ data }) => { window.heard += data });
  }
}"""
CHAT_APP = "Mozilla/5.0 (Linux; Android 15; K; wv) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    """The headless shell if it is installed, since it loads a page for far less work, or else the whole browser."""
    return shutil.which("chromium-headless-shell") or require("chromium")


@contextmanager
def chromium_at(path):
    with sync_playwright() as playwright:
        chromium = launch(playwright.chromium, path, {HOME_NETWORK_NAME: "127.0.0.1"})
        yield chromium
        chromium.close()


def launch(browser_type, path, addresses):
    """A Chromium that knows these names. Every other fails to resolve, so nothing can leave this machine."""
    names = "".join(f"MAP {name} {address}, " for name, address in addresses.items())
    flags = [
        f"--host-resolver-rules={names}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        "--disable-audio-output",
        f"--disable-features={UNWANTED}",
    ]
    return browser_type.launch(executable_path=path, args=flags)


class Phone:
    def __init__(self, browser, url, size=PHONE, **options):
        self.url = url.rstrip("/")
        defaults = {"has_touch": size < DESKTOP, "is_mobile": size < DESKTOP, "reduced_motion": "reduce"}
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **defaults | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._note_console)
        self.context.on("weberror", lambda failure: self._console.append(str(failure.error)))
        self._console = []
        self._excused = []
        self._preferences = {}
        self.page = self.context.new_page()

    def _note_console(self, message):
        if message.type in ("error", "warning"):
            self._console.append(f"{message.text} ({message.location['url']})")

    def close(self):
        self.context.close()

    def complaints(self):
        return [line for line in self._console if not any(excuse in line for excuse in self._excused)]

    def excuse(self, *texts):
        """Chromium itself logs a socket or a cookie request that fails, so a test that breaks them says so."""
        self._excused += texts or ("WebSocket", "/device)")

    def block_sockets(self):
        """Closes the page's socket, and sends each later one where the server will refuse it."""
        self.excuse()
        self.page.evaluate(BLOCK_SOCKETS)

    def pose_as_a_chat_app(self):
        self.page.evaluate("value => { Object.defineProperty(navigator, 'userAgent', { value }) }", CHAT_APP)

    def go_offline(self):
        self.excuse()
        self.context.set_offline(True)

    def resize(self, size):
        """Gives the screen this size, and waits until the page has been painted at it."""
        if self.page.viewport_size != (viewport := {"width": size[0], "height": size[1]}):
            self.page.set_viewport_size(viewport)
            self.page.evaluate(PAINTED_AT, size)

    def prefer(self, **preferences):
        """Applies from the next page on, whoever this phone becomes."""
        self._preferences = preferences
        self.store("profile", {"version": 1, "data": {"unsent": preferences}})
        return self

    def open(self, path=""):
        self.page.goto(f"{self.url}/{path}")
        return self

    def open_blank(self):
        """An empty page that shares the app's storage, and costs much less to load."""
        empty = '<link rel="icon" href="data:,">'
        self.page.route("**/blank", lambda route: route.fulfill(body=empty, content_type="text/html"), times=1)
        return self.open("blank")

    @contextmanager
    def put_down(self):
        """Leaves the page meanwhile. Guests play a hand in an instant, and a slow machine draws it for many seconds."""
        address = self.page.url
        self.open_blank()
        yield
        self.page.goto(address)

    def button(self, name):
        """By its whole name or a pattern, in the topmost sheet if one is open."""
        top = self.page.locator("body, dialog[open]").last
        return top.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def follow(self, link):
        self.page.get_by_role("link", name=link).click()

    def more(self, link):
        """Follows a link that the home page keeps under More."""
        self.tap("More")
        self.follow(link)

    def sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def choose(self, group, option):
        self.page.get_by_role("group", name=group, exact=True).get_by_label(option, exact=True).click()

    def place(self, name):
        """A row in the list of seats and watchers."""
        return self.page.locator(".list-row").filter(has=self.page.get_by_text(name, exact=True))

    def cards(self):
        hand = self.page.get_by_role("toolbar", name="Your cards").get_by_role("button")
        hand.first.wait_for()
        return hand.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def sees_no_cards(self):
        expect(self.page.get_by_role("toolbar", name="Your cards")).to_have_count(0)

    def record_views(self):
        """A list that grows by each view that this page is sent."""
        views = []

        def note(frame):
            if (message := json.loads(frame))["type"] == "view":
                views.append(message)
            elif message["type"] == "played":
                views.append(with_card(views[-1], message))

        self.page.on("websocket", lambda socket: socket.on("framereceived", note))
        return views

    def create(self, name):
        """Makes a table from the home page, and returns its code."""
        self.open().tap("Create a table")
        self.page.get_by_label("Your name").fill(name)
        self.tap("Create")
        self.page.wait_for_url("**/t/*")
        return self.code

    def join(self, code, name):
        self.open(f"t/{code}")
        self.page.get_by_label("Your name").fill(name)
        self.tap("Join")
        self.button("Menu").wait_for()
        return self

    def become(self, token):
        """Takes the token of a guest who has said hello as its cookie, so that the two are one person."""
        self.open_blank()._set_cookie(token)
        return self.prefer(**self._preferences) if self._preferences else self

    def _set_cookie(self, token):
        self.context.add_cookies([{"name": COOKIE, "value": token, "url": f"{self.url}/", "httpOnly": True}])

    def enter(self, code, token):
        """Opens a table as the guest who has this token."""
        self.become(token).open(f"t/{code}")
        self.button("Menu").wait_for()
        return self

    @property
    def code(self):
        return self.page.url.rsplit("/", 1)[1]

    @property
    def token(self):
        """The cookie's value, with which a guest can say hello as this phone."""
        return next(cookie["value"] for cookie in self.context.cookies() if cookie["name"].endswith(COOKIE))

    def store(self, name, value):
        if self.page.url == "about:blank":
            self.open_blank()
        text = value if isinstance(value, str) else json.dumps(value)
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"fivehundred.{name}", text])

    def stored(self, name):
        return self.page.evaluate("key => JSON.parse(localStorage.getItem(key))", f"fivehundred.{name}")

    def use_theme(self, theme):
        self.page.emulate_media(color_scheme=theme)
        expect(self.page.locator("html")).to_have_attribute("data-theme", theme)

    def check_accessibility(self):
        """axe-core finds nothing on this screen, in either theme."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_axe_source())
        # The theme changes nothing but colours, so the one on show gets every rule and the other only contrast.
        on_show = self.page.evaluate("document.documentElement.dataset.theme")
        other = "dark" if on_show == "light" else "light"
        for theme, options in ((on_show, {}), (other, {"runOnly": ["color-contrast"]})):
            if theme != on_show:
                self.use_theme(theme)
            options |= {"resultTypes": ["violations"], "preload": False}
            violations = self.page.evaluate("async options => (await axe.run(options)).violations", options)
            found = [(fault["id"], node["html"]) for fault in violations for node in fault["nodes"]]
            assert found == [], f"In the {theme} theme: {found}"


def sheet(phone, name, *taps, sees=None):
    """For a tour: opens a sheet, yields its name and closes it."""
    phone.tap(*taps or [name])
    if sees:
        phone.sees(sees)
    yield name
    phone.tap("Close")


@cache
def _axe_source():
    return AXE.read_text(encoding="utf-8") + ";null"


class Guest:
    """Someone at the table without a browser, for the parts that a test is not about."""

    def __init__(self, server):
        self._closing = ExitStack()
        self._socket = self._closing.enter_context(connect(server.ws_url, proxy=None, max_queue=None))
        self.latest = {}
        self.token = None

    def hello(self, token=None):
        """Becomes a device, as a browser does. Until then it is a program, whose places no phone can share."""
        self.token = token or secrets.token_urlsafe(24)
        self.ask("hello", token=self.token)
        return self

    def ask(self, kind, **fields):
        self._socket.send(json.dumps({"type": kind, "id": 1, **fields}))
        while (reply := self._receive()).get("id") != 1:
            pass
        assert reply["type"] == "ok", reply
        return reply

    def until(self, kind, holds=bool):
        """The newest snapshot of a kind, once it satisfies the condition."""
        self.ask("ping")
        while kind not in self.latest or not holds(self.latest[kind]):
            self._receive()
        return self.latest[kind]

    def close(self):
        self._closing.close()

    def _receive(self):
        reply = json.loads(self._socket.recv(timeout=PATIENCE_MS / 1000))
        self.latest[reply["type"]] = reply
        return reply
