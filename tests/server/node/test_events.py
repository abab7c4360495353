"""A view and the events after it add up to the server's view, and an event gives nothing away."""

import json
from itertools import count
from pathlib import Path
from random import Random

from hypothesis import given, settings
from pydantic import TypeAdapter

from fivehundred_rules import Rules
from fivehundred_server.node.presenters import TablePresenter
from fivehundred_server.node.subscribers import Subscription
from fivehundred_server.protocol.replies import PlayedMessage
from fivehundred_server.protocol.transport import encode
from fivehundred_server.room.transaction import Moment
from fivehundred_server.table import matches
from tests.support.events import with_card
from tests.support.leaks import cards_in
from tests.support.positions import any_rules, random_move, seeds
from tests.support.tables import Bench, FakeSocket

FOR_THE_APP = Path(__file__).parents[3] / "client-web" / "tests" / "played.json"
IN_THE_SCHEMA = TypeAdapter(PlayedMessage)


class Follower(FakeSocket):
    """Builds its view from what it is sent. While it is behind, only the newest view waits for it."""

    view = held = None

    def send(self, message):
        super().send(message)
        if (message := json.loads(message))["type"] == "played":
            assert not self.is_behind
            assert IN_THE_SCHEMA.validate_python(message, strict=True) == message
            self.view = with_card(self.view, message)
        elif message["type"] == "view":
            self.view = message

    def send_snapshot(self, kind, snapshot):
        if self.is_behind and kind == "view":
            self.held = snapshot
        elif not self.is_behind:
            self.send(snapshot)

    def last_of_game(self):
        return next(each for each in map(json.loads, reversed(self.sent)) if each["type"] in ("view", "played"))

    def catch_up(self):
        held, self.held, self.is_behind = self.held, None, False
        if held:
            self.send(held)


def follow_a_hand(rules, seed, trouble=0.05):
    """Each seat's socket and a screen's, through a hand with take-backs, unseen moves and slow readers."""
    rng, names, salts = Random(seed), list("ABCDEF"[: rules.players]), count()
    clock = {"turn_seconds": rng.choice([None, 30])}
    table = Bench(*names, start=True, seed=seed, rules=rules.to_json(), settings=clock).table
    presenter, now = TablePresenter(table.code), table.game.since
    for member in (*table.players, None):
        person = member and member.holders[0].person
        presenter.all.append(Subscription(Follower(), person, member=member and member.id, wants_events=True))
    presenter.show(table, now)
    while (seat := table.game.match.to_move) is not None:
        moment, match = Moment(now, str(next(salts)), rng), table.game.match
        if rng.random() < trouble / 2 and match.moves:
            table = matches.with_match(table, match.rewind(len(match.moves) - 1), moment)
            presenter.show(table, now)
            continue
        change = matches.play(table, table.game, seat, random_move(match, rng), moment)
        table = change.state
        if change.move and rng.random() < trouble:  # Another node made it, and this one will read two at once.
            continue
        for each in presenter.all:
            each.transport.is_behind |= rng.random() < trouble
            each.transport.sent.clear()
        (presenter.show_move if change.move else presenter.show)(table, now)
        for each in presenter.all:
            if rng.random() < 0.5:
                each.transport.catch_up()
            if not each.transport.is_behind:
                yield each, table


def whole_view(table, seat):
    presenter, socket = TablePresenter(table.code), Follower()
    presenter.all.append(Subscription(socket, None, seat=seat))
    presenter.show_move(table, table.game.since)
    return socket.view


@settings(max_examples=150)
@given(any_rules, seeds)
def test_events_add_up_to_the_view_and_hold_no_card_that_it_does_not(rules, seed):
    for subscription, table in follow_a_hand(rules, seed):
        whole = whole_view(table, subscription.seat)
        assert subscription.transport.view == whole
        for frame in subscription.transport.sent:
            assert cards_in(frame) <= cards_in(json.dumps(whole))


def a_hands_messages():
    """What seat 0 is sent, each with the view that it should then have."""
    followed = follow_a_hand(Rules(all_pass="no_trump", misere="off"), 2, trouble=0)
    return [(each.transport.last_of_game(), whole_view(table, 0)) for each, table in followed if each.seat == 0]


def test_every_card_but_the_last_comes_as_an_event_of_a_fifth_the_size():
    events = [(sent, whole) for sent, whole in a_hands_messages() if sent["type"] == "played"]
    assert len(events) == 39
    assert 5 * sum(len(encode(sent)) for sent, _ in events) < sum(len(encode(whole)) for _, whole in events)


def test_the_apps_test_has_what_the_server_sends():
    messages = a_hands_messages()
    first = next(n for n, (sent, _) in enumerate(messages) if sent["type"] == "played")
    two_tricks = messages[first - 1 : first + 9]
    expected = {"sent": [sent for sent, _ in two_tricks], "view": two_tricks[-1][1]}
    assert json.loads(FOR_THE_APP.read_text(encoding="utf-8")) == expected
