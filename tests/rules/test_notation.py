import pytest

from fivehundred_rules import BadNotation, parse_card, parse_move


@pytest.mark.parametrize(
    ("clean", "spellings"),
    {"HJ": "hj JH J♥ ♥j J♥️ ｈｊ", "H10": "10h HT th", "JK": "jk Joker", "D13": "13d"}.items(),
)
def test_cards_are_read_as_people_type_them(clean, spellings):
    assert {parse_card(typed) for typed in spellings.split()} == {clean}


@pytest.mark.parametrize(
    ("typed", "clean"),
    {
        "  PASS ": "pass",
        "bid 7n": "bid 7NT",
        "Bid 10 no trumps": "bid 10NT",
        "bid 8♠": "bid 8S",
        "bid Misère": "bid misere",
        "bid open misere": "bid open-misere",
        "discard 5s, 6c,  4♦": "discard S5 C6 D4",
        "call ah": "call HA",
        "joker spades": "joker S",
        "play joker h": "play JK H",
    }.items(),
)
def test_moves_are_read_as_people_type_them(typed, clean):
    assert parse_move(typed) == clean


@pytest.mark.parametrize(
    "typed", ["", "7H", "bid", "bid 5H", "bid 11S", "play H1", "play JK X", "pass pass", "x" * 999]
)
def test_anything_else_is_bad_notation(typed):
    with pytest.raises(BadNotation):
        parse_move(typed)


def test_an_error_never_repeats_a_terminal_escape():
    with pytest.raises(BadNotation) as error:
        parse_move("play \x1b[2J")
    assert "\x1b" not in str(error.value)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("play the Queen of Spades", "play SQ"),
        ("play King H", "play HK"),
        ("play hearts 10", "play H10"),
        ("call ace of clubs", "call CA"),
        ("play the joker diamonds", "play JK D"),
        ("discard five of spades, 6 CL and D4", "discard S5 C6 D4"),
        ("bid 8SP", "bid 8S"),
        ("bid seven no trumps", "bid 7NT"),
        ("bid Ten Hearts", "bid 10H"),
    ],
)
def test_cards_and_bids_are_read_in_words(typed, clean):
    assert parse_move(typed) == clean
