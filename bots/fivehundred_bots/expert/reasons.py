"""Expert's reasons: what a good player would say of the move that it chose, or prefers."""

from ..counting import sure_tricks
from ..position import bid_of
from ..reasons import grounds
from ..reasons.words import sentence
from .search import Choice
from .trial import Trial


def reason_for(choice: Choice) -> str:
    if choice.trial is None:
        return choice.natural.reason
    return reason_in(choice.trial, choice.move)


def reason_in(trial: Trial, move: str) -> str:
    """One sentence for a move that has had this trial."""
    words = grounds(trial.position, move)
    chance = _chance_to_quote(trial, move) if move.startswith("bid") else None
    # In tenths, as the trial is no surer than that, and never as a certainty.
    odds = "" if chance is None else f" (made about {min(9, max(1, round(10 * chance)))} times in 10)"
    return sentence(words + odds)


def _chance_to_quote(trial: Trial, move: str) -> float | None:
    """The chance of making a numbered bid that can fail, with four players. Only those are known to be accurate."""
    position, bid = trial.position, bid_of(move)
    if position.rules.players != 4 or bid.is_misere or sure_tricks(position, bid.trumps) >= bid.tricks:
        return None
    return trial.chance_of_making(move)
