"""Reads cards, bids and moves as people type them."""

import re
import unicodedata
from functools import lru_cache

from .bids import BIDS, MISERE, OPEN_MISERE, Bid
from .cards import JOKER, PRINTED_SUIT, SUIT_NAMES, Card, Suit
from .errors import BadNotation, quoted
from .moves import Call, Claim, Discard, MakeBid, Move, NameJoker, Pass, Play

_LONGEST_TEXT = 200
_SYMBOLS = str.maketrans("♠♤♣♧♦♢♥♡,_‐–", "SSCCDDHH ---")
_SHORT_SUITS: dict[Suit, str] = {"S": "SP", "C": "CL", "D": "DI DIA", "H": "HT HTS"}
_SUITS: dict[str, Suit] = {
    spelling: suit
    for suit, name in SUIT_NAMES.items()
    for spelling in (suit, name.upper(), name[:-1].upper(), *_SHORT_SUITS[suit].split())
}
_NUMBERS = ["TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "ELEVEN", "TWELVE", "THIRTEEN"]
_RANKS = {"T": "10", "JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A"} | {
    word: str(number) for number, word in enumerate(_NUMBERS, start=2)
}
_CARDS: dict[str, Card] = {"JK": JOKER, "JOKER": JOKER} | {
    spelling: card
    for card, printed in PRINTED_SUIT.items()
    for rank in (card[1:], *(word for word, meant in _RANKS.items() if meant == card[1:]))
    for suit in (word for word, meant in _SUITS.items() if meant == printed)
    for spelling in (suit + rank, rank + suit)
}
_FILLERS = {"THE", "OF", "AND"}
_NO_TRUMP = {"N", "NT", "NOTRUMP", "NOTRUMPS"}
_MISERES = {"MISERE": MISERE, "OPENMISERE": OPEN_MISERE, "NULLO": MISERE, "OPENNULLO": OPEN_MISERE}


def parse_card(text: str) -> Card:
    """A card in clean notation.

    >>> parse_card("j♥"), parse_card("10h"), parse_card("joker")
    ('HJ', 'H10', 'JK')
    """
    card = _CARDS.get("".join(_words(text)))
    if card is None:
        raise BadNotation(f"{quoted(text)} is not a card. Cards look like SA, HJ, D10 and JK.")
    return card


def split_cards(text: str) -> list[str]:
    """Each card of a typed list, however many words it takes. A word that is part of none is left as it was typed.

    >>> split_cards("SA, the jack of hearts and 10 D")
    ['SA', 'jack hearts', '10 D']
    """
    words = [word for word in text.replace(",", " ").split() if word.upper() not in _FILLERS][::-1]
    cards = []
    while words:
        word = words.pop()
        is_half = words and not _is_card(word) and _is_card(f"{word} {words[-1]}")
        cards.append(f"{word} {words.pop()}" if is_half else word)
    return cards


def parse_bid(text: str) -> Bid:
    first, *rest = _words(text) or [""]
    squeezed = "".join([_RANKS[first] if first in _NUMBERS else first, *rest]).replace("-", "")
    if squeezed in _MISERES:
        return _MISERES[squeezed]
    if found := re.fullmatch(r"([6-9]|10)([A-Z]+)", squeezed):
        tricks, trumps = found.groups()
        if trumps in _NO_TRUMP or trumps in _SUITS:
            return BIDS[tricks + _SUITS.get(trumps, "NT")]
    raise BadNotation(f"{quoted(text)} is not a bid. Bids look like 6S, 10NT, misere and open-misere.")


def parse_move(text: str) -> str:
    """A move in clean notation, whether or not it is legal.

    >>> parse_move("Play  joker ♠")
    'play JK S'
    """
    return str(read_move(text))


def is_same_move(move: str, other: str) -> bool:
    """Whether two moves in clean notation are one, as a discard is whatever the order of its cards.

    >>> is_same_move("discard S5 C6 D4", "discard D4 S5 C6"), is_same_move("play JK S", "play JK H")
    (True, False)
    """
    return set(move.split()) == set(other.split())


@lru_cache(maxsize=1024)
def read_move(text: str) -> Move:
    """A move as the engine takes it."""
    match _words(text):
        case ["PASS"]:
            return Pass()
        case ["CLAIM"]:
            return Claim()
        case ["ALONE"]:
            return Call(None)
        case ["BID", *bid] if bid:
            return MakeBid(parse_bid(" ".join(bid)))
        case ["JOKER", suit]:
            return NameJoker(_parse_suit(suit))
        case [verb, *rest]:
            match verb, split_cards(" ".join(rest)):
                case "DISCARD", cards:
                    return Discard(tuple(map(parse_card, cards)))
                case "CALL", [card]:
                    return Call(parse_card(card))
                case "PLAY", [card]:
                    return Play(parse_card(card))
                case "PLAY", [card, suit]:
                    return Play(parse_card(card), _parse_suit(suit))
    raise BadNotation(f"{quoted(text)} is not a move. Moves look like pass, bid 7H, discard S5 C6 D4 and play HJ.")


def as_number(value: object) -> object:
    """The integer that `"1"` or `1.0` stands for. Any other value is returned unchanged."""
    whole = isinstance(value, str | float) and re.fullmatch(r"\s*(-?\d{1,9})(\.0*)?\s*", str(value))
    return int(whole[1]) if whole else value


def _is_card(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT and "".join(_words(text)) in _CARDS


def _parse_suit(word: str) -> Suit:
    if word not in _SUITS:
        raise BadNotation(f"{quoted(word)} is not a suit. The suits are S, C, D and H.")
    return _SUITS[word]


def _words(text: str) -> list[str]:
    if len(text) > _LONGEST_TEXT:
        raise BadNotation(f"{quoted(text)} is too long to be a card or a move.")
    # Accents, a phone's emoji selector after ♥ and invisible format marks all drop out here.
    bare = (char for char in unicodedata.normalize("NFKD", text) if unicodedata.category(char) not in ("Mn", "Cf"))
    return [word for word in "".join(bare).translate(_SYMBOLS).upper().split() if word not in _FILLERS]
