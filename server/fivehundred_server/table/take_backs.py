"""Taking a move back at a shared table, with the opponents' consent. Bots and clocks wait for the answer."""

from fivehundred_rules import GameView, Match

from ..protocol import events
from ..protocol.errors import Refusal
from ..room.log import announce
from ..room.transaction import Moment
from . import covers, matches
from .rights import require_game, require_seat
from .state import Member, Table, TakeBack

ANSWER_SECONDS = 30
ASKS_A_TURN = 3  # Each holds the game up.


def ask(table: Table, member: Member, turn: str, moment: Moment) -> Table:
    seat, match = require_seat(table, member), require_game(table, turn).match
    if not table.settings.take_backs:
        raise Refusal("not_allowed", "Take-backs are switched off at this table.")
    if match.to_move is None:
        raise Refusal("not_allowed", "The hand is over, so nothing can be taken back.")
    if table.time_called:
        raise Refusal("not_allowed", "Time has been called, so nothing can be taken back.")
    _require_nothing_turned_up(before_last_move(match, seat), match)
    table = settle(table, moment)
    if table.take_back:
        if table.take_back.seat != seat:
            raise Refusal("not_allowed", "Someone else has asked to take a move back. That comes first.")
        return table
    asked = tuple(each for each in table.take_backs_asked if each[0] == turn)
    if asked.count((turn, seat)) >= ASKS_A_TURN:
        raise Refusal("not_allowed", f"You have asked {ASKS_A_TURN} times. Play must go on.")
    # With three or five players everyone has a side of their own, so this gives no secret partner away.
    opponents = [other for other in range(len(table.seats)) if table.rules.side_of(other) != table.rules.side_of(seat)]
    here = tuple(other for other in opponents if (person := _own_player(table, other)) and not person.away)
    if table.in_a_round and not here:
        raise Refusal("not_allowed", "At a card night, only a person can allow a take-back, and no opponent is here.")
    return table.but(take_back=TakeBack(seat, here, moment.now), take_backs_asked=(*asked, (turn, seat)))


def answer(table: Table, member: Member, turn: str | None, moment: Moment, *, allow: bool) -> Table:
    seat, asked = require_seat(table, member), table.take_back
    require_game(table, turn)
    if asked is None or moment.now >= asked.since + ANSWER_SECONDS:
        raise Refusal("not_allowed", "Nobody is asking to take a move back now.")
    if seat == asked.seat and not allow:
        return _end(table, asked, moment.now)
    if table.rules.side_of(seat) == table.rules.side_of(asked.seat):
        raise Refusal("not_allowed", "That is for the opponents to answer.")
    if not allow:
        table = announce(table, events.TakeBackRefused(_asker(table, asked).name, by=member.name))
        return _end(table, asked, moment.now)
    waiting_for = tuple(other for other in asked.waiting_for if other != seat)
    return table.but(take_back=asked.but(waiting_for=waiting_for, consented=asked.consented or not member.program))


def deadline(table: Table) -> float | None:
    return table.take_back.since + ANSWER_SECONDS if table.take_back else None


def settle(table: Table, moment: Moment) -> Table:
    """Grant the request once no person is left to ask, or end it if its time is up or its asker has gone."""
    if (asked := table.take_back) is None:
        return table
    if not isinstance(table.at(asked.seat), Member):
        return _end(table, asked, moment.now)
    asker = _asker(table, asked)
    if moment.now >= asked.since + ANSWER_SECONDS:
        return _end(announce(table, events.TakeBackLapsed(asker.name)), asked, moment.now)
    # One who was asked keeps their say while away, since a reload or a locked screen is no consent.
    if people := tuple(seat for seat in asked.waiting_for if _own_player(table, seat)):
        return table.but(take_back=asked.but(waiting_for=people))
    if table.in_a_round and not asked.consented:  # A night counts an assisted side's points in full.
        return _end(announce(table, events.TakeBackLapsed(asker.name)), asked, moment.now)
    earlier = before_last_move(require_game(table, None).match, asked.seat)
    table = covers.end_cover(table if asked.consented else table.with_help_for(asked.seat), asker)
    return announce(matches.with_match(table, earlier, moment), events.TookBack(asker.name))


def before_last_move(match: Match, seat: int) -> Match:
    own = [index for index, (mover, _) in enumerate(match.moves) if mover == seat]
    if not own:
        raise Refusal("not_allowed", "You have made no move in this hand yet.")
    return match.rewind(own[-1])


def _own_player(table: Table, seat: int) -> Member | None:
    """The person who plays this seat, unless a bot or a program does."""
    who = table.at(seat)
    return who if isinstance(who, Member) and not (who.program or who.covered) else None


def _require_nothing_turned_up(earlier: Match, match: Match) -> None:
    then, now = earlier.game_view(), match.game_view()
    if now["contract"] and not then["contract"]:
        raise Refusal("not_allowed", "The kitty has been picked up since, so that cannot be taken back.")
    if now["exposed"] and not then["exposed"]:
        raise Refusal("not_allowed", "The open hand has been shown since, so that cannot be taken back.")
    if _covered(now) < _covered(then):
        raise Refusal("not_allowed", "A covered card has been turned up since, so that cannot be taken back.")


def _covered(game: GameView) -> int:
    return sum(pile["covered"] for row in game["rows"] for pile in row)


def _asker(table: Table, asked: TakeBack) -> Member:
    asker = table.at(asked.seat)
    assert isinstance(asker, Member)
    return asker


def _end(table: Table, asked: TakeBack, now: float) -> Table:
    """End the request. The wait goes on from where it was, so that asking buys nobody a fresh clock."""
    waited = max(0, asked.since - require_game(table, None).since)
    return table.but(take_back=None).with_clock_from(now - waited)
