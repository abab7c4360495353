import pytest

from fivehundred_rules import BadOptions, Rules


@pytest.mark.parametrize(
    ("options", "size", "has", "lacks"),
    [
        ({}, 43, "D4 H4 S5", "S4 C4"),
        ({"kitty": 5}, 45, "S4 C4", "H3"),
        ({"players": 3}, 33, "S7", "H6"),
        ({"players": 5}, 53, "S2", "H11"),
        ({"players": 6}, 63, "S12 D13 H13", "S13 C13"),
    ],
)
def test_the_pack_follows_the_options(options, size, has, lacks):
    pack = set(Rules(**options).pack)
    assert len(pack) == size
    assert pack >= {"JK", *has.split()}
    assert pack.isdisjoint(lacks.split())


def test_a_preset_only_fills_in_options():
    expected = Rules(kitty=5, bidding="american", misere="anytime", to_win="bid")
    assert Rules.from_json({"preset": "american", "to_win": "bid"}) == expected
    assert Rules.from_json({"preset": "american", "players": 3}).kitty == 3


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"biding": "american"}, "no option 'biding'. Did you mean bidding"),
        ({"players": 7}, "players cannot be 7. Choose from 2, 3, 4, 5, 6"),
        ({"target": 505}, "target cannot be 505. Choose from 100, 110 and so on up to 5000, or null"),
        ({"hands": 0}, "hands cannot be 0"),
        ({"hands": True}, "hands cannot be true"),
        ({"target": None}, "With no target"),
        ({"pairs": True}, "pairs is for six players only"),
        ({"players": 2, "bidding": "inkle"}, "Inkle bidding is for four"),
        ({"players": 3, "failed_bid": "to_defenders"}, "to_defenders only with two sides"),
        ({"players": 6, "pairs": True, "failed_bid": "to_defenders"}, "pairs makes 3"),
        ({"players": 4.5}, "players cannot be 4.5"),
        ({"name_joker": 1}, "name_joker cannot be 1"),
        ({"misere": []}, "misere cannot be"),
        ({"players": 5, "kitty": 5}, "four players only"),
        ({"preset": "kiwi"}, "no preset 'kiwi'"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, reason):
    with pytest.raises(BadOptions, match=reason):
        Rules.from_json(options)


def test_a_number_or_a_flag_is_read_in_quotes_or_with_a_point():
    typed = {"players": "3", "target": 300.0, "hands": " 4 ", "slam": "False"}
    assert Rules.from_json(typed) == Rules(players=3, target=300, hands=4, slam=False)
