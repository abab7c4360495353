"""Whether the mistakes that are offered are real: `python -m tests.benchmarks.mistakes`.

Each is tried again at Expert's full effort, on new imagined deals. It is confirmed if the better move is still ahead by
two standard errors. Expert's own play is then looked through in the same way.
"""

import argparse
from itertools import count, islice
from random import Random

from fivehundred_bots import choose, expert
from fivehundred_bots.expert.kernel.entries import POINTS
from fivehundred_bots.expert.trial import Trial
from fivehundred_bots.expert.tuning import CLEAR_POINTS, CONFIRMING_CHAINS
from fivehundred_bots.expert.weights import SHIPPED, network_in
from fivehundred_bots.position import Position
from fivehundred_rules import Match, record_of, replay
from fivehundred_server.thinking.mistakes import dearest


def offers(level, rng):
    """For each seat of hand after hand, the mistake that the server would offer it, or None."""
    for _ in count():
        match = Match.start(deal=rng)
        while (seat := match.to_move) is not None:
            match = match.play(choose(match.view(seat), level, rng.getrandbits(30)).move)
        record = {**record_of([match]), "names": list("ABCD")}
        for seat in range(4):
            yield next((found for _, found in dearest(expert.weigh, record, [(1, seat)])), None)


def tried_again(mistake, rng):
    match = replay(mistake["record"])[0]
    trial = Trial(Position(match.view(match.to_move)), rng, network_in(SHIPPED))
    trial.run([mistake["better"], mistake["played"]], CONFIRMING_CHAINS, 1)
    return trial.gap(mistake["better"], mistake["played"], POINTS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mistakes", type=int, default=200)
    parser.add_argument("--expert-hands", type=int, default=200, help="counting each seat's apart")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    rng, gaps, hands = Random(given.seed), [], 0
    for mistake in offers("easy", rng):
        hands += 1
        gaps += [tried_again(mistake, rng)] if mistake else []
        if len(gaps) == given.mistakes:
            break
    print(f"Easy was offered {len(gaps)} in {hands} hands.")
    print(f"Confirmed: {sum(gap.size > 2 * gap.error for gap in gaps)}.")
    print(f"Still worth {CLEAR_POINTS:g} points: {sum(gap.size >= CLEAR_POINTS for gap in gaps)}.")
    own = sum(map(bool, islice(offers("expert", rng), given.expert_hands)))
    print(f"Expert was offered {own} in {given.expert_hands} hands.")


if __name__ == "__main__":
    main()
