import json
import shlex
import sys

import pytest

from fivehundred_bots.arena import ArenaError, Contest, run


def play(source, **options):
    bot = source if source.startswith("cmd:") else "cmd:" + shlex.join([sys.executable, "-c", source])
    return list(run(Contest(bot, "standard", rounds=1, **options), workers=1))


def test_each_seat_has_its_own_process_which_is_sent_only_that_seats_turns(tmp_path):
    play(f"""
import json, os, sys
for line in sys.stdin:
    with open({str(tmp_path)!r} + f"/{{os.getpid()}}", "a") as seen:
        seen.write(line)
    print(json.loads(line)["you"]["legal"][0].upper(), flush=True)
""")
    by_process = [list(map(json.loads, path.read_text().splitlines())) for path in tmp_path.iterdir()]
    assert sorted(list({view["you"]["seat"] for view in views}) for views in by_process) == [[0], [1], [2], [3]]
    for view in (view for views in by_process for view in views):
        assert list(view) == ["rules", "game", "you"]
        assert view["game"]["to_move"] == view["you"]["seat"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "exited with status 1 before answering. It last said: 'ZeroDivisionError"),
        ("input()", "exited with status 0 before answering"),
        ("input(); print('play SA')", r"made an illegal move, 'play SA', in seat \d at move \d, holding"),
        ("input(); print('hello')", "made an illegal move, 'hello'"),
        ("import os; input(); os.write(1, b'\\xff' * 100000)", "made an illegal move"),
        ("cmd:./no-such-bot", "cannot be started: No such file"),
        ("cmd:'unclosed", "is not a command line"),
        ("cmd:", "needs a program"),
    ],
)
def test_a_bot_that_fails_is_a_clear_error(source, cause):
    with pytest.raises(ArenaError, match=cause):
        play(source)


def test_a_bot_that_hangs_is_timed_out():
    with pytest.raises(ArenaError, match=r"timed out: no answer in 0\.1 s.*flush"):
        play("import time; time.sleep(100)", move_seconds=0.1)
