"""How often a bot does what a club player expects of a partner: `python -m tests.benchmarks.partnership BOT`.

Four of it play hands from 0–0. A lead counts only when there is a choice of suits, and only at a seat's first chance.
"""

import argparse
from collections import defaultdict
from random import Random

from fivehundred_bots.arena.built_in import BuiltIn
from fivehundred_bots.conventions import Indication
from fivehundred_rules import BIDS, JOKER, Match, Rules, ranking_for


def in_the_auction(match):
    """Each habit that this finished hand's auction tested, and whether it was seen."""
    auction, result = match.game_view()["auction"], match.result
    for side in range(2):
        ours = [(seat, BIDS[said]) for seat, said in auction if seat % 2 == side and said != "pass"]
        if not ours or ours[0][1].tricks != 6:
            continue
        seat, opening = ours[0]
        cards = match.deal.cards[seat]
        if opening.trumps:
            yield "Opening six in a suit: had a bower or five trumps", Indication(opening.trumps).fits(cards)
            raised = any(other != seat and bid.trumps == opening.trumps for other, bid in ours)
            yield "Opening six in a suit: partner raised it", raised
            if raised:
                suit = ranking_for(opening.trumps).suit
                support = sum(suit[card] == opening.trumps for card in match.deal.cards[(seat + 2) % 4])
                yield "Opening six in a suit: the raise had four trumps", support >= 4
        else:
            yield "Opening 6NT: had the joker", JOKER in cards
        is_left = result["contract"]["bid"] == opening.name
        yield "Any opening six: was left to play", is_left
        if is_left:
            yield "Any opening six: was made when left", result["made"]


def at_a_lead(match, move):
    """The habit that this lead tests, if any, and whether it is seen."""
    game, seat = match.game_view(), match.to_move
    bidder, bid = game["contract"]["seat"], BIDS[game["contract"]["bid"]]
    suit = ranking_for(bid.trumps, game["joker_suit"]).suit
    held = [{suit[card] for card in match.seat_view(each)["cards"]} for each in range(4)]
    if bid.is_misere or seat == bidder or len(held[seat]) < 2 or not move.startswith("play"):
        return
    led, partner = suit[move.split()[1]], (seat + 2) % 4
    if partner == bidder:
        if bid.trumps and bid.trumps in held[seat] & (held[(seat + 1) % 4] | held[(seat + 3) % 4]):
            yield "Led trumps back while an opponent had one", led == bid.trumps
        return
    partners = {trick["led"] for trick in game["tricks"] if trick["plays"][0][0] == partner} - {bid.trumps}
    if partners & held[seat]:
        yield "Returned partner's suit in defence", led in partners


def habits(bot, rules, rng):
    """Each habit that one hand tests, and whether it is seen."""
    match, leads = Match.start(rules, rng), {}
    while (seat := match.to_move) is not None:
        move = bot(match.view(seat), rng.getrandbits(30))
        if match.phase == "play" and match.tricks_done:
            for habit, is_seen in at_a_lead(match, move):
                leads.setdefault((habit, seat), is_seen)
        match = match.play(move)
    yield from in_the_auction(match)
    yield from ((habit, is_seen) for (habit, _), is_seen in leads.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", help="a built-in bot, as the arena names it")
    parser.add_argument("--conventions", choices=["natural", "club"], default="natural")
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    rules, rng, seen = Rules(conventions=given.conventions), Random(given.seed), defaultdict(list)
    bot = BuiltIn.named(given.bot).load()
    for _ in range(given.hands):
        for habit, is_seen in habits(bot, rules, rng):
            seen[habit].append(is_seen)
    for habit, times in sorted(seen.items()):
        share = sum(times) / len(times)
        margin = 1.96 * (share * (1 - share) / len(times)) ** 0.5
        print(f"{habit}: {sum(times)} of {len(times)}, {share:.0%} ± {100 * margin:.0f}")


if __name__ == "__main__":
    main()
