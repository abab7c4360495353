"""Every request, from every kind of member, in any order: no crash, no leak, and no act beyond a member's rights."""

import json
import re
from contextlib import suppress
from typing import get_args

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from fivehundred_server.api.registry import ROWS
from fivehundred_server.node.subscribers import Subscribers, Subscription
from fivehundred_server.protocol.errors import Refusal
from fivehundred_server.table import membership, stored
from fivehundred_server.table.state import Bot, Change
from tests.support.client import plain_move
from tests.support.tables import Bench, Screen

PEOPLE = [f"token-{name}" for name in ("ann", "bo", "cy", "di", "eve", "flo")]
people, seats, flags = st.sampled_from(PEOPLE), st.integers(0, 5), st.booleans()
members, levels = st.sampled_from([f"m{n}" for n in range(1, 7)]), st.sampled_from(["easy", "expert"])
rules = st.sampled_from([{}, {"players": 3}, {"players": 5}, {"players": 6}, {"preset": "american"}])
table_settings = st.fixed_dictionaries({"auto_deal": flags, "turn_seconds": st.sampled_from([None, 30])})

FIELDS = {
    "sit": {"seat": seats},
    "stand": {"member": st.none() | members},
    "swap": {"seats": st.tuples(seats, seats)},
    "add_bot": {"seat": seats, "level": levels},
    "remove_bot": {"seat": seats},
    "ask_seat": {"seat": seats | st.none()},
    "answer": {"member": members, "allow": flags},
    "cover": {"seat": seats, "on": flags},
    "rename": {"name": st.sampled_from(["Ann", "Kooka"])},
    "remove": {"member": members},
    "make_host": {"member": members},
    "lock": {"locked": flags},
    "chat": {"text": st.just("hello")},
    "configure": {"rules": st.none() | rules, "settings": table_settings},
    "rematch": {"rotate": flags, "lobby": flags},
    **{bare: {} for bare in ("fill_bots", "leave", "start", "deal", "concede", "end_match", "record", "hint", "undo")},
}
# Written apart from the registry, so that a slip in either shows.
OPEN_TO_GUESTS = {"sit", "stand", "ask_seat", "cover", "leave", "rename", "chat", "concede", "record"}
any_request = st.one_of([st.tuples(st.just(type), st.fixed_dictionaries(of)) for type, of in FIELDS.items()])


def test_no_request_is_left_out():
    at_a_table = {get_args(kind.model_fields["type"].annotation)[0] for kind, row in ROWS.items() if row.role}
    assert {*FIELDS, "move", "transfer"} == at_a_table


def cards_in(text):
    return set(re.findall(r"\b(JK|[SCDH](?:\d+|[JQKA]))\b", text))


class AnyRequest(RuleBasedStateMachine):
    @initialize(guests=st.integers(0, 5), rules=rules, practice=st.sampled_from([False] * 4 + [True]), start=flags)
    def create(self, guests, rules, practice, start):
        self.bench = Bench(PEOPLE[0], rules=rules, practice=practice)
        self.bench.do(PEOPLE[0], "rename", name="Ann")
        for token in PEOPLE[1 : 1 + guests * (not practice)]:
            self.bench.join(token, "Guest")
        if start:
            self.bench.do(PEOPLE[0], "fill_bots")
            self.bench.do(PEOPLE[0], "start")
        self.last, self.log = self.bench.table, [stored.encode(Change(self.bench.table))]
        self.bench.changes.clear()

    @rule(who=people, request=any_request)
    def anyone_asks(self, who, request):
        before, (type, fields) = self.bench.table, request
        sender = before.holder_of(who)
        try:
            self.bench.do(who, type, **fields)
        except Refusal as refusal:
            assert (refusal.code == "bad_token") == (sender is None)
            return
        after = self.bench.table
        assert before.practice or type not in ("hint", "undo")
        if sender.id != before.acting_host:
            assert type in OPEN_TO_GUESTS
            assert (after.rules, after.settings) == (before.rules, before.settings)
            assert sender.id in before.seats or type not in ("concede", "cover")
            assert type == "concede" or (after.game and after.game.match) == (before.game and before.game.match)
            for other in before.members:
                if other != sender:
                    assert after.holder_of(other.token_hash).name == other.name
                    assert before.seat_of(other) in (None, after.seat_of(other)) or not before.game
                    assert other.away or after.member(other.id).covered == other.covered

    @rule(request=any_request)
    def the_host_asks(self, request):
        if host := self.bench.table.acting_host:
            self.anyone_asks(self.bench.table.member(host).token_hash, request)

    @rule(who=people, seat=seats)
    def someone_asks_for_a_seat_and_the_host_allows_it(self, who, seat):
        self.anyone_asks(who, ("ask_seat", {"seat": seat}))
        for asked in self.bench.table.asks[-1:]:
            self.check_everything()
            self.the_host_asks(("answer", {"member": asked.member, "allow": True}))

    @precondition(lambda self: not self.bench.table.between_hands)
    @rule(who=people, fresh=flags)
    def anyone_moves(self, who, fresh):
        bench = self.bench
        mover = bench.table.at(bench.match.to_move)
        try:
            move = plain_move(bench.match.view(bench.match.to_move))
            bench.do(who, "move", turn=bench.turn if fresh else "0-0", move=move)
        except Refusal:
            assert not (fresh and mover == bench.table.holder_of(who))
        else:
            assert (fresh, mover.token_hash) == (True, who)

    @precondition(lambda self: not self.bench.table.between_hands)
    @rule(moves=st.sampled_from([1, 5, 60]))
    def play_goes_on(self, moves):
        for _ in range(moves):
            if not self.bench.table.between_hands:
                self.bench.step()
                self.check_the_store_and_the_seats()

    @rule(who=people)
    def join(self, who):
        with suppress(Refusal):
            self.bench.join(who, "Guest")

    @rule(who=people)
    def vanish(self, who):
        seats = self.bench.table.seats
        self.bench.vanish(who)
        assert self.bench.table.seats == seats

    @rule(who=people, device=people)
    def change_device(self, who, device):
        with suppress(Refusal):
            self.bench.transfer(who, f"secret-{who}")
            self.bench.run(lambda table, moment: membership.redeem(table, f"secret-{who}", device, moment.now))

    @rule(seconds=st.sampled_from([3, 60]))
    def time_passes(self, seconds):
        before = self.bench.table
        self.bench.wait(seconds)
        assert before.anyone_present or self.bench.table is before

    @invariant()
    def check_everything(self):
        self.check_the_store_and_the_seats()
        table = self.bench.table
        assert stored.load(self.log[0], self.log[1:]) == table
        ids = [member.id for member in table.members]
        names = [who.name for who in (*table.members, *table.seats) if hasattr(who, "name")]
        for things in (ids, names, [m.token_hash for m in table.members], [s for s in table.seats if s in ids]):
            assert len(set(things)) == len(things)
        assert table.host in ids or not ids
        assert all(seat in ids or isinstance(seat, Bot) or (seat is None and not table.game) for seat in table.seats)
        self.check_what_is_sent()

    def check_the_store_and_the_seats(self):
        for change in self.bench.changes:
            self.log = [*(self.log if change.move else ()), stored.encode(change)]
            before, after = self.last, change.table
            if not before.between_hands and not after.between_hands:
                # In mid-hand a seat can be left to a bot, and that is all: anything else would show its cards.
                assert all(
                    new == old or isinstance(new, Bot) for old, new in zip(before.seats, after.seats, strict=True)
                )
            if before.game and after.game:
                assert (before.game.turn == after.game.turn) == (before.game.match is after.game.match)
            self.last = after
        self.bench.changes.clear()

    def check_what_is_sent(self):
        table, subscribers = self.bench.table, Subscribers("K7QF2MXD")
        for subscription in (everyone := [Subscription(Screen(), token, "", "m0") for token in PEOPLE]):
            subscribers.add(subscription)
        subscribers.show_all(table, self.bench.now)
        for subscription in everyone:
            sent, member = "".join(subscription.transport.sent), table.holder_of(subscription.token_hash)
            assert "token-" not in sent
            assert member or [json.loads(frame)["type"] for frame in subscription.transport.sent] == ["removed"]
            allowed = set()
            if member and table.game:
                match, seat = table.game.match, table.seat_of(member)
                allowed = cards_in(" ".join(move for _, move in match.moves if not move.startswith("discard")))
                if seat is not None:
                    allowed |= set(match.deal.cards[seat])
                    if (match.game_view()["contract"] or {}).get("seat") == seat:
                        allowed |= set(match.rules.pack if match.phase == "call" else match.deal.kitty)
            assert cards_in(sent) <= allowed


TestAnyRequest = AnyRequest.TestCase
TestAnyRequest.settings = settings(max_examples=100, stateful_step_count=60)
