"""Every request to a club and its tables, from anyone, with tasks and reports late or repeated.

No act goes beyond a member's rights, no duplicate deal is seen early, and each result is entered once.
"""

import json
import re
from contextlib import suppress
from functools import partial
from typing import get_args

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

from fivehundred_server.api.registry import ROWS
from fivehundred_server.club import ledger, night, rights, roster
from fivehundred_server.club.door import ClubDoor
from fivehundred_server.club.stored import CLUB
from fivehundred_server.protocol.door_requests import AtDoor
from fivehundred_server.protocol.errors import Refusal
from fivehundred_server.protocol.tokens import token_alone
from fivehundred_server.protocol.transport import encode
from fivehundred_server.room.door import Door
from fivehundred_server.table import affiliation
from fivehundred_server.table.door import TableDoor
from tests.support.clubs import NAMES, ClubBench, token_of
from tests.support.leaks import cards_in
from tests.support.tables import request as request_of

DEVICES = [*NAMES[:6], "spare"]
anyone, flags, small = st.sampled_from(DEVICES), st.booleans(), st.integers(1, 3)
members, picks = st.sampled_from([f"c{n}" for n in range(1, 8)]), st.integers(0, 7)
names = st.sampled_from(["Ann", "Jan"])
nights = st.fixed_dictionaries(
    {
        "rounds": small,
        "hands": st.integers(1, 2),
        "duplicate": st.sampled_from([True, True, False]),
        "rules": st.sampled_from([{}, {"players": 2}]),
    }
)

# Written apart from the registry, so that a slip in either shows.
FOR_ANY_MEMBER = {
    "ledger": {},
    "export_ledger": {},
    "tallies": {"member": st.none() | members},
    "round_results": {"round": small},
    "ledger_record": {"number": small},
    "nights": {"season": st.none() | small},
    "night_results": {"night": st.none() | small},
}
FOR_ONESELF = {
    "rename_member": {"member": st.none() | members, "name": names},
    "remove_member": {"member": members},
    "attend": {"member": st.none() | members, "attendance": st.sampled_from(["playing", "sitting_out", "left"])},
}
FOR_PLAYERS_IF_UNATTENDED = {type: {"round": small} for type in ("next_round", "end_round", "end_night")}
FOR_PLAYERS_IF_UNATTENDED["set_rounds"] = {"rounds": small}
FOR_ORGANISERS = {
    "add_member": {"name": names},
    "download_club": {},
    "set_organiser": {"member": members, "organiser": flags},
    "merge_members": {"member": members, "into": members},
    "configure_club": {"locked": flags},
    "set_tally": {"member": members, "played": small, "won": small},
    "strike": {"number": small, "struck": flags},
    "new_season": {"season": small},
    "start_night": {"rounds": small, "hands": st.just(1), "duplicate": flags},
}
AT_THE_DOOR = {
    "answer": {"member": members, "allow": flags},
    "shut_out": {"member": members},
    "dismiss": {"holder": members},
}
AT_A_TABLE = {
    **{bare: {} for bare in ("leave", "stand", "concede", "end_match", "ask_end", "rematch", "record")},
    **{type: {"seat": st.integers(0, 3)} for type in ("sit", "ask_seat")},
    "swap": {"seats": st.just([0, 1])},
    "lock": {"locked": flags},
    "answer": {"member": st.sampled_from(["m2", "m3", "m5"]), "allow": st.just(True)},
}
WAYS_IN = {
    "join_table": {},
    "join": {"name": "Guest"},
    "knock": {"name": "Guest"},
    "knock as a screen": {"name": "TV", "screen": True},
    **{type: {} for type in ("resume", "peek", "watch")},
}


def one_of(*groups):
    return st.one_of([st.tuples(st.just(type), st.fixed_dictionaries(of)) for g in groups for type, of in g.items()])


to_the_club = one_of(FOR_ANY_MEMBER, FOR_ONESELF, FOR_PLAYERS_IF_UNATTENDED, FOR_ORGANISERS)


def test_no_request_is_left_out():
    kinds = [kind for kind, row in ROWS.items() if row.club_role or issubclass(kind, AtDoor)]
    tried = {*FOR_ANY_MEMBER, *FOR_ONESELF, *FOR_PLAYERS_IF_UNATTENDED, *FOR_ORGANISERS, *AT_THE_DOOR}
    tried |= {"daily_boards", "compare_daily"}  # They read other rooms, and change nothing.
    assert {*tried, "knock", "join_table", "delete_club"} == {
        get_args(kind.model_fields["type"].annotation)[0] for kind in kinds
    }


def others_than(sender, club):
    return [(m.name, m.organiser, m.holders) for m in club.members if m.id != sender.id]


class AnyClubRequest(RuleBasedStateMachine):
    @initialize(people=st.integers(5, 6), first_night=st.none() | nights | nights)
    def found(self, people, first_night):
        self.bench = bench = ClubBench.of(people)
        bench.on_change = self.note_table
        self.finished, self.table_copies, self.club_copies = {}, [], []
        self.duplicate_rounds = {}  # The codes of each one's tables, by the first.
        self.organisers_left_at = None
        if first_night:
            self.asks("Ann", ("start_night", first_night))

    def member_of(self, who):
        return self.bench.member_of(who)

    def pick_table(self, pick):
        return self.bench.tables[-1 - pick % len(self.bench.tables)]

    def note_table(self, table):
        if table.status == "finished":
            self.finished[table.code, table.match_number] = list(table.game.match.scores)
        if table.club.report.number > table.club.delivered and table.club not in [t.club for t in self.table_copies]:
            self.table_copies.append(table)

    def attempt(self, who, type, **fields):
        with suppress(Refusal):
            return self.bench.do(who, type, **fields)

    # The club.

    @rule(who=anyone, request=to_the_club)
    def asks(self, who, request):
        (type, fields), before, sender = request, self.bench.club, self.member_of(who)
        in_hand = self.present_in_a_hand()
        if self.attempt(who, type, **fields) is None:
            assert self.bench.club == before
            return
        assert sender
        named = {fields.get("member"), fields.get("into")} - {None}
        if not sender.organiser:
            assert type not in FOR_ORGANISERS
            assert type not in FOR_ONESELF or named <= {sender.id}
            if type in FOR_PLAYERS_IF_UNATTENDED:
                assert self.bench.now >= self.organisers_left_at + 60
                assert any(sender.id in each.players for each in before.night.so_far)
            assert others_than(sender, self.bench.club) == others_than(sender, before)
        if type == "merge_members" and len(self.bench.club.members) < len(before.members):
            assert not named & in_hand

    @rule(request=one_of(FOR_ONESELF, FOR_ORGANISERS))
    def an_organiser_asks(self, request):
        self.asks(self.an_organiser(), request)

    @precondition(lambda self: self.bench.club.live_night)
    @rule(type=st.sampled_from(["next_round", "next_round", "end_round"]), who=st.none() | anyone)
    def the_night_moves_on(self, type, who):
        self.asks(who or self.an_organiser(), (type, {"round": len(self.bench.club.night.so_far)}))

    def an_organiser(self):
        return next((who for who in self.bench.phones if getattr(self.member_of(who), "organiser", False)), "Ann")

    def present_in_a_hand(self):
        """Or in a duplicate round, present or not."""
        club, tables = self.bench.club, [table for table in self.bench.tables if not table.between_hands]
        ids = [player.club_member for table in tables for player in table.players if not player.away]
        ids += [each for table in self.secret_tables() for each in table.club.night.seats]
        return {club.by_any_id[each].id for each in ids if each in club.by_any_id}

    @rule(who=anyone)
    def anyone_but_an_organiser_tries_to_delete_it(self, who):
        if not getattr(self.member_of(who), "organiser", False):
            assert self.attempt(who, "delete_club") is None

    @rule(who=anyone)
    def joins(self, who):
        club, known = self.bench.club, self.member_of(who)
        locked = club.locked or token_alone(token_of(who)) in club.barred
        answer = self.attempt(who, "join_club", club=self.bench.code, name=who, token=token_of(who))
        assert bool(answer) == bool(known or not locked)
        assert not known or answer["member"] == known.id

    @rule(who=anyone, request=one_of(AT_THE_DOOR))
    def acts_at_the_door(self, who, request):
        (type, fields), before, sender = request, self.bench.club, self.member_of(who)
        knock = next((each for each in before.knocks if each.id == fields.get("member")), None)
        claimed = knock and before.known_as(knock.claims)
        partners, rivals = self.company_of(claimed) if claimed else (set(), set())
        in_duplicate = {each for table in self.secret_tables() for each in table.club.night.seats}
        if self.attempt(who, type, club=self.bench.code, **fields) is None:
            assert self.bench.club == before
        elif type == "answer":
            assert sender.organiser or sender == claimed or (sender.id in partners and not claimed.organiser)
            assert sender != before.held_by(knock.person)
            if claimed and sender != claimed and sender.id in rivals:
                assert claimed.away
                assert in_duplicate.isdisjoint(claimed.ids)
        elif type == "shut_out":
            assert sender.organiser
            assert self.member_of(who).id == sender.id
        else:
            assert others_than(sender, self.bench.club) == others_than(sender, before)

    @rule(who=anyone, claims=st.none() | members, voucher=st.none() | anyone)
    def knocks_and_is_answered(self, who, claims, voucher):
        before = self.bench.club
        self.attempt(who, "knock", club=self.bench.code, name=who, member=claims, token=token_of(who))
        assert self.bench.club.members[: len(before.members)] == before.members
        for knock in self.bench.club.knocks[-1:]:
            self.acts_at_the_door(voucher or self.an_organiser(), ("answer", {"member": knock.id, "allow": True}))

    @rule(who=anyone, holder=picks)
    def shuts_out_a_holder_of_their_own(self, who, holder):
        if sender := self.member_of(who):
            self.bench.arrive(who)
            own, other = sender.hold_of(token_alone(token_of(who))), sender.holders[holder % len(sender.holders)]
            answer = self.attempt(who, "shut_out", club=self.bench.code, holder=other.id)
            assert bool(answer) == (sender.holders.index(own) < sender.holders.index(other))
            assert (self.bench.club.held_by(other.person) is None) == bool(answer)

    def company_of(self, member):
        """Their partners in the matches that are listed, and all others who would gain by seeing their cards."""
        club, partners, rivals = self.bench.club, set(), set()
        in_round = [club.by_any_id.get(each) for table in self.secret_tables() for each in table.club.night.seats]
        if member in in_round:
            rivals |= {each.id for each in in_round if each}
        for report in (each.report for each in club.tables if each.report.status == "playing"):
            ids = [getattr(club.by_any_id.get(each), "id", None) for each in report.seats]
            for own in (seat for seat, each in enumerate(ids) if each == member.id):
                for seat, each in enumerate(ids):
                    is_partner = report.sides[seat] == report.sides[own] and (report.round or member not in in_round)
                    (partners if is_partner else rivals).add(each)
        return partners, rivals - partners

    @rule(who=anyone, seconds=st.sampled_from([0, 30, 60]))
    def vanishes(self, who, seconds):
        if who in self.bench.phones:
            self.bench.vanish(who)
        self.note_whether_an_organiser_is_here()
        self.bench.wait(seconds)

    # Its tables.

    @rule(host=anyone, others=st.lists(anyone, max_size=3))
    def starts_a_table(self, host, others):
        prompt, self.bench.prompt = self.bench.prompt, True
        with suppress(Refusal):
            self.bench.start_table(host, *others)
            assert all(map(self.member_of, (host, *others)))
        self.bench.prompt = prompt

    @precondition(lambda self: self.bench.tables)
    @rule(who=anyone, pick=picks, way=st.sampled_from(list(WAYS_IN)), own_token=flags)
    def tries_a_table(self, who, pick, way, own_token):
        table, token = self.pick_table(pick), token_of(who if own_token else f"{who} as a guest")
        fields = WAYS_IN[way] | ({} if way == "join_table" else {"token": token})
        answer = self.attempt(who, way.split()[0], code=table.code, **fields)
        if answer and "member" in answer:
            place, sender = self.bench.table(table.code).member(answer["member"]), self.member_of(who)
            assert place.club_member == (sender.id if sender and answer["token"] == token_of(who) else None)
        if answer and table in self.secret_tables() and answer.get("summary", True):
            assert self.plays_at(who, table)

    @precondition(lambda self: self.secret_tables())
    @rule(who=anyone, pick=picks)
    def tries_every_way_to_see_a_duplicate_table(self, who, pick):
        for way in WAYS_IN:
            for own_token in (True, False):
                self.tries_a_table(who, pick, way, own_token)
        for request in (("round_results", {"round": len(self.bench.club.night.so_far)}), ("night_results", {})):
            self.asks(who, request)
        self.asks(who, ("ledger_record", {"number": self.bench.club.matches}))
        self.knocks_and_is_answered("spare", f"c{pick}", who)
        for asker in (who, self.an_organiser()):
            self.asks(asker, ("merge_members", {"member": f"c{pick}", "into": "c1"}))

    @rule(who=anyone, request=one_of(AT_A_TABLE))
    def acts_at_a_table(self, who, request):
        self.attempt(who, request[0], **request[1])

    @precondition(lambda self: any(table.status == "playing" for table in self.bench.tables))
    @rule(pick=picks)
    def a_hand_is_played(self, pick):
        playing = [table for table in self.bench.tables if table.status == "playing"]
        self.bench.play_hand(playing[pick % len(playing)].code)

    # The relay.

    @rule(prompt=flags)
    def the_relay_stops_or_starts(self, prompt):
        self.bench.prompt = prompt
        if prompt:
            self.bench.deliver_everything()

    @precondition(lambda self: self.table_copies)
    @rule(pick=picks, table_is_told=flags)
    def a_report_comes_late_or_again(self, pick, table_is_told):
        copy = self.table_copies[-1 - pick % len(self.table_copies)]
        self.bench.deliver(copy.code) if table_is_told else self.bench.receive_report(copy)

    @precondition(lambda self: self.club_copies)
    @rule(pick=picks)
    def tasks_are_run_late_or_again(self, pick):
        self.bench.repeat_tasks(self.club_copies[-1 - pick % len(self.club_copies)])

    # What must hold.

    def secret_tables(self):
        """Those of a duplicate round in which somebody has yet to finish."""
        if (tonight := self.bench.club.night) and tonight.duplicate:
            self.duplicate_rounds[tonight.so_far[-1].tables[0].code] = [t.code for t in tonight.so_far[-1].tables]
        rounds = [[self.bench.table(code) for code in codes] for codes in self.duplicate_rounds.values()]
        unfinished = [tables for tables in rounds if not all(table and table.status == "finished" for table in tables)]
        return [table for tables in unfinished for table in tables if table]

    def plays_at(self, who, table):
        member = self.member_of(who)
        return member and set(member.ids) & set(table.club.night.seats)

    def note_whether_an_organiser_is_here(self):
        if any(member.organiser and not member.away for member in self.bench.club.members):
            self.organisers_left_at = None
        elif self.organisers_left_at is None:
            self.organisers_left_at = max(m.away_since or 0 for m in self.bench.club.members if m.organiser)

    @invariant()
    def check_everything(self):
        club = self.bench.club
        self.note_whether_an_organiser_is_here()
        if club.tasks and club not in self.club_copies:
            self.club_copies.append(club)
        assert CLUB.load(CLUB.encode(club)) == club
        assert any(member.organiser for member in club.members)
        for things in (self.bench.names, [each.person for member in club.members for each in member.holders]):
            assert len(set(things)) == len(things)
        assert not re.search("|".join(["token-", *self.seeds()]), json.dumps(self.bench.shown))
        self.check_that_duplicate_tables_are_secret()
        self.check_the_ledger()

    def seeds(self):
        return [table.duplicate_seed for table in self.bench.tables if table.duplicate_seed]

    def check_that_duplicate_tables_are_secret(self):
        for table in self.secret_tables():
            for subscription in self.bench.rooms.table(table.code).subscribers.all:
                (who,) = [who for who, phone in self.bench.phones.items() if phone is subscription.transport]
                if self.member_of(who) and not self.bench.club.tasks:
                    assert self.plays_at(who, table)
                assert subscription.member
                assert subscription.seat is not None
                seated = self.bench.club.by_any_id.get(table.club.night.seats[subscription.seat])
                assert seated is None or table.member(subscription.member).club_member in seated.ids
        if self.secret_tables() and (shown := self.bench.night):
            rounds = [each for each in self.bench.club.night.so_far[:-1] if each.dealt]
            assert rounds or not any(each["points"] for each in shown["standings"])
        for phone in self.bench.phones.values():
            for frame in phone.sent:
                assert not cards_in(frame) or frame.startswith('{"type":"view"') or '"record":' in frame
            phone.sent.clear()

    def ask_quietly(self, query, type):
        """Without a socket, whose coming and going would change who is present."""
        asked = request_of(type)
        look = self.bench.room.look(lambda club, transaction: query(club, club.members[0], asked, transaction))
        return json.loads(encode(self.bench.finish(look)))

    def check_the_ledger(self):
        club, matches = self.bench.club, self.ask_quietly(ledger.page, "ledger")["matches"]
        entered = {(match["table"], match["match"]): match["scores"] for match in matches}
        assert len(entered) == len(matches) == club.matches
        assert all(self.finished[each] == scores for each, scores in entered.items())
        assert not {table for table, _ in entered} & {table.code for table in self.secret_tables()}

    @rule()
    def once_all_is_delivered_nothing_is_missing(self):
        self.bench.deliver_everything()
        secret = {table.code for table in self.secret_tables()}
        assert self.bench.club.matches == len([table for table, _ in self.finished if table not in secret])
        for table in self.bench.tables:
            if table.code in [listing.code for listing in self.bench.club.tables]:
                assert {m.club_member for m in table.members} <= {None, *(m.id for m in self.bench.club.members)}


TestAnyClubRequest = AnyClubRequest.TestCase
TestAnyClubRequest.settings = settings(max_examples=30, stateful_step_count=40)


def _tells_at_once(hear):
    def sabotaged(club, code, report, results, transaction):
        return ledger.enter(
            hear(club, code, report, results, transaction), [(code, each) for each in results], transaction
        )

    return sabotaged


def _ignores_duplicate(enter):
    def sabotaged(table, roster, enrolled, now):
        club = table.club
        return enter(table.but(club=club.but(night=None)), roster, enrolled, now).but(club=club)

    return sabotaged


def _forgets(enter):
    return lambda club, results, transaction: enter(club, results, _Forgetful(transaction))


class _Forgetful:
    def __init__(self, transaction):
        self.fetch, self.write, self._transaction = transaction.fetch, transaction.write, transaction

    def read(self, name, shape):
        return None if name.startswith("entered:") else self._transaction.read(name, shape)


SABOTAGE = {
    "anyone is an organiser": (rights, "require_organiser", lambda sender, to: None),
    "duplicate admits a watcher": (affiliation, "enter", _ignores_duplicate(affiliation.enter)),
    "duplicate admits a screen": (TableDoor, "may_watch", Door.may_watch),
    "a duplicate result is not withheld": (night, "receive_report", _tells_at_once(night.receive_report)),
    "an organiser becomes a player": (roster, "_require_no_cards_to_see", lambda club, member, in_hand: None),
    "anyone vouches": (ClubDoor, "answerers", lambda door, club, knock: [member.id for member in club.members]),
    "a repeat is entered again": (ledger, "enter", _forgets(ledger.enter)),
}


def one_duplicate_round():
    """One fixed run of the rules above, so that a sabotage is met without a search."""
    run = AnyClubRequest()
    run.found(6, {"rounds": 1, "hands": 1, "duplicate": True, "rules": {}})
    steps = [partial(run.asks, who, ("add_member", {"name": "Jan"})) for who in ("Bo", "Ann")]
    steps += [partial(run.asks, "Ann", ("merge_members", {"member": "c2", "into": "c7"}))]
    steps += [partial(run.a_hand_is_played, 0)]
    steps += [partial(run.tries_every_way_to_see_a_duplicate_table, who, n) for who in NAMES[:3] for n in (2, 3)]
    steps += [
        partial(run.a_hand_is_played, 0),
        partial(run.starts_a_table, "Ann", []),
        partial(run.a_hand_is_played, 0),
    ]
    for step in [*steps, partial(run.a_report_comes_late_or_again, 0, False)]:
        step()
        run.check_everything()


@pytest.mark.parametrize("fault", SABOTAGE)
def test_it_would_notice(fault, monkeypatch):
    one_duplicate_round()
    monkeypatch.setattr(*SABOTAGE[fault])
    with pytest.raises(AssertionError):
        one_duplicate_round()
