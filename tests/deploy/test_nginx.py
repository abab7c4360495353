"""deploy/nginx.conf: a sub-path, behind a proxy that cuts connections that are idle for 60 s."""

import asyncio
import re
import socket
from pathlib import Path

import pytest

from tests.support.programs import is_listening, require
from tests.support.servers import Process

SNIPPET = (Path(__file__).parents[2] / "deploy" / "nginx.conf").read_text()


@pytest.fixture
def nginx(tmp_path, start_server):
    nginx = Process(tmp_path / "nginx")
    server = start_server("--trusted-proxy", "127.0.0.1", "--public-url", f"{nginx.url}/cards")
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    with socket.create_server(("127.0.0.1", 0)) as mute:
        (tmp_path / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid {tmp_path}/pid; events {{}}
            http {{ access_log off; {folders}
                server {{ listen 127.0.0.1:{nginx.port};
                    {SNIPPET.replace(":8500", f":{server.port}")}
                    location /mute {{ proxy_pass http://127.0.0.1:{mute.getsockname()[1]}; }}
            }} }}""")
        command = [require("nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        nginx.ws_url = nginx.ws_url.replace("/ws", "/cards/ws")
        yield nginx.launch(command, lambda: is_listening(nginx.port))
        nginx.kill()


async def test_the_app_works_under_a_sub_path_and_a_silent_player_is_not_cut_off(nginx, connect):
    ann = await connect(nginx, ping_interval=None, origin=nginx.url)
    await ann.do("create", name="Ann")
    assert ann.table["link"] == f"{nginx.url}/cards/t/{ann.code}"
    page = nginx.get(f"/cards/t/{ann.code}").read().decode()
    assert '<base href="/cards/">' in page
    assert nginx.get("/cards/" + re.search(r"assets/[^\"]+\.js", page)[0]).status == 200
    assert nginx.get("/cards/metrics").status == 404
    # A request that nothing answers shows when the proxy's patience has run out.
    assert (await asyncio.to_thread(nginx.get, "/mute")).status == 504
    await ann.do("fill_bots")
