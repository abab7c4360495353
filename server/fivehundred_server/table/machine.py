"""The way in: each function takes a table and a command, and returns the change or raises `Refusal`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias, assert_never

from fivehundred_rules import BadNotation, BadOptions, Rules, parse_move

from ..protocol import requests as r
from ..protocol.errors import Refusal
from ..protocol.fields import Settings
from . import asks, chat, matches, membership, practice, presence, rights, seating
from .state import Change, Member, Moment, Table

Command: TypeAlias = Callable[[Table, Moment], Table | Change]

_HOST_ONLY: Mapping[type, str] = {
    r.Swap: "swap seats",
    r.FillBots: "add bots",
    r.AddBot: "add bots",
    r.RemoveBot: "remove a bot",
    r.Answer: "answer a request for a seat",
    r.Remove: "remove someone",
    r.Lock: "lock the table",
    r.Configure: "change the rules and settings",
    r.Start: "start the match",
    r.DealNext: "deal",
    r.EndMatch: "end the match",
    r.Rematch: "start a rematch",
}


def run(command: Command, table: Table, moment: Moment) -> Change:
    """Run any command, then restore what must always hold. A change to nothing holds the same table."""
    outcome = command(table, moment)
    change = outcome if isinstance(outcome, Change) else Change(outcome)
    if change.move is not None or change.table is table:
        return change
    settled = membership.settle_host(asks.settle(change.table))
    return Change(table if settled == table else settled)


def create(code: str, request: r.Create, token_hash: str, moment: Moment) -> Table:
    if request.name is None and not request.practice:
        raise Refusal("bad_request", "A name is needed to create a table.")
    if request.deal is not None and not request.practice:
        raise Refusal("not_allowed", "Only a practice table can be given its cards.")
    rules, settings = _rules(request.rules or {}), _settings(Settings(), request.settings)
    table = Table(code, rules, settings, seats=(None,) * rules.players, practice=request.practice)
    table = membership.settle_host(membership.join(table, request.name or "You", token_hash, moment.now))
    return practice.begin(table, request.level, request.deal, moment) if request.practice else table


def move(token_hash: str, request: r.Move, table: Table, moment: Moment) -> Change:
    member = rights.require_member(table, token_hash)
    try:
        parsed = parse_move(request.move)
    except BadNotation as error:
        raise Refusal("bad_request", str(error)) from None
    game = rights.require_game(table, request.turn)
    seat = rights.require_turn(table, member, game)
    if member.covered:
        table = presence.set_cover(table, member, on=False)
        return Change(matches.play(table, game, seat, parsed, moment).table)
    return matches.play(table, game, seat, parsed, moment)


def transfer(token_hash: str, secret_hash: str, table: Table, moment: Moment) -> Table:
    return membership.offer_transfer(table, rights.require_member(table, token_hash), secret_hash, moment.now)


def act(token_hash: str, request: r.Act, table: Table, moment: Moment) -> Table:
    member = rights.require_member(table, token_hash)
    if doing := _HOST_ONLY.get(type(request)):
        rights.require_host(table, member, doing)
    if isinstance(request, r.SeatRequest):
        return _about_seats(table, member, request, moment)
    if isinstance(request, r.PeopleRequest):
        return _about_people(table, member, request)
    return _about_the_match(table, member, request, moment)


def _about_seats(table: Table, member: Member, request: r.SeatRequest, moment: Moment) -> Table:
    match request:
        case r.Sit():
            return seating.sit(table, member, request.seat)
        case r.Stand():
            return seating.stand(table, member, request.member)
        case r.Swap():
            return seating.swap(table, *request.seats)
        case r.FillBots() if table.practice and request.level:
            return practice.set_level(table, request.level)
        case r.FillBots():
            return seating.fill_bots(table, request.level or "standard")
        case r.AddBot():
            return seating.add_bot(table, request.seat, request.level)
        case r.RemoveBot():
            return seating.remove_bot(table, request.seat)
        case r.AskSeat():
            return asks.ask(table, member, request.seat)
        case r.Answer():
            return asks.answer(table, member, request.member, allow=request.allow, now=moment.now)
        case r.Cover():
            return presence.cover(table, member, request.seat, on=request.on)
    assert_never(request)


def _about_people(table: Table, member: Member, request: r.PeopleRequest) -> Table:
    match request:
        case r.Leave():
            return membership.leave(table, member)
        case r.Rename():
            return membership.rename(table, member, request.name)
        case r.Remove():
            return membership.remove(table, request.member)
        case r.MakeHost():
            return membership.make_host(table, member, request.member)
        case r.Lock():
            return table.but(locked=request.locked)
        case r.Chat():
            return chat.say(table, member, request.text, request.key)
    assert_never(request)


def _about_the_match(table: Table, member: Member, request: r.MatchRequest, moment: Moment) -> Table:
    match request:
        case r.Configure():
            return _configure(table, request, moment)
        case r.Start():
            return matches.start(table, moment)
        case r.DealNext():
            return matches.deal(table, rights.require_game(table, request.turn), moment)
        case r.Concede():
            side = table.rules.side_of(rights.require_seat(table, member))
            others = [other for other in range(table.rules.sides) if other != side]
            table = matches.stop(table, rights.require_game(table, request.turn), "conceded", others, moment)
            return chat.announce(table, f"{member.name} has conceded the match.")
        case r.EndMatch():
            table = matches.stop(table, rights.require_game(table, request.turn), "called_off", (), moment)
            return chat.announce(table, f"{member.name} has ended the match.")
        case r.Rematch():
            return matches.rematch(table, request.match, moment, rotate=request.rotate, lobby=request.lobby)
        case r.GetRecord():
            return practice.mark_reviewed(table, request.match)
        case r.Hint():
            return practice.take_hint(table, member, request.turn)
        case r.Undo():
            return practice.undo(table, member, request.turn, moment)
    assert_never(request)


def _configure(table: Table, request: r.Configure, moment: Moment) -> Table:
    if request.rules is not None:
        rules = _rules(request.rules)
        rights.require_lobby(table, "change the rules")
        table = seating.resize(table.but(rules=rules), rules.players)
    settings = _settings(table.settings, request.settings)
    if settings != table.settings:
        table = table.with_clock_from(moment.now)  # A new clock must not run out the moment that it is set.
    return table.but(settings=settings)


def _rules(options: Mapping[str, object]) -> Rules:
    try:
        return Rules.from_json(options)
    except BadOptions as error:
        raise Refusal("bad_request", str(error)) from None


def _settings(settings: Settings, change: r.SettingsChange | None) -> Settings:
    return settings if change is None else replace(settings, **change.model_dump(exclude_unset=True))
