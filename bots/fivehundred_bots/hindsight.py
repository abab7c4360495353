"""The reason for a move that has been made. A record keeps no reasons, so each is read again off the seat's view."""

from fivehundred_rules import View
from fivehundred_rules.notation import is_same_move

from .levels import choose
from .position import Position
from .reasons import explain


def reason_for(view: View, move: str, level: str | None) -> str | None:
    """Why a bot of this level made `move` from this view. With no level, the seat is a person's.

    A bot may have moved for that person, so their move has Standard's reason if Standard makes it too, and else none.
    """
    if level in (None, "easy"):  # Only Easy has reasons of its own.
        decision = choose(view, level or "standard")
        if is_same_move(decision.move, move):
            return decision.reason
    return explain(Position(view), move) if level else None
