"""What a table shows. Each is built up from public facts, so a new stored field cannot leak."""

from fivehundred_rules.views import variant_of

from ..protocol.calendar import closing_time
from ..protocol.comparisons import DailyTable
from ..protocol.events import TableEvent
from ..protocol.ids import MemberId
from ..protocol.replies import (
    ChatLine,
    ChatMessage,
    LineUpShown,
    Occupant,
    TableMessage,
    TablesClub,
    TableSummary,
)
from ..room import door
from ..room.state import Line
from . import endings
from .names import BOT_FACES
from .state import Affiliation, Bot, Daily, LineUp, Member, Table


def table_message(table: Table, link: str, *, in_club: bool = False, on_screen: bool = False) -> TableMessage:
    asked, ending = table.take_back, table.call_off
    return {
        "type": "table",
        "code": table.code,
        "link": link,
        "status": table.status,
        "match": table.match_number,
        "rules": table.rules,
        "variant": variant_of(table.rules),
        "settings": table.settings,
        "club": _club(table.club, in_club) if table.club else None,
        "practice": table.practice,
        "daily": _daily(table.daily, len(table.precedents)) if table.daily else None,
        "comparisons": table.comparisons,
        "assisted": table.assisted,
        "helped": table.helped,
        "stood_in": table.stood_in,
        "locked": table.locked,
        "pinned": None if on_screen else table.pinned,
        "host": table.host,
        "acting_host": table.acting_host,
        "ended": table.ended,
        "seats": [_occupant(table.at(seat)) for seat in range(len(table.seats))],
        "watchers": [
            {"member": m.id, "name": m.name, "program": m.program, "away": m.away, "wins": m.wins, "face": m.face}
            for m in table.watchers
        ],
        "requests": [{"member": a.member, "seat": a.seat, "approved": a.approved} for a in table.asks],
        "knocks": [door.knocker(table, knock) for knock in door.unanswered(table)],
        "screens": len(table.screen_nodes),
        "host_idle": table.host_idle,
        "undo": {"seat": asked.seat, "waiting_for": asked.waiting_for} if asked else None,
        "call_off": {"member": ending.member, "waiting_for": endings.waiting_for(table)} if ending else None,
        "time_called": table.time_called,
        "reviewed_hands": table.reviewed_hands,
        "line_ups": [_line_up(line_up) for line_up in table.line_ups],
        "scorecard": table.game.match.scorecard if table.game else (),
    }


def table_summary(table: Table, member: Member) -> TableSummary:
    match = table.game.match if table.game else None
    return {
        "status": table.status,
        "name": member.name,
        "seat": table.seat_of(member),
        "seats": [_occupant(table.at(seat)) for seat in range(len(table.seats))],
        "sides": variant_of(table.rules)["sides"],
        "scores": match.scores if match else None,
        "your_turn": table.awaited == member.id,
    }


def chat_message(table: Table) -> ChatMessage:
    return {"type": "chat", "lines": [_chat_line(line) for line in table.log]}


def _club(club: Affiliation, in_club: bool) -> TablesClub:
    """The table's club. A guest is not given its code, which would let them in."""
    return {
        "code": club.code if in_club else None,
        "title": club.title,
        "round": club.night.round if club.night else None,
        "table": club.night.number if club.night else None,
        "duplicate": bool(club.night and club.night.seed),
    }


def _daily(daily: Daily, hands: int) -> DailyTable:
    return {"date": daily.date, "against": daily.against, "hands": hands, "closes": closing_time(daily.date)}


def _chat_line(line: Line[TableEvent]) -> ChatLine:
    if line.event is None:
        return {"id": line.id, "member": line.member, "name": line.name, "text": line.text}
    return {"id": line.id, "member": None, "name": None, "text": line.event.text, "event": line.event}


def _line_up(line_up: LineUp[MemberId]) -> LineUpShown:
    return {
        "from_hand": line_up.from_hand,
        "seats": [{"member": dealt.member, "name": dealt.name, "bot": dealt.bot} for dealt in line_up.seats],
    }


def _occupant(who: Member | Bot | None) -> Occupant | None:
    if isinstance(who, Member):
        return {
            "member": who.id,
            "name": who.name,
            "bot": None,
            "program": who.program,
            "away": who.away,
            "covered": who.covered,
            "idle": who.idle,
            "wins": who.wins,
            "face": who.face,
        }
    if isinstance(who, Bot):
        return {
            "member": None,
            "name": who.name,
            "bot": who.level,
            "program": False,
            "away": False,
            "covered": False,
            "idle": False,
            "wins": who.wins,
            "face": BOT_FACES.get(who.name, "kooka"),
        }
    return None
