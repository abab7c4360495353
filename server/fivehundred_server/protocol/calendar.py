"""Calendar days, written like 2026-12-30. A player names their own, which is not always the server's."""

from datetime import UTC, date, datetime

from .errors import Refusal

_HOUR = 3600
# A date begins first in Kiribati and ends last on Baker Island, in hours from its midnight in UTC.
_BEGINS, _ENDS = -14, 36
_HOURS_TO_FINISH = 12


def checked_date(text: str) -> str:
    try:
        if date.fromisoformat(text).isoformat() == text:
            return text
    except ValueError:
        pass
    raise ValueError("A date is written like 2026-12-30")


def date_at(time: float) -> str:
    """The date in UTC."""
    return datetime.fromtimestamp(time, UTC).date().isoformat()


def day_after(day: str) -> str:
    return date_at(_midnight(day) + 24 * _HOUR)


def require_today(day: str, now: float) -> None:
    if not _BEGINS * _HOUR <= now - _midnight(day) < _ENDS * _HOUR:
        raise Refusal("not_allowed", f"It is not {day} anywhere, by the server's clock. Check this device's date.")


def closing_time(day: str) -> float:
    """After this, nobody can play that day's deals."""
    return _midnight(day) + (_ENDS + _HOURS_TO_FINISH) * _HOUR


def _midnight(day: str) -> float:
    return datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()
