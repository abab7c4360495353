"""Requests for advice and explanations. Those that need long thought have it done in other processes."""

import asyncio
from collections.abc import Mapping
from functools import partial

from fivehundred_bots.meanings import meaning
from fivehundred_rules.errors import quoted
from fivehundred_rules.ladders import ladder

from ..protocol import requests as r
from ..protocol.errors import Refusal
from ..protocol.replies import Advice, Analysis, BidMeaning, Finding, ProgressMessage, Replay
from ..protocol.transport import encode
from ..table import actions, practice
from ..table.state import Table
from .call import Call

MAX_HANDS = 40
MAX_FINDINGS = 5

_BYTES_A_REVIEW = 200_000  # The record goes to a worker, and it and its steps come back and are sent.
_SECONDS_A_HINT = 0.002  # Standard thinks on the event loop.

# Not among a socket's background work, whose few places verdicts can hold for as long as Expert compiles.
_hints: set[asyncio.Task[None]] = set()


async def hint(call: Call[r.Hint, Advice]) -> None:
    call.connection.account.throttle.charge(_SECONDS_A_HINT)
    table = await call.submit(actions.take_hint)
    task = asyncio.create_task(call.finish_in_background(partial(_advise, call, table)))
    _hints.add(task)
    task.add_done_callback(_hints.discard)


def explain_bid(call: Call[r.ExplainBid, BidMeaning]) -> None:
    """Say what the last turn of the auction means. It reads no table, so it cannot give a card away."""
    rules, auction = actions.chosen_rules(call.request.rules or {}), call.request.auction
    if not auction:
        raise Refusal("bad_request", "The auction is empty. Send it up to the bid that you ask about.")
    sayable = {"pass", *ladder(rules)}
    for seat, said in auction:
        if seat >= rules.players:
            raise Refusal("bad_request", f"The seats under these rules are 0 to {rules.players - 1}.")
        if said not in sayable:
            raise Refusal("bad_request", f"These rules have no bid {quoted(said)}. Write it as a view does, like 7H.")
    call.reply({"meaning": meaning(rules, auction)})


async def review(call: Call[r.Review, Replay]) -> None:
    _check_size(call.request.record)
    call.pay_for(_BYTES_A_REVIEW)
    call.connection.abandon_on_close()
    async with call.connection.account.review_queue:
        request, reviewer = call.request, call.connection.node.reviewer
        call.reply(await reviewer.review(request.record, request.hand, request.first_hand, request.bots))


def analyse(call: Call[r.Analyse, Analysis]) -> None:
    _check_size(call.request.record)
    call.connection.require_background_slot()
    call.pay_for(_BYTES_A_REVIEW)
    call.connection.run_in_background(call.finish_in_background(partial(_analyse, call)))


async def _advise(call: Call[r.Hint, Advice], table: Table) -> None:
    turn, connection = practice.hint_turn(table), call.connection
    thought = await connection.node.thinkers.decide(turn.view, turn.level, turn.seed, connection.account)
    call.reply({"move": thought.move, "reason": thought.reason, "stood_in": thought.stood_in})


async def _analyse(call: Call[r.Analyse, Analysis]) -> None:
    """Find the few decisions where Expert, given only that seat's view, expects clearly more."""
    connection, request = call.connection, call.request
    async with connection.account.review_queue:
        decisions = await connection.node.reviewer.decisions(request.record, request.hand, request.seat)
    findings: list[Finding] = []
    for done, (step, view, played) in enumerate(decisions):
        connection.transport.send(encode(ProgressMessage(type="progress", done=done, total=len(decisions))))
        found = await connection.node.thinkers.weigh(view, played, seed=step, asker=connection.account)
        if found:
            findings.append(
                {"step": step, "played": played, "better": found.better, "gain": found.gain, "reason": found.reason}
            )
    largest = sorted(findings, key=lambda finding: -finding["gain"])[:MAX_FINDINGS]
    call.reply({"findings": [finding for finding in findings if finding in largest], "decisions": len(decisions)})


def _check_size(record: Mapping[str, object]) -> None:
    for name, hands in record.items():
        if isinstance(hands, list) and len(hands) > MAX_HANDS and name.strip().lower() == "hands":
            raise Refusal("bad_request", f"Send {MAX_HANDS} hands at most, with the scores before them.")
