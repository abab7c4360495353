import json

import pytest

from fivehundred_bots.standard.counts import SHIPPED, total
from fivehundred_bots.standard.fitting.__main__ import fingerprint, fit
from fivehundred_bots.standard.fitting.regression import fitted
from fivehundred_bots.standard.fitting.samples import Sample


def test_the_same_settings_give_the_same_counts_and_another_seed_gives_others():
    shipped = json.loads(SHIPPED.read_text(encoding="utf-8"))
    few = [plan | {"hands": dict.fromkeys(plan["hands"], 4)} for plan in shipped["settings"]["seatings"][:1]]
    settings = shipped["settings"] | {"seatings": few}
    counts = fit(settings)
    assert counts == fit(settings) != fit(settings | {"seed": 1})
    assert counts["4 players"].keys() == shipped["counts"]["4 players"].keys()


def test_the_shipped_counts_came_from_the_settings_beside_them_and_from_this_code():
    """If this fails, make them again with `python -m fivehundred_bots.standard.fitting`."""
    shipped = json.loads(SHIPPED.read_text(encoding="utf-8"))
    assert shipped["fingerprint"] == fingerprint(shipped["settings"])


def test_enough_samples_outweigh_the_guess():
    samples = [Sample("trumps", {"any hand": 1, "ace": aces}, 4 + 0.5 * aces) for aces in range(4)] * 200
    assert fitted(samples, {"ace": 2}, 1, is_chance=False) == {"ace": 0.5, "any hand": 4}


def test_a_chance_is_fitted_as_the_log_of_its_odds():
    samples = [Sample("misere", {"any hand": 1}, made) for made in (1, 1, 1, 0)] * 50
    assert total({"any hand": 1}, fitted(samples, {}, 1, is_chance=True)) == pytest.approx(1.1)
