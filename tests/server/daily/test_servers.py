"""Today's deals and mistakes on real servers."""

import asyncio
import time
from functools import partial

import pytest

from fivehundred_bots import choose
from fivehundred_server.protocol.calendar import date_at
from tests.support.servers import WITHOUT_GIVING_WAY

INSTANT = {"pace": "instant"}


async def day_of(date, client, token, hands=4):
    """The records of a day's hands, played by plain moves."""
    await client.do("create", daily=True, date=date, token=token.ljust(22, "-"), settings=INSTANT)
    await client.play_until(lambda: len(client.table["comparisons"]) == hands and client.game["to_move"] is None)
    return [(await client.do("compare", hand=hand + 1)) | {"id": None} for hand in range(hands)]


async def test_everyone_on_a_store_meets_the_same_cards_and_moves_and_another_server_has_others(
    start_server, redis_server, connect
):
    one, other = (start_server("--redis", redis_server.url) for _ in range(2))
    today = partial(day_of, date_at(time.time()))  # Named, since midnight may pass.
    ann, bo = await asyncio.gather(today(await connect(one), "ann"), today(await connect(other), "bo", hands=2))
    assert bo == ann[:2]
    other.kill()
    assert await today(await connect(other.start()), "bo") == ann
    elsewhere = await today(await connect(start_server()), "ann", hands=1)
    assert elsewhere[0]["yours"]["hands"][0]["cards"] != ann[0]["yours"]["hands"][0]["cards"]


@pytest.mark.expert
async def test_expert_finds_a_plain_blunder_and_accepts_another_good_move(start_server, connect):
    from fivehundred_bots import expert

    expert.warm_up()
    ann = await connect(start_server(patch=WITHOUT_GIVING_WAY))
    await ann.do("hello", token="ann".ljust(22, "-"))
    await ann.do("create", daily=True, settings=INSTANT)
    assert ann.table["daily"]["against"] == "expert"
    while ann.game["phase"] != "match_over":
        await ann.until(lambda: ann.to_move or ann.game["to_move"] is None)
        if ann.to_move:
            await ann.move("bid 10NT" if "bid 10NT" in ann.view["you"]["legal"] else None)
        elif ann.game["phase"] == "hand_over":
            await ann.do("deal")

    def person():
        return next(message for message in reversed(ann.received) if message["type"] == "person")

    await ann.until(lambda: len(person()["mistakes"]) >= 3 and not person()["reviewing"], seconds=120)
    verdicts = []
    for listed in person()["mistakes"]:
        position = await ann.do("mistake", mistake=listed["mistake"])
        verdicts.append(await ann.do("retry", mistake=listed["mistake"], move=choose(position).move))
    assert any(each["right"] and each["played"] == "bid 10NT" for each in verdicts)
