import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phones import HOME_NETWORK_NAME, PATIENCE_MS, Guest, Phone

expect.set_options(timeout=PATIENCE_MS)


# Not per session: Playwright holds this thread's event loop while it runs, and the async tests need it back.
@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        # Every other name fails to resolve, so nothing can leave this machine.
        names = f"MAP {HOME_NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        chromium = playwright.chromium.launch(
            executable_path=chromium_path, args=[f"--host-resolver-rules={names}", "--no-proxy-server"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def server(start_server):
    return start_server()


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

    def make():
        guests.append(Guest(server))
        return guests[-1]

    yield make
    for guest in guests:
        guest.close()
