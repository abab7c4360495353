"""What a defender notices about a misère hand that is face up."""

from .compiling import compiled
from .machine import count, highest, lowest
from .mind import Mind, offer
from .numbering import NAMING
from .table import suit_cards


@compiled
def _trap(theirs: int, ours: int) -> int:
    """The first round of a suit in which the bidder cannot get under our low cards, up to 3. Or 0 if there is none."""
    rounds = 1
    while theirs and ours:
        if lowest(ours) < lowest(theirs):
            return min(rounds, 3)
        theirs &= theirs - 1
        ours &= ours - 1
        rounds += 1
    return 0


@compiled
def weak_suits(ranking: int, exposed: int, held: int, unseen: int) -> int:
    """Four bits for the suits in which these cards can trap the bidder, and four for those in which any can."""
    weak = 0
    for suit in range(4):
        cards = suit_cards(ranking, suit)
        weak |= (_trap(exposed & cards, held & cards) != 0) << suit
        weak |= (_trap(exposed & cards, (held | unseen) & cards) != 0) << 4 + suit
    return weak


@compiled
def offer_against_open_hand(
    mind: Mind, move: int, page: int, effect: int, holdings: tuple[int, int, int], weak_elsewhere: int
) -> None:
    """`holdings` are of the card's suit: the bidder's, this seat's and the unseen."""
    theirs, mine, unseen = holdings
    card = 1 << (move & NAMING - 1)
    lower, rest = card - 1, mine & ~card
    # The defenders must be rid of these before the bidder's top card can win a trick.
    blockers = -(1 << highest(theirs)) if theirs else 0
    facts = (
        effect,
        min(count(theirs & ~lower), 3) + 4 * min(count(theirs & lower), 3),
        min(count(rest & ~lower), 3) + 4 * min(count(rest & lower), 3),
        count(unseen & ~lower),
        count(unseen & lower),
        _trap(theirs, mine) + 4 * _trap(theirs, mine | unseen),
        _trap(theirs, rest) + 4 * _trap(theirs, unseen),
        min(count(unseen & blockers), 3) + 4 * min(count(mine & blockers), 3),
        count(unseen & (1 << highest(theirs)) - 1) + 1 if theirs else 0,
        count(theirs) + 8 * (card & blockers != 0),
        min(count(weak_elsewhere & 15), 2) + 3 * count(weak_elsewhere >> 4),
    )
    offer(mind, move, page, facts)
