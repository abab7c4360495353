"""Practice tables, and the help that they give. Any of it marks that side as assisted for the whole match."""

from functools import reduce

from fivehundred_rules import Match, RulesError
from fivehundred_rules.records import parse_deal

from ..protocol import events
from ..protocol.errors import Refusal
from ..protocol.fields import Level
from ..protocol.requests import ChosenDeal
from ..room.log import announce
from ..room.transaction import Moment
from . import comparisons, line_ups, matches, seating, take_backs
from .deadlines import BotTurn, bot_turn
from .rights import require_game, require_seat, require_turn
from .state import Member, Table


def begin(table: Table, level: Level, chosen: ChosenDeal | None, moment: Moment) -> Table:
    if chosen is None:
        return matches.start(seating.fill_bots(table, level), moment)
    try:
        deal = parse_deal(chosen.cards, chosen.kitty, chosen.rows)
        match = Match.start(table.rules, deal, dealer=chosen.dealer, scores=chosen.scores)
        played = reduce(Match.play, chosen.moves or (), match)
    except RulesError as error:
        raise Refusal("bad_request", str(error)) from None
    table = seating.fill_bots(seating.sit(table, table.members[0], chosen.seat), level)
    if chosen.moves is not None:
        if played.result is None:
            raise Refusal("bad_request", "Those moves do not finish the hand, so it has no result to compare with.")
        table = table.but(precedents=(comparisons.precedent(played, chosen.seat),))
    return matches.with_deal(table.with_help_for(chosen.seat).with_hand_not_own(1, chosen.seat), match, moment)


def set_level(table: Table, level: Level) -> Table:
    """Give every bot this level. A practice table begins full, so there is no free seat to fill."""
    for seat, occupant in enumerate(table.seats):
        if not isinstance(occupant, str):
            table = seating.add_bot(table, seat, level)
    return table


def take_hint(table: Table, member: Member, turn: str | None) -> Table:
    if not (table.practice or table.settings.hints):
        raise Refusal("not_allowed", "The host has not allowed hints at this table.")
    seat = require_turn(table, member, game := require_game(table, turn))
    if not table.practice:
        # Once a hand, or four learners would push everything else out of the chat.
        once = f"hint {table.match_number} {game.match.hand_number} {member.id}"
        table = announce(table, events.TookHint(member.name), key=once)
    return table.with_help_for(seat)


def hint_turn(table: Table) -> BotTurn:
    """The question to put to a bot for a hint, at a level no weaker than the opposition or than Standard."""
    return bot_turn(require_game(table, None), "expert" if table.has_expert else "standard")


def undo(table: Table, member: Member, turn: str | None, moment: Moment) -> Table:
    if not table.practice:
        raise Refusal("not_allowed", "Undo is for practice tables only.")
    match, seat = require_game(table, turn).match, require_seat(table, member)
    if table.ended is not None:
        raise Refusal("not_allowed", "The match has been ended.")
    if match.hand_number <= table.reviewed_hands:
        raise Refusal("not_allowed", "This hand has been reviewed with all its cards, so it cannot be undone.")
    earlier = take_backs.before_last_move(match, seat)
    table = table.with_member(member.but(covered=False))
    table = line_ups.count_wins(table.with_help_for(seat), match, -1)
    return matches.with_match(table, earlier, moment)


def mark_reviewed(table: Table, number: int | None) -> Table:
    """Note which hands a record is about to show, where undo could reopen them."""
    shown = matches.summary(table, number)
    if table.practice and shown.number == table.match_number:
        return table.but(reviewed_hands=shown.hands)
    return table
