"""Why bid, or pass: the trumps and side tricks counted, and what the score asks."""

from fivehundred_rules import JOKER, SUIT_NAMES, SUITS, Bid, Suit, card_name
from fivehundred_rules.cards import SAME_COLOUR

from ..conventions import Indication
from ..counting import own_tricks, side_tricks, sure_tricks
from ..manners import BIDDABLE_LENGTH, lacks_support, unsafe_cards
from ..position import Position, bid_of
from ..stakes import wins_match
from .words import counted, listed, number


def why_bid(position: Position, move: str) -> str:
    bid = bid_of(move)
    hand = _low_cards(position) if bid.is_misere else _hand_in(position, bid.trumps)
    if shown := position.would_show(bid):
        return _why_indicate(position, shown) or hand
    if position.standing and position.standing[0] in position.partners and lacks_support(position):
        return f"your partner's {position.standing[1].spoken} is only an indication, and {hand}"
    if not position.rules.way_of_bidding.can_stand(bid):
        return f"{hand}, and an inkle shows that to your partner without becoming the contract"
    if position.their_bid and wins_match(position, *position.their_bid):
        return f"their {position.their_bid[1].spoken} would win the match, and {hand}"
    # A partner who is yet to be called would take half of the points, so `wins_match` errs on the safe side.
    if wins_match(position, position.seat, bid):
        return f"{hand}, and this bid would win the match"
    return hand if bid.is_misere else hand + _tally(position, bid)


def _why_indicate(position: Position, shown: Indication) -> str | None:
    if held := [card_name(card) for card in shown.cards if card in position.cards]:
        meaning = "your partner a bower of that colour" if shown.trumps else "it to your partner"
        return f"you hold {listed(held)}, and this bid shows {meaning}"
    if shown.fits(position.cards):
        return f"{_hand_in(position, shown.trumps)}, and this bid shows your partner that strength"
    return None


def why_pass(position: Position) -> str:
    if not position.standing or position.their_bid:
        return _why_stay_out(position)
    seat, standing = position.standing
    if seat == position.seat:
        hand = _low_cards(position) if standing.is_misere else _hand_in(position, standing.trumps)
        return f"{hand}, so keep your {standing.spoken} as it is"
    if position.standing_indication:
        hand = _hand_in(position, standing.trumps)
        return f"your partner's {standing.spoken} is only an indication, but {hand}, and no other bid looks better"
    if wins_match(position, seat, standing):
        return f"your partner's {standing.spoken} already wins the match if it is made"
    if standing.is_misere:
        return f"your partner's {standing.spoken} needs no help from your cards, so leave it"
    if position.has_bid({position.seat}, standing.trumps):
        return f"your partner's {standing.spoken} already counts the tricks that your bid promised"
    return f"{_hand_in(position, standing.trumps)}, so leave your partner in {standing.spoken}"


def holding(position: Position, trumps: Suit | None) -> str:
    """The hand in words, as in "five trumps, including both bowers, and one side trick"."""
    cards, tricks = position.own_cards, side_tricks(position, trumps)
    if trumps is None:
        return f"the joker and {counted(tricks, 'other top trick')}" if JOKER in cards else counted(tricks, "top trick")
    bowers = [name for name, suit in (("right", trumps), ("left", SAME_COLOUR[trumps])) if f"{suit}J" in cards]
    best = ["the joker"] if JOKER in cards else []
    best += ["both bowers"] if len(bowers) == 2 else [f"the {name} bower" for name in bowers]
    length = len(position.trumps_if(trumps))
    are_all = length == len(bowers) + (JOKER in cards)
    including = f", {'' if are_all else 'including '}{listed(best)}," if best else ""
    return f"{counted(length, 'trump') if length else 'not one trump'}{including} and {counted(tricks, 'side trick')}"


def _hand_in(position: Position, trumps: Suit | None) -> str:
    strain = f"with {SUIT_NAMES[trumps]} as trumps" if trumps else "at no trumps"
    return f"{strain} {'you and your row' if position.rows else 'you'} hold {holding(position, trumps)}"


def _low_cards(position: Position) -> str:
    if unsafe := len(unsafe_cards(position)):
        return f"you hold {counted(unsafe, 'danger card')} for misère, with {number(position.rules.kitty)} discards"
    return "you hold no danger cards for misère, as every suit starts low and has no wide gap"


def _tally(position: Position, bid: Bid) -> str:
    if (sure := sure_tricks(position, bid.trumps)) >= bid.tricks:
        return f", which makes {counted(sure, 'sure trick')}"
    if position.has_bid(position.partners, bid.trumps):
        return ", to add to the strength that your partner has shown"
    if position.has_indicated(position.partners, None) and JOKER not in position.cards:
        return ", and your partner has shown the joker"
    if bid.trumps and any(position.has_indicated(position.partners, s) for s in (bid.trumps, SAME_COLOUR[bid.trumps])):
        return ", and your partner has indicated that colour"
    if position.rows:  # The hand and the row play to the same tricks, so their counts do not add up.
        return ", with the kitty and the covered cards to come"
    own = own_tricks(position, bid.trumps)
    if own >= bid.tricks:
        return f": about {counted(own, 'trick')} of your own"
    partner = ", your partner" if position.partners else ", a partner" if position.rules.calls_partner else ""
    return f", and need {counted(bid.tricks - own, 'more trick')} from the kitty{partner} or your other cards"


def _why_stay_out(position: Position) -> str:
    offers = [bid_of(move) for move in position.legal if move != "pass" and not bid_of(move).is_misere]
    if not offers:
        return "no bid in a suit or in no trumps is left to make"
    long = [
        suit for suit in SUITS if len(position.trumps_if(suit)) >= BIDDABLE_LENGTH or not position.is_new_suit(suit)
    ]
    strains = [trumps for trumps in (*long, None) if any(offer.trumps == trumps for offer in offers)]
    if not strains:
        return "you have too few trumps for any suit that is left to bid"
    best = max(strains, key=lambda trumps: (position.has_bid({position.seat}, trumps), own_tricks(position, trumps)))
    level = min(offer.tricks for offer in offers if offer.trumps == best)
    hand = _hand_in(position, best) if long else f"you have no suit with four trumps, and {_hand_in(position, best)}"
    if own_tricks(position, best) >= level:
        return f"{hand}, but passing risks no set"
    aim = f"outbid {position.standing[1].spoken}" if position.standing else "bid"
    return f"{hand}, too little for the {number(level)} tricks that it takes to {aim}"
