import json
from itertools import islice

import pytest

from fivehundred_server.api.registry import parse_request
from fivehundred_server.protocol.codes import codes_for, likely_codes, read_code
from fivehundred_server.protocol.errors import Refusal
from fivehundred_server.protocol.parsing import salvage_id
from tests.support.pasted import CODE, NO_CODE, PASTED


def named(name):
    return json.dumps({"type": "rename", "name": name})


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        (b'{"type": "ping"}', "text frame"),
        ("{", "not valid JSON"),
        ("[]", "JSON object with a type"),
        ("{}", "JSON object with a type"),
        pytest.param('{"type": "ping", "x": ' + "[" * 5000 + "]" * 5000 + "}", "not valid JSON", id="deep"),
        ('{"type": "dance"}', "no request of type 'dance'"),
        ('{"type": "move", "move": "pass"}', "'turn' is missing"),
        ('{"type": "sit", "seat": "1"}', "'seat' is wrong"),
        ('{"type": "sit", "seat": true}', "'seat' is wrong"),
        ('{"type": "sit", "seat": -1}', "'seat' is wrong"),
        ('{"type": "ping", "id": {}}', "'id' is wrong"),
        ('{"type": "configure", "settings": {"pase": "brisk"}}', "no setting 'pase'"),
        ('{"type": "configure", "settings": {"turn_seconds": NaN}}', "turn_seconds"),
        ('{"type": "join", "code": "x", "name": "Ann", "token": "short"}', "22 to 128 URL-safe"),
        (named(" \u200b "), "1 to 24"),
        (named("x" * 25), "1 to 24"),
        (named("Ann\x1b[2J"), "control characters"),
        (named("\u202a\u202c"), "1 to 24"),
        (named("🇦🇺" * 25), "1 to 24"),
        (named("a" + "\u0301" * 30), "so many accents"),
        *[(json.dumps({"type": "pin", "link": link}), "http") for link in ("javascript:alert(1)", "ftp://a", "http:")],
        (json.dumps({"type": "pin", "link": "https://a.example/ b"}), "spaces"),
        (named("\ud800"), "not valid JSON"),
        (json.dumps({"type": "chat", "text": "x" * 201}), "1 to 200"),
        pytest.param(json.dumps({"type": "door", "code": "x " * 4001}), "too long.*8,000 characters", id="long"),
    ],
)
def test_anything_malformed_is_a_bad_request_that_says_why(frame, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        parse_request(frame)
    assert refusal.value.code == "bad_request"


@pytest.mark.parametrize("name", ["👨‍👩‍👧‍👦", "李小龍", "نور", "अनीता", "<b>", "x" * 24, "👨‍👩‍👧‍👦" * 24])
def test_names_in_any_script_are_kept_as_they_are(name):
    assert parse_request(named(name)).name == name


@pytest.mark.parametrize("typed", ["\u202aAnn\u202c", "\u2068Ann\u2069", "\u200eAnn\u200f", "\ufeffAnn", "Ann\u202e"])
def test_invisible_marks_drop_out_of_a_name(typed):
    assert parse_request(named(typed)).name == "Ann"


def test_a_chat_line_is_counted_as_it_is_seen():
    assert parse_request(json.dumps({"type": "chat", "text": "\u2068" + "👍🏽" * 200})).text == "👍🏽" * 200


@pytest.mark.parametrize("pasted", PASTED)
def test_a_code_is_found_in_whatever_a_chat_app_adds(pasted):
    assert likely_codes(pasted, "https://cards.example")[0] == CODE


def test_any_code_as_the_app_shows_it_comes_before_words_and_phone_numbers():
    busy = "Cards next week, same game. Ring 9876 5432 or 9345 6789, passcode 22334455. Table {} {}"
    codes = list(islice(codes_for("token"), 200))
    assert any(code.isalpha() for code in codes)
    assert [likely_codes(busy.format(code[:4], code[4:]))[0] for code in codes] == codes


@pytest.mark.parametrize("pasted", [*NO_CODE, "K7QF2MXD or P4RT8WZX"])
def test_a_code_is_never_guessed(pasted):
    with pytest.raises(Refusal, match="no table"):
        read_code(pasted)


def test_unknown_fields_are_ignored():
    assert parse_request('{"type": "ping", "id": "a", "from": "the future"}').id == "a"


@pytest.mark.parametrize(
    ("frame", "found"),
    [
        ('{"id": 7}', 7),
        ('{"id": "a", "name": "\\ud800"}', "a"),
        ('{"id": true}', None),
        ('{"id": NaN}', None),
        ("[", None),
        pytest.param('{"id": 7, "x": ' + "[" * 5000, 7, id="deep"),
    ],
)
def test_a_malformed_request_keeps_its_id_if_it_has_a_proper_one(frame, found):
    assert salvage_id(frame) == found


def test_a_code_is_read_in_any_case_with_spaces_or_dashes():
    code = next(codes_for("token"))
    assert {read_code(f" {code[:4].lower()}{gap}{code[4:]}\n") for gap in ("", " ", "-", " – ")} == {code}


@pytest.mark.parametrize("bulk", [[{}] * 21_000, dict.fromkeys(map(str, range(6000)), 0)], ids=["objects", "fields"])
def test_a_message_of_very_many_parts_is_refused_unread_and_keeps_its_id(bulk):
    frame = json.dumps({"type": "review", "record": {"hands": bulk}, "id": "last"})
    with pytest.raises(Refusal, match="3,000 lists"):
        parse_request(frame)
    assert salvage_id(frame) == "last"
