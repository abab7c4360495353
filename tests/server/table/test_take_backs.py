import pytest

from fivehundred_server.table import deadlines
from tests.support.tables import Bench

SIX = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


def after_anns_pass(people=4, players=4, **settings):
    bench = Bench(*SIX[:people], start=True, rules={"players": players}, settings=settings, seed=SEEDS[players])
    assert bench.match.to_move == 0
    bench.move_for(0, "pass")
    return bench


def ask(bench, who="Ann"):
    bench.do(who, "ask_undo", turn=bench.turn)


# With these, Ann speaks first.
SEEDS = {
    players: next(
        n for n in range(99) if Bench("Ann", start=True, rules={"players": players}, seed=n).match.to_move == 0
    )
    for players in (3, 4, 5, 6)
}


def test_a_move_and_those_after_it_go_back_once_every_opponent_allows_it():
    bench = after_anns_pass()
    bench.move_for(1, "bid 6S")
    ask(bench)
    assert bench.refused("Cy", "answer_undo", allow=True) == "not_allowed"
    bench.do("Bo", "answer_undo", allow=True)
    assert (bench.shown["undo"], len(bench.match.moves)) == ({"seat": 0, "waiting_for": (3,)}, 2)
    bench.do("Di", "answer_undo", allow=True)
    assert (bench.match.moves, bench.shown["undo"], bench.table.assisted) == ([], None, False)
    assert bench.said == "Ann has taken a move back."


@pytest.mark.parametrize(("players", "asked"), [(3, (1, 2)), (5, (1, 2, 3, 4)), (6, (1, 3, 5))])
def test_who_is_asked(players, asked):
    bench = after_anns_pass(players, players)
    ask(bench)
    assert bench.shown["undo"]["waiting_for"] == asked


def test_bots_always_allow_it_and_then_the_match_is_assisted_for_good():
    bench = after_anns_pass(people=1)
    ask(bench)
    assert bench.match.moves == []
    bench.do("Ann", "cover", seat=0)
    bench.wait(3)
    assert bench.table.assisted


@pytest.mark.parametrize(
    "ending",
    [
        lambda bench: bench.do("Bo", "answer_undo", allow=False),
        lambda bench: bench.do("Ann", "answer_undo", allow=False),
        lambda bench: bench.move_for(1, "pass"),
        lambda bench: bench.wait(30),
        lambda bench: bench.do("Ann", "leave"),
        lambda bench: bench.do("Cy", "concede"),
    ],
    ids=["refusal", "withdrawal", "move", "time", "leaving", "concession"],
)
def test_what_ends_a_request_and_leaves_the_move(ending):
    bench = after_anns_pass()
    ask(bench)
    ending(bench)
    assert (bench.shown["undo"], bench.match.moves[0], bench.changes[-1].move) == (None, (0, "pass"), None)
    assert bench.refused("Di", "answer_undo", allow=True) == "not_allowed"


def test_bots_and_clocks_wait_and_the_clock_then_goes_on_from_where_it_was():
    bench = after_anns_pass(turn_seconds=20)
    bench.wait(15)
    ask(bench)
    bench.wait(25)
    bench.do("Di", "answer_undo", allow=False)
    assert (len(bench.match.moves), deadlines.clock_end(bench.table)) == (1, bench.now + 5)
    bench.do("Bo", "cover", seat=1)
    ask(bench)
    bench.wait(29)
    assert len(bench.match.moves) == 1


def test_asking_again_and_again_cannot_hold_the_table():
    bench = after_anns_pass()
    for _ in range(3):
        ask(bench)
        bench.wait(30)
    assert bench.refused("Ann", "ask_undo", turn=bench.turn) == "not_allowed"
    bench.move_for(1, "pass")
    ask(bench)


def test_nothing_is_taken_back_across_the_kitty_or_an_open_hand():
    bench = after_anns_pass()
    for seat, move in ((1, "bid open-misere"), (2, "pass"), (3, "pass")):
        bench.move_for(seat, move)
    assert bench.refused("Di", "ask_undo", turn=bench.turn) == "not_allowed"
    bench.step()
    bench.step()
    ask(bench, "Bo")
    while not bench.match.game_view()["exposed"]:
        bench.step()
    assert bench.refused("Bo", "ask_undo", turn=bench.turn) == "not_allowed"


def test_it_is_refused_when_stale_switched_off_before_any_move_or_after_the_hand():
    bench = after_anns_pass()
    assert bench.refused("Ann", "ask_undo", turn="1-old") == "stale_move"
    assert bench.refused("Bo", "ask_undo", turn=bench.turn) == "not_allowed"
    for seat in (1, 2, 3):
        bench.move_for(seat, "pass")
    assert bench.refused("Di", "ask_undo", turn=bench.turn) == "not_allowed"
    bench = after_anns_pass(take_backs=False)
    assert bench.refused("Ann", "ask_undo", turn=bench.turn) == "not_allowed"


@pytest.mark.parametrize("absence", ["away", "covered"])
def test_only_an_opponent_who_is_there_is_asked(absence):
    bench = after_anns_pass()
    bench.vanish("Bo") if absence == "away" else bench.do("Bo", "cover", seat=1)
    ask(bench)
    assert bench.table.take_back.waiting_for == (3,)
    bench.do("Di", "answer_undo", allow=True)
    assert (bench.match.moves, bench.table.assisted) == ([], False)


def test_an_opponent_who_was_asked_and_drops_out_has_not_allowed_it():
    bench = after_anns_pass()
    ask(bench)
    bench.do("Di", "answer_undo", allow=True)
    bench.vanish("Bo")
    assert (bench.table.take_back.waiting_for, len(bench.match.moves)) == ((1,), 1)
    bench.do("Ann", "cover", seat=1)
    assert bench.match.moves == []
