"""Limiting how often something may happen."""


class Throttle:
    """Allows a `burst` at once, and after that so many `per_second`."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._seconds_each = 1 / per_second
        self._most_debt = (burst - 1) / per_second
        self._in_debt_until = float("-inf")
        """Each time that is allowed moves this on by `_seconds_each`."""

    def allows(self, now: float) -> bool:
        """Whether it may happen now. If so, it counts as having happened."""
        if self._in_debt_until > now + self._most_debt:
            return False
        self._in_debt_until = max(self._in_debt_until, now) + self._seconds_each
        return True
