"""Measures the server beside its peers, on loopback. `make benchmark` installs what this needs, and runs it."""

import argparse
import resource
from pathlib import Path

from . import report
from .scenarios import SCENARIOS

OPEN_FILES = 12_000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"Any of: {', '.join(SCENARIOS)}. By default, all.")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--plot", type=Path, default=Path("docs/images/latency.png"))
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"There is no scenario {unknown.pop()}.")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    for name in options.scenarios or SCENARIOS:
        runs = [SCENARIOS[name]() for _ in range(options.runs)]
        print(f"## {name}\n\n{SCENARIOS[name].__doc__}\n\n{report.table(runs)}\n", flush=True)
        if name == "saturated":
            print(f"{report.ratios(runs)}\n", flush=True)
        if name == "latency":
            report.plot(runs, options.plot)


main()
