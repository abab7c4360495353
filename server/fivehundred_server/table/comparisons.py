"""Setting a hand beside an earlier play of the same deal: Expert's in today's deals, or the player's own."""

from collections.abc import Sequence

from fivehundred_rules import HandRecord, Match, Record
from fivehundred_rules.notation import is_same_move

from ..protocol.comparisons import Comparison, HandOutcome
from ..protocol.errors import Refusal
from .state import Precedent, Table


def outcome(match: Match, seat: int) -> HandOutcome:
    """How the hand that has just ended went for this seat's side."""
    row, rules = match.result, match.rules
    assert row is not None
    side = rules.side_of(seat)
    others = max(change for other, change in enumerate(row["change"]) if other != side)
    tricks = sum(taken for other, taken in enumerate(row["taken"]) if rules.side_of(other) == side)
    return {"contract": row["contract"], "made": row["made"], "tricks": tricks, "points": row["change"][side] - others}


def precedent(match: Match, seat: int) -> Precedent:
    return Precedent(match.dealer, match.deal, tuple(move for _, move in match.moves), seat, outcome(match, seat))


def compare(yours: HandOutcome, moves: Sequence[str], theirs: HandOutcome, their_moves: Sequence[str]) -> Comparison:
    pairs = enumerate(zip(moves, their_moves, strict=False), start=1)
    parted = next((step for step, (one, other) in pairs if not is_same_move(one, other)), None)
    return {"yours": yours, "theirs": theirs, "score": yours["points"] - theirs["points"], "parted": parted}


def settle(table: Table) -> Table:
    """Compare a hand that has a precedent as it ends, and drop that if the hand is undone."""
    number = table.match_number
    if table.game is None or number > len(table.precedents) or (match := table.game.match).hand_number > 1:
        return table
    made, earlier = table.comparisons[: number - 1], table.precedents[number - 1]
    if match.result:
        now = precedent(match, earlier.seat)
        made += (compare(now.outcome, now.moves, earlier.outcome, earlier.moves),)
    return table.but(comparisons=made)


def require_finished(table: Table, number: int) -> Comparison:
    if number > len(table.comparisons):
        raise Refusal("not_allowed", "There is nothing to compare until that hand has been played out.")
    return table.comparisons[number - 1]


def as_played_before(record: Record, earlier: Precedent, name: str | None) -> Record:
    """The record of one hand, with its precedent's moves in place of its own."""
    hand: HandRecord = {**record["hands"][0], "moves": earlier.moves}
    names = [name if name and seat == earlier.seat else each for seat, each in enumerate(record["names"])]
    return {**record, "names": names, "assisted": False, "hands": [hand]}
