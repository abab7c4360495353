"""The two answers to a request. Without an `id`, only an error is sent."""

from typing import Any

import orjson

from .. import metrics
from ..node.audience import Receiver
from ..protocol.errors import Refusal
from ..protocol.fields import RequestId
from ..protocol.replies import Details, ErrorMessage


def accept(receiver: Receiver, request_id: RequestId | None, details: Details | None = None) -> None:
    if request_id is not None:
        receiver.tell({"type": "ok", "id": _echoed(request_id), **(details or {})})


def refuse(receiver: Receiver, request_id: RequestId | None, refusal: Refusal) -> None:
    metrics.REFUSALS.labels(refusal.code).inc()
    error: ErrorMessage = {"type": "error", "code": refusal.code, "message": refusal.message}
    if request_id is not None:
        error["id"] = _echoed(request_id)
    receiver.tell(error)


def _echoed(request_id: RequestId) -> Any:
    # JSON's integers have no limit, and orjson's stop at 64 bits.
    if isinstance(request_id, int) and request_id.bit_length() >= 64:
        return orjson.Fragment(str(request_id))
    return request_id
