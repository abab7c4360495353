"""Whether the chances that Expert quotes come true: `python -m tests.benchmarks.chances`.

Expert plays whole matches against itself. Each contract is set against the chance that was quoted with its bid.
"""

import argparse
import re
from collections import defaultdict
from random import Random
from statistics import mean

from fivehundred_bots import expert
from fivehundred_rules import Match


def quotes_and_outcomes(hands, effort, rng):
    match = Match.start(deal=rng)
    for _ in range(hands):
        quote = None
        while (seat := match.to_move) is not None:
            decision = expert.decide(match.view(seat), rng.getrandbits(30), effort)
            if decision.move.startswith("bid"):
                quote = re.search(r"made about (\d) times in 10", decision.reason)
            match = match.play(decision.move)
        if quote:
            yield 10 * int(quote[1]), 100 * match.result["made"]
        match = match.next_hand(rng) if match.winners is None else Match.start(deal=rng)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1.0)
    given = parser.parse_args()
    groups = defaultdict(list)
    for quoted, made in quotes_and_outcomes(given.hands, given.effort, Random(given.seed)):
        groups[f"{quoted}%"].append((quoted, made))
        groups["all"].append((quoted, made))
    for name, contracts in sorted(groups.items()):
        quoted, made = map(mean, zip(*contracts, strict=True))
        margin = 1.96 * (made * (100 - made) / len(contracts)) ** 0.5
        print(f"{name}: {len(contracts)} contracts, quoted {quoted:.0f}%, made {made:.0f}% ± {margin:.0f}")


if __name__ == "__main__":
    main()
