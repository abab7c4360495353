"""Which of a person's hands can be looked through for mistakes, and when."""

from ..protocol.tokens import is_stored
from ..room.state import News, Unreviewed
from .state import Member, Table

MAX_HANDS = 12  # The last of a longer match.
UNDO_SECONDS = 3600  # After this, a finished practice match is taken to be over for good.


def settle(before: Table | None, table: Table) -> Table:
    """As a match finishes, tell each person which hands they played for themselves."""
    if before is None or before.status != "playing" or table.status != "finished":
        return table
    news = (
        News(holder.person, unreviewed=each)
        for member in table.members
        if not member.program
        for each in _own_hands(table, member)
        for holder in member.holders
        if is_stored(holder.person)
    )
    return table.but(news=(*table.news, *news))


def undoable_hand(table: Table, match: int) -> int | None:
    """The hand of that match which its player could still take up again."""
    if not (table.practice and table.members and table.game) or table.daily or table.ended:
        return None
    hand = table.game.match.hand_number
    return hand if match == table.match_number and hand > table.reviewed_hands else None


def is_left_for_good(table: Table, now: float) -> bool:
    return table.status == "finished" and table.game is not None and now >= table.game.since + UNDO_SECONDS


def _own_hands(table: Table, member: Member) -> list[Unreviewed]:
    assert table.game is not None
    if table.daily:
        return [Unreviewed(table.code, n, ((1, each.seat),)) for n, each in enumerate(table.precedents, start=1)]
    hands = []
    for hand in range(1, len(table.game.match.scorecard) + 1)[-MAX_HANDS:]:
        seat = next(each for each in reversed(table.line_ups) if each.from_hand <= hand).seat_of(member.id)
        if seat is not None and (hand, seat) not in table.not_own:
            hands.append((hand, seat))
    return [Unreviewed(table.code, table.match_number, tuple(hands))] if hands else []
