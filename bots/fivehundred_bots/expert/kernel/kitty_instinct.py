"""The ballot for the next card to discard, and the usual call for a partner."""

from .compiling import compiled
from .machine import count, highest, lowest
from .mind import DISCARD_PAGES, Mind, consider, offer
from .numbering import ACES, JACKS, JOKER, KINGS, STRAIN, SUIT_OF
from .shapes import honours, shortness
from .table import KITTY, Table, above, best_of, contract_kind, has, suit_cards


@compiled
def ballot_discards(table: Table, mind: Mind) -> None:
    page = DISCARD_PAGES + 2 * contract_kind(table)
    ranking, held, down = table.ranking, table.piles[table.bidder], table.piles[KITTY]
    to_go = table.kitty_size - count(down)
    situation = (
        to_go,
        table.players,
        count(held & table.trumps),
        honours(held, ranking),
        shortness(held, ranking),
        has(held, JOKER),
    )
    consider(mind, page, situation)
    cards = held
    while cards:
        card = lowest(cards)
        cards ^= 1 << card
        suit = SUIT_OF[ranking, card]
        mine, higher = held & suit_cards(ranking, suit), above(ranking, card)
        unseen = table.pack & ~held & ~down & suit_cards(ranking, suit)
        facts = (
            has(table.trumps, card) + 2 * (card == JOKER) + 4 * (STRAIN[table.team_bid[table.bidder]] == suit),
            count(unseen & higher),
            count(unseen & ~higher),
            count(mine),
            count(mine & higher),
            count(mine & ~higher) - 1,
            count(unseen & above(ranking, best_of(ranking, mine))),
            count(unseen & ~above(ranking, lowest(mine))),
            count(mine & ACES) + 2 * count(mine & KINGS) + 4 * (count(mine) <= to_go),
            count(down & suit_cards(ranking, suit)),
        )
        offer(mind, card, page + 1, facts)


@compiled
def usual_call(table: Table) -> int:
    """The set of the one card to call: the ace of trumps, else the highest card missing from a suit that is held."""
    ranking, held = table.ranking, table.piles[table.bidder]
    free = table.pack & ~held & ~table.piles[KITTY] & ~(table.trumps & JACKS) & ~(1 << JOKER)
    if free & table.trumps & ACES:
        return int(free & table.trumps & ACES)
    called, most = 0, -100
    for suit in range(4):
        cards = suit_cards(ranking, suit)
        if free & cards:
            card = highest(free & cards)
            use = min(count(held & cards), 3) + 4 * has(ACES, card) + 2 * has(KINGS, card)
            if use > most:
                called, most = 1 << card, use
    return called
