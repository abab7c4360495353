"""What a contract would do to the match."""

from fivehundred_rules import Bid
from fivehundred_rules.scoring import TARGET

from .position import Position


def stake(position: Position, bid: Bid) -> int:
    """What the bidder wins or loses. With five players it is as a rule shared with a called partner."""
    return bid.value // 2 if position.rules.players == 5 and not bid.is_misere else bid.value


def wins_match(position: Position, seat: int, bid: Bid) -> bool:
    """Whether making this contract would win the match for this seat."""
    return position.game["scores"][position.rules.side_of(seat)] + stake(position, bid) >= TARGET


def loses_match(position: Position, seat: int, bid: Bid) -> bool:
    """Whether being set in this contract would lose the match for this seat."""
    return position.game["scores"][position.rules.side_of(seat)] - stake(position, bid) <= -TARGET
