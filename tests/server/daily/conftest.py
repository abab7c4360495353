import time
from datetime import UTC, datetime
from random import Random

import pytest

from tests.support.people import Site


@pytest.fixture
async def site(monkeypatch):
    """At noon in Greenwich on 10 March, when it is the 11th in Kiribati."""
    monkeypatch.setattr("fivehundred_server.node.room._SHUFFLER", Random(0))
    async with Site.open() as site:
        site.ahead = datetime(2027, 3, 10, 12, tzinfo=UTC).timestamp() - time.time()
        yield site
