"""A patch for the server: it deals from the seed in the file `DEAL_SEED_FILE`, so a test always sees the same cards."""

import os
from collections import defaultdict
from pathlib import Path
from random import Random
from types import SimpleNamespace

from fivehundred_server.node import days
from fivehundred_server.table import matches

real_shuffler = matches._shuffler
tables_by_seed = defaultdict(dict)


def seeded_shuffler(table, hand, moment):
    if table.duplicate_seed:
        return real_shuffler(table, hand, moment)
    seed = Path(os.environ["DEAL_SEED_FILE"]).read_text()
    # Codes are random, so a table goes by the order of its first deal.
    tables = tables_by_seed[seed]
    return Random(f"{seed} {tables.setdefault(table.code, len(tables))} {table.match_number} {hand}")


def install():
    matches._shuffler = seeded_shuffler
    every_days = SimpleNamespace(shuffler=Random(0))
    days.new_transaction = lambda: every_days
