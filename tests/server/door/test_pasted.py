"""An invitation with several things in it that could be codes."""

import pytest

from fivehundred_server.limits import Rate

INVITATION = "Not P4RT8WZX, which was last week's. Ring 9876 5432, or use {}"


@pytest.mark.parametrize("type", ["door", "join", "watch"])
async def test_the_table_that_exists_is_found(site, type):
    code, _ = await site.table("Ann")
    assert (await (await site.phone()).do(type, name="Bo", code=INVITATION.format(code.lower())))["code"] == code


async def test_and_so_is_a_club(site):
    club, _ = await site.club("Ann")
    assert (await (await site.phone()).do("join_club", name="Bo", club=INVITATION.format(club)))["club"] == club


async def test_each_code_that_is_tried_counts_as_a_guess(site):
    site.limit(wrong_guesses=Rate(3, 0))
    bo = await site.phone()
    assert await bo.refused("door", code=INVITATION.format("K7QF2MXD")) in ("no_such_table", "rate_limited")
    assert await bo.refused("door", code="K7QF2MXD") == "rate_limited"
