"""From a frame to its row's handler."""

from ..node.kinds import CLUBS, PEOPLE, TABLES
from ..protocol.errors import Refusal
from ..protocol.parsing import salvage_id
from ..protocol.requests import Create, Creation
from .call import Call
from .connection import Connection, Work
from .identity import check_passcode, has_given_passcode
from .registry import ROWS, parse_request


def dispatch(connection: Connection, frame: str | bytes) -> Work | None:
    """Answer the request, or return the work that will, and that ends by telling the connection `served`."""
    try:
        request = parse_request(frame)
    except Refusal as refusal:
        connection.refuse(salvage_id(frame), refusal)
        return None
    row = ROWS[type(request)]
    call = Call(connection, row, request)
    try:
        if connection.is_signed_out:  # Its socket is closing, but more frames may have been on their way.
            raise Refusal("bad_token", "This device has been signed out.")
        if row.role:
            connection.member_of(TABLES)
        elif row.club_role:
            connection.member_of(CLUBS)
        elif isinstance(request, Creation):
            _require_passcode(connection, request)  # First, so that being asked for it uses up no new table or club.
        for limit in row.limits:
            connection.admit(limit)
        work = row.handler(call)
    except Exception as error:
        call.fail(error)
        return None
    return None if work is None else call.finish(work)


def _require_passcode(connection: Connection, request: Creation) -> None:
    if connection.passcode is None or connection.passcode_waived or has_given_passcode(connection):
        return
    in_club = connection.entered(CLUBS)
    if isinstance(request, Create) and (request.club or (in_club and in_club[1].member)):
        return  # With `club`, the club itself refuses anyone who is no member.
    if isinstance(request, Create) and request.daily and _is_in_any_club(connection):
        return  # Or the home page would ask for what the club's page does not.
    check_passcode(connection, request.passcode)


def _is_in_any_club(connection: Connection) -> bool:
    entered = connection.entered(PEOPLE)
    person = entered[0].state if entered else None
    return person is not None and any(visit.place["kind"] == "club" for visit in person.visits)
