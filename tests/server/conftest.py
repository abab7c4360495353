import pytest

from tests.support.servers import RedisServer, Server


@pytest.fixture(scope="session", params=["embedded", "redis"])
def server(request, tmp_path_factory):
    """One server on each store, shared by the tests that leave it running."""
    folder = tmp_path_factory.mktemp(request.param)
    redis = RedisServer(folder / "redis").start() if request.param == "redis" else None
    server = Server(folder / "server", *(["--redis", redis.url] if redis else [])).start()
    yield server
    server.kill()
    if redis:
        redis.kill()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture(params=["embedded", "redis"])
def own_server(request, start_server, start_redis):
    """A server on each store, for a test to kill."""
    return start_server(*(["--redis", start_redis().url] if request.param == "redis" else []))
