"""Standard's rules of thumb, which are set by hand. What each card and bid counts for is fitted: see `counts.py`."""

from typing import Final

# The auction. Values are chances of winning the match; near level scores, 0.01 is about 14 points.
LEAD_SCALE: Final = 350  # A lead of this many points makes the odds e to 1.
EVEN_CHANCE_AT: Final = {6: 5.5, 7: 6.4, 8: 7.3, 9: 8.2, 10: 9.6}  # Expected tricks that make a bid half the time.
TRICK_SPREAD: Final = 0.7
CAUTION_AMONG_MANY: Final = 0.15  # Tricks off any count, where a set pays several other sides.
# More off a no-trump count, since one open suit is enough to set a high contract.
NO_TRUMP_CAUTION: Final = {6: 0.0, 7: 0.0, 8: 0.1, 9: 0.2, 10: 0.3}
LEAST_CHANCE: Final = 0.45  # No bid is made with a smaller chance, even if a set would cost less than passing.
LEAST_CHANCE_ALONE: Final = 0.5  # The same where a set costs no partner anything.
LEAST_CHANCE_TO_SAVE: Final = 0.2  # The same against a contract that would win the match.
MOST_TRICKS_TO_SAVE: Final = 9  # A bid of ten or a misère is no way to save a match, and needs its usual chance.
LEAST_CLUB_SEVEN_CHANCE: Final = 0.45  # For a side's first bid, where six would be only an indication.
LEAST_MISERE_CHANCE: Final = 0.5
LEAST_OPEN_MISERE_CHANCE: Final = 0.6  # It stakes a whole match, and leaves partner to watch.
LEAST_MISERE_CHANCE_WITH_FIVE: Final = 0.8  # Unshared, it pays so well that it would crowd out every other game.
LEAST_EARLY_MISERE_CHANCE: Final = 0.7  # The same goes for a misère that need not wait for a seven.
# A bid gains or loses this much for each unit by which its chance is above or below a sound one. So a thin bid is made
# only when much hangs on it.
SOUNDNESS: Final = 0.2
SOUND_CHANCE: Final = 0.65
STRAINS_WEIGHED: Final = 2  # At each level: the likeliest, and the runner-up, which may be worth more points.
OPENING_EAGERNESS: Final = 0.04
ROOM_FOR_PARTNER: Final = 0.03
INKLE_TRICKS: Final = 5.7
SOUND_ALONE: Final = 0.55  # With this chance of making it, a real bid is better than an inkle.
INDICATION_TRICKS: Final = 5.3  # The least count, in that suit or in no-trump, with which a suit is indicated.
THEIR_MISERE: Final = 0.6
# Taken off the log odds, since a sharp defence sets more misères than Standard's own, above all open ones.
MISERE_CAUTION: Final = 0.5
OPEN_MISERE_CAUTION: Final = 1.5
SAFE_MISERE_LOG_ODDS: Final = 3.0
DANGERS_DISCARDED: Final = 2  # How many dangerous cards a misère bidder expects to be rid of.

# The call, with five players.
ALONE_MARGIN: Final = 0.5
CALL_TRUMP: Final = 1.3
CALL_PER_HIGHER_TRUMP: Final = 0.7
CALL_PER_OWN_HIGHER_CARD: Final = 0.9
CALL_FIT: Final = 0.15  # For each card of one's own in the suit that something can beat.
CALL_FIT_CARDS: Final = 2

# Where unseen cards lie: the bidder's share of trumps and of side suits, against another seat's.
BIDDER_TRUMP_BIAS: Final = 2.2
BIDDER_SIDE_BIAS: Final = 0.7
UNEVEN_SPLIT: Final = 0.7  # The longest hand in a suit has this many more than its share.

# What a card is worth in later tricks.
JOKER_WORTH: Final = 0.8
GUARDED: Final = 0.55  # For each higher card that is out, with a small card to throw under it.
UNGUARDED: Final = 0.2
LONG_TRUMP: Final = 0.9
SMALL_TRUMP: Final = 0.4
SIDE_WINNER: Final = 0.85
LONG_CARD: Final = 0.7
LATE_WINNER: Final = 0.15
SAFE_LENGTH: Final = 1.5
VOID: Final = 0.3
SINGLETON: Final = 0.05
WORTH_PER_RANK: Final = 0.002  # Too small to outweigh anything else: between equals, keep the higher card.

# Following.
LATER_TRICK_WEIGHT: Final = 0.55  # A later trick, against this one and the lead.
RESCUE: Final = 0.75
LATE_RESCUE: Final = 0.8
SECOND_HAND_HIGH: Final = 0.4

# Leading.
TRUMPS_TO_DRAW: Final = 2
CASHING_CHANCE: Final = 0.55
TRUMPS_FOR_SINGLETON: Final = 1
JOKER_CLEARS: Final = 2
LEAD_LATER_TRICK_WEIGHT: Final = 0.6
LEAD_RESCUE: Final = 0.4
TRUMP_LEAD: Final = 0.5
BIDDERS_TRUMP_LEAD: Final = 1.5
LONG_SUIT_LEAD: Final = 0.03
LONG_SUIT_LEAD_NO_TRUMP: Final = 0.15

# Misère, as the bidder.
JOKER_DANGER: Final = 2.0
CARDS_GONE_PER_DUCK: Final = 1.2
DANGER_CURVE: Final = 1.2
LATER_ROUND: Final = 0.8
DANGER_PER_RANK: Final = 0.0001  # Between equals, shed the higher card.
LEAD_DANGER_SHED: Final = 0.8

# Misère, as a defender.
HOLE: Final = 0.7  # A suit in which a defender's own low cards outlast the open hand's.
PER_DUCK: Final = 0.6  # What is left of a lead's threat for each card that the bidder may hold under it.
DEFENDER_VOID: Final = 0.5
SHORT_SUIT: Final = 0.02
KEEP_LONG_SUIT: Final = 1.0
