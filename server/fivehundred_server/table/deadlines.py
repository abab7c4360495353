"""What happens by itself, and when. With no person present, play waits, unless a card night needs it."""

from typing import NamedTuple
from zlib import crc32

from fivehundred_rules import View

from ..protocol import events
from ..protocol.fields import Level, Pace
from ..room.log import announce
from ..room.state import Change
from ..room.transaction import Moment
from . import covers, endings, matches, take_backs
from .door import DOOR
from .state import Bot, Game, Member, Table


class Pauses(NamedTuple):
    """How long a table pauses, in seconds."""

    thinking: float
    after_trick: float
    before_deal: float


PAUSES: dict[Pace, Pauses] = {
    "relaxed": Pauses(thinking=1.1, after_trick=1.2, before_deal=12),
    "brisk": Pauses(thinking=0.45, after_trick=1.35, before_deal=7),
    "instant": Pauses(thinking=0, after_trick=0, before_deal=0),
}

STALLED_SECONDS = 20  # Once time has been called, a bot takes over from anyone who takes longer.


class BotTurn(NamedTuple):
    """All that a bot is given."""

    turn: str
    view: View
    level: Level
    seed: int


def next_deadline(table: Table) -> float | None:
    kinds = _game_deadline, _host_deadline, _lobby_deadline, take_backs.deadline, endings.deadline
    due = [deadline for kind in kinds if (deadline := kind(table)) is not None and _is_running(table)]
    if table.knocks:  # Even with nobody here, since people are asked wherever they are.
        due.append(min(knock.until for knock in table.knocks))
    return min(due, default=None)


def clock_end(table: Table) -> float | None:
    """When the person to move runs out of time."""
    game, limit = table.game, table.settings.turn_seconds
    if table.time_called:
        limit = min(limit or STALLED_SECONDS, table.settings.idle_seconds or STALLED_SECONDS, STALLED_SECONDS)
    if limit is None or game is None or game.match.to_move is None or _bot_plays(table, game.match.to_move):
        return None
    return game.since + limit if table.attended and not table.take_back else None


def due_bot_turn(table: Table, now: float) -> BotTurn | None:
    game = table.game
    if game is None or (seat := game.match.to_move) is None or not _is_due(table, _game_deadline(table), now):
        return None
    occupant = table.seats[seat]
    return bot_turn(game, occupant.level if isinstance(occupant, Bot) else "standard")


def bot_turn(game: Game, level: Level) -> BotTurn:
    assert game.match.to_move is not None
    return BotTurn(game.turn, game.match.view(game.match.to_move), level, crc32(game.turn.encode()))


def bot_move(turn: str, move: str, table: Table, moment: Moment, *, stood_in: bool = False) -> Change[Table]:
    """Make the move, unless the game has changed or its player has come back while the bot thought."""
    game = table.game
    if game is None or game.turn != turn or (seat := game.match.to_move) is None:
        return Change(table)
    if not _is_due(table, _game_deadline(table), moment.now):
        return Change(table)
    player = table.at(seat)
    if stood_in and isinstance(player, Bot) and not table.stood_in:
        table = announce(table.but(stood_in=True), events.StoodIn(player.name))
        return Change(matches.play(table, game, seat, move, moment).state)
    if not isinstance(player, Member):
        return matches.play(table, game, seat, move, moment)
    table = table.with_hand_not_own(game.match.hand_number, seat)
    if player.covered or player.away:
        table = covers.begin_cover(table, player, "away")
    elif table.time_called:
        table = covers.begin_cover(table, player, "idle")
    else:
        table = announce(table, events.TimedOut(player.name))
    return Change(matches.play(table.with_help_for(seat) if table.practice else table, game, seat, move, moment).state)


def clock_ran_during(table: Table, fault: float) -> bool:
    """Whether the person to move has lost some of their time to a fault that lasted until then."""
    return table.game is not None and table.game.since <= fault and clock_end(table) is not None


def restart_clock(table: Table, moment: Moment) -> Table:
    return table.with_clock_from(moment.now)


def tick(table: Table, moment: Moment) -> Table:
    """Do whatever is due that needs no thought."""
    table = DOOR.settle(table, moment.now)
    if not _is_running(table):
        return table
    table = endings.settle(take_backs.settle(table, moment), moment)
    if _is_due(table, _lobby_deadline(table), moment.now):
        table = table.but(host_idle=True)
    if _is_due(table, _host_deadline(table), moment.now):
        table = table.but(host_absent=True)
    if table.game and table.between_hands and _is_due(table, _game_deadline(table), moment.now):
        table = matches.deal(table, table.game, moment)
    return table


def _is_running(table: Table) -> bool:
    return table.anyone_present or table.must_finish


def _is_due(table: Table, deadline: float | None, now: float) -> bool:
    return deadline is not None and deadline <= now and _is_running(table)


def _host_deadline(table: Table) -> float | None:
    if table.host is None or table.host_absent:
        return None
    since = table.member(table.host).away_since
    return None if since is None else since + table.settings.host_away_seconds


def _lobby_deadline(table: Table) -> float | None:
    """When the other players may start without the host."""
    limit = table.settings.idle_seconds
    if table.game or table.host_idle or limit is None or not table.trusted - {table.acting_host}:
        return None
    return table.lobby_since + limit


def _game_deadline(table: Table) -> float | None:
    game = table.game
    if game is None or game.match.winners is not None:
        return None
    pauses, seat = PAUSES[table.settings.pace], game.match.to_move
    if seat is None:
        deals_itself = table.must_finish or (table.settings.auto_deal and table.attended)
        return game.since + pauses.before_deal if deals_itself else None
    if not _bot_plays(table, seat):
        return clock_end(table)
    return game.since + _thinking_time(game, pauses) if table.attended and not table.take_back else None


def _bot_plays(table: Table, seat: int) -> bool:
    occupant = table.seats[seat]
    return table.member(occupant).covered if isinstance(occupant, str) else True


def _thinking_time(game: Game, pauses: Pauses) -> float:
    # Uneven like a person's, but drawn from the turn alone: a pause that followed the cards would be a tell.
    unevenness = 0.75 + crc32(game.turn.encode()) % 64 / 128
    return pauses.thinking * unevenness + (pauses.after_trick if game.match.tricks_done else 0)
