"""Expert's processor time, memory and false alarms: `python -m tests.benchmarks.expert`.

Expert plays whole matches against itself, and then each seat's moves are reviewed with other seeds.
"""

import argparse
import resource
import sys
from collections import Counter, defaultdict
from random import Random
from statistics import median, quantiles
from time import process_time

from fivehundred_bots import expert
from fivehundred_rules import Match


def timed(function, *arguments):
    started = process_time()
    return function(*arguments), process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    print(f"warm-up: {timed(expert.warm_up)[1]:.1f} s")
    rng = Random(given.seed)
    thinking, reviewing, flagged = defaultdict(list), defaultdict(float), []
    bid, made = Counter(), Counter()
    match = Match.start(deal=rng)
    for hand in range(given.hands):
        while (seat := match.to_move) is not None:
            view = match.view(seat)
            decision, seconds = timed(expert.decide, view, rng.getrandbits(30))
            if len(match.legal) > 1 or match.phase == "discard":
                thinking[match.phase].append(1000 * seconds)
                finding, seconds = timed(expert.weigh, view, decision.move, rng.getrandbits(30))
                reviewing[hand, seat] += seconds
                flagged += [(decision.move, finding)] if finding else []
            match = match.play(decision.move)
        if contract := match.result["contract"]:
            level = contract["bid"].rstrip("SCDHNT")
            bid[level] += 1
            made[level] += match.result["made"]
        match = match.next_hand(rng) if match.winners is None else Match.start(deal=rng)

    everything = [ms for times in thinking.values() for ms in times]
    for phase, times in (*thinking.items(), ("all", everything)):
        p99 = quantiles(times, n=100, method="inclusive")[-1]
        print(f"{phase}: {len(times)} decisions, median {median(times):.1f} ms, p99 {p99:.1f} ms")
    print(f"review of one seat's hand: median {median(reviewing.values()):.2f} s, most {max(reviewing.values()):.2f} s")
    print(f"flagged: {len(flagged)} of {len(everything)} decisions")
    for played, finding in flagged:
        print(f"  {played}: {finding}")
    print("contracts made:", ", ".join(f"{level}: {made[level]} of {bid[level]}" for level in sorted(bid)))
    unit = 2**20 if sys.platform == "darwin" else 2**10
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit:.0f} MB")


if __name__ == "__main__":
    main()
