"""Limiting how often something may happen."""


class Throttle:
    def __init__(self, burst: int, per_second: float) -> None:
        self._gap, self._credit = 1 / per_second, (burst - 1) / per_second
        self._paid_until = float("-inf")

    def allows(self, now: float) -> bool:
        if allowed := self._paid_until <= now + self._credit:
            self._paid_until = max(self._paid_until, now) + self._gap
        return allowed
