"""The auction."""

from functools import cache

from .bids import BIDS, MISERE, Bid, ladder
from .errors import IllegalMove
from .hand import Contract, Hand
from .ranking import ranking_for


def legal_bids(hand: Hand) -> list[str]:
    standing = _standing(hand.auction)
    return list(_moves_over(standing and standing.bid.name, ladder(hand.rules), _too_early_for_misere(hand)))


@cache
def _moves_over(standing: str | None, names: tuple[str, ...], too_early_for_misere: bool) -> tuple[str, ...]:
    higher = names[names.index(standing) + 1 :] if standing else names
    return "pass", *(f"bid {name}" for name in higher if not (too_early_for_misere and name == MISERE.name))


def check_bid(hand: Hand, bid: Bid) -> None:
    names = ladder(hand.rules)
    if bid.name not in names:
        raise IllegalMove("This table plays without misère.")
    standing = _standing(hand.auction)
    if standing and names.index(bid.name) <= names.index(standing.bid.name):
        raise IllegalMove(f"You must bid higher than {standing.bid.spoken}, or pass.")
    if bid == MISERE and _too_early_for_misere(hand):
        raise IllegalMove("Misère can be bid only after someone has bid seven or more.")


def speak(hand: Hand, seat: int, said: str) -> Hand:
    """The hand after `seat` says `pass` or a bid."""
    auction = (*hand.auction, (seat, said))
    standing = _standing(auction)
    passed = tuple(speaker for speaker, word in auction if word == "pass")
    players = hand.rules.players
    if hand.rules.bidding == "american":
        over = len(auction) >= players
    else:
        over = len(passed) >= (players - 1 if standing else players)
    if not over:
        return hand.but(auction=auction, to_move=hand.left_of(seat, skipping=passed))
    if standing is None:
        return hand.but(auction=auction, phase="hand_over", to_move=None)
    return _take_kitty(hand.but(auction=auction, contract=standing), standing)


def _take_kitty(hand: Hand, contract: Contract) -> Hand:
    ranking = ranking_for(contract.bid.trumps)
    cards = tuple(
        ranking.sorted(held + hand.deal.kitty if seat == contract.seat else held)
        for seat, held in enumerate(hand.cards)
    )
    partners = tuple(seat for seat in hand.bidding_seats if seat != contract.seat)
    sitting_out = partners if contract.bid.is_misere else ()
    return hand.but(phase="discard", to_move=contract.seat, ranking=ranking, cards=cards, sitting_out=sitting_out)


def _standing(auction: tuple[tuple[int, str], ...]) -> Contract | None:
    return next((Contract(seat, BIDS[said]) for seat, said in reversed(auction) if said != "pass"), None)


def _too_early_for_misere(hand: Hand) -> bool:
    sevens = (said != "pass" and BIDS[said].tricks >= 7 for _, said in hand.auction)
    return hand.rules.misere == "after_seven" and not any(sevens)
