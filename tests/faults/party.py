"""Three people and a bot who play one match through whatever happens, each on any node that answers."""

import asyncio
import secrets
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.support.client import Client, plain_move

from .ledger import BrokenPromise, Ledger, place_of

PEOPLE = 3
PATIENCE = 5  # Seconds before a silent node is given up for another, as the app does.


class Party:
    def __init__(self, nodes, rng, tally):
        self._nodes, self._rng, self._tally = nodes, rng, tally
        self._ledger = Ledger()
        self._code = None

    async def play(self):
        created = await self._persist(
            lambda client: self._ask(client, "create", name="P", settings={"pace": "instant"})
        )
        self._code = created["code"]
        tokens = [created["token"], *(secrets.token_urlsafe() for _ in range(PEOPLE - 1))]
        records = await asyncio.gather(*(self._persist(self._play_as, token) for token in tokens))
        self._tally.moves += self._ledger.audit(records[0], range(PEOPLE))
        self._tally.matches += 1

    async def _persist(self, work, *arguments):
        while True:
            with suppress(OSError, WebSocketException):
                url = self._rng.choice(self._nodes).ws_url
                client = await Client.connect(url, open_timeout=PATIENCE, close_timeout=0.1)
                try:
                    return await work(client, *arguments)
                finally:
                    await client.close()
            await asyncio.sleep(0.1)

    async def _ask(self, client, type, **fields):
        """Sends the same request again for as long as its outcome is unknown."""
        while True:
            async with asyncio.timeout(PATIENCE):
                answer = await client.ask(type, **fields)
            if answer.get("code") != "unavailable":
                break
            self._tally.unavailable += 1
            await asyncio.sleep(0.1)
        # A repeat of something that was stored after all is refused, and rightly.
        if answer["type"] == "error" and answer["code"] != ("not_allowed" if type == "start" else "stale_move"):
            raise BrokenPromise(f"{type} {fields} was refused: {answer['message']}")
        return answer

    async def _play_as(self, client, token):
        await self._ask(client, "join", code=self._code, name="P", token=token)
        is_host = client.member == "m1"
        await client.until(lambda: client.table, PATIENCE)
        if is_host and client.table["status"] == "lobby":
            await client.until(lambda: all(client.table["seats"][:PEOPLE]), PATIENCE)
            await self._ask(client, "fill_bots", level="easy")
            await self._ask(client, "start")
        turn = None
        while True:
            # No timeout here: coming back would read the table afresh, and hide a node that had stopped following it.
            await client.until(lambda turn=turn: client.view and client.view["turn"] != turn, None)
            for message in client.received:
                if message["type"] == "view":
                    self._ledger.note_view(message)
            client.received.clear()
            turn, phase = client.view["turn"], client.game["phase"]
            if phase == "match_over":
                return (await self._ask(client, "record"))["record"]
            if phase == "hand_over" and is_host:
                await self._ask(client, "deal", turn=turn)
            elif client.to_move:
                await self._move(client, client.view)

    async def _move(self, client, view):
        place, cards = place_of(view["game"]), [move for move in view["you"]["legal"] if move.startswith("play")]
        move = self._rng.choice(
            cards or [plain_move(view), *view["you"]["legal"][:2] * (view["game"]["phase"] == "bidding")]
        )
        self._ledger.sent[place].add(move)
        if (await self._ask(client, "move", turn=view["turn"], move=move))["type"] == "ok":
            self._ledger.note_acknowledged(place, move)
            self._tally.acknowledged += 1
