"""Measures the server beside its peers, on loopback. `make benchmark` installs what this needs, and runs it."""

import argparse
import resource
import signal
import sys
import time
import traceback
from pathlib import Path

from fivehundred_bots.levels import warm_up

from . import report
from .contenders import Ours, contenders
from .hostile import ABUSES
from .ratios import ratios
from .rounds import Round
from .scenarios import EVERY_SERVER, SCENARIOS

OPEN_FILES = 16_000
PLOT = Path(".venv/latency.png")


def main():
    options = parse()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
    warm_up("expert")  # Or each new server would compile it during the measurement.
    everyone = contenders(options.python)
    failures = 0
    for name in options.scenarios or SCENARIOS:
        keys = set(options.servers or SCENARIOS[name].usual) | ({"python"} if name == "saturated" else set())
        if chosen := [each for each in everyone if each.key in keys and each.key in SCENARIOS[name].possible]:
            failures += run(name, chosen, options)
        else:
            note(f"{name} can measure none of those servers.")
    sys.exit(f"{failures} measurements failed." if failures else 0)


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", help=f"Any of: {', '.join(SCENARIOS)}. By default, all.")
    add("--rounds", "--runs", type=int, help="By default five, or one for latency, growth and experts.")
    add("--servers", type=some_of(EVERY_SERVER), help=f"Only these, with commas: {', '.join(EVERY_SERVER)}.")
    add("--python", action="append", default=[], metavar="PATH", help="Adds the present code on it to `saturated`.")
    add("--abuses", type=some_of(ABUSES), help=f"Only these in `hostile`, every round: {', '.join(ABUSES)}.")
    add("--nodes-rate", type=float, default=1500, help="Moves a second in `nodes`, or 0 for flat out.")
    add("--scale", type=float, default=1, help="Multiplies the tables, the paces and the abuser's sockets.")
    add("--seconds", type=float, help="The length of every window, in place of each scenario's own.")
    add("--plot", type=Path, default=PLOT, help=f"Where `latency` draws. By default, {PLOT}.")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"There is no scenario {unknown.pop()}.")
    return options


def some_of(known):
    def names(text):
        if unknown := set(text.split(",")) - set(known):
            raise argparse.ArgumentTypeError(f"There is no {unknown.pop()}.")
        return text.split(",")

    return names


def run(name, chosen, options):
    """Prints the scenario's report, even if it is cut short, and returns how many measurements failed."""
    for contender in chosen:
        if isinstance(contender, Ours):
            contender.python()  # Any installing is done before any timing.
    compared, rounds, failures = list(ratios(name, chosen)), [], 0
    began = time.monotonic()
    try:
        for number in range(1, (options.rounds or SCENARIOS[name].rounds) + 1):
            plan = Round(number, options.scale, options.seconds, options.nodes_rate, options.abuses)
            rounds.append({})
            failures += run_round(name, chosen, plan, rounds[-1])
            if so_far := report.comparisons(compared, rounds[-1:]):
                note(so_far)
    finally:
        parts = (f"## {name}", SCENARIOS[name].rows.__doc__, report.table(rounds), report.comparisons(compared, rounds))
        print(*filter(None, parts), sep="\n\n", end="\n\n", flush=True)
    note(f"{name} took {time.monotonic() - began:.0f} s.")
    if name == "latency" and not failures:
        report.plot(rounds, options.plot)
    return failures


def run_round(name, chosen, plan, rows):
    failures, began = 0, time.monotonic()
    for contender in plan.ordered(chosen):
        try:
            for row, figures in SCENARIOS[name].rows(contender, plan):
                rows[row] = figures
                note(f"{name}, round {plan.number}, {time.monotonic() - began:.0f} s in: {report.line(row, figures)}")
        except Exception:
            # One failure should not cost a long run its other figures.
            note(f"{name}, round {plan.number}: {contender.name} failed.\n{traceback.format_exc()}")
            failures += 1
    return failures


def note(text):
    print(text, file=sys.stderr, flush=True)


main()
