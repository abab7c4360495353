"""Every card night as the ledger has it: filing the latest, and reading back any of them or a season's ladder."""

from collections.abc import Mapping, Sequence

from ..protocol import club_events as events
from ..protocol import club_requests as r
from ..protocol.club_replies import (
    Matches,
    Named,
    NightListed,
    NightResults,
    RoundShown,
    SeasonNights,
    Standing,
    Working,
)
from ..protocol.errors import Refusal
from ..protocol.ids import ClubMemberId
from ..room.log import announce
from ..room.transaction import Transaction
from ..table.names import bot_name
from . import counting, entries, ledger, standings
from .entries import NightEntry, Seating
from .standings import Played
from .state import Club, ClubMember, Former, Night, Score
from .tallies import named, require_season


def file(before: Club | None, club: Club, transaction: Transaction) -> Club:
    """Write the latest night's page if its seating or progress has changed, or if it has never been written."""
    if club.night and not (
        before and before.night and before.night.filed and _shape(before.night) == _shape(club.night)
    ):
        transaction.write(entries.night_page(club.night.number), _as_entry(club, club.night))
        return club.but(night=club.night.but(filed=True), ledger_version=club.ledger_version + 1)
    return club


def refresh(before: Club | None, club: Club, transaction: Transaction) -> Club:
    """Bring the standings in the club's snapshot into line with the ledger, and name a finished night's winners."""
    night = club.night
    if night is None or not club.is_counted or (before and before.ledger_version == club.ledger_version):
        return club
    entry, matches = (
        _as_entry(club, night),
        next((m for _, m in counting.of_nights(club, [night.number], transaction)), ()),
    )
    points, everyone = standings.night_points(entry, matches), club.everyone
    playing = [each for each in night.so_far[-1].players if each in club.by_any_id] if night.status == "playing" else ()
    scores = standings.standings(entry, points, also=playing)
    is_over, winners = night.status == "finished", standings.winners(scores)
    if is_over and winners and not night.announced:
        club = announce(club, events.NightWon(" and ".join(everyone[each].name for each in winners)))
    missed = tuple(map(standings.plain, points.missed))
    return club.but(night=night.but(standings=tuple(scores), missed=missed, announced=is_over))


def of_season(club: Club, sender: ClubMember, request: r.Nights, transaction: Transaction) -> SeasonNights:
    season, everyone = require_season(club, request.season), club.everyone
    first, *later = [each.first_night for each in club.seasons[season - 1 :]]
    nights = counting.of_nights(club, range(first, later[0] if later else club.nights + 1), transaction)
    scores = [standings.standings(night, standings.night_points(night, matches)) for night, matches in nights]
    rungs = standings.ladder(each for (night, _), each in zip(nights, scores, strict=True) if night.is_over)
    return {
        "nights": [_listed(night, each, everyone) for (night, _), each in zip(nights, scores, strict=True)][::-1],
        "ladder": [
            {**named(member, everyone), "points": rung.points, "nights": rung.nights, "won": rung.won}
            for member, rung in rungs
        ],
    }


def results(club: Club, sender: ClubMember, request: r.GetNightResults, transaction: Transaction) -> NightResults:
    night, matches = _require_night(club, request.night, transaction)
    points, everyone = standings.night_points(night, matches), club.everyone
    scores = standings.standings(night, points)
    rounds: list[RoundShown] = [
        {
            "missed": standings.plain(points.missed[number]) if number < len(points.missed) else None,
            "tables": [[_seated(*each, everyone) for each in zip(t.seats, t.names, strict=True)] for t in tables],
            "bots": list(map(_bots, tables)),
        }
        for number, tables in enumerate(night.rounds)
    ]
    return {
        **_listed(night, scores, everyone),
        "sides": night.sides,
        "standings": shown_standings(scores, everyone),
        "seating": rounds,
    }


def round_results(club: Club, sender: ClubMember, request: r.RoundResults, transaction: Transaction) -> Matches:
    """The round's matches that are in the ledger, which leaves out a duplicate round that is still being played."""
    night, matches = _require_night(club, request.night, transaction)
    if not 1 <= request.round <= len(night.rounds):
        raise Refusal("not_allowed", f"The card night has had no round {request.round}.")
    codes = [each.table for each in night.rounds[request.round - 1]]
    shown = ledger.shown(club, ledger.at_tables(club, codes, transaction), transaction)
    counted = {match.number: match for match in matches}
    for each in shown:
        each["table_number"] = codes.index(each["table"]) + 1
        if match := counted.get(each["number"]):
            each["points"] = list(map(standings.plain, standings.points_by_side(night, match, matches)))
            if night.duplicate:
                each["working"] = list(map(_working, standings.working(match, matches)))
    return {"matches": shown}


def shown_standings(scores: Sequence[Score], everyone: Mapping[ClubMemberId, ClubMember | Former]) -> list[Standing]:
    return [
        {**named(everyone[s.member].id, everyone), "points": s.points, "rounds": s.rounds, "by_round": s.by_round}
        for s in scores
        if s.member in everyone  # Someone who was only seated may have left since.
    ]


def _require_night(club: Club, number: int | None, transaction: Transaction) -> tuple[NightEntry, tuple[Played, ...]]:
    for night in counting.of_nights(club, [club.nights if number is None else number], transaction):
        return night
    raise Refusal("not_allowed", "The club has had no such card night.")


def _shape(night: Night) -> tuple[object, ...]:
    return night.number, len(night.so_far), night.status


def _as_entry(club: Club, night: Night) -> NightEntry:
    everyone = club.everyone
    rounds = tuple(
        tuple(
            Seating(t.code, t.seats, tuple(everyone[m].name if m and m in everyone else None for m in t.seats))
            for t in each.tables
        )
        for each in night.so_far
    )
    return NightEntry(
        number=night.number,
        season=night.season,
        began=night.so_far[0].began,
        hands=night.hands,
        sides=night.sides,
        duplicate=night.duplicate,
        fixed_pairs=night.pairs is not None,
        rounds=rounds,
        rounds_finished=len(rounds) - (night.status == "playing"),
        is_over=night.status == "finished",
    )


def _listed(
    night: NightEntry, scores: Sequence[Score], everyone: Mapping[ClubMemberId, ClubMember | Former]
) -> NightListed:
    return {
        "night": night.number,
        "season": night.season,
        "began": night.began,
        "rounds": len(night.rounds),
        "hands": night.hands,
        "duplicate": night.duplicate,
        "fixed_pairs": night.fixed_pairs,
        "finished": night.is_over,
        "people": len(scores),
        "winners": [named(each, everyone) for each in standings.winners(scores)] if night.is_over else [],
    }


def _seated(
    member: ClubMemberId | None, name: str | None, everyone: Mapping[ClubMemberId, ClubMember | Former]
) -> Named | None:
    if member is None:
        return None
    if member in everyone:
        return named(everyone[member].id, everyone)
    return {"member": member, "name": name or "A former member", "former": True}


def _bots(seating: Seating) -> list[str | None]:
    """The names that the table gave its bots, which it did in the order of their seats."""
    bots: list[str | None] = []
    for member in seating.seats:
        bots.append(None if member else bot_name([name for name in (*seating.names, *bots) if name]))
    return bots


def _working(deal: standings.Deal) -> Working:
    average, points = standings.plain(deal.average), standings.plain(deal.margin - deal.average)
    return {"margin": deal.margin, "average": average, "points": points}
