"""Expert's tuned numbers. Budgets are counted in work, so that a seed reproduces a decision."""

from typing import Final

# A won match counts as this many points.
MATCH_WORTH: Final = 700.0

# In the auction, being set counts for this many points more than it costs. Without it Expert would gamble on every
# thin contract that gains on average, which is no game to sit at.
SET_PENALTY: Final = {"numbered": 80.0, "misere": 300.0, "open-misere": 1300.0}

# Imagining deals. Below 1, the trust allows for players who bid and play unlike Expert.
AUCTION_TRUST: Final = 0.9
PLAY_TRUST: Final = 0.7
SETTLING_SWAPS: Final = 160
# Between deals: this many for each card that a deal takes to play out, and no fewer than the least.
SWAPS_PER_CARD: Final = 0.15
LEAST_SWAPS: Final = 6

# A decision's budget, in cards played out. A swap costs about as much as SWAP_COST cards.
BUDGETS: Final = {"bidding": 600_000, "discard": 1_000_000, "call": 240_000, "play": 1_200_000}
SWAP_COST: Final = 1.5
# The budget is spent in stages of this many independent chains. After each, moves that trail clearly drop out.
STAGES: Final = 24
LEAST_STAGES: Final = 3
CHAINS: Final = 6
MOST_DEALS_PER_CHAIN: Final = 80
DROP_SIGMAS: Final = 2.3

# The policy is right more often than a narrow lead in a noisy trial. So a move is marked down for each unit that it
# is rated below the favourite, by this share of the trial's standard error.
PRIOR_WEIGHT: Final = 0.25
MOST_DOUBT: Final = 6.0
# Within this many points of the best, the natural move wins.
TIE_POINTS: Final = 0.5
# What partner expects counts for this many points: a lead of trumps or of partner's suit, and an indication.
RETURN_POINTS: Final = 5.0
INDICATION_POINTS: Final = 15.0

# What gets a trial.
MOST_BIDS: Final = 8
SPARE_DISCARDS: Final = 3
MOST_DISCARDS: Final = 20
CALLS_PER_SUIT: Final = 1

# A review is silent unless a fresh trial, on this share of a decision's budget, shows a gain of at least
# CLEAR_POINTS that is CLEAR_SIGMAS standard errors above zero.
REVIEW_EFFORT: Final = 0.15
CONFIRMING_CHAINS: Final = 32
CLEAR_POINTS: Final = 25.0
CLEAR_SIGMAS: Final = 4.0
# Another move is about as good as the better one if it is within this many points, or this share of the gain.
CLOSE_POINTS: Final = 10.0
CLOSE_SHARE: Final = 0.25
