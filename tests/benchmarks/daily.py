"""What a day of today's deals costs a server: `python -m tests.benchmarks.daily`.

Each player plays the four hands as Easy would. Only the last few have their mistakes looked for, since that is most of
the cost. Before and during that, a live table asks Expert one question over and over, to show how long it waits.
"""

import argparse
import asyncio
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from fivehundred_bots import choose, expert
from tests.support.client import Client
from tests.support.positions import dealt
from tests.support.servers import NO_BACKUPS, Server

AT_ONCE = 20
LIVE_QUESTIONS = 100
THINKING_SECONDS = 0.1


async def play_day(server, number, *, keeps_mistakes):
    """The player's socket, which is left open."""
    player = await Client.connect(server.ws_url)
    await player.do("hello", token=f"player-{number:022}")
    await player.do("set_profile", keeps_mistakes=keeps_mistakes)
    await player.do("create", daily=True, settings={"pace": "instant", "auto_deal": True})
    while True:
        await player.until(lambda: player.to_move or player.game["phase"] == "match_over")
        if not player.to_move:
            return player
        await player.move(choose({**player.view, "rules": player.table["rules"]}, "easy", number).move)


async def play_days(server, numbers):
    for number in numbers:
        await (await play_day(server, number, keeps_mistakes=False)).close()


def is_being_reviewed(player):
    return bool(next(each for each in reversed(player.received) if each["type"] == "person")["reviewing"])


async def live_table(server):
    """One at which it is the player's turn to bid, so that a hint is the same work each time."""
    table, cards = await Client.connect(server.ws_url), dealt("JK HJ H9 H8 SA S7 CK C6 D5 D4").deal
    deal = {"dealer": 3, "cards": cards.cards, "kitty": cards.kitty, "seat": 0}
    await table.do("create", practice=True, level="expert", deal=deal)
    await table.do("hint")
    return table


async def waits(table, goes_on):
    found = []
    while goes_on(found):
        started = time.perf_counter()
        await table.ask("hint")
        found.append(1000 * (time.perf_counter() - started))
        await asyncio.sleep(THINKING_SECONDS)
    return f"median {median(found):.0f} ms, p95 {quantiles(found, n=20)[-1]:.0f} ms, of {len(found)}"


def seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def measure(server, players, reviewed):
    process = psutil.Process(server.process.pid)
    table, started, before = await live_table(server), time.perf_counter(), seconds([process])
    first = await Client.connect(server.ws_url)
    await first.do("create", daily=True)
    print(f"The day's first player waits {time.perf_counter() - started:.1f} s.")
    numbers = iter(range(players))
    await asyncio.gather(*(play_days(server, numbers) for _ in range(AT_ONCE)))
    stored = sum(path.stat().st_size for path in server.data.glob("tables.sqlite*"))
    print(f"{players} players: {seconds([process]) - before:.0f} s of the server's time, {stored / 1e6:.0f} MB stored.")
    print(f"Expert, dealing two days: {seconds(process.children()):.1f} s, with its start.")

    print(f"A live table, with no reviews: {await waits(table, lambda found: len(found) < LIVE_QUESTIONS)}.")
    last = await asyncio.gather(*(play_day(server, players + n, keeps_mistakes=True) for n in range(reviewed)))
    for player in last:
        await player.until(lambda player=player: is_being_reviewed(player))
    print(f"A live table, during reviews: {await waits(table, lambda _: any(map(is_being_reviewed, last)))}.")
    (spare,) = [child for child in process.children() if "spare" in child.cmdline()]
    megabytes = spare.memory_info().rss / 1e6
    print(f"Reviews: {seconds([spare]) / reviewed:.2f} s a player, in a worker of {megabytes:.0f} MB.")
    await asyncio.gather(*(each.close() for each in (table, first, *last)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--reviewed", type=int, default=30)
    given = parser.parse_args()
    expert.warm_up()
    with TemporaryDirectory() as folder:
        server = Server(Path(folder), patch=NO_BACKUPS).start()
        try:
            asyncio.run(measure(server, given.players, given.reviewed))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
