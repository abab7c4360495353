"""Requests that show a person one of their mistakes, and let them choose again."""

from functools import partial
from typing import Any

from fivehundred_bots.decision import Finding
from fivehundred_rules import BadNotation, IllegalMove, parse_move
from fivehundred_rules.notation import is_same_move
from fivehundred_rules.views import variant_of

from ..node.room import Room
from ..person import mistakes
from ..person.mistakes import Mistake
from ..person.state import Person
from ..protocol import person_requests as r
from ..protocol.errors import Refusal
from ..protocol.person_replies import MistakePosition, Verdict
from .call import Call
from .identity import own_room

_SECONDS_A_REPLAY = 0.002


async def show(call: Call[r.GetMistake, MistakePosition]) -> None:
    mistake = (await _read(call, call.request.mistake))[1]
    match = mistake.position
    assert match.to_move is not None
    call.reply(
        {
            "rules": match.rules,
            "variant": variant_of(match.rules),
            "names": mistake.record["names"],
            "game": match.game_view(),
            "you": match.seat_view(match.to_move),
        }
    )


async def retry(call: Call[r.Retry, Verdict]) -> None:
    room, mistake = await _read(call, call.request.mistake)
    match, connection = mistake.position, call.connection
    try:
        match.play(move := parse_move(call.request.move))
    except (BadNotation, IllegalMove) as error:
        raise Refusal("illegal_move" if isinstance(error, IllegalMove) else "bad_request", str(error)) from None
    right = is_same_move(move, mistake.better)
    if not (right or is_same_move(move, mistake.played)):
        assert match.to_move is not None
        found = Finding(mistake.better, mistake.gain, mistake.reason)
        right = await connection.node.thinkers.accepts(match.view(match.to_move), move, found, connection.account)
    await room.submit(partial(mistakes.note_retried, call.request.mistake, right=right), pay_for=call.pay_for)
    call.reply(
        {
            "right": right,
            "played": mistake.played,
            "better": mistake.better,
            "gain": mistake.gain,
            "reason": mistake.reason,
        }
    )


async def _read(call: Call[Any, Any], mistake_id: str) -> tuple[Room[Person], Mistake]:
    room = await own_room(call)
    call.connection.account.throttle.charge(_SECONDS_A_REPLAY)
    return room, await room.look(lambda _, transaction: mistakes.read(mistake_id, transaction), call.pay_for)
