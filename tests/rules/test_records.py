import json
import re
from pathlib import Path

import pytest

from fivehundred_rules import MAX_RECORD_BYTES, BadRecord, Rules, read_record, record_of, replay
from fivehundred_rules.options import CHOICES
from tests.support.positions import dealt

GOLDEN = (Path(__file__).parent / "golden" / "record-1.json").read_text()
CARD = re.compile(r"\b([SCDH])(10|[4-9JQKA])\b")
PILE = re.compile(r'\[("[SCDHJ][\dJQKA]+",?\s*)+\]')
SYMBOLS = dict(zip("SCDH", "♠♣♦♥", strict=True))


def with_every_option(saved):
    record = json.loads(saved)
    return record | {"rules": Rules().to_json() | record["rules"]}


def test_a_format_1_record_opens_whole():
    record = read_record(GOLDEN)
    hands = replay(record)
    assert [list(match.scores) for match in hands] == [[120, -290], [370, -290], [370, -290]]
    assert hands[-1].legal == ["play HA", "play H9", "play H5"]
    assert {**record, **record_of(hands)} == with_every_option(GOLDEN)


def test_a_record_with_rows_and_house_scoring_opens_whole():
    saved = (Path(__file__).parent / "golden" / "record-1-rows.json").read_text()
    hands = replay(read_record(saved))
    assert (list(hands[0].scores), hands[-1].legal) == ([0, 390], ["play DQ", "play CJ", "play C5", "play HJ"])
    assert json.loads(json.dumps(record_of(hands))) == with_every_option(saved)


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(GOLDEN.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(GOLDEN.encode("utf-16"), id="UTF-16"),
        pytest.param(GOLDEN.encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(GOLDEN.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(GOLDEN.replace("bid misere", "bid misère").encode("cp1252"), id="Windows-1252"),
        pytest.param(GOLDEN.replace('"format": 1', '"format": "1"'), id="format in quotes"),
        pytest.param(GOLDEN.replace('"format": 1', '"format": 1.0'), id="format with a point"),
        pytest.param(re.sub('"(bid|play|discard) ', '"', GOLDEN), id="no verbs"),
        pytest.param(GOLDEN.replace("bid misere", "bid Nullo"), id="nullo"),
        pytest.param(
            PILE.sub(lambda pile: json.dumps(" ".join(json.loads(pile[0]))), GOLDEN), id="cards in one string"
        ),
        pytest.param(PILE.sub(lambda pile: json.dumps(",".join(json.loads(pile[0]))), GOLDEN), id="with commas"),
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
        ('"format": 1, ', "", 'does not say "format": 1'),
        ('"format": 1', '"format": 1, "Format": 1', "given twice"),
        ('"rules"', '"rule"', "Did you mean rules"),
        ('"australian"', '"aussie"', "Rules: The option bidding cannot be 'aussie'"),
        ("[120, -40]", "[120]", "2 scores"),
        ('"Ann", ', "", "4 names"),
        ('"JK"', '"SA"', r"Hand 1: SA is dealt more than once \(seat 1 and seat 4\)\. Missing: JK"),
        ('"JK"', '"S2"', "Hand 1: S2 is not in the 43-card pack"),
        ('"JK"', '"XX"', "Hand 1: 'XX' is not a card"),
        ('"SJ", "CA", ', "", "Hand 1: The kitty has 1 cards and should have 3. Missing: SJ CA"),
        ('"dealer": 0', '"dealer": 2', "Hand 2: The dealer should be seat 1, which is written as 0"),
        ('"dealer": 3', '"dealer": 7', "Hand 1: The dealer is written as a number from 0, for the first seat, to 3"),
        ('"play CQ"', '"play SK"', r"Hand 1, move 10 \('play SK'\): You must follow clubs"),
        ('"play CQ"', "7", "Hand 1, move 10: a move is written in quotes"),
        (', "claim"', "", "Hand 3: The hand before it is unfinished"),
        ('"hands": [', '"hands": [,', "Line 2, column .*a comma, a straight quote or a bracket"),
        ('"format": 1', '"format": "pbn"', "another program's format. It calls that 'pbn'"),
        ('"dealer": 3', '"dealer": "Ann"', 'Hand 1 has a fault in "dealer". Give a whole number'),
        ('"dealer": 3', '"note": 3', 'Hand 1 is missing "dealer"'),
        ('"JK"', "null", "Hand 1, cards of seat 1: write them in quotes"),
        ('"JK"', r'"J\u0000\u001b"', "Hand 1: 'J  ' is not a card"),
        ('"australian"', '{"a": null}', 'cannot be {"a": null}'),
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
        pytest.param(GOLDEN.encode("utf-16")[:-1], "damaged", id="cut short"),
        pytest.param(GOLDEN[1:].encode(), "damaged.*begins with a brace", id="no first brace"),
        pytest.param(b"[]", "another program's format", id="a list"),
        pytest.param(b"%PDF-1.7\n\xe2\xe3\xcf\xd3\x81", "another program's format", id="PDF"),
        pytest.param(b"PK\x03\x04" + bytes(range(256)), "another program's format", id="a word processor's"),
        pytest.param(rb"{\rtf1\ansi", "another program's format", id="rich text"),
        pytest.param(b'{"G": {}, "ctx": {}}', "another program's format", id="other JSON"),
        pytest.param(b'{"version": 1, "matches": []}', "an exported history", id="a history"),
        pytest.param(b'{"a":' + b"[" * 100_000, "nests too deeply", id="deep"),
        pytest.param(b'{"a":' + b"9" * 100_000, "endless number", id="a long number"),
        pytest.param(b"\xff\xfe{\x00x", "another program's format", id="half a character"),
        pytest.param(b" " * (MAX_RECORD_BYTES + 1), "2 MiB at most", id="too big"),
    ],
)
def test_what_is_no_record_at_all_is_refused(source, reason):
    with pytest.raises(BadRecord, match=reason):
        read_record(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("name", ["Ann", "Zoë", "Māui", "奶奶", "فاطمة", "👵🏽"])
@pytest.mark.parametrize("hands", [GOLDEN, '{"format": 1, "names": ["Ann"], "hands": []}'], ids=["long", "short"])
def test_names_survive_every_unicode_encoding(encoding, name, hands):
    for padding in ("", " "):
        assert read_record((hands.replace("Ann", name) + padding).encode(encoding))["names"][0] == name


@pytest.mark.parametrize("name", ["Zoë", "O’Brien", "Søren", "José"])
def test_names_survive_an_old_windows_editor(name):
    for text in (GOLDEN, GOLDEN + " ", '{"format": 1, "names": ["Ann"], "hands": []}'):
        assert read_record(text.replace("Ann", name).encode("cp1252"))["names"][0] == name
    assert read_record(GOLDEN.encode().replace(b"Ann", b"A\x81nn"))["hands"]


def test_a_record_is_written_with_every_option():
    written = record_of([dealt(slam=False)])["rules"]
    assert (list(written), written["slam"], written["hands"]) == (list(CHOICES), False, None)


def test_only_a_two_player_record_has_rows():
    assert "rows" in record_of([dealt(players=2)])["hands"][0]
    assert "rows" not in record_of([dealt()])["hands"][0]


def test_part_of_a_record_counts_its_hands_as_the_whole_does():
    with pytest.raises(BadRecord, match="Hand 42: The dealer"):
        replay(read_record(GOLDEN.replace('"dealer": 0', '"dealer": 2')), first_hand=41)


def test_a_hand_typed_as_one_string_may_name_its_cards_in_words():
    match = dealt("JK HJ DJ SA S10 C9 C8 C7 C6 C5")
    record = record_of([match])
    record["hands"][0]["cards"][0] = "the joker, jack of hearts, Jack D, SA ten of spades 9CL 8 clubs C7 C6 and C5"
    assert replay(read_record(json.dumps(record)))[0].deal == match.deal
