import json

import pytest


@pytest.mark.parametrize("id", [0, "", "7", 1.5, 2**63, 2**64 + 1, -(2**63) - 1, 10**400], ids=lambda id: repr(id)[:24])
async def test_an_id_comes_back_exactly_even_from_a_request_that_cannot_be_read(limited, connect, id):
    client = await connect(await limited())
    for type in ("ping", "dance"):
        await client.socket.send(json.dumps({"type": type, "id": id}))
    await client.until(lambda: len(client.received) == 2)
    assert [(answer["type"], repr(answer["id"])) for answer in client.received] == [
        ("ok", repr(id)),
        ("error", repr(id)),
    ]


async def test_without_an_id_only_an_error_is_answered(limited, connect):
    client = await connect(await limited())
    for type in ("ping", "dance"):
        await client.socket.send(json.dumps({"type": type}))
    await client.do("ping")
    assert [(answer["type"], "id" in answer) for answer in client.received] == [("error", False), ("ok", True)]
