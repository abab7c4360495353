"""From a view to the kernel's records: the table as far as it is known, and the evidence about the rest."""

from collections.abc import Sequence

from fivehundred_rules import JOKER, SUITS, Deal, Rules, ladder

from ..position import Position
from .kernel.compiling import blank
from .kernel.entries import advance
from .kernel.numbering import (
    BID_NAMES,
    CARD_NUMBERS,
    NAME_JOKER,
    NAMING,
    NONE,
    PASS,
    card_set,
    cards_in,
)
from .kernel.signs import Evidence
from .kernel.table import KITTY, Table
from .tuning import AUCTION_TRUST, MATCH_WORTH, PLAY_TRUST, SETTLING_SWAPS, STRIDE_SWAPS


def move_number(move: str) -> int:
    """A move in the kernel's terms. A claim has none."""
    match move.split():
        case ["pass"]:
            return PASS
        case ["bid", bid]:
            return BID_NAMES.index(bid)
        case ["play", card]:
            return CARD_NUMBERS[card]
        case ["play", card, suit]:
            return CARD_NUMBERS[card] + NAMING * SUITS.index(suit)
        case ["joker", suit]:
            return NAME_JOKER + SUITS.index(suit)
        case ["discard" | "call" | "alone", *cards]:
            return card_set(cards)
    raise ValueError(f"Expert cannot weigh the move {move!r}.")


def empty_table(rules: Rules, dealer: int, scores: Sequence[int]) -> Table:
    """A table at the start of the auction, with no cards dealt."""
    table = blank(Table)
    table.players, table.sides = rules.players, rules.sides
    table.pack, table.kitty_size = card_set(rules.pack), rules.kitty
    table.american = rules.bidding == "american"
    table.misere_after_seven = rules.misere == "after_seven"
    table.strict_joker = rules.strict_joker
    table.defenders_capped = rules.to_win == "bid_capped"
    table.points_win = rules.to_win == "points"
    table.match_worth = MATCH_WORTH
    ranks = {bid: rank for rank, bid in enumerate(ladder(rules), 1)}
    table.ladder[:] = [ranks.get(bid, 0) for bid in BID_NAMES]
    table.scores[: rules.sides] = scores
    seats = range(rules.players)
    table.team[: rules.players] = [
        sum(1 << other for other in seats if rules.side_of(other) == rules.side_of(seat)) for seat in seats
    ]
    table.to_move = (dealer + 1) % rules.players
    table.bid, table.bidder, table.led = PASS, NONE, NONE
    for bids in (table.first_bid, table.last_bid, table.bid_over, table.passed_over, table.heard, table.team_bid):
        bids[:] = PASS
    return table


def dealt_table(rules: Rules, deal: Deal, dealer: int, scores: Sequence[int]) -> Table:
    """A table with every card known, for self-play."""
    table = empty_table(rules, dealer, scores)
    table.piles[: rules.players] = [card_set(cards) for cards in deal.cards]
    table.piles[KITTY] = card_set(deal.kitty)
    return table


def imagine(position: Position) -> tuple[Table, Evidence]:
    """The table that this seat sees, with the unseen cards in pack order wherever there is room for them."""
    game = position.game
    table = empty_table(position.rules, game["dealer"], game["scores"])
    known = _known_piles(position)
    evidence = _evidence(position, table.pack & ~sum(known.values()))
    for move in _public_moves(position):
        advance(table, evidence, move)
    unplaced = cards_in(evidence.hidden)
    table.piles[:] = 0
    for seat, size in enumerate(game["counts"]):
        room = size - known.get(seat, 0).bit_count()
        table.piles[seat] = known.get(seat, 0) | card_set(unplaced[:room])
        del unplaced[:room]
    table.piles[KITTY] = known.get(KITTY, 0) | card_set(unplaced)
    if position.declaring:
        table.declaring |= 1 << position.seat
    return table, evidence


def _public_moves(position: Position) -> list[int]:
    game = position.game
    moves = [BID_NAMES.index(said) for _, said in game["auction"]]
    if position.phase in ("call", "play"):
        # Any cards will do for the discards: the piles are filled afterwards.
        moves.append((1 << position.rules.kitty) - 1)
    if position.phase == "play" and position.rules.players == 5 and not position.is_misere:
        moves.append(card_set([game["called"]] if game["called"] else []))
    if game["joker_suit"]:
        moves.append(NAME_JOKER + SUITS.index(game["joker_suit"]))
    for plays, led in position.rounds:
        for place, (_, card) in enumerate(plays):
            naming = place == 0 and position.ranking.suit[card] is None
            moves.append(CARD_NUMBERS[card] + (NAMING * SUITS.index(led) if naming else 0))
    return moves


def _known_piles(position: Position) -> dict[int, int]:
    known = {position.seat: card_set(position.cards), KITTY: card_set(position.discards)}
    if position.bidder is not None and position.bidder != position.seat:
        holds_joker = position.game["joker_suit"] and JOKER not in position.played
        known[position.bidder] = card_set(position.game["exposed"] or ([JOKER] if holds_joker else []))
    return known


def _evidence(position: Position, not_known: int) -> Evidence:
    evidence = blank(Evidence)
    evidence.auction_trust, evidence.play_trust = AUCTION_TRUST, PLAY_TRUST
    evidence.settling, evidence.stride = SETTLING_SWAPS, STRIDE_SWAPS
    evidence.hidden = hidden = not_known & ~card_set(position.played)
    barred = evidence.barred
    must_play_joker = position.rules.strict_joker and position.is_misere and not position.game["joker_suit"]
    for seat, suits in enumerate(position.shown_out):
        cards = [card for suit in suits for card in position.out[suit]]
        barred[seat] = hidden & card_set([*cards, JOKER] if suits and must_play_joker else cards)
    if (called := position.game["called"]) and position.bidder is not None:
        barred[[position.bidder, KITTY]] |= hidden & card_set([called])
    return evidence
