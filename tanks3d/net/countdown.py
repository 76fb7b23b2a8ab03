"""The countdown that keeps anyone from holding the rest up."""

from math import ceil
from typing import Final

COUNTDOWN_SECONDS: Final = 10


class Countdown:
    """Any player who is kept waiting may start it. When it runs out, the game goes on.

    It never starts by itself, so a break that everyone has agreed to lasts as long as they like.
    """

    def __init__(self) -> None:
        self._ends_at: float | None = None

    def start(self, now: float) -> None:
        """One that is running already runs on."""
        if self._ends_at is None:
            self._ends_at = now + COUNTDOWN_SECONDS

    def stop(self) -> None:
        self._ends_at = None

    def seconds_left(self, now: float) -> int:
        """Rounded up. It is 0 unless the countdown is running."""
        if self._ends_at is None:
            return 0
        return max(ceil(self._ends_at - now), 0)

    def has_run_out(self, now: float) -> bool:
        return self._ends_at is not None and now >= self._ends_at
