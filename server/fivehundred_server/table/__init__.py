"""The table machine: members, seats, settings and deadlines around a match.

Pure functions from an immutable `Table` to the next. The time and the shuffler are passed in, and tokens arrive
already hashed. `machine` is the way in for requests, and `deadlines` for what happens by itself.
"""
