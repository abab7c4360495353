"""Forget me."""

import asyncio

from fivehundred_server.backups.inventory import everything
from fivehundred_server.backups.restoring import restore
from fivehundred_server.node.kinds import CLUBS, PEOPLE
from fivehundred_server.person import profile
from fivehundred_server.person.state import KEEP_SECONDS
from fivehundred_server.protocol.tokens import hashed, hashed_secret
from fivehundred_server.protocol.transport import DEVICE_CHANGED
from tests.support.people import DAY, past_match


async def keys_that_hold(site, *words):
    return {key for key, dump in (await site.dumps()).items() if any(word in repr(dump) for word in words)}


async def test_nothing_of_a_forgotten_person_is_left_but_their_name_in_shared_results(site):
    club, ann, zoe = await site.club("Ann", "Zoe Z")
    await zoe.add(tablet := await site.phone("A private tablet"))
    key = (await zoe.do("new_key"))["key"]
    await zoe.do("set_profile", preferences={"note": "A private preference"})
    await zoe.do("import_history", matches=[past_match("A private match")])
    shared = {club}
    for in_club in (False, True):
        shared.add(code := (await ann.do("create", club=in_club))["code"])
        await zoe.do("join", code=code)
        await zoe.do("chat", text="A private remark")
        await ann.do("fill_bots")
        await ann.do("start")
        await zoe.do("concede")
    await zoe.do("create", practice=True)
    await zoe.do("concede")
    await zoe.do("create")
    (person,) = (each.id for each in (await site.stored(PEOPLE)).values() if each.name == "Zoe Z")

    await zoe.do("forget_me")
    secrets = hashed(zoe.cookie), hashed(tablet.cookie), hashed_secret(key)
    assert await keys_that_hold(site, "A private", *secrets) == set()
    # Ann's History names her too.
    (anns,) = (each.id for each in (await site.stored(PEOPLE)).values() if each.name == "Ann")
    assert {key.removeprefix("club:") for key in await keys_that_hold(site, "Zoe Z")} == {*shared, anns}
    assert (list(ann.roster), tablet.close_code) == (["Ann"], DEVICE_CHANGED)
    assert "Zoe Z" in str((await ann.do("ledger"))["matches"])
    await site.skip(DAY + 1)
    assert await keys_that_hold(site, person) == {person}
    await site.skip(KEEP_SECONDS)
    assert await keys_that_hold(site, person) == set()


async def test_restoring_an_earlier_backup_does_not_undo_it(site):
    _, _, zoe = await site.table("Ann", "Zoe Z")
    await zoe.do("import_history", matches=[past_match("A private match")])
    backup = [dump async for dump in everything(site.store)]
    await zoe.do("forget_me")
    await site.skip(7 * DAY)
    for dump in backup:
        await restore(site.store, dump)
    assert await keys_that_hold(site, "A private") == set()
    assert (await (await zoe.again()).do("history"))["matches"] == []


async def test_a_forgotten_browser_starts_afresh(site):
    code, _, bo = await site.table("Ann", "Bo")
    await bo.do("forget_me")
    assert await bo.refused("resume", code=code) == "bad_token"
    await bo.do("join", code=code, name="Bob")
    assert (bo.seated, bo.person["name"]) == (["Ann", "Bob", None, None], "Bob")


async def test_a_member_who_has_another_holder_stays(site):
    code, ann, bo = await site.table("Ann", "Bo")
    borrowed = await site.let_in("Borrowed", "m2", ann, code=code)
    await borrowed.do("forget_me")
    assert (ann.seated[:2], bo.place(code)["newer"]) == (["Ann", "Bo"], [])


async def test_someone_who_is_let_in_after_being_forgotten_does_not_stay(site, monkeypatch):
    monkeypatch.setattr(profile, "with_unlisted", lambda person, _: person)  # As if later rooms had pushed it out.
    club, ann = await site.club("Ann")
    await ann.do("configure_club", locked=True)
    await (bo := await site.phone()).do("knock", club=club, name="Bo")
    await bo.do("forget_me")
    await ann.answer(club)
    assert list(ann.roster) == ["Ann"]


async def test_the_last_organiser_must_hand_over_first_and_loses_nothing_by_asking(site):
    club, ann, bo = await site.club("Ann", "Bo")
    assert await ann.refused("forget_me") == "not_allowed"
    await (ann := await ann.again()).do("resume_club", club=club)
    await ann.do("set_organiser", member=ann.roster["Bo"])
    await ann.do("forget_me")
    assert list(bo.roster) == ["Bo"]


async def test_a_club_of_one_goes_with_them(site):
    _, ann = await site.club("Ann")
    await ann.do("forget_me")
    assert await keys_that_hold(site, "Ann", "Sunday cards") == set()


async def test_a_club_still_has_an_organiser_when_its_last_two_are_forgotten_at_once(site):
    club, ann, bo, cy = await site.club("Ann", "Bo", "Cy")
    await ann.do("set_organiser", member=ann.roster["Bo"])
    answers = await asyncio.gather(ann.ask("forget_me"), bo.ask("forget_me"))
    assert [answer["type"] for answer in answers] == ["ok", "ok"]
    assert [(member.name, member.organiser) for member in (await site.stored(CLUBS))[club].members] == [("Cy", True)]
    assert cy.place(club)["organiser"]


async def test_a_knock_goes_with_them_even_if_they_made_it_before_becoming_one_with_another(site):
    club, ann = await site.club("Ann")
    await ann.do("configure_club", locked=True)
    await (tablet := await site.phone()).do("knock", club=club, name="Zoe Z")
    await (zoe := await site.phone()).add(tablet)
    await zoe.do("forget_me")
    assert (await keys_that_hold(site, "Zoe Z"), ann.place(club)["prompts"]) == (set(), [])


async def test_their_chat_goes_from_a_table_that_has_dropped_off_their_list(site):
    club, ann, zoe = await site.club("Ann", "Zoe Z")
    await ann.do("start_night", rounds=2, hands=1)
    await zoe.do("join", code=(first := ann.last("club")["night"]["tables"][0]["code"]))
    await zoe.do("chat", text="A private remark")
    await ann.do("end_round", round=1)
    await ann.do("next_round", round=1)
    await zoe.do("join", code=(second := ann.last("club")["night"]["tables"][0]["code"]))
    await zoe.do("chat", text="A private remark")
    await zoe.do("resume_club", club=club)
    assert len({first, second} & set(zoe.codes)) == 1
    await zoe.do("forget_me")
    assert await keys_that_hold(site, "A private") == set()


async def test_the_last_organiser_cannot_leave_the_club_to_a_phone_that_they_lost(site):
    club, lost, _ = await site.club("Ann", "Bo")
    assert await (await site.let_in("New", "c1", lost, club=club)).refused("forget_me") == "not_allowed"
