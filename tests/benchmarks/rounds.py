"""What one round of a scenario is to do."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Round:
    number: int
    scale: float
    seconds: float | None
    nodes_rate: float
    abuses: list | None

    def sized(self, count):
        return max(1, round(count * self.scale))

    def window(self, seconds):
        return self.seconds or seconds

    def ordered(self, items):
        """Backwards in every second round, so that a drift in the machine's speed favours nobody."""
        return list(items)[:: 1 if self.number % 2 else -1]
