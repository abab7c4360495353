from pathlib import Path

import pytest

from tests.browser.phones import Guest, Phone, chromium_at, find_chromium
from tests.support.proxy import Proxy
from tests.support.servers import WITHOUT_GIVING_WAY, Server

SEEDED = Path(__file__).with_name("seeded_deals.py").read_text(encoding="utf-8") + f"install()\n{WITHOUT_GIVING_WAY}\n"


# Not per session: Playwright holds this thread's event loop while it runs, and the async tests need it back.
@pytest.fixture(scope="package")
def browser():
    with chromium_at(find_chromium()) as chromium:
        yield chromium


@pytest.fixture(scope="package")
def seed_file(tmp_path_factory):
    return tmp_path_factory.mktemp("deals") / "seed"


@pytest.fixture(autouse=True)
def deal_from_the_tests_name(seed_file, request):
    # Replaced whole, since an earlier test's bots may be dealing.
    (written := seed_file.with_suffix(".new")).write_text(request.node.name)
    written.replace(seed_file)


@pytest.fixture
def start_server(start_server, seed_file):
    def start(*flags, env=None, patch="", **options):
        return start_server(*flags, patch=SEEDED + patch, env={"DEAL_SEED_FILE": seed_file, **(env or {})}, **options)

    return start


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory, seed_file):
    server = Server(tmp_path_factory.mktemp("server"), patch=SEEDED, env={"DEAL_SEED_FILE": seed_file}).start()
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """One server for all of a worker's tests, since their tables do not meet. A test may kill it."""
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
        phone.close()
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
