"""Where the bots think. Easy and Standard answer at once; Expert works in other processes and stalls no table."""

from .thinkers import Thinkers, ThinkersUnavailable

__all__ = ["Thinkers", "ThinkersUnavailable"]
