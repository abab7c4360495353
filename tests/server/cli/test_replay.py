import json
from pathlib import Path

from fivehundred_rules import record_of
from tests.support.command import failure, fivehundred
from tests.support.positions import after, dealt

GOLDEN = Path(__file__).parents[2] / "rules" / "golden" / "record-1.json"


def test_a_record_is_shown_hand_by_hand():
    shown = fivehundred("replay", GOLDEN).stdout
    assert "Result    misere by seat 1, set\n  Scores    120 (+0), -290 (-250)" in shown
    assert "Claim     seat 2 takes the rest" in shown
    assert shown.endswith("Seat 0 is to move: play HA, play H9, play H5\n")


def test_a_hand_of_inkles_was_not_passed_out():
    record = record_of([after(dealt(bidding="inkle"), "bid 6S, pass, pass, pass")])
    assert "Result    nobody bid above an inkle" in fivehundred("replay", "-", input=json.dumps(record)).stdout


def test_json_is_only_the_final_position():
    position = json.loads(fivehundred("replay", "-", "--json", input=GOLDEN.read_text()).stdout)
    assert set(position) == {"game", "you"}
    assert (position["game"]["hand"], position["you"]["seat"]) == (3, 0)


def test_an_illegal_move_is_named_by_hand_number_and_reason():
    line = failure("replay", "-", input=GOLDEN.read_text().replace("play CQ", "play SK", 1))
    assert line == "fivehundred: Hand 1, move 10 ('play SK'): You must follow clubs."


def test_a_missing_file_or_a_folder_is_one_line(tmp_path):
    assert "No such file" in failure("replay", tmp_path / "absent.json")
    assert "Is a directory" in failure("replay", tmp_path)


def test_an_endless_file_is_refused_at_once():
    assert "2 MiB at most" in failure("replay", "/dev/zero")
