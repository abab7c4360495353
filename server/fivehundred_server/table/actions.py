"""What each request does to a table. The sender's role has been checked already."""

from collections.abc import Mapping
from dataclasses import replace

from fivehundred_rules import BadNotation, BadOptions, Rules, parse_move

from ..protocol import events
from ..protocol import requests as r
from ..protocol.door_requests import Answer
from ..protocol.errors import Refusal
from ..protocol.fields import Settings
from ..protocol.ids import PersonId, TableCode
from ..room import log
from ..room.log import announce
from ..room.state import Change
from ..room.transaction import Moment
from . import asks, comparisons, covers, endings, matches, membership, practice, rights, seating, take_backs
from .door import DOOR
from .state import Member, Table


def create(code: TableCode, request: r.Create, person: PersonId, name: str | None, moment: Moment) -> Table:
    if name is None and not request.practice:
        raise Refusal("bad_request", "A name is needed to create a table.")
    if request.deal is not None and not request.practice:
        raise Refusal("not_allowed", "Only a practice table can be given its cards.")
    if request.date is not None:
        raise Refusal("bad_request", "A date goes only with daily: true.")
    rules, settings = chosen_rules(request.rules or {}), chosen_settings(Settings(), request.settings)
    table = Table(code, rules, (None,) * rules.players, settings, practice=request.practice)
    table = membership.settle_host(DOOR.join(table, person, name or "You", moment.now))
    return practice.begin(table, request.level, request.deal, moment) if request.practice else table


def move(table: Table, sender: Member, request: r.Move, moment: Moment) -> Change[Table]:
    try:
        parsed = parse_move(request.move)
    except BadNotation as error:
        raise Refusal("bad_request", str(error)) from None
    game = rights.require_game(table, request.turn)
    seat = rights.require_turn(table, sender, game)
    if sender.covered:
        table = covers.end_cover(table, sender)
        return Change(matches.play(table, game, seat, parsed, moment).state)
    return matches.play(table, game, seat, parsed, moment)


def sit(table: Table, sender: Member, request: r.Sit, moment: Moment) -> Table:
    if request.member is not None and request.member != sender.id:
        return seating.give_seat(table, sender, table.member(request.member), request.seat)
    return seating.sit(table, sender, request.seat)


def stand(table: Table, sender: Member, request: r.Stand, moment: Moment) -> Table:
    return seating.stand(table, sender, request.member)


def swap(table: Table, sender: Member, request: r.Swap, moment: Moment) -> Table:
    return seating.swap(table, request.seats[0], request.seats[1], request.names)


def fill_bots(table: Table, sender: Member, request: r.FillBots, moment: Moment) -> Table:
    if table.practice and request.level:
        return practice.set_level(table, request.level)
    return seating.fill_bots(table, request.level or "standard")


def add_bot(table: Table, sender: Member, request: r.AddBot, moment: Moment) -> Table:
    return seating.add_bot(table, request.seat, request.level)


def remove_bot(table: Table, sender: Member, request: r.RemoveBot, moment: Moment) -> Table:
    return seating.remove_bot(table, request.seat)


def ask_seat(table: Table, sender: Member, request: r.AskSeat, moment: Moment) -> Table:
    return asks.ask(table, sender, request.seat)


def join(table: Table, person: PersonId, name: str | None, now: float, *, program: bool) -> Table:
    joined = DOOR.join(table, person, name, now)
    return table if joined is table else joined.with_member(joined.members[-1].but(program=program))


def answer(table: Table, person: PersonId, request: Answer, moment: Moment) -> Table:
    """Answer a request for a seat, or else one at the door."""
    sender = DOOR.require_hold(table, person)[0]
    for asked in table.asks:
        if asked.member == request.member:
            return asks.answer(table, sender, asked, request.seat, allow=request.allow)
    if sender.id not in table.trusted and not any(knock.claims == sender.id for knock in table.knocks):
        raise Refusal("not_host", "Only the host or a player can answer a request.")
    return DOOR.answer(table, person, request.member, moment.now, allow=request.allow)


def cover(table: Table, sender: Member, request: r.Cover, moment: Moment) -> Table:
    return covers.cover(table, sender, request.seat, moment.now, on=request.on)


def leave(table: Table, sender: Member, request: r.Leave, moment: Moment) -> Table:
    return membership.leave(table, sender)


def rename(table: Table, sender: Member, request: r.Rename, moment: Moment) -> Table:
    return membership.rename(table, sender, request.name)


def choose_face(table: Table, sender: Member, request: r.ChooseFace, moment: Moment) -> Table:
    return table.with_member(sender.but(face=request.face))


def remove(person: PersonId, table: Table, sender: Member, request: r.Remove, moment: Moment) -> Table:
    return membership.remove(table, request.member, person)


def make_host(table: Table, sender: Member, request: r.MakeHost, moment: Moment) -> Table:
    return membership.make_host(table, request.member)


def lock(table: Table, sender: Member, request: r.Lock, moment: Moment) -> Table:
    return table.but(locked=request.locked)


def say(table: Table, sender: Member, request: r.Chat, moment: Moment) -> Table:
    return log.say(table, sender, request.text, request.key)


def pin(table: Table, sender: Member, request: r.Pin, moment: Moment) -> Table:
    if request.link is None or request.link == table.pinned:
        return table.but(pinned=request.link)
    return announce(table.but(pinned=request.link), events.Pinned(sender.name))


def configure(table: Table, sender: Member, request: r.Configure, moment: Moment) -> Table:
    if request.rules is not None:
        rules = chosen_rules(request.rules)
        rights.require_lobby(table, "change the rules")
        table = seating.resize(table.but(rules=rules), rules.players)
    settings = chosen_settings(table.settings, request.settings)
    new_clock = (settings.turn_seconds, settings.auto_deal) != (table.settings.turn_seconds, table.settings.auto_deal)
    if new_clock and not table.time_called:
        table = table.with_clock_from(moment.now)  # A new clock must not run out the moment that it is set.
    return table.but(settings=settings)


def start(table: Table, sender: Member, request: r.Start, moment: Moment) -> Table:
    if table.game is None:
        asks.require_none_from_players(table)
    return matches.start(table, moment)


def deal(table: Table, sender: Member, request: r.DealNext, moment: Moment) -> Table:
    return matches.deal(table, rights.require_game(table, request.turn), moment)


def concede(table: Table, sender: Member, request: r.Concede, moment: Moment) -> Table:
    return endings.concede(table, rights.require_game(table, request.turn), sender, moment)


def end_match(table: Table, sender: Member, request: r.EndMatch, moment: Moment) -> Table:
    return endings.end_now(table, rights.require_game(table, request.turn), sender, moment)


def ask_end(table: Table, sender: Member, request: r.AskEnd, moment: Moment) -> Table:
    if sender.id != table.acting_host:
        rights.require_seat(table, sender)
    return endings.ask(table, rights.require_game(table, None), sender, moment)


def answer_end(table: Table, sender: Member, request: r.AnswerEnd, moment: Moment) -> Table:
    return endings.answer(table, sender, moment, allow=request.allow)


def rematch(table: Table, sender: Member, request: r.Rematch, moment: Moment) -> Table:
    if request.lobby:
        rights.require_host(table, sender, "go back to the lobby, where nobody else could start")
    table = matches.clear_away(table, keep_covers=not request.lobby)
    table = seating.rotate(table) if request.rotate else table
    table = seating.take_turns(table, sender) if request.take_turns else table
    return table if request.lobby else matches.start(table, moment)


def show_record(table: Table, sender: Member, request: r.GetRecord, moment: Moment) -> Table:
    return practice.mark_reviewed(table, request.match)


def show_comparison(table: Table, sender: Member, request: r.Compare, moment: Moment) -> Table:
    comparisons.require_finished(table, request.hand)
    return practice.mark_reviewed(table, request.hand)


def take_hint(table: Table, sender: Member, request: r.Hint, moment: Moment) -> Table:
    return practice.take_hint(table, sender, request.turn)


def undo(table: Table, sender: Member, request: r.Undo, moment: Moment) -> Table:
    return practice.undo(table, sender, request.turn, moment)


def ask_undo(table: Table, sender: Member, request: r.AskUndo, moment: Moment) -> Table:
    return take_backs.ask(table, sender, request.turn, moment)


def answer_undo(table: Table, sender: Member, request: r.AnswerUndo, moment: Moment) -> Table:
    return take_backs.answer(table, sender, request.turn, moment, allow=request.allow)


def chosen_rules(options: Mapping[str, object]) -> Rules:
    try:
        return Rules.from_json(options)
    except BadOptions as error:
        raise Refusal("bad_request", str(error)) from None


def chosen_settings(settings: Settings, change: r.SettingsChange | None) -> Settings:
    return settings if change is None else replace(settings, **change.model_dump(exclude_unset=True))
