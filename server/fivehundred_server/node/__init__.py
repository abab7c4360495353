"""One server process's share of the work: the tables that its clients are at, kept in step with the store.

No node owns a table. `room` applies and commits a command, `audience` sends what changed, `caretaker` does what
nobody asked for, and `patrol` takes over from nodes that have died.
"""
