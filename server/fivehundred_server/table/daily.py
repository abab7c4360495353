"""Today's deals: a day's cards, and the table at which one person plays them beside three Standards."""

from fivehundred_rules import Rules

from ..protocol.calendar import closing_time
from ..protocol.comparisons import Attempt, Measure
from ..protocol.errors import Refusal
from ..protocol.fields import Settings
from ..protocol.ids import PersonId, TableCode
from ..protocol.requests import Configure, Create, Request, SettingsChange
from ..protocol.tokens import is_stored
from ..room.formats import Codec
from ..room.state import News, Stored
from ..room.transaction import Moment
from . import matches, membership, seating
from .door import DOOR
from .state import Daily, Precedent, Table

RULES = Rules()
SEAT = 0
DAY_PREFIX = "day:"
KEEP_DAY_SECONDS = 5 * 24 * 3600  # From the day before it begins anywhere until it has closed.

_ALLOWED = frozenset(("move", "deal", "record", "compare", "configure", "rename", "choose_face", "start"))
_SETTINGS = frozenset(("pace", "auto_deal"))
_FIXED = "Today's deals are the same for everyone"


class Day(Stored, frozen=True):
    """One date's deals on this server, with how its measure played them. It never changes."""

    date: str
    secret: str  # Its tables' codes follow from this.
    against: Measure
    precedents: tuple[Precedent, ...]


DAY = Codec("day", Day)


def new_table(code: TableCode, day: Day, person: PersonId, name: str, settings: Settings, moment: Moment) -> Table:
    table = Table(code, RULES, (None,) * RULES.players, settings, practice=True, precedents=day.precedents)
    table = membership.settle_host(DOOR.join(table, person, name, moment.now))
    table = seating.fill_bots(table.but(daily=Daily(day.date, day.against, moment.now)), "standard")
    return matches.deal_as_before(table, moment)


def require_plain(request: Create) -> None:
    if request.rules or request.deal or request.club or request.level != "standard":
        raise Refusal("bad_request", f"{_FIXED}, so they take no rules, deal, club or level.")
    _require_harmless(request.settings)


def require_allowed(daily: Daily, request: Request, now: float) -> None:
    kind = vars(request)["type"]
    if kind not in _ALLOWED:
        raise Refusal("not_allowed", f"{_FIXED}: one attempt, with no help. You can come back to it later.")
    if kind in ("move", "deal") and now >= closing_time(daily.date):
        raise Refusal("not_allowed", "That day's deals have closed. Today's are waiting for you.")
    if isinstance(request, Configure):
        _require_harmless(request.settings)


def attempt(table: Table) -> Attempt:
    assert table.daily is not None
    return {
        "date": table.daily.date,
        "table": table.code,
        "began": table.daily.began,
        "against": table.daily.against,
        "hands": [{**each["yours"], "score": each["score"]} for each in table.comparisons],
    }


def settle(before: Table | None, table: Table) -> Table:
    """Tell the player's person that the attempt has begun, and of each hand that it finishes."""
    if table.daily is None or (before and before.comparisons == table.comparisons):
        return table
    if table.game and len(table.comparisons) == 1:
        table = table.but(daily=table.daily.but(began=table.game.since))
    people = (holder.person for member in table.members for holder in member.holders if is_stored(holder.person))
    return table.but(news=(*table.news, *(News(person, attempt=attempt(table)) for person in people)))


def _require_harmless(change: SettingsChange | None) -> None:
    if change and not change.model_fields_set <= _SETTINGS:
        raise Refusal("not_allowed", f"{_FIXED}, so only the pace and automatic dealing can be changed.")
