"""One person's attempt at a day's deals."""

import asyncio
import json
import re

import pytest

from fivehundred_rules import replay
from fivehundred_server.api.registry import ROWS
from fivehundred_server.node.kinds import DAYS, TABLES
from fivehundred_server.thinking import ThinkersUnavailable
from tests.server.api.test_registry import HOST_ONLY, kind
from tests.support.daily import TODAY, TOMORROW, begin, damage, play, scores
from tests.support.people import DAY, HOUR, Site

TOKEN = "a-program-keeps-this-token"


async def test_four_hands_each_from_nil_are_scored_against_the_measure(site):
    ann = await site.phone()
    await play(ann, level=None)
    views = [frame["game"] for frame in ann.frames if frame["type"] == "view"]
    assert {tuple(game["scores"]) for game in views if game["to_move"] is not None} == {(0, 0)}
    assert [game["phase"] for game in views if game["to_move"] is None] == ["hand_over"] * 3 + ["match_over"]
    for hand, comparison in enumerate(ann.last("table")["comparisons"], start=1):
        both = await ann.do("compare", hand=hand)
        yours, theirs = (replay(both[whose])[0] for whose in ("yours", "theirs"))
        lead = [match.scores[0] - match.scores[1] for match in (yours, theirs)]
        assert (yours.deal, comparison["score"]) == (theirs.deal, lead[0] - lead[1])
        assert both["theirs"]["names"][0] == "Expert"
        if step := comparison["parted"]:
            assert yours.moves[: step - 1] == theirs.moves[: step - 1]
            assert yours.moves[step - 1] != theirs.moves[step - 1]
            assert yours.moves[step - 1][0] == 0
    day = {"date": TODAY, "against": "expert", "hands": 4, "score": sum(scores(ann))}
    assert ann.person["daily"] == (await ann.do("daily_history"))["days"] == [day]
    assert (ann.person["matches"], await ann.refused("deal")) == (0, "not_allowed")


async def test_playing_as_the_measure_does_scores_nothing(site):
    await play(ann := await site.phone(), level="easy")
    assert [(each["score"], each["parted"]) for each in ann.last("table")["comparisons"]] == [(0, None)] * 4


async def test_the_deals_are_ones_that_a_beginner_and_a_sound_player_score_differently(site):
    await play(ann := await site.phone())
    assert sum(abs(score) >= 40 for score in scores(ann)) >= 3


@pytest.mark.parametrize("trouble", ["compiling", "failing"])
async def test_a_day_without_expert_is_measured_against_standard_for_everyone(site, trouble):
    async def fail(*_, **__):
        raise ThinkersUnavailable

    thinkers = site.nodes[0].thinkers
    vars(thinkers).update({"is_expert_ready": False} if trouble == "compiling" else {"best_move": fail})
    await play(ann := await site.phone(), 1)
    assert list(await site.stored(DAYS)) == [TODAY]
    vars(thinkers).pop("is_expert_ready" if trouble == "compiling" else "best_move")
    await begin(bo := await site.phone())
    assert [phone.last("table")["daily"]["against"] for phone in (ann, bo)] == ["standard"] * 2
    assert (scores(ann), (await site.stored(DAYS))[TOMORROW].against) == ([0], "expert")


async def test_it_is_resumed_on_any_device_even_if_two_ask_at_once(site):
    await (ann := await site.phone()).add(tablet := await site.phone())
    assert len({*await asyncio.gather(begin(ann), begin(tablet))}) == 1
    await play(ann, 2)
    await begin(tablet := await tablet.again())
    assert (scores(tablet), tablet.last("table")["match"]) == (scores(ann), 2)
    assert len(await site.stored(TABLES)) == 1


async def test_a_program_starts_and_resumes_by_its_token(site):
    code = await play(site.program(), 1, token=TOKEN)
    assert (await (again := site.program()).do("create", daily=True, token=TOKEN))["code"] == code
    assert len(scores(again)) == 1


async def test_two_persons_made_one_keep_the_attempt_that_scored_first(site):
    first, second = await site.phone(), await site.phone()
    code = await play(first, 1, level=None)
    await site.skip(60)
    other = await play(second, 2)
    await second.add(first)
    await second.do("resume", code=other)
    await second.do("deal")
    await second.play_hand()
    assert await begin(second) == code
    assert [(day["hands"], day["score"]) for day in second.person["daily"]] == [(1, scores(second)[0])]


async def test_an_attempt_that_was_only_opened_never_displaces_a_score(site):
    club, laptop, bo = await site.club("Ann", "Bo")
    opened = await begin(laptop)
    await site.skip(60)
    phone = await site.let_in("Phone", "c1", laptop, club=club)
    played = await play(phone, 2)
    await site.skip(60)

    async def on_the_board():
        return [row["finished"] for row in (await bo.do("daily_boards"))["day"][0]["rows"]]

    assert await on_the_board() == [2]
    await laptop.add(phone)
    await laptop.do("resume", code=opened)
    await laptop.play_hand()
    assert (await begin(laptop), await on_the_board()) == (played, [2])


async def test_an_attempt_goes_on_scoring_if_its_table_is_restored_to_before_its_first_score(site):
    code = await begin(ann := await site.phone())
    await ann.hang_up()
    earlier = await site.store.dump(code)
    await play(ann := await ann.again(), 1)
    await ann.hang_up()
    dumps = {**await site.dumps(), code: earlier}
    async with Site.open() as restored:
        restored.ahead = 60
        for dump in dumps.values():
            await restored.store.load(dump._replace(expires=earlier.expires))
        await play(ann := await restored.phone(cookie=ann.cookie), 2)
        assert [(day["hands"], day["score"]) for day in ann.person["daily"]] == [(2, sum(scores(ann)))]


@pytest.mark.parametrize("whose", [0, 1])
async def test_a_damaged_month_does_not_keep_two_persons_from_becoming_one(site, whose):
    laptop, phone = both = await site.phone(), await site.phone()
    for each in both:
        await begin(each)
    await damage(both[whose], "daily:2027-03")
    await laptop.add(phone)
    assert len((await phone.again()).devices) == 2


async def test_the_day_is_the_players_own_but_must_be_today_somewhere(site):
    ann = await site.phone()
    await begin(ann)
    today = ann.cards
    await begin(ann, TOMORROW)
    assert ann.cards != today
    for date in ("2027-03-09", "2027-03-12"):
        assert f"not {date} anywhere" in (await ann.ask("create", daily=True, date=date))["message"]
    for date in ("20270310", "10/3/2027", "2027-02-30"):
        assert "2026-12-30" in (await ann.ask("create", daily=True, date=date))["message"]
    assert "daily" in (await ann.ask("create", name="Ann", date=TODAY))["message"]


async def test_it_can_be_finished_after_midnight_but_not_once_the_day_has_closed(site):
    await play(ann := await site.phone(), 1)
    await site.skip(35 * HOUR)
    await play(ann, 2)
    await site.skip(HOUR)
    assert "closed" in (await ann.ask("deal"))["message"]
    await site.skip(5 * DAY)
    assert await site.stored(DAYS) == {}


FIELDS = HOST_ONLY | {
    "sit": {"seat": 1},
    "ask_seat": {"seat": 1},
    "cover": {"seat": 0},
    "chat": {"text": "Hello"},
    "answer_end": {"allow": True},
    "ask_undo": {"turn": ""},
    "answer_undo": {"allow": True},
    "configure": {"settings": {"turn_seconds": 1}},
    "rename": {"name": "You"},
    "choose_face": {"face": None},
    "move": {"turn": "", "move": "pass"},
}


async def test_no_request_at_the_table_changes_the_game_or_shows_a_card_early(site):
    ann = await site.phone()
    code = await begin(ann)
    await ann.site.settle()
    before = (await site.stored(TABLES))[code]
    seen, held = len(ann.frames), set(ann.cards)
    for type in (kind(model) for model, row in ROWS.items() if row.role):
        await ann.ask(type, **FIELDS.get(type, {}))
    assert all(frame.get("code") != "bad_request" for frame in ann.frames[seen:])
    assert (await site.stored(TABLES))[code] == before
    assert set(re.findall(r'"(JK|[SCDH](?:\d+|[JQKA]))"', json.dumps(ann.frames))) == held
    assert ann.last("table")["comparisons"] == []


async def test_only_a_finished_hand_can_be_compared_or_read(site):
    await play(ann := await site.phone(), 1)
    await ann.do("deal")
    assert await ann.refused("compare", hand=2) == await ann.refused("record", match=3) == "not_allowed"
    assert (await ann.do("record"))["record"]["hands"] == []


async def test_nobody_can_watch_and_nothing_can_be_chosen(site):
    ann, bo = await site.phone(), await site.phone()
    code = await begin(ann)
    for phone, type in ((ann, "watch"), (bo, "watch"), (bo, "join"), (bo, "knock")):
        assert await phone.refused(type, code=code, name="Bo") == "not_allowed"
    assert await bo.refused("knock", code=code, member="m1") == "not_allowed"
    for fields in ({"rules": {"players": 3}}, {"level": "easy"}, {"club": True}, {"settings": {"turn_seconds": 1}}):
        assert "same for everyone" in (await bo.ask("create", daily=True, **fields))["message"]
    assert await bo.refused("watch", code=f"day:{TODAY}") == "no_such_table"


async def test_forget_me_erases_the_attempts(site):
    code = await play(ann := await site.phone(), 1)
    await ann.do("forget_me")
    dumps = await site.dumps()
    assert [key for key, dump in dumps.items() if dump.hands] == []
    assert (await site.stored(TABLES))[code].comparisons == ()


async def test_a_deal_played_again_is_set_beside_the_earlier_result(site):
    ann = await site.phone()
    await ann.do("create", practice=True, settings={"pace": "instant"})
    await ann.play_hand()
    (hand,), before = (await ann.do("record"))["record"]["hands"], ann.last("view")["game"]["result"]
    cut_short = {**hand, "seat": 0, "moves": hand["moves"][:2]}
    assert "do not finish" in (await ann.ask("create", practice=True, deal=cut_short))["message"]
    await ann.do("create", practice=True, deal={**hand, "seat": 0}, settings={"pace": "instant"})
    await ann.play_hand("standard")
    (comparison,) = ann.last("table")["comparisons"]
    assert comparison["theirs"]["points"] == before["change"][0] - before["change"][1]
    await ann.do("undo")
    assert ann.last("table")["comparisons"] == []
    await ann.play_hand("standard")
    assert (await ann.do("compare"))["theirs"]["hands"][0]["moves"] == hand["moves"]
    assert await ann.refused("undo") == "not_allowed"


async def test_a_clubs_member_needs_no_passcode_even_away_from_its_page(site):
    _, ann = await site.club("Ann")
    site.ask_for_passcode("open sesame")
    await begin(await ann.again())
    assert (await (await site.phone()).ask("create", daily=True))["needs"] == "passcode"
