"""A seat always comes back, and cannot be taken for good."""

import pytest

from fivehundred_server.protocol.errors import Refusal
from fivehundred_server.table import deadlines, knocks, membership, reclaims
from tests.support.tables import Bench


def take_seat(bench, thief, owner, seat=1, host="Ann"):
    bench.vanish(owner)
    bench.join(thief)
    bench.do(thief, "ask_seat", seat=seat)
    bench.do(host, "answer", member=bench.id(thief), allow=True)


def redeem(bench, secret, token, replaced=None):
    bench.run(lambda table, moment: membership.redeem(table, secret, token, moment.now, replaced))


def knock(bench, who):
    bench.run(lambda table, moment: knocks.knock(table, who, who, moment.now))
    return knocks.state_of(bench.table, who)


@pytest.fixture
def robbed():
    """Ann has given Bo's seat to her own second tab."""
    bench = Bench("Ann", "Bo", start=True)
    take_seat(bench, "tab", "Bo")
    return bench


@pytest.mark.parametrize("start", [False, True])
def test_a_lone_host_on_a_new_browser_has_his_seat_once_he_has_been_away_a_while(start):
    bench = Bench("Gus", start=start)
    bench.vanish("Gus")
    bench.join("new", "Gus")
    bench.do("new", "ask_seat", seat=0)
    bench.wait(59)
    assert (bench.id("new"), deadlines.next_deadline(bench.table)) == ("m2", bench.now + 1)
    bench.wait(1)
    assert (bench.id("new"), bench.table.acting_host, len(bench.table.members)) == ("m1", "m1", 1)
    bench.reclaim("Gus")
    assert bench.id("Gus") == "m1"


@pytest.mark.parametrize("obstacle", ["a third person", "a lock"])
def test_otherwise_a_request_waits_for_its_answer(obstacle):
    bench = Bench("Gus", *["Bo"] * (obstacle == "a third person"), start=True)
    bench.join("new", "Gus")
    bench.do("Gus", "lock", locked=obstacle == "a lock")
    bench.vanish("Gus", "Bo")
    bench.do("new", "ask_seat", seat=0)
    bench.wait(3600)
    assert bench.id("Gus") == "m1"


def pass_on_by_link(bench):
    bench.transfer("tab", "secret")
    redeem(bench, "secret", "tablet")


def leave_and_sit_again(bench):
    bench.do("tab", "leave")
    bench.join("again")
    bench.do("again", "ask_seat", seat=1)
    bench.do("Ann", "answer", member=bench.id("again"), allow=True)
    bench.play_to(None)
    bench.do("Ann", "deal")


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda bench: None,
        lambda bench: bench.do("tab", "leave"),
        lambda bench: bench.do("tab", "rename", name="Eve"),
        lambda bench: bench.do("Ann", "lock", locked=True),
        lambda bench: bench.do("Ann", "remove", member="m2"),
        lambda bench: take_seat(bench, "third", "tab"),
        pass_on_by_link,
        leave_and_sit_again,
    ],
)
def test_the_old_token_takes_the_seat_back_whatever_has_happened(robbed, meanwhile):
    meanwhile(robbed)
    for _repeat in range(2):
        robbed.reclaim("Bo")
    assert (robbed.table.at(1).token_hash, robbed.id("Bo"), robbed.seated[1]) == ("Bo", "m2", "Bo")
    assert robbed.said == "Bo's earlier device has taken the seat back."
    assert robbed.shown["reclaimable"] == []


def test_the_earliest_token_wins(robbed):
    take_seat(robbed, "third", "tab")
    robbed.reclaim("tab")
    robbed.reclaim("Bo")
    with pytest.raises(Refusal, match="no seat to take back"):
        robbed.reclaim("tab")


def test_a_later_token_for_another_member_cannot_take_the_seat_again(robbed):
    leave_and_sit_again(robbed)
    take_seat(robbed, "third", "again")
    robbed.reclaim("Bo")
    robbed.reclaim("again")
    assert (robbed.seated[1], robbed.watching) == ("Bo", ["again"])


def test_nor_can_it_take_the_hosts_role():
    bench = Bench("Gus")
    bench.vanish("Gus")
    bench.join("thief")
    bench.do("thief", "ask_seat", seat=0)
    bench.wait(60)
    bench.join("tab")
    bench.do("thief", "make_host", member=bench.id("tab"))
    bench.vanish("tab")
    bench.wait(60)
    take_seat(bench, "third", "tab", host="thief")
    for token in ("Gus", "tab"):
        bench.reclaim(token)
    assert bench.table.host == bench.id("Gus")


def test_a_host_who_is_back_as_his_own_deputy_is_answered_by_someone_else():
    bench = Bench("Gus")
    bench.vanish("Gus")
    bench.join("new", "Gus")
    bench.join("Bo")
    bench.wait(60)
    bench.do("new", "ask_seat", seat=0)
    bench.do("Bo", "answer", member="m2", allow=True)
    assert bench.table.acting_host == bench.id("new") == "m1"


def test_refusing_knocks_makes_room_for_others():
    bench = Bench("Ann")
    bench.do("Ann", "lock", locked=True)
    for number in range(50):
        assert knock(bench, f"Eve {number}") == "waiting"
        bench.do("Ann", "answer", member=f"m{number + 2}", allow=False)
    assert len(bench.table.knocks) == knocks.KEPT_REFUSALS


def test_a_host_gets_the_role_back_too():
    bench = Bench("Ann", "Bo", start=True)
    bench.vanish("Ann")
    bench.wait(60)
    bench.wait(0)
    take_seat(bench, "tab", "Ann", seat=0, host="Bo")
    bench.do("tab", "make_host", member="m2")
    bench.reclaim("Ann")
    assert bench.table.host == "m1"


def test_after_a_day_it_is_too_late(robbed):
    robbed.now += reclaims.KEPT_SECONDS
    with pytest.raises(Refusal, match="no seat to take back"):
        robbed.reclaim("Bo")


def test_no_number_of_hand_overs_pushes_the_owners_token_out(robbed):
    holder = "tab"
    with pytest.raises(Refusal, match="Too many seats"):
        for number in range(reclaims.MAX_OLD_TOKENS):
            take_seat(robbed, f"tab {number}", holder)
            holder = f"tab {number}"
    robbed.reclaim("Bo")
    assert robbed.id("Bo") == "m2"


def test_a_knock_waits_for_the_host_and_a_refusal_stands_for_a_while():
    bench = Bench("Ann", "Bo", start=True)
    bench.do("Ann", "lock", locked=True)
    assert [knock(bench, who) for who in ("Nan", "Nan", "Eve")] == ["waiting"] * 3
    assert (bench.shown["knocks"], bench.watching) == (
        [{"member": "m3", "name": "Nan"}, {"member": "m4", "name": "Eve"}],
        [],
    )
    assert bench.refused("Bo", "answer", member="m3", allow=True) == "not_host"
    bench.do("Ann", "answer", member="m3", allow=True)
    bench.do("Ann", "answer", member="m4", allow=False)
    assert [knock(bench, who) for who in ("Nan", "Eve")] == ["admitted", "refused"]
    assert (bench.shown["knocks"], bench.watching, bench.table.locked) == ([], ["Nan"], True)
    bench.now += knocks.KEPT_SECONDS
    assert knock(bench, "Eve") == "waiting"


def test_a_second_move_link_leaves_the_first_good_until_either_is_used():
    bench = Bench("Ann")
    for secret in ("first", "second"):
        bench.transfer("Ann", secret)
    redeem(bench, "first", "tablet")
    with pytest.raises(Refusal, match="has been used"):
        redeem(bench, "second", "thief")


def test_a_move_link_takes_away_the_place_that_its_browser_had():
    bench = Bench("Ann", "Bob")
    bench.join("tablet", "Bob")
    bench.transfer("Bob", "secret")
    redeem(bench, "secret", "new token", replaced="tablet")
    assert (bench.seated, bench.id("new token")) == (["Ann", "Bob", None, None], "m2")


@pytest.fixture
def acting():
    """Bo acts for Ann, in the lobby."""
    bench = Bench("Ann", "Bo", "Cy")
    bench.vanish("Ann")
    bench.wait(60)
    return bench


def test_an_acting_host_cannot_unseat_the_host_by_any_request(acting):
    assert acting.refused("Bo", "stand", member="m1") == "not_allowed"
    acting.join("Di")
    acting.do("Bo", "swap", seats=[0, 3])
    assert acting.refused("Bo", "configure", rules={"players": 3}) == "not_allowed"


def test_an_acting_host_keeps_the_role_through_a_swap_and_standing_someone_up_is_announced(acting):
    acting.do("Bo", "swap", seats=[1, 2])
    acting.do("Bo", "stand", member="m3")
    assert acting.said == "Bo has moved Cy to the watchers."


def test_a_seat_that_is_promised_is_given_to_nobody_else():
    bench = Bench("Ann", start=True)
    for who in ("Bo", "Cy"):
        bench.join(who)
    bench.do("Bo", "ask_seat", seat=1)
    bench.do("Ann", "answer", member="m2", allow=True)
    with pytest.raises(Refusal, match="promised to Bo"):
        bench.do("Cy", "ask_seat", seat=1)


@pytest.mark.parametrize(
    ("type", "fields"),
    [("concede", {}), ("end_match", {}), ("cover", {"seat": 0}), ("add_bot", {"seat": 1}), ("configure", {})],
)
def test_a_request_that_comes_a_match_late_does_nothing(type, fields):
    bench = Bench("Ann", start=True)
    bench.do("Ann", "end_match", match=1)
    bench.do("Ann", "rematch")
    assert bench.refused("Ann", type, match=1, **fields) == "stale_move"


def test_a_swap_that_names_its_people_acts_once_and_never_on_others():
    bench = Bench("Ann", "Bo", "Cy")
    for _repeat in range(2):
        bench.do("Ann", "swap", seats=[0, 1], names=["Ann", "Bo"])
    assert bench.seated[:2] == ["Bo", "Ann"]
    assert bench.refused("Ann", "swap", seats=[0, 2], names=["Ann", "Cy"]) == "stale_move"


def test_an_answer_that_names_its_seat_grants_no_other():
    bench = Bench("Ann", "Bo", start=True)
    bench.join("Eve")
    bench.vanish("Bo")
    bench.do("Eve", "ask_seat", seat=1)
    assert bench.refused("Ann", "answer", member="m3", seat=2, allow=True) == "stale_move"
