"""A season's nights: each is kept, and together they make a ladder."""

import pytest

from fivehundred_server.club.standings import Rung, ladder
from fivehundred_server.club.state import Score
from tests.support.clubs import DAY, ClubBench, night_of, only


def play_night(bench, **fields):
    bench.do("Ann", "start_night", **{"rounds": 1, "hands": 1} | fields)
    bench.play_round()
    return bench.night


def partners(bench):
    return {frozenset(table["seats"][side::2]) for table in bench.night["tables"] for side in (0, 1)}


def test_a_night_gives_a_point_for_playing_and_one_for_each_person_below_you():
    def night(**points):
        return [Score(member, each, (each,)) for member, each in points.items()]

    rungs = ladder([night(a=300, b=300, c=-20, d=-20), night(c=90, a=10, e=-500)])
    assert rungs == [
        ("a", Rung(points=3 + 2, nights=2, won=1)),
        ("c", Rung(points=1 + 3, nights=2, won=1)),
        ("b", Rung(points=3, nights=1, won=1)),
        ("d", Rung(points=1, nights=1, won=0)),
        ("e", Rung(points=1, nights=1, won=0)),
    ]


def test_an_earlier_night_keeps_its_date_standings_seating_and_deals_after_its_tables_have_gone():
    bench = ClubBench.of(7)
    first, began = play_night(bench), bench.now
    record = bench.do("Bo", "ledger_record", number=1)["record"]
    bench.wait(60 * DAY)
    for table in first["tables"]:
        bench.expire(table["code"])
    play_night(bench)
    assert [(each["night"], each["began"]) for each in bench.do("Bo", "nights")["nights"]] == [
        (2, bench.now),
        (1, began),
    ]
    kept = bench.do("Bo", "night_results", night=1)
    assert kept["standings"] == first["standings"]
    seating = [[each and each["member"] for each in table] for table in kept["seating"][0]["tables"]]
    assert seating == [table["seats"] for table in first["tables"]]
    assert [name for table in kept["seating"][0]["bots"] for name in table if name] == ["Kooka"]
    assert [each["table_number"] for each in bench.do("Bo", "round_results", night=1, round=1)["matches"]] == [1, 2]
    assert bench.do("Bo", "ledger_record", number=1)["record"] == record
    assert bench.refused("Bo", "night_results", night=3) == "not_allowed"


def test_a_night_is_on_the_ladder_of_the_season_that_it_began_in_once_it_has_finished():
    bench = night_of(4, rounds=2)
    bench.next_round()
    bench.do("Ann", "new_season", season=1)
    assert bench.do("Ann", "nights", season=1)["ladder"] == []
    bench.play_round()
    assert len(bench.do("Ann", "nights", season=1)["ladder"]) == 4
    assert bench.do("Ann", "nights") | {"id": 1} == {"type": "ok", "id": 1, "nights": [], "ladder": []}


def test_a_finished_night_takes_one_more_round_but_not_a_day_later():
    bench = ClubBench.of(4)
    play_night(bench)
    bench.do("Ann", "next_round", round=1)
    assert (bench.night["status"], bench.night["rounds"], bench.night["winners"]) == ("playing", 2, [])
    bench.play_round()
    assert [each["rounds"] for each in bench.do("Ann", "nights")["nights"]] == [2]
    bench.wait(DAY)
    assert bench.refused("Ann", "next_round", round=2) == "not_allowed"


def test_rounds_can_be_added_during_a_night_and_none_that_was_dealt_taken_away():
    bench = night_of(4, rounds=2)
    bench.next_round()
    assert bench.refused("Ann", "set_rounds", rounds=1) == bench.refused("Bo", "set_rounds", rounds=4) == "not_allowed"
    bench.do("Ann", "set_rounds", rounds=3)
    bench.play_round()
    assert bench.night["status"] == "between"


def test_fixed_pairs_stay_together_and_meet_every_other_pair():
    couples = [["c1", "c5"], ["c2", "c3"]]
    bench, tables = night_of(8, pairs=couples), set()
    first = partners(bench)
    assert first >= set(map(frozenset, couples))
    for number in (1, 2, 3):
        assert partners(bench) == first
        tables |= {frozenset(table["seats"]) for table in bench.night["tables"]}
        bench.next_round() if number < 3 else None
    assert len(tables) == 6


def test_someone_whose_partner_goes_home_plays_on_with_a_bot():
    bench = night_of(4, pairs=[["c1", "c2"], ["c3", "c4"]])
    bench.do("Bo", "attend", attendance="left")
    bench.next_round()
    assert partners(bench) == {frozenset(("c1", None)), frozenset(("c3", "c4"))}


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"pairs": [["c1", "c2"], ["c2", "c3"]]}, "bad_request"),
        ({"pairs": [["c1", "c9"]]}, "not_allowed"),
        ({"pairs": [], "rules": {"players": 3}}, "not_allowed"),
    ],
)
def test_pairs_that_cannot_be_are_refused(fields, code):
    assert ClubBench.of(4).refused("Ann", "start_night", rounds=1, hands=1, **fields) == code


def test_duplicate_shows_each_deals_margin_average_and_points():
    bench = night_of(8, hands=2, duplicate=True)
    for code, bid in zip(bench.codes, ("bid 6S", "bid 10NT"), strict=True):
        bench.play_match(code, only(bid))
    matches = bench.do("Ann", "round_results", round=1)["matches"]
    margins = [[hand["change"][0] - hand["change"][1] for hand in match["hands"]] for match in matches]
    averages = [(one + other) / 2 for one, other in zip(*margins, strict=True)]
    for match, own in zip(matches, margins, strict=True):
        expected = [{"margin": m, "average": a, "points": m - a} for m, a in zip(own, averages, strict=True)]
        total = sum(each["points"] for each in expected)
        assert (match["working"], match["points"]) == (expected, [total, -total])
        assert total != 0
