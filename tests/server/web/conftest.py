from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from fivehundred_server.app import running
from fivehundred_server.config import Config
from fivehundred_server.web.limits import Limits


@pytest.fixture
async def limited(tmp_path):
    """Starts a server in this process, with some limits low enough to reach."""
    async with AsyncExitStack() as stack:

        async def start(trusted_proxy=(), **limits):
            config = Config(host="127.0.0.1", port=0, data=tmp_path, redis=None, trusted_proxy=trusted_proxy)
            server = await stack.enter_async_context(running(config, Limits(**limits)))
            return SimpleNamespace(port=server.port, ws_url=f"ws://127.0.0.1:{server.port}/ws")

        yield start
