"""The table machine on its own: no socket, no store, and a clock that the test moves."""

import json
from functools import partial
from itertools import count
from random import Random

import pytest

from fivehundred_server.api.registry import ROWS, parse_request
from fivehundred_server.protocol.errors import Refusal
from fivehundred_server.room import presence
from fivehundred_server.room.transaction import Moment
from fivehundred_server.table import actions, deadlines, machine, snapshots
from fivehundred_server.table.door import DOOR

from .client import plain_move


def request(type, **fields):
    return parse_request(json.dumps({"type": type, **fields}))


# The rows whose handlers do more than their action.
OTHER_ACTIONS = {"move": actions.move, "record": actions.show_record, "hint": actions.take_hint}
OTHER_ACTIONS["compare"] = actions.show_comparison


def command(who, asked):
    """What the server would run for this request, under the role that the registry gives it."""
    match asked.type:
        case "answer":
            return lambda table, moment: actions.answer(table, who, asked, moment)
        case "shut_out":
            return lambda table, moment: DOOR.shut_out(table, who, asked.holder)
        case "dismiss":
            return lambda table, moment: DOOR.dismiss(table, who, asked.holder)
    row = ROWS[type(asked)]
    action = partial(actions.remove, who) if asked.type == "remove" else OTHER_ACTIONS.get(asked.type)
    action = action or row.handler.action
    return partial(machine.act, who, row.role, action, asked)


class FakeSocket:
    """Keeps the frames that it is sent."""

    is_behind = False

    def __init__(self):
        self.sent = []
        self.close_code = None

    def pause(self):
        pass

    def resume(self):
        pass

    def send(self, message):
        self.sent.append(message.decode())

    def send_snapshot(self, kind, snapshot):
        self.send(snapshot)

    def close(self, code, reason):
        self.close_code = code

    def drop_snapshots(self):
        pass

    def last(self, type):
        return next(message for message in map(json.loads, reversed(self.sent)) if message["type"] == type)


class Bench:
    """A table whose people are known by name. A person's name serves as their id too."""

    def __init__(self, *names, start=False, seed=0, **create):
        self.now, self.present = 1000.0, set()
        self._salts, self._shuffler = count(), Random(seed)
        asked, moment = request("create", **{"name": names[0]} | create), self.moment()
        self.table = machine.settle(None, actions.create("K7QF2MXD", asked, names[0], asked.name, moment), moment)
        self.changes = []
        self.arrive(names[0])
        for name in names[1:]:
            self.join(name)
        if start:
            self.do(names[0], "fill_bots")
            self.do(names[0], "start")

    def run(self, command):
        self.changes.append(machine.run(command, self.table, self.moment()))
        self.table = self.changes[-1].state

    def do(self, who, type, **fields):
        self.run(command(who, request(type, **fields)))

    def refused(self, who, type, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(who, type, **fields)
        return refusal.value.code

    def join(self, who, name=None, *, program=False):
        self.run(lambda table, moment: actions.join(table, who, name or who, moment.now, program=program))
        self.arrive(who)

    def knock(self, who, name=None, *, screen=False, claims=None):
        """The request's state. `claims` is a member's id."""
        self.run(lambda table, moment: DOOR.knock(table, who, name or who, moment.now, screen=screen, claims=claims))
        return DOOR.state_of(self.table, who, screen=screen, claims=claims)

    def let_in(self, who, claims, by):
        """They say that they are the member with this id, are vouched for, and connect."""
        self.knock(who, claims=claims)
        self.do(by, "answer", member=self.table.knocks[-1].id, allow=True)
        self.arrive(who)

    def arrive(self, who):
        self._report(self.present | {who})

    def vanish(self, *who):
        self._report(self.present - set(who))

    def wait(self, seconds):
        """Let time pass, and serve one deadline if one is due."""
        self.now += seconds
        if turn := deadlines.due_bot_turn(self.table, self.now):
            self.run(partial(deadlines.bot_move, turn.turn, plain_move(turn.view)))
        else:
            self.run(deadlines.tick)

    def step(self):
        """The seat to move makes a plain move, be it a person or a bot."""
        seat = self.match.to_move
        if who := self.person_at(seat):
            self.do(who, "move", turn=self.turn, move=plain_move(self.match.view(seat)))
        else:
            self.wait(3)

    def move_for(self, seat, move):
        """Be it a person's seat or a bot's."""
        assert self.match.to_move == seat
        if who := self.person_at(seat):
            self.do(who, "move", turn=self.turn, move=move)
        else:
            self.now += 3
            self.run(partial(deadlines.bot_move, self.turn, move))

    def play_to(self, seat):
        """Until it is this seat's turn; None is the end of the hand."""
        while self.match.to_move != seat:
            self.step()

    def id(self, who):
        return self.table.held_by(who).id

    def person_at(self, seat):
        """The oldest holder of the member in this seat, if it is a member's."""
        return next((holder.person for holder in getattr(self.table.at(seat), "holders", ())), None)

    @property
    def match(self):
        return self.table.game.match

    @property
    def turn(self):
        return self.table.game.turn

    @property
    def shown(self):
        return snapshots.table_message(self.table, "")

    @property
    def seated(self):
        return [seat and seat["name"] for seat in self.shown["seats"]]

    @property
    def watching(self):
        return [watcher["name"] for watcher in self.shown["watchers"]]

    @property
    def said(self):
        return snapshots.chat_message(self.table)["lines"][-1]["text"]

    def _report(self, present):
        self.present = present
        self.run(lambda table, moment: presence.report(table, "node", present, 0, moment.now))

    def moment(self):
        return Moment(self.now, f"{next(self._salts):016x}", self._shuffler)
