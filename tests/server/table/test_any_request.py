"""Every request, from every kind of member, in any order: no crash, no leak, and no act beyond a member's rights."""

import copy
import json
from contextlib import suppress
from math import inf
from typing import get_args

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from fivehundred_server.api.registry import ROWS
from fivehundred_server.node.presenters import TablePresenter
from fivehundred_server.node.subscribers import Subscription
from fivehundred_server.protocol.door_requests import AtDoor
from fivehundred_server.protocol.errors import Refusal
from fivehundred_server.room.state import Change
from fivehundred_server.table import deadlines, stored
from fivehundred_server.table.state import Bot, Member
from tests.support.client import plain_move
from tests.support.leaks import cards_in
from tests.support.tables import Bench, FakeSocket

PEOPLE = [f"token-{name}" for name in ("ann", "bo", "cy", "di", "eve", "flo")]
people, seats, flags = st.sampled_from(PEOPLE), st.integers(0, 5), st.booleans()
members, levels = st.sampled_from([f"m{n}" for n in range(1, 10)]), st.sampled_from(["easy", "expert"])
rules = st.sampled_from([{}, {"players": 3}, {"players": 5}, {"players": 6}, {"preset": "american"}])
table_settings = st.fixed_dictionaries({"auto_deal": flags, "turn_seconds": st.sampled_from([None, 30])})

FIELDS = {
    "sit": {"seat": seats, "member": st.none() | members},
    "stand": {"member": st.none() | members},
    "swap": {"seats": st.tuples(seats, seats)},
    "add_bot": {"seat": seats, "level": levels},
    "remove_bot": {"seat": seats},
    "ask_seat": {"seat": seats | st.none()},
    "answer": {"member": members, "allow": flags},
    "shut_out": {"holder": members},
    "dismiss": {"holder": members},
    "cover": {"seat": seats, "on": flags},
    "rename": {"name": st.sampled_from(["Ann", "Kooka"])},
    "remove": {"member": members},
    "make_host": {"member": members},
    "lock": {"locked": flags},
    "chat": {"text": st.just("hello")},
    "choose_face": {"face": st.sampled_from([None, "koala"])},
    "pin": {"link": st.sampled_from([None, "https://call.example/1"])},
    "configure": {"rules": st.none() | rules, "settings": table_settings},
    "rematch": {"rotate": flags, "lobby": flags, "take_turns": flags},
    "answer_undo": {"allow": flags},
    "ask_end": {},
    "compare": {},
    "answer_end": {"allow": flags},
    **{bare: {} for bare in ("fill_bots", "leave", "start", "deal", "concede", "end_match", "record", "hint", "undo")},
}
# Written apart from the registry, so that a slip in either shows.
OPEN_TO_GUESTS = {"sit", "stand", "ask_seat", "cover", "leave", "rename", "chat", "concede", "record", "answer_undo"}
OPEN_TO_GUESTS |= {"choose_face", "answer", "shut_out", "dismiss", "ask_end", "answer_end", "compare"}
ONCE_THE_HOST_IS_IDLE = {"deal", "rematch", "fill_bots", "start"}
any_request = st.one_of([st.tuples(st.just(type), st.fixed_dictionaries(of)) for type, of in FIELDS.items()])


def test_no_request_is_left_out():
    kinds = [kind for kind, row in ROWS.items() if row.role or issubclass(kind, AtDoor)]
    assert {*FIELDS, "move", "ask_undo", "knock"} == {get_args(k.model_fields["type"].annotation)[0] for k in kinds}


def holders_of(member):
    return [holder.person for holder in member.holders]


class AnyRequest(RuleBasedStateMachine):
    @initialize(guests=st.integers(0, 5), rules=rules, practice=st.sampled_from([False] * 4 + [True]), start=flags)
    def create(self, guests, rules, practice, start):
        self.bench = Bench(PEOPLE[0], name="Ann", rules=rules, practice=practice)
        for token in PEOPLE[1 : 1 + guests * (not practice)]:
            self.bench.join(token, "Guest")
        if start:
            self.bench.do(PEOPLE[0], "fill_bots")
            self.bench.do(PEOPLE[0], "start")
        self.last, self.log = self.bench.table, [stored.encode(Change(self.bench.table))]
        self.bench.changes.clear()
        self.dealt, self.lobby_changed = {}, self.bench.now
        self.note_the_deal(self.bench.table)

    @rule(who=people, request=any_request)
    def anyone_asks(self, who, request):
        before, (type, fields) = self.bench.table, request
        sender = before.held_by(who)
        try:
            self.bench.do(who, type, **fields)
        except Refusal as refusal:
            assert (refusal.code == "bad_token") == (sender is None)
            return
        after = self.bench.table
        assert before.practice or type not in ("hint", "undo")
        idled = before.game and self.bench.now >= before.game.since + 45
        self.check_who_was_let_in_or_put_out(before, after, who, type, fields)
        if sender.id != before.acting_host and type in ONCE_THE_HOST_IS_IDLE:
            assert sender.id in before.seats
            assert idled or before.host_idle or before.member(before.acting_host).idle
        elif sender.id != before.acting_host:
            assert type in OPEN_TO_GUESTS
            assert (after.rules, after.settings) == (before.rules, before.settings)
            assert sender.id in before.seats or type not in ("concede", "cover")
            moves_game = type == "concede" or before.take_back
            assert moves_game or (after.game and after.game.match) == (before.game and before.game.match)
            for other in before.members:
                if other != sender and (after.known_as(other.id) or type not in ("answer", "shut_out")):
                    assert after.member(other.id).name == other.name
                    assert before.seat_of(other) in (None, after.seat_of(other)) or not before.game
                    assert other.away or idled or moves_game or after.member(other.id).covered == other.covered

    @staticmethod
    def check_who_was_let_in_or_put_out(before, after, who, type, fields):
        sender = before.held_by(who)
        if type == "answer":
            knock = next((each for each in before.knocks if each.id == fields["member"]), None)
            assert sender.id in (before.host, *before.seats, knock and knock.claims)
            assert (before.held_by(knock.person) if knock else before.member(fields["member"])) != sender
        for person in PEOPLE:
            was, now = before.held_by(person), after.held_by(person)
            if now and (was and was.id) != now.id:
                assert (type, fields["allow"]) == ("answer", True)
                assert person == knock.person or was == before.held_by(knock.person)
                assert now.id == (knock.claims or knock.id)
            elif was and not now and type == "shut_out":
                newer = [each.id for each in sender.holders[holders_of(sender).index(who) + 1 :]]
                assert fields["holder"] in newer
                assert fields["holder"] in (was.hold_of(person).id, *was.hold_of(person).vouchers)
            elif was and not now:
                assert type == "remove" or (type, was) == ("leave", sender)

    @rule(request=any_request)
    def the_host_asks(self, request):
        if host := self.bench.table.acting_host:
            self.anyone_asks(holders_of(self.bench.table.member(host))[0], request)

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
            assert not (fresh and mover == bench.table.held_by(who))
        else:
            assert fresh
            assert who in holders_of(mover)

    @precondition(lambda self: not self.bench.table.between_hands)
    @rule(moves=st.sampled_from([1, 5, 60]))
    def play_goes_on(self, moves):
        for _ in range(moves):
            if not self.bench.table.between_hands:
                self.bench.step()
                self.check_the_store_and_the_seats()

    @precondition(lambda self: not self.bench.table.between_hands)
    @rule(who=people, granted=flags)
    def someone_asks_to_take_a_move_back(self, who, granted):
        with suppress(Refusal):
            self.bench.do(who, "ask_undo", turn=self.bench.turn)
            while granted and (asked := self.bench.table.take_back):
                self.bench.do(self.bench.person_at(asked.waiting_for[0]), "answer_undo", allow=True)

    @precondition(lambda self: self.bench.table.game and "bid open-misere" in self.bench.match.legal)
    @rule(moves=st.integers(4, 9))
    def open_misere_is_played_to_about_its_first_trick_and_everyone_asks(self, moves):
        bench = self.bench
        if isinstance(bench.table.at(bench.match.to_move), Member):
            bench.move_for(bench.match.to_move, "bid open-misere")
            self.play_goes_on(moves)
            for who in PEOPLE:
                self.someone_asks_to_take_a_move_back(who, granted=True)

    @rule(who=people, claimed=people, voucher=st.none() | people, away=flags)
    def someone_says_that_they_are_a_member_and_is_vouched_for(self, who, claimed, voucher, away):
        if member := self.bench.table.held_by(claimed):
            if away:
                self.vanish(claimed)
            self.knock(who, False, member.id)
            for knock in self.bench.table.knocks[-1:]:
                answer = "answer", {"member": knock.id, "allow": True}
                self.anyone_asks(voucher, answer) if voucher else self.the_host_asks(answer)
            self.bench.arrive(who)

    @precondition(lambda self: any(member.holders[1:] for member in self.bench.table.members))
    @rule(by_the_oldest=flags)
    def the_oldest_holder_can_shut_out_the_newest_and_never_the_reverse(self, by_the_oldest):
        member = next(member for member in self.bench.table.members if member.holders[1:])
        oldest, *_, newest = member.holders
        asker, other = (oldest, newest) if by_the_oldest else (newest, oldest)
        self.anyone_asks(asker.person, ("shut_out", {"holder": other.id}))
        assert self.bench.id(oldest.person) == member.id
        assert (self.bench.table.held_by(newest.person) is None) == by_the_oldest

    @rule(who=people, screen=flags, claims=st.none() | members)
    def knock(self, who, screen, claims):
        before = self.bench.table
        with suppress(Refusal):
            self.bench.knock(who, "Guest", screen=screen, claims=claims)
        assert self.bench.table.members[: len(before.members)] == before.members
        assert self.bench.table.members == before.members or not (before.locked or who in before.barred)

    @rule(who=people)
    def join(self, who):
        with suppress(Refusal):
            self.bench.join(who, "Guest")

    @rule(who=people)
    def vanish(self, who):
        seats = self.bench.table.seats
        self.bench.vanish(who)
        assert self.bench.table.seats == seats

    @rule(seconds=st.sampled_from([3, 60]))
    def time_passes(self, seconds):
        before = self.bench.table
        self.bench.wait(seconds)
        assert before.anyone_present or self.bench.table.but(knocks=()) == before.but(knocks=())
        # A deadline that serving did not clear would spin a node.
        assert self.bench.table is not before or (deadlines.next_deadline(before) or inf) > self.bench.now

    @invariant()
    def check_everything(self):
        self.check_the_store_and_the_seats()
        table = self.bench.table
        assert stored.load(self.log[0], self.log[1:]) == table
        ids = [member.id for member in table.members]
        names = [who.name for who in (*table.members, *table.seats) if hasattr(who, "name")]
        holders = [person for member in table.members for person in holders_of(member)]
        assert all(member.holders for member in table.members)
        for things in (ids, names, holders, [s for s in table.seats if s in ids]):
            assert len(set(things)) == len(things)
        assert table.host in ids or not ids
        assert all(seat in ids or isinstance(seat, Bot) or (seat is None and not table.game) for seat in table.seats)
        self.check_what_is_sent()
        self.check_that_any_player_can_get_the_game_moving()

    def check_that_any_player_can_get_the_game_moving(self):
        """Alone, with everyone else doing nothing at all."""
        table = self.bench.table
        for player in table.players[:: 1 if table.joined % 2 else -1]:
            if table.game and not player.away:
                bench, turn = copy.copy(self.bench), table.game.turn
                bench.changes, bench._shuffler = [], copy.copy(bench._shuffler)
                for _ in range(4):
                    if bench.turn == turn:
                        bench.wait(60)
                        self.prod(bench, holders_of(player)[0], turn)
                assert bench.turn != turn
                return

    @staticmethod
    def prod(bench, who, turn):
        seat = bench.match.to_move
        if bench.turn != turn or bench.table.take_back:
            return
        with suppress(Refusal):
            if seat is None:
                bench.do(who, "rematch" if bench.table.status == "finished" else "deal")
            elif isinstance(bench.table.at(seat), Member):
                bench.do(who, "cover", seat=seat)

    def note_the_deal(self, table):
        """Kept apart from the table's own account of it."""
        if table.game:
            hand = table.match_number, table.game.match.hand_number
            self.dealt.setdefault(hand, [seat if isinstance(seat, str) else None for seat in table.seats])

    def check_who_is_credited(self, before, after):
        self.note_the_deal(after)
        for (match, hand), dealt in self.dealt.items():
            if match == after.match_number:
                line_up = [each for each in after.line_ups if each.from_hand <= hand][-1]
                assert [seat.member for seat in line_up.seats] == dealt
        had = {member.id: member.wins for member in before.members}
        for member in after.members:
            if member.wins > had.get(member.id, member.wins):
                hands = [self.dealt[after.match_number, n + 1] for n in range(after.game.match.hand_number)]
                sides = [after.rules.side_of(dealt.index(member.id)) for dealt in hands if member.id in dealt]
                assert set(sides) <= set(after.game.match.winners) or after.practice
                assert 2 * len(sides) >= len(hands)

    @staticmethod
    def check_that_nothing_is_hidden_again(before, after):
        if before.game and after.game and before.game.match.deal is after.game.match.deal and not after.practice:
            then, now = before.game.match.game_view(), after.game.match.game_view()
            assert then["contract"] in (None, now["contract"])
            assert then["result"] in (None, now["result"])
            if then["exposed"]:
                assert now["tricks"]

    def check_the_store_and_the_seats(self):
        for change in self.bench.changes:
            self.log = [*(self.log if change.move else ()), stored.encode(change)]
            before, after = self.last, change.state
            self.check_who_is_credited(before, after)
            self.check_that_nothing_is_hidden_again(before, after)
            if not before.between_hands and not after.between_hands:
                # In mid-hand a seat can be left to a bot, or go with its own people: anything else shows its cards.
                for old, new in zip(before.seats, after.seats, strict=True):
                    if new != old and not isinstance(new, Bot):
                        assert set(holders_of(before.member(old))) <= set(holders_of(after.member(new)))
            if (before.seats, before.rules, bool(before.game)) != (after.seats, after.rules, bool(after.game)):
                self.lobby_changed = self.bench.now
            if after.host_idle and not before.host_idle:
                assert self.bench.now >= self.lobby_changed + 45
            if before.game and after.game:
                assert (before.game.turn == after.game.turn) == (before.game.match is after.game.match)
            self.last = after
        self.bench.changes.clear()

    def check_what_is_sent(self):
        table, subscribers = self.bench.table, TablePresenter("K7QF2MXD")
        everyone = [Subscription(FakeSocket(), person, "", "m0") for person in PEOPLE]
        subscribers.all += everyone
        subscribers.show(table, self.bench.now)
        for subscription in everyone:
            sent, member = "".join(subscription.transport.sent), table.held_by(subscription.person)
            assert "token-" not in sent
            assert member or [json.loads(frame)["type"] for frame in subscription.transport.sent] == ["removed"]
            allowed = set()
            if member and table.game:
                match, seat = table.game.match, table.seat_of(member)
                allowed = cards_in(" ".join(move for _, move in match.moves if not move.startswith("discard")))
                game = match.game_view()
                if game["tricks"] and game["contract"]["bid"] == "open-misere":
                    allowed |= set(match.seat_view(game["contract"]["seat"])["cards"])
                if seat is not None:
                    allowed |= set(match.deal.cards[seat])
                    if (match.game_view()["contract"] or {}).get("seat") == seat:
                        allowed |= set(match.rules.pack if match.phase == "call" else match.deal.kitty)
            assert cards_in(sent) <= allowed


TestAnyRequest = AnyRequest.TestCase
TestAnyRequest.settings = settings(max_examples=100, stateful_step_count=60)
