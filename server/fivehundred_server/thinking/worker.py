"""The program that the server's workers run: Expert, or with the argument `reviews`, the reviewer.

With the argument `spare`, Expert gives way to every other process.
"""

import os
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from fivehundred_bots.decision import Finding
from fivehundred_bots.worker_process import Answerer, serve

from ..protocol.errors import Refusal
from . import mistakes, review


def _prepare() -> Answerer:
    if "reviews" in sys.argv:
        return _review
    from fivehundred_bots import expert

    def answer(question: dict[str, Any]) -> object:
        if "record" in question:
            return list(mistakes.dearest(expert.weigh, **question))
        if "found" in question:
            return expert.accepts(question["view"], question["move"], Finding(**question["found"]))
        found = expert.weigh(**question) if "played" in question else expert.decide(**question)
        return found and asdict(found)

    expert.warm_up()
    if "spare" in sys.argv:  # Only now, since another worker may be waiting for this one to compile.
        _give_way()
    return answer


def _give_way() -> None:
    with suppress(OSError):
        if sys.platform == "linux":
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        elif sys.platform != "win32":
            os.nice(19)


def _review(question: dict[str, Any]) -> object:
    try:
        return {"found": review.decisions(**question) if "seat" in question else review.review(**question)}
    except Refusal as refusal:
        return {"refused": refusal.message}


if __name__ == "__main__":
    serve(_prepare)
