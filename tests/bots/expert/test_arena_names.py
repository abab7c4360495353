"""Expert with another effort or other weights, as the arena names it."""

from random import Random

import pytest

from fivehundred_bots import expert
from fivehundred_bots.arena import ArenaError, Contest, run
from fivehundred_bots.arena.built_in import BuiltIn
from fivehundred_bots.expert import weights
from fivehundred_rules import Match


def test_a_name_sets_the_effort_and_the_weights(tmp_path):
    backwards, path = weights.load(), tmp_path / "a:b@c.npz"
    backwards.weights[:] *= -1
    weights.save(backwards, weights.origin_of(), path)
    views = [Match.start(deal=Random(seed), dealer=3).view(0) for seed in range(20)]

    def bids(name):
        move = BuiltIn.named(name).load()
        return [move(view, 1) for view in views]

    assert bids("expert@0.02") == [expert.decide(view, 1, 0.02).move for view in views] != bids("expert@0.2")
    assert bids("expert@0.02") == bids(f"expert@0.02:{weights.SHIPPED}") != bids(f"expert@0.02:{path}")
    assert BuiltIn.named(f"expert:{path}") == BuiltIn("expert", 1, path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("expert@0", "effort cannot be '0'"),
        ("expert@nan", "effort cannot be 'nan'"),
        ("expert:nowhere.npz", "nowhere.npz cannot be read"),
        ("expert:", "have no path"),
        ("standard@0.5", "There is no bot"),
    ],
)
def test_a_bad_name_is_refused_before_any_worker_starts(name, cause):
    with pytest.raises(ArenaError, match=cause):
        run(Contest(name, "easy", 2), workers=2)


def test_a_path_may_begin_at_home(monkeypatch):
    monkeypatch.setenv("HOME", str(weights.SHIPPED.parent))
    assert BuiltIn.named(f"expert:~/{weights.SHIPPED.name}").weights == weights.SHIPPED
