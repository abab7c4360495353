"""What the server counts. No label ever holds a table's code, a name or an address."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 1, 3)

CONNECTIONS = Gauge("fivehundred_connections", "Open websockets.")
TABLES = Gauge("fivehundred_tables", "Tables in this node's memory.")
MOVES = Counter("fivehundred_moves", "Moves stored, by people and by bots.")
MOVE_SECONDS = Histogram("fivehundred_move_seconds", "From a move's arrival to its views being sent.", buckets=_SECONDS)
CONFLICTS = Counter("fivehundred_conflicts", "Commits that lost to another node's and were tried again.")
STORE_ERRORS = Counter("fivehundred_store_errors", "Calls that the store did not answer, or refused.")
REFUSALS = Counter("fivehundred_refusals", "Errors sent to clients.", ["code"])
LOOP_LAG = Histogram("fivehundred_loop_lag_seconds", "How late the event loop wakes a timer.", buckets=_SECONDS)
BOT_SECONDS = Histogram("fivehundred_bot_seconds", "The time that a bot took to decide.", ["level"], buckets=_SECONDS)
BOT_FALLBACKS = Counter("fivehundred_bot_fallbacks", "Times that Standard moved for Expert.", ["cause"])
