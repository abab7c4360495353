import pytest

from tests.support.servers import RedisServer, Server

INSTANT = {"pace": "instant"}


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


@pytest.fixture
def gather(connect):
    """People at a new table, the first as host. Each connects to the next of the servers in turn."""

    async def gather(*servers, names=("Ann", "Bo"), start=True, settings=INSTANT, **options):
        people = [await connect(servers[n % len(servers)]) for n in range(len(names))]
        await people[0].do("create", name=names[0], settings=settings, **options)
        for person, name in zip(people[1:], names[1:], strict=True):
            await person.do("join", code=people[0].code, name=name)
        if start:
            await people[0].do("fill_bots")
            await people[0].do("start")
            for person in people:
                await person.until(lambda person=person: person.view)
        return people

    return gather
