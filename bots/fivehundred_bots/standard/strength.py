"""What a hand is worth in the auction: its assets, each counted at so many tricks."""

from collections import Counter

from fivehundred_rules import JOKER, SUITS, Suit, ranking_for

from ..position import Position, by_suit
from . import tuning
from .misere import danger

_TRUMP_HONOURS = {"A": "trump ace", "K": "trump king", "Q": "trump queen"}


def expected_tricks(position: Position, trumps: Suit | None) -> float:
    """The tricks that this seat's side would take as bidders, with the kitty."""
    table = tuning.TRICKS_WITH_TRUMPS if trumps else tuning.TRICKS_IN_NO_TRUMP
    return _weighed(position, assets(position, trumps), table)


def misere_odds(position: Position) -> float:
    """The log of the odds on making a misère."""
    return _weighed(position, misere_assets(position), tuning.MISERE_LOG_ODDS)


def assets(position: Position, trumps: Suit | None) -> Counter[str]:
    found = _from_the_auction(position, trumps)
    found["any hand"], found["big kitty"] = 1, position.rules.kitty == 5
    found["joker"] = JOKER in position.cards
    suits = by_suit(position.cards, ranking_for(trumps))
    for suit in SUITS:
        ranks = [card[1:] for card in suits[suit]]
        if suit == trumps:
            found["trump"], found["trump beyond five"] = len(ranks), max(0, len(ranks) - 5)
            found["right bower"] = f"{suit}J" in suits[suit]
            found["left bower"] = ranks.count("J") - found["right bower"]
            found.update(_TRUMP_HONOURS[rank] for rank in ranks if rank in _TRUMP_HONOURS)
            continue
        ace, king, queen = ("A" in ranks), ("K" in ranks and len(ranks) > 1), ("Q" in ranks and len(ranks) > 2)
        found["ace"] += ace
        found["king with ace" if ace else "guarded king"] += king
        found["guarded queen"] += queen
        found["long card"] += max(0, len(ranks) - 3) * (ace or king)
        if trumps:
            found["void"] += not ranks
        else:
            found["unguarded suit"] += not (ace or king or queen)
    return found


def _from_the_auction(position: Position, trumps: Suit | None) -> Counter[str]:
    found: Counter[str] = Counter()
    first_bids = dict(reversed(position.bids))
    for seat in position.others:
        bid, is_partner = first_bids.get(seat), seat in position.partners
        if bid is None or bid.is_misere:
            found["silent partner"] += is_partner and (bid is not None or seat not in position.yet_to_bid)
        elif not is_partner:
            found["opponent's suit" if bid.trumps == trumps else "opponent's other bid"] += 1
        else:
            found["partner's suit" if bid.trumps == trumps else "partner's other bid"] += 1
            found["partner's trick beyond six"] += bid.tricks - 6
    return found


def misere_assets(position: Position) -> dict[str, float]:
    held = dict(position.held)
    dangers = {suit: danger(position, suit, cards) for suit, cards in held.items()}
    as_dealt = sum(dangers.values())
    for _ in range(tuning.KITTY_CURES):
        suit = max(dangers, key=dangers.__getitem__)
        held[suit] = held[suit][1:]
        dangers[suit] = danger(position, suit, held[suit])
    return {
        "any hand": 1,
        "big kitty": position.rules.kitty == 5,
        "danger as dealt": as_dealt,
        "danger after discards": sum(dangers.values()),
    }


def _weighed(position: Position, found: Counter[str] | dict[str, float], table: tuning.Weights) -> float:
    column = position.rules.players - 3
    return sum(table[name][column] * count for name, count in found.items() if count)
