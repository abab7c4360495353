"""The auction: make the bid that leaves the best prospects in the match, or pass if that leaves better ones."""

from collections.abc import Sequence
from itertools import groupby
from math import exp
from typing import TypeAlias

from fivehundred_rules import SUITS, Bid, Suit
from fivehundred_rules.bids import OPEN_MISERE
from fivehundred_rules.cards import HAND_SIZE
from fivehundred_rules.schedule import Award

from ..conventions import uses_indications
from ..counting import sure_tricks
from ..manners import unsafe_cards
from ..position import Position, bid_of
from ..stakes import award_if, lead_scale_factor, loses_match, scores_after, winners_at, wins_match
from . import tuning
from .counts import Counts, shipped_counts, total
from .strength import expected_tricks, misere_assets, standing_assets

Tricks: TypeAlias = dict[Suit | None, float]

# A record may begin at scores so far apart that `exp` would overflow.
_MOST_LOG_ODDS = 50


def bid(position: Position, moves: Sequence[str], timidity: float = 0, counts: Counts | None = None) -> str:
    """The best of these moves. A timid player reckons on that many tricks fewer. Other `counts` are for fitting."""
    if list(moves) == ["pass"]:
        return "pass"
    counts = counts or shipped_counts(position.rules)
    caution = max(timidity, tuning.CAUTION_AMONG_MANY * (position.rules.sides > 2))
    tricks = {trumps: expected_tricks(position, trumps, counts) - caution for trumps in (*SUITS, None)}
    open_bids = [bid_of(move) for move in moves if move != "pass"]
    offers = [offer for offer in open_bids if position.rules.way_of_bidding.can_stand(offer)]
    chances = _chances(position, offers, tricks, timidity, counts)
    if_passed, needed = _if_passed(position, tricks, counts, timidity)
    serious = [
        offer
        for _, level in groupby(offers, key=lambda offer: offer.tricks)
        for offer in sorted(level, key=lambda offer: -chances[offer])[: tuning.STRAINS_WEIGHED]
        if chances[offer] >= _least_chance(position, offer, needed)
    ]
    if not serious and "pass" not in moves:
        serious = [max([offer for offer in offers if not offer.is_misere] or offers, key=chances.__getitem__)]
    values = {offer: _if_bid(position, offer, chances[offer], tricks[offer.trumps]) for offer in serious}
    best = max(values, key=values.__getitem__, default=None)
    if best and "pass" in moves and values[best] <= if_passed:
        best = None
    is_sound = best is not None and best.tricks != 6 and chances[best] >= tuning.SOUND_ALONE
    if not is_sound and (signal := _signal(position, open_bids, tricks)):
        return f"bid {signal.name}"
    if best is None:
        return "pass"
    return f"bid {(_room_for_partner(position, best, offers) or best).name}"


def _chances(
    position: Position, offers: Sequence[Bid], tricks: Tricks, timidity: float, counts: Counts
) -> dict[Bid, float]:
    sure = {trumps: sure_tricks(position, trumps) - timidity for trumps in tricks}
    misere = _misere_odds(position, counts) - timidity if any(offer.is_misere for offer in offers) else 0
    # The fitted count knows only ordinary hands, and doubts even one that cannot lose.
    return {offer: 1 if 0 < offer.tricks <= sure[offer.trumps] else _chance(offer, tricks, misere) for offer in offers}


def _misere_odds(position: Position, counts: Counts) -> float:
    """The log of the odds on making a misère. Hands with no unsafe card are too rare for the fitted count to know."""
    odds = total(misere_assets(position), counts["misere"])
    return odds if odds < 0 or unsafe_cards(position) else max(odds, tuning.SAFE_MISERE_LOG_ODDS)


def _signal(position: Position, bids: Sequence[Bid], tricks: Tricks) -> Bid | None:
    """The indication or inkle that is worth making for partner's sake, if any. The joker comes first."""
    way = position.rules.way_of_bidding
    wanted = []
    for six in (offer for offer in bids if offer.tricks == 6):
        if not position.would_show(six):
            if not way.can_stand(six) and tricks[six.trumps] >= tuning.INKLE_TRICKS:
                wanted.append(six)
        elif not position.partner_may_bid or (way.can_stand(six) and loses_match(position, position.seat, six)):
            continue
        elif six.trumps is None:
            return six
        elif max(tricks[six.trumps], tricks[None]) >= tuning.INDICATION_TRICKS:
            wanted.append(six)
    return max(wanted, key=lambda six: tricks[six.trumps], default=None)


def _room_for_partner(position: Position, wanted: Bid, offers: Sequence[Bid]) -> Bid | None:
    """The lowest bid in the same strain, if the last word will allow a raise and a partner has yet to speak."""
    spoken = {seat for seat, _ in position.game["auction"]}
    if position.seat not in position.auction_state.may_have_last_word or position.bids or position.partners <= spoken:
        return None
    lowest = next(offer for offer in offers if offer.strain == wanted.strain)
    return lowest if lowest != wanted and not (wanted.is_misere or position.rows) else None


def _least_chance(position: Position, offer: Bid, needed: float) -> float:
    """The chance that this bid needs, where an ordinary one needs `needed`."""
    side_has_bid = any(position.rules.side_of(seat) == position.side for seat, _ in position.bids)
    if offer.tricks == 7 and uses_indications(position.rules) and not side_has_bid:
        return min(needed, tuning.LEAST_CLUB_SEVEN_CHANCE)
    if not offer.is_misere:
        return needed if offer.tricks <= tuning.MOST_TRICKS_TO_SAVE else max(needed, tuning.LEAST_CHANCE)
    if position.rules.calls_partner:
        return tuning.LEAST_MISERE_CHANCE_WITH_FIVE
    if position.rules.misere == "anytime":
        return tuning.LEAST_EARLY_MISERE_CHANCE
    return tuning.LEAST_OPEN_MISERE_CHANCE if offer is OPEN_MISERE else tuning.LEAST_MISERE_CHANCE


def _chance(offer: Bid, tricks: Tricks, misere: float) -> float:
    if not offer.is_misere:
        caution = 0 if offer.trumps else tuning.NO_TRUMP_CAUTION[offer.tricks]
        return _makes(offer.tricks, tricks[offer.trumps] - caution)
    return _logistic(misere - (tuning.OPEN_MISERE_CAUTION if offer is OPEN_MISERE else tuning.MISERE_CAUTION))


def _makes(level: int, tricks: float) -> float:
    return _logistic((tricks - tuning.EVEN_CHANCE_AT[level]) / tuning.TRICK_SPREAD)


def _if_bid(position: Position, offer: Bid, chance: float, tricks: float) -> float:
    value = _prospects_in(position, position.seat, offer, chance, tricks)
    room = tuning.ROOM_FOR_PARTNER * (position.partner_may_bid and offer.tricks == 6)
    return value + room + tuning.SOUNDNESS * (chance - tuning.SOUND_CHANCE)


def _if_passed(position: Position, tricks: Tricks, counts: Counts, timidity: float) -> tuple[float, float]:
    """The prospects after a pass, and the least chance with which an ordinary bid may be made instead."""
    least = tuning.LEAST_CHANCE if position.rules.sides < position.rules.players else tuning.LEAST_CHANCE_ALONE
    if not position.standing:
        # Against several other sides most thin bids are set, and then all of them gain.
        eagerness = 0 if position.rules.sides > 2 else tuning.OPENING_EAGERNESS
        return _prospects(position, position.game["scores"]) - eagerness, least
    seat, standing = position.standing
    if standing.is_misere:
        theirs, chance = 0.0, tuning.THEIR_MISERE
    else:
        if seat == position.seat:
            theirs = tricks[standing.trumps]
        else:
            theirs = total(standing_assets(position, counts), counts["defending" if position.their_bid else "helping"])
        chance = _makes(standing.tricks, theirs)
    if position.their_bid and wins_match(position, seat, standing):
        least = tuning.LEAST_CHANCE_TO_SAVE
    elif position.standing_indication and seat in position.partners:
        least = min(least, _makes(standing.tricks, theirs - timidity))
    return _prospects_in(position, seat, standing, chance, theirs), least


def _prospects_in(position: Position, seat: int, contract: Bid, chance: float, tricks: float) -> float:
    """This side's prospects if that seat plays that contract."""
    rules = position.rules

    def after(award: Award) -> float:
        scores = scores_after(position, seat, contract, award, tricks)
        if winners := winners_at(position, scores, seat, award):
            return winners >> position.side & 1
        return _prospects(position, scores)

    made = after(award_if(rules, contract, made=True))
    value = chance * made + (1 - chance) * after(award_if(rules, contract, made=False))
    if (all_ten := rules.award(contract, HAND_SIZE)).basis == "slam":
        value += _makes(HAND_SIZE, tricks) * (after(all_ten) - made)
    return value


def _prospects(position: Position, scores: Sequence[float]) -> float:
    """The chance of winning the match from these scores."""
    mine, scale = scores[position.side], tuning.LEAD_SCALE * lead_scale_factor(position)
    return 1 / sum(exp(min(_MOST_LOG_ODDS, (score - mine) / scale)) for score in scores)


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
