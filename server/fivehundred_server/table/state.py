"""A table as an immutable value, and the questions that can be asked of it."""

from __future__ import annotations

from typing import Generic, Literal, TypeAlias, TypeVar

from fivehundred_rules import Deal, Match, Rules

from ..protocol.comparisons import Comparison, HandOutcome, Measure
from ..protocol.errors import Refusal
from ..protocol.events import TableEvent
from ..protocol.fields import Ending, Face, Level, Settings, Status
from ..protocol.ids import ClubCode, ClubMemberId, MemberId, PersonId, TableCode
from ..room.state import Group, Membership, Stored

CoverCause: TypeAlias = Literal["away", "idle", "chosen"]


class Member(Membership, frozen=True):
    id: MemberId
    covered: bool = False
    cover_cause: CoverCause = "away"  # Only a cover for being away ends when they connect.
    wins: int = 0
    streak: int = 0  # Matches played in a row or, below zero, sat out.
    face: Face | None = None
    club_member: ClubMemberId | None = None  # Their id in the table's club, whose holders are then this place's.
    program: bool = False  # By its own account.

    @property
    def idle(self) -> bool:
        """Whether a bot covers because the others gave up waiting for them."""
        return self.covered and self.cover_cause == "idle"


class Bot(Stored, frozen=True):
    name: str
    level: Level
    wins: int = 0


Occupant: TypeAlias = MemberId | Bot | None


class SeatAsk(Stored, frozen=True):
    member: MemberId
    seat: int
    approved: bool = False


class CallOff(Stored, frozen=True):
    """A request to end the match with no winner."""

    member: MemberId
    agreed: tuple[int, ...]  # Sides.
    since: float


class Departed(Stored, frozen=True):
    """Someone who has left a match in which they were dealt hands, so that it can still go in their History."""

    member: MemberId
    people: tuple[PersonId, ...]


class TakeBack(Stored, frozen=True):
    seat: int
    waiting_for: tuple[int, ...]
    since: float
    consented: bool = False  # By a person.


_Id = TypeVar("_Id", MemberId, ClubMemberId)


class Dealt(Stored, Generic[_Id], frozen=True):
    member: _Id | None
    name: str
    bot: Level | None
    club_member: ClubMemberId | None = None


class LineUp(Stored, Generic[_Id], frozen=True):
    from_hand: int
    seats: tuple[Dealt[_Id], ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dealt.name for dealt in self.seats)

    def seat_of(self, member: _Id) -> int | None:
        return next((seat for seat, dealt in enumerate(self.seats) if dealt.member == member), None)


class MatchSummary(Stored, frozen=True):
    """What a record needs besides the hands, which are stored apart and never held in memory."""

    number: int
    rules: Rules
    opening_scores: tuple[int, ...]
    names: tuple[str, ...]
    assisted: bool
    hands: int


class HandResult(Stored, frozen=True):
    seat: int | None
    bid: str | None
    made: bool | None
    tricks: int  # The bidders'.
    change: tuple[int, ...]

    @property
    def was_played(self) -> bool:
        """Whether it was played, for a contract or for tricks, and not thrown in."""
        return self.seat is not None or any(self.change)


class Result(Stored, frozen=True):
    """A finished match, for a club's ledger."""

    match: int
    at: float
    sides: tuple[int, ...]  # By seat.
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    line_ups: tuple[LineUp[ClubMemberId], ...]
    hands: tuple[HandResult, ...]
    ended: Ending | None = None
    assisted: bool = False
    helped: tuple[int, ...] | None = None  # The sides that were assisted. None if that was not recorded.
    hands_dealt: int = 0  # With one that was left unfinished. 0 if that was not recorded.
    night: int | None = None
    round: int | None = None

    def dealt(self, hand: int) -> tuple[Dealt[ClubMemberId], ...]:
        return next(line_up.seats for line_up in reversed(self.line_ups) if line_up.from_hand <= hand)


class Report(Stored, frozen=True):
    """How a table stands, for its club."""

    number: int
    at: float
    status: Status
    seats: tuple[ClubMemberId | None, ...]
    names: tuple[str | None, ...]
    scores: tuple[int, ...]
    hands: int
    match: int
    round: int | None
    deserted: bool
    sides: tuple[int, ...] = ()  # By seat.
    has_guests: bool = True
    host: str | None = None  # A name.


class NightSeating(Stored, frozen=True):
    round: int
    seats: tuple[ClubMemberId | None, ...]
    seed: str | None = None  # In duplicate, every table of the round deals from this.
    night: int | None = None
    number: int | None = None  # The table's, in its round.


class Affiliation(Stored, frozen=True):
    code: ClubCode
    title: str
    night: NightSeating | None = None
    roster_version: int = 0
    barred: tuple[PersonId, ...] = ()  # From the club.
    guests_knock: bool = False  # Someone has been put out of the club who may know this table's code.
    # The outbox, which is stored in the same commit as what it tells of.
    report: Report | None = None
    results: tuple[Result, ...] = ()
    delivered: int = 0  # The number of the last report that the club is known to have.
    reported: int = 0  # The last match whose result has been put in the outbox.


class Precedent(Stored, frozen=True):
    """A deal as it was played before from one seat, which that seat's play of it is compared with."""

    dealer: int
    deal: Deal
    moves: tuple[str, ...]
    seat: int
    outcome: HandOutcome


class Daily(Stored, frozen=True):
    """What makes a practice table someone's attempt at one day's deals."""

    date: str
    against: Measure
    began: float  # When its first hand was finished or, until then, dealt.


class Game(Stored, frozen=True):
    """The part of a table that every move changes."""

    match: Match
    turn: str
    since: float  # When the wait for the next move began.


class Table(Group[Member, TableEvent], frozen=True):
    code: TableCode
    rules: Rules
    seats: tuple[Occupant, ...]
    settings: Settings = Settings()
    host: MemberId | None = None
    host_absent: bool = False
    lobby_since: float = 0  # When the lobby last changed.
    host_idle: bool = False  # The host has left the lobby as it is for `idle_seconds`.
    deputy: MemberId | None = None  # Who acts for an absent host.
    club: Affiliation | None = None
    practice: bool = False
    daily: Daily | None = None
    precedents: tuple[Precedent, ...] = ()  # For the first hand of the first match, of the second, and so on.
    comparisons: tuple[Comparison, ...] = ()  # With those, once each has been played here.
    asks: tuple[SeatAsk, ...] = ()
    pinned: str | None = None
    match_number: int = 1
    past: tuple[MatchSummary, ...] = ()
    helped: tuple[int, ...] = ()  # The sides that have had a hint, an undo or a take-back that no person allowed.
    stood_in: bool = False  # Standard has moved for Expert in this match.
    reviewed_hands: int = 0
    not_own: tuple[tuple[int, int], ...] = ()  # Hand and seat, where a bot moved for a person or they chose the cards.
    ended: Ending | None = None
    line_ups: tuple[LineUp[MemberId], ...] = ()
    departed: tuple[Departed, ...] = ()
    call_off: CallOff | None = None
    time_called: bool = False  # The round ends with this hand.
    take_back: TakeBack | None = None
    take_backs_asked: tuple[tuple[str, int], ...] = ()  # Turn and seat, for the latest turn alone.
    game: Game | None = None

    @property
    def status(self) -> Status:
        if self.game is None:
            return "lobby"
        return "playing" if self.game.match.winners is None else "finished"

    @property
    def assisted(self) -> bool:
        return bool(self.helped)

    @property
    def in_a_round(self) -> bool:
        return self.club is not None and self.club.night is not None

    @property
    def must_finish(self) -> bool:
        """Whether play goes on with nobody here, because a card night is waiting for it."""
        return self.time_called or (self.in_a_round and not self.players)

    @property
    def between_hands(self) -> bool:
        return self.game is None or self.game.match.to_move is None

    @property
    def players(self) -> list[Member]:
        """The members who have a seat, in seat order."""
        return [self.member(seat) for seat in self.seats if isinstance(seat, str)]

    @property
    def seated_people(self) -> list[Member]:
        return [player for player in self.players if not player.program]

    @property
    def trusted(self) -> set[MemberId]:
        """The members who may answer a request: the host, and any person who has a seat."""
        return {player.id for player in self.seated_people}.union(filter(None, [self.host]))

    @property
    def watchers(self) -> list[Member]:
        return [member for member in self.members if member.id not in self.seats]

    @property
    def anyone_present(self) -> bool:
        return any(member.nodes for member in self.members)

    @property
    def attended(self) -> bool:
        """Whether play goes on. It does so for watchers and programs alone only when no person has a seat."""
        for member in self.members:
            if member.nodes and member.id in self.seats and not member.program:
                return True
        return self.must_finish or (not self.seated_people and self.anyone_present)

    @property
    def awaited(self) -> MemberId | None:
        """The person whose move or deal it is."""
        if self.game is None:
            return None
        if (seat := self.game.match.to_move) is None:
            return self.acting_host if self.status == "playing" and not self.settings.auto_deal else None
        mover = self.at(seat)
        return mover.id if isinstance(mover, Member) and not mover.covered else None

    @property
    def duplicate_seed(self) -> str | None:
        return self.club.night.seed if self.club and self.club.night else None

    @property
    def has_expert(self) -> bool:
        return any(isinstance(seat, Bot) and seat.level == "expert" for seat in self.seats)

    @property
    def acting_host(self) -> MemberId | None:
        # Never a watcher: anyone with the link can be one, and could then hand out the players' seats.
        if not self.host_absent:
            return self.host
        present = [player.id for player in self.seated_people if not player.away]
        return self.deputy if self.deputy in present else next(iter(present), self.host)

    def member(self, member_id: str) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise Refusal("not_allowed", "That person is not at this table.")

    def place_of(self, club_member: ClubMemberId) -> Member | None:
        return next((member for member in self.members if member.club_member == club_member), None)

    def seat_of(self, member: Member) -> int | None:
        return self.seats.index(member.id) if member.id in self.seats else None

    def at(self, seat: int) -> Member | Bot | None:
        if seat >= len(self.seats):
            raise Refusal("bad_request", f"The seats here are 0 to {len(self.seats) - 1}.")
        occupant = self.seats[seat]
        return self.member(occupant) if isinstance(occupant, str) else occupant

    def with_help_for(self, *seats: int) -> Table:
        return self.but(helped=tuple(sorted({*self.helped, *map(self.rules.side_of, seats)})))

    def with_hand_not_own(self, hand: int, seat: int) -> Table:
        return self.but(not_own=tuple(sorted({*self.not_own, (hand, seat)})))

    def with_clock_from(self, now: float) -> Table:
        return self.but(game=self.game.but(since=now)) if self.game else self

    def with_seat(self, seat: int, occupant: Occupant) -> Table:
        return self.but(seats=(*self.seats[:seat], occupant, *self.seats[seat + 1 :]))
