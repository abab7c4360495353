"""A person's mistakes. Here any move but Standard's is one."""

import json

import pytest

from fivehundred_bots import choose
from fivehundred_server.person import mistakes
from fivehundred_server.table.unreviewed import UNDO_SECONDS
from fivehundred_server.thinking import ThinkersUnavailable
from tests.support.daily import INSTANT, damage, play
from tests.support.people import DAY


@pytest.fixture(autouse=True)
def strict(site):
    site.nodes[0].thinkers.finds_mistakes = True


async def match(site, hands=1, phone=None, level="random", **create):
    """A phone that has played a match against bots."""
    phone = phone or await site.phone()
    await phone.do(
        "create", name="Ann", rules={"hands": hands, "target": None, "all_pass": "no_trump"}, settings=INSTANT, **create
    )
    await phone.do("fill_bots")
    await phone.do("start")
    while await phone.play_hand(level) or phone.last("table")["status"] == "playing":
        await phone.do("deal")
    return phone


def listed(phone):
    return [each["mistake"] for each in phone.person["mistakes"]]


async def best(phone, mistake):
    position = await phone.do("mistake", mistake=mistake)
    return choose(position).move


async def test_a_mistake_opens_exactly_as_it_was_seen_and_for_nobody_else(site):
    ann = await match(site)
    (mistake,) = listed(ann)
    position = await ann.do("mistake", mistake=mistake)
    seen = [(frame["game"], frame["you"]) for frame in ann.frames if frame["type"] == "view"]
    assert (position["game"], position["you"]) in seen
    assert position.keys() == {"type", "id", "rules", "variant", "names", "game", "you"}
    bo = await site.phone()
    assert await bo.refused("mistake", mistake=mistake) == "not_allowed"
    assert await bo.refused("retry", mistake=mistake, move="pass") == "not_allowed"


async def test_sound_play_has_none(site):
    ann = await match(site, level="standard")
    assert (listed(ann), ann.person["reviewing"]) == ([], [])


async def test_a_right_answer_retires_it_and_a_repeat_is_answered_alike(site):
    ann = await match(site)
    (mistake,) = listed(ann)
    move = await best(ann, mistake)
    assert await ann.refused("retry", mistake=mistake, move="call JK") == "illegal_move"
    for _ in range(2):
        verdict = await ann.do("retry", mistake=mistake, move=move)
        assert (verdict["right"], verdict["better"], listed(ann)) == (True, move, [])


async def test_a_missed_one_comes_back_another_day_however_often_it_is_tried_today(site):
    ann = await match(site)
    (mistake,) = listed(ann)
    page = next(page for dump in (await site.dumps()).values() for name, page in dump.hands.items() if mistake in name)
    assert not (await ann.do("retry", mistake=mistake, move=json.loads(page)["played"]))["right"]
    await ann.do("retry", mistake=mistake, move=await best(ann, mistake))
    assert listed(ann) == [mistake]
    await site.skip(DAY)
    await ann.do("retry", mistake=mistake, move=await best(ann, mistake))
    assert listed(ann) == []


async def test_they_are_limited_and_switching_off_erases_them(site, monkeypatch):
    monkeypatch.setattr(mistakes, "MAX_KEPT", 4)
    ann = await match(site, 5)
    assert len(listed(ann)) == mistakes.MAX_A_MATCH
    await match(site, 3, ann)
    kept = [name for dump in (await site.dumps()).values() for name in dump.hands if name.startswith("mistake:")]
    assert len(listed(ann)) == len(kept) == 4
    await ann.do("set_profile", keeps_mistakes=False)
    await match(site, 1, ann)
    kept = [name for dump in (await site.dumps()).values() for name in dump.hands if name.startswith("mistake:")]
    assert listed(ann) == kept == []


async def test_they_follow_a_person_who_joins_another(site):
    ann, laptop = await match(site), await site.phone()
    (mistake,) = listed(ann)
    await laptop.add(ann)
    assert listed(laptop) == [mistake]
    await laptop.do("mistake", mistake=mistake)


async def test_a_damaged_one_does_not_keep_a_person_from_joining_another(site):
    ann, laptop = await match(site, 5), await site.phone()
    damaged, *sound = listed(ann)
    await damage(ann, f"mistake:{damaged}")
    await laptop.add(ann)
    assert listed(await ann.again()) == sound


async def test_a_failing_expert_is_asked_once_and_again_at_the_next_visit(site):
    thinkers, asked = site.nodes[0].thinkers, []

    async def fail(*question):
        asked.append(question)
        raise ThinkersUnavailable

    thinkers.find_mistakes = fail
    ann = await match(site)
    assert (len(asked), listed(ann), ann.person["reviewing"]) == (1, [], [])
    del thinkers.find_mistakes
    assert len(listed(await ann.again())) == 1


async def test_a_hand_that_a_bot_had_a_part_in_is_not_yours(site):
    _, ann = await site.table("Ann", start=True, rules={"hands": 1, "all_pass": "no_trump"}, settings=INSTANT)
    await ann.do("cover", seat=0)
    await ann.play_hand("random")
    assert ann.last("table")["status"] == "finished"
    assert listed(ann) == []


async def test_a_practice_hand_waits_until_it_cannot_be_undone(site):
    ann = await match(site, 2, practice=True)
    assert ([each[-1] for each in listed(ann)], ann.person["reviewing"]) == (["1"], [])
    await ann.do("undo")
    await ann.play_hand("random")
    await site.skip(UNDO_SECONDS)
    ann = await ann.again()
    assert [each[-1] for each in listed(ann)] == ["1", "2"]
    await ann.do("resume", code=ann.codes[0])
    assert await ann.refused("undo") == "not_allowed"


async def test_todays_deals_are_looked_through_once_all_four_are_over(site):
    await play(ann := await site.phone(), 3, "random")
    assert listed(ann) == []
    await play(ann, 4, "random")
    assert 1 < len(listed(ann)) <= 4


async def test_a_duplicate_hand_waits_for_the_other_tables(site):
    _, *phones = await site.club(*"ABCDEFGH")
    await phones[0].do("start_night", rounds=1, hands=1, duplicate=True, settings=INSTANT)
    for number, table in enumerate(phones[0].last("club")["night"]["tables"]):
        seated = [phones[int(member[1:]) - 1] for member in table["seats"]]
        for phone in seated:
            await phone.do("join_table", code=table["code"])
        while (seat := seated[0].last("view")["game"]["to_move"]) is not None:
            await seated[seat].move()
        if number == 0:
            first = seated
            assert [listed(await phone.again()) for phone in first] == [[]] * 4
    assert any([listed(await phone.again()) for phone in first])


async def test_reviewing_the_last_practice_hand_releases_it_at_once(site):
    ann = await match(site, 1, practice=True)
    assert listed(ann) == []
    await ann.do("record")
    assert len(listed(ann)) == 1
