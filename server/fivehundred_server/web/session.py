"""One websocket from open to close: its frames are counted, parsed and handed to its guest."""

import asyncio
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from ..node.rooms import Rooms
from ..protocol.errors import Refusal
from ..protocol.parsing import parse_request, salvage_id
from .addresses import Caller
from .answers import refuse
from .guest import Guest
from .limits import Allowances, Bucket
from .socket import Socket


class Session:
    def __init__(self, socket: Socket, caller: Caller, rooms: Rooms, allowances: Allowances) -> None:
        self._socket = socket
        self._address = caller.address
        self._allowances = allowances
        self._guest = Guest(socket, caller, rooms, allowances)
        self._messages = Bucket(allowances.limits.messages)
        self._too_fast = 0

    async def run(self) -> None:
        try:
            self._allowances.open_socket(self._address)
        except Refusal as refusal:
            refuse(self._socket, None, refusal)
            return await self._socket.close(CloseCode.TRY_AGAIN_LATER, refusal.message)
        try:
            with suppress(ConnectionClosed):
                goodbye = await self._converse()
                self._guest.depart()  # Now, since a client that misbehaves may be slow to close too.
                await self._socket.close(CloseCode.POLICY_VIOLATION, goodbye)
        finally:
            self._allowances.close_socket(self._address)
            self._guest.depart()

    async def _converse(self) -> str:
        """Until the client goes, or must be sent away for the reason returned."""
        limits = self._allowances.limits
        try:
            async with asyncio.timeout(limits.silent_seconds):
                frame = await self._socket.recv()
        except TimeoutError:
            return "Silent for too long."
        while True:
            await self._receive(frame)
            if self._too_fast >= limits.flood:
                return "Too many messages."
            if self._socket.backed_up:
                await self._socket.drained()
            frame = await self._socket.recv()

    async def _receive(self, frame: str | bytes) -> None:
        try:
            if not self._messages.take():
                self._too_fast += 1
                raise Refusal("rate_limited", "Too many messages. Slow down a little.")
            self._too_fast = max(0, self._too_fast - 1)
            request = parse_request(frame)
        except Refusal as refusal:
            refuse(self._socket, salvage_id(frame), refusal)
            # Frames that have already arrived are read without a pause, and others must get their turn.
            await asyncio.sleep(0)
        else:
            await self._guest.serve(request)
