"""The registry's rows for clubs."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from ..club import export, file, ledger, night, past_nights, roster, tallies
from ..club.rights import ClubRole, member, night_runner, organiser
from ..limits import NEW_CLUBS, NIGHT_TABLES, TRAFFIC, WRONG_GUESSES, Limit
from ..protocol import club_requests as r
from ..protocol.club_replies import (
    DownloadedPage,
    ExportedPage,
    Founded,
    InClub,
    LedgerPage,
    Matches,
    NightResults,
    SeasonNights,
    SeasonTallies,
    WatchingClub,
)
from ..protocol.comparisons import ComparedRecords, DailyBoards
from ..protocol.replies import Done, Entered, MatchRecord
from . import club, daily, entry
from .call import Asked, Call, Row
from .club import Act, Ask, AskAtLength, DealRound


def _row(
    request: type[Asked],
    role: ClubRole,
    handler: Callable[[Call[Asked, Any]], Awaitable[None]],
    reply: type[Mapping[str, object]] = Done,
    limits: tuple[Limit, ...] = (TRAFFIC,),
) -> Row[Asked, Any]:
    return Row(request, None, limits, handler, reply, role)


CLUB_ROWS: tuple[Row[Any, Any], ...] = (
    # Ways in, which need no role.
    Row(r.CreateClub, None, (NEW_CLUBS,), entry.create_club, Founded),
    Row(r.JoinClub, None, (WRONG_GUESSES, TRAFFIC), entry.join_club, InClub),
    Row(r.ResumeClub, None, (), entry.resume_club, InClub),
    Row(r.RecoverClub, None, (WRONG_GUESSES, TRAFFIC), entry.recover_club, InClub),
    Row(r.UndeleteClub, None, (WRONG_GUESSES, TRAFFIC), entry.undelete_club, InClub),
    Row(r.WatchClub, None, (WRONG_GUESSES, TRAFFIC), entry.watch_club, WatchingClub),
    _row(r.JoinTable, member, entry.join_table, Entered, limits=()),
    # People. Where a member may name someone else, the action asks for an organiser.
    _row(r.RenameMember, member, Act(roster.rename)),
    _row(r.RemoveMember, member, club.remove_member, limits=()),
    _row(r.AddMember, organiser("add someone"), Act(roster.add_member)),
    _row(r.SetOrganiser, organiser("choose organisers"), Act(roster.set_organiser)),
    _row(r.MergeMembers, organiser("merge two members"), club.merge_members),
    _row(r.ConfigureClub, organiser("rename or lock the club"), Act(roster.configure)),
    _row(r.DeleteClub, organiser("delete the club"), Act(roster.delete)),
    # The ledger.
    _row(r.Ledger, member, Ask(ledger.page), LedgerPage),
    _row(r.ExportLedger, member, AskAtLength(export.page), ExportedPage, limits=()),
    _row(r.DownloadClub, organiser("download the club"), AskAtLength(file.page), DownloadedPage, limits=()),
    _row(r.Tallies, member, Ask(tallies.of_season), SeasonTallies),
    _row(r.LedgerRecord, member, club.ledger_record, MatchRecord),
    _row(r.SetTally, organiser("type in a tally"), Act(tallies.set_earlier)),
    _row(r.Strike, organiser("strike out a match"), Act(ledger.strike)),
    _row(r.NewSeason, organiser("start a season"), Act(ledger.new_season)),
    # Today's deals.
    _row(r.GetDailyBoards, member, daily.boards, DailyBoards),
    _row(r.CompareDaily, member, daily.compare, ComparedRecords),
    # A card night.
    _row(r.StartNight, organiser("start a card night"), DealRound(night.start), limits=(NIGHT_TABLES,)),
    _row(r.NextRound, night_runner("start the next round"), DealRound(night.next_round), limits=(NIGHT_TABLES,)),
    _row(r.SetRounds, night_runner("change the number of rounds"), Act(night.set_rounds)),
    _row(r.EndRound, night_runner("end a round"), Act(night.end_round), limits=()),
    _row(r.EndNight, night_runner("end the night"), Act(night.end_night), limits=()),
    _row(r.Attend, member, Act(night.attend)),
    _row(r.RoundResults, member, Ask(past_nights.round_results), Matches),
    _row(r.GetNightResults, member, Ask(past_nights.results), NightResults),
    _row(r.Nights, member, Ask(past_nights.of_season), SeasonNights),
)
