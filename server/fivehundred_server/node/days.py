"""Deals each day's cards once for the whole store, and has them played by the bot that everyone is measured against."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from fivehundred_rules import Match, View

from ..protocol.calendar import day_after
from ..protocol.comparisons import DAILY_HANDS, Measure
from ..protocol.fields import Level
from ..protocol.tokens import new_token
from ..table import comparisons
from ..table.daily import RULES, SEAT, Day
from ..thinking import Thinkers, ThinkersUnavailable
from .jobs import Jobs
from .kinds import DAYS
from .room import new_transaction
from .rooms import Rooms

EXPERT_SECONDS = 25  # How long the first player of a day waits for it. The next day's are made in advance.

_MOST_SHUFFLES = 12  # For each hand.
_WORTH_DECIDING = 40  # Points.

_Player: TypeAlias = Callable[[View], Awaitable[str]]


class Days:
    def __init__(self, rooms: Rooms, jobs: Jobs, thinkers: Thinkers) -> None:
        self._rooms = rooms
        self._jobs = jobs
        self._thinkers = thinkers
        self._dealing = asyncio.Lock()

    async def of(self, date: str, asker: Hashable) -> Day:
        day = await self._rooms.get(DAYS, date).latest() or await self._make(date, asker)
        self._jobs.start(
            "deal", DAYS.prefix + day_after(date), partial(self._make_ahead, day_after(date)), is_spare=True
        )
        return day

    async def _make(self, date: str, asker: Hashable) -> Day:
        async with self._dealing:
            if day := await self._rooms.get(DAYS, date).latest():
                return day
            hands = await self._deal()
            with suppress(ThinkersUnavailable, TimeoutError):
                async with asyncio.timeout(EXPERT_SECONDS):
                    if self._thinkers.is_expert_ready:
                        return await self._store(_day(date, "expert", await self._as_expert(hands, asker)))
            return await self._store(_day(date, "standard", hands))

    async def _make_ahead(self, date: str) -> None:
        """Only with Expert, which may be ready by the time that day comes."""
        if await self._rooms.get(DAYS, date).latest() is None and self._thinkers.is_expert_ready:
            with suppress(ThinkersUnavailable):
                await self._store(_day(date, "expert", await self._as_expert(await self._deal(), None)))

    async def _store(self, day: Day) -> Day:
        """The day as it is stored, which is another node's if that was first."""
        room = self._rooms.get(DAYS, day.date)
        await room.create(lambda _: day)
        return await room.look(lambda stored, _: stored)

    async def _deal(self) -> list[Match]:
        """The day's hands as Standard plays them, with each seat dealing once."""
        return [await self._telling_hand((SEAT - 1 + hand) % RULES.players) for hand in range(DAILY_HANDS)]

    async def _telling_hand(self, dealer: int) -> Match:
        """A deal with something for the seat to decide: a beginner there would come out differently."""
        for _ in range(_MOST_SHUFFLES):
            dealt = Match.start(RULES, new_transaction().shuffler, dealer=dealer)
            sound = await self._played_out(dealt, partial(self._move, "standard"))
            green = await self._played_out(dealt, partial(self._move, "easy"))
            if abs(_points(sound) - _points(green)) >= _WORTH_DECIDING:
                break
        return sound

    async def _as_expert(self, hands: list[Match], asker: Hashable) -> list[Match]:
        expert = partial(self._thinkers.best_move, seed=0, asker=asker)
        return [await self._played_out(hand.rewind(0), expert) for hand in hands]

    async def _played_out(self, match: Match, player: _Player) -> Match:
        while (seat := match.to_move) is not None:
            view = match.view(seat)
            match = match.play(await (player(view) if seat == SEAT else self._move("standard", view)))
        return match

    async def _move(self, level: Level, view: View) -> str:
        return (await self._thinkers.decide(view, level, 0)).move


def _points(match: Match) -> int:
    return comparisons.outcome(match, SEAT)["points"]


def _day(date: str, against: Measure, hands: list[Match]) -> Day:
    return Day(date, new_token(), against, tuple(comparisons.precedent(hand, SEAT) for hand in hands))
