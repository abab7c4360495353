"""Five Hundred bots: a seat's view in, a move and its reason out. They see nothing but the view.

>>> from random import Random
>>> from fivehundred_rules import Match
>>> match = Match.start(deal=Random(1))
>>> choose(match.view(match.to_move), "standard").move in match.legal
True
"""

from .decision import Decision
from .levels import LEVELS, choose

__all__ = ["LEVELS", "Decision", "choose"]
