"""The app names its table in the socket's address, so that a proxy can send a table's phones to one node."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.browser.party import Party
from tests.deploy.proxies import Caddy
from tests.support.programs import wait_until


def test_joining_and_resuming_name_the_table_in_its_clean_form(new_phone, new_guest):
    code = Party(new_guest, people=1).code
    bo, hints = new_phone(), []
    bo.page.on("websocket", lambda socket: hints.append(parse_qs(urlsplit(socket.url).query).get("table")))
    bo.join(f"{code[:4]}-{code[4:]}".lower(), "Bo")
    bo.page.reload()
    bo.sees("Waiting for Ann")
    assert hints == [None, [code], [code]]  # The first asks the server what the code is.


@pytest.fixture
def balanced(tmp_path, start_server, redis_server):
    nodes = [start_server("--redis", redis_server.url) for _ in range(2)]
    caddy = Caddy(tmp_path / "caddy")
    yield caddy.start(nodes), nodes
    caddy.kill()


def test_behind_caddy_a_tables_phones_share_a_node_and_outlive_it(balanced, new_phone):
    caddy, nodes = balanced
    ann, bo = new_phone(caddy.url), new_phone(caddy.url)
    ann.excuse()
    bo.excuse()
    bo.join(ann.create("Ann"), "Bo")
    ann.sees("Bo")
    wait_until(lambda: sorted(node.metric("connections") for node in nodes) == [0, 2], "both phones on one node")
    max(nodes, key=lambda node: node.metric("connections")).kill()
    ann.tap("Fill with bots", "Start")
    assert len(ann.cards()) == len(bo.cards()) == 10
