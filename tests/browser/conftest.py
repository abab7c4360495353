import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phones import HOME_NETWORK_NAME, PATIENCE_MS, Guest, Phone
from tests.support.proxy import Proxy
from tests.support.servers import Server

# Each phone would otherwise start two more renderers for its address bar, which costs more than the test.
# This list replaces Playwright's own, so the part of that which matters here comes first.
UNWANTED = (
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose,MediaRouter,"
    "OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,LensOverlay,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
)

expect.set_options(timeout=PATIENCE_MS)


# Not per session: Playwright holds this thread's event loop while it runs, and the async tests need it back.
@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        # Every other name fails to resolve, so nothing can leave this machine.
        names = f"MAP {HOME_NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        flags = [
            f"--host-resolver-rules={names}",
            "--no-proxy-server",
            "--disable-gpu",
            f"--disable-features={UNWANTED}",
        ]
        chromium = playwright.chromium.launch(executable_path=chromium_path, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server")).start()
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """One for a whole file of tests, since their tables do not meet. A test may kill it."""
    if shared_server.process.poll() is not None:
        shared_server.start()
    logged = shared_server.log.stat().st_size
    yield shared_server
    log = shared_server.log.read_bytes()[logged:].decode()
    assert "Traceback" not in log, log


@pytest.fixture
def new_phone(browser, server):
    """Makes phones, each with storage of its own. The test fails if any of their consoles has a complaint."""
    phones = []

    def make(url=None, **options):
        phones.append(Phone(browser, url or server.url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [complaint for phone in phones for complaint in phone.complaints()] == []


@pytest.fixture
def new_guest(server):
    guests = []

    def make(at=server):
        guests.append(Guest(at))
        return guests[-1]

    yield make
    for guest in guests:
        guest.close()


@pytest.fixture
def network(server):
    """A way to the server that can be slowed, cut or silenced: `new_phone(network.url)`."""
    with Proxy(server.port) as proxy:
        yield proxy
