import json
import re
from pathlib import Path

import pytest

from fivehundred_rules import MAX_RECORD_BYTES, BadRecord, read_record, record_of, replay

GOLDEN = (Path(__file__).parent / "golden" / "record-1.json").read_text()
CARD = re.compile(r"\b([SCDH])(10|[4-9JQKA])\b")
SYMBOLS = dict(zip("SCDH", "♠♣♦♥", strict=True))


def test_a_format_1_record_opens_whole():
    record = read_record(GOLDEN)
    hands = replay(record)
    assert [list(match.scores) for match in hands] == [[120, -290], [370, -290], [370, -290]]
    assert hands[-1].legal == ["play HA", "play H9", "play H5"]
    assert {**record, **record_of(hands)} == json.loads(GOLDEN)


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(GOLDEN.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(GOLDEN.encode("utf-16"), id="UTF-16"),
        pytest.param(GOLDEN.encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(GOLDEN.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(GOLDEN.replace("bid misere", "bid misère").encode("cp1252"), id="Windows-1252"),
        pytest.param(GOLDEN.lower(), id="lower case"),
        pytest.param(GOLDEN.upper().replace("FALSE", "false"), id="upper case"),
        pytest.param(CARD.sub(r"\2\1", GOLDEN), id="rank first"),
        pytest.param(CARD.sub(lambda card: card[2] + SYMBOLS[card[1]], GOLDEN).encode(), id="suit symbols"),
    ],
)
def test_a_record_as_a_person_saved_it_gives_the_same_result(saved):
    assert record_of(replay(read_record(saved))) == record_of(replay(read_record(GOLDEN)))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"format": 1', '"format": 2', "format 2, and this version reads format 1"),
        ('"format": 1', '"format": 0', "no record format 0"),
        ('"format": 1, ', "", "format: This is missing"),
        ('"format": 1', '"format": 1, "Format": 1', "given twice"),
        ('"rules"', '"rule"', "Did you mean rules"),
        ('"australian"', '"aussie"', "Rules: The option bidding cannot be 'aussie'"),
        ("[120, -40]", "[120]", "2 scores"),
        ('"Ann", ', "", "4 names"),
        ('"JK"', '"SA"', r"Hand 1: SA is dealt more than once \(seat 0 and seat 3\)\. Missing: JK"),
        ('"JK"', '"S2"', "Hand 1: S2 is not in the 43-card pack"),
        ('"JK"', '"XX"', "Hand 1: 'XX' is not a card"),
        ('"SJ", "CA", ', "", "Hand 1: The kitty has 1 cards and should have 3. Missing: SJ CA"),
        ('"dealer": 0', '"dealer": 2', "Hand 2: The dealer should be seat 0"),
        ('"dealer": 3', '"dealer": 7', "Hand 1: The dealer must be a seat from 0 to 3"),
        ('"play CQ"', '"play SK"', r"Hand 1, move 10 \('play SK'\): You must follow clubs"),
        ('"play CQ"', "7", "Hand 1, move 10: Input should be a valid string"),
        (', "claim"', "", "Hand 3: The hand before it is unfinished"),
        ('"hands": [', '"hands": [,', "Line 2, column .*not JSON"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, reason):
    assert old in GOLDEN
    with pytest.raises(BadRecord, match=reason):
        replay(read_record(GOLDEN.replace(old, new, 1)))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(b"[]", "must be a JSON object", id="a list"),
        pytest.param(b"[" * 100_000, "nests too deeply", id="deep"),
        pytest.param(b"9" * 100_000, "endless number", id="a long number"),
        pytest.param(b"\xff\xfe{\x00x", "damaged", id="half a character"),
        pytest.param(b" " * (MAX_RECORD_BYTES + 1), "2 MiB at most", id="too big"),
    ],
)
def test_what_is_no_record_at_all_is_refused(source, reason):
    with pytest.raises(BadRecord, match=reason):
        read_record(source)
