"""Remakes the `counts` in a file from the `settings` in it. The old counts play no part.

For each seating, Standard bids by a first guess and plays the hands out. The counts are fitted to the tricks taken, and
it bids by those in the next round.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, Final

from fivehundred_rules import Rules

from ..counts import SHIPPED, Counts, seating
from .regression import fitted
from .samples import Sample, from_matches, from_trial_bids

_FINGERPRINT_HANDS: Final = 60


def fit(settings: Mapping[str, Any]) -> dict[str, Counts]:
    """The counts for each seating. The first one's are the first guess for the rest, which have fewer hands."""
    found: dict[str, Counts] = {}
    for plan in settings["seatings"]:
        variants = [Rules.from_json(options) for options in plan["rules"]]
        guess = {**next(iter(found.values()), settings["guess"]), **plan.get("guess", {})}
        found[seating(variants[0])] = _fit_seating(settings, plan["hands"], variants, guess)
    return found


def fingerprint(settings: Mapping[str, Any]) -> str:
    """A digest of the settings and of a fit to a few hands, by which a test notices that the counts are stale."""
    plan = settings["seatings"][0]
    few = plan | {"hands": dict.fromkeys(plan["hands"], _FINGERPRINT_HANDS)}
    return sha256(json.dumps([settings, fit({**settings, "seatings": [few]})]).encode()).hexdigest()[:16]


def _fit_seating(settings: Mapping[str, Any], hands: Mapping[str, int], variants: list[Rules], guess: Counts) -> Counts:
    rng = Random(f"{settings['seed']} {seating(variants[0])}")
    counts = guess
    samples: defaultdict[str, list[Sample]] = defaultdict(list)
    for number, share in enumerate(settings["rounds"]):
        if number == 1:  # What another's bid promised in the first round was only the guess.
            samples["defending"], samples["helping"] = [], []
        for kind, count in hands.items():
            some = round(share * count)
            for sample in (
                from_matches(variants, counts, some, rng)
                if kind == "matches"
                else from_trial_bids(variants, counts, some, kind, rng)
            ):
                samples[sample.question].append(sample)
        counts = {
            question: fitted(samples[question], first, settings["firmness"][question], is_chance=question == "misere")
            for question, first in guess.items()
        }
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SHIPPED, help="by default, the one that Standard reads")
    file = parser.parse_args().file
    try:
        settings = json.loads(file.read_text(encoding="utf-8"))["settings"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{file} has no settings that can be read ({error!r}). Start from a copy of {SHIPPED}.")
    result = {"settings": settings, "fingerprint": fingerprint(settings), "counts": fit(settings)}
    file.write_text(json.dumps(result, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
