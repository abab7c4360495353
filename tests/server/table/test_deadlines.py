from functools import partial

from fivehundred_server.table import deadlines
from tests.support.tables import Bench

FOUR = ("Ann", "Bo", "Cy", "Di")


def waiting_for_bo(**settings):
    bench = Bench(*FOUR, start=True, settings=settings)
    bench.play_to(1)
    return bench


def test_there_is_no_clock_by_default():
    assert deadlines.next_deadline(waiting_for_bo().table) is None


def test_a_bot_takes_a_moment_to_think():
    bench = Bench("Ann", start=True)
    bench.play_to(1)
    assert 0.8 < deadlines.next_deadline(bench.table) - bench.now < 1.4


def test_with_nobody_present_the_game_waits_and_then_the_clock_starts_afresh():
    bench = waiting_for_bo(turn_seconds=30)
    turn = bench.turn
    bench.vanish(*FOUR)
    assert deadlines.next_deadline(bench.table) is None
    bench.wait(3600)
    bench.arrive("Ann")
    bench.wait(29)
    assert bench.turn == turn


def test_the_clock_moves_once_for_someone_present_and_covers_for_someone_away():
    for away in (False, True):
        bench = waiting_for_bo(turn_seconds=30)
        bench.vanish(*["Bo"] * away)
        bench.wait(30)
        assert (bench.match.moves[-1][0], bench.shown["seats"][1]["covered"]) == (1, away)


def test_a_new_clock_does_not_run_out_at_once():
    bench = waiting_for_bo()
    bench.wait(100)
    bench.do("Ann", "configure", settings={"turn_seconds": 30})
    assert deadlines.clock_end(bench.table) == bench.now + 30


def test_a_bot_covers_only_for_someone_away_or_for_the_sender():
    bench = waiting_for_bo()
    assert bench.refused("Ann", "cover", seat=1) == "not_allowed"
    bench.do("Bo", "cover", seat=1)
    assert bench.said == "A bot is playing for Bo."


def test_a_move_that_races_the_cover_is_refused():
    bench = waiting_for_bo()
    turn = bench.turn
    bench.vanish("Bo")
    bench.do("Cy", "cover", seat=1)
    bench.wait(3)
    bench.arrive("Bo")
    assert bench.refused("Bo", "move", turn=turn, move="pass") == "stale_move"
    assert not bench.shown["seats"][1]["covered"]


def test_a_covering_bots_move_is_dropped_if_its_player_came_back_meanwhile():
    bench = waiting_for_bo()
    turn = bench.turn
    bench.vanish("Bo")
    bench.do("Cy", "cover", seat=1)
    bench.now += 3
    bench.arrive("Bo")
    bench.run(partial(deadlines.bot_move, turn, "pass"))
    assert bench.turn == turn


def test_the_next_hand_is_dealt_by_itself_only_when_set():
    for auto_deal, hand in ((False, 1), (True, 2)):
        bench = Bench("Ann", start=True, settings={"auto_deal": auto_deal})
        bench.play_to(None)
        bench.wait(11)
        assert bench.match.hand_number == 1
        bench.wait(1)
        assert bench.match.hand_number == hand


def test_switching_ones_own_cover_on_and_off_buys_no_time():
    bench = waiting_for_bo(turn_seconds=30)
    end = deadlines.clock_end(bench.table)
    bench.wait(20)
    for on in (True, False):
        bench.do("Bo", "cover", seat=1, on=on)
    assert deadlines.clock_end(bench.table) == end
