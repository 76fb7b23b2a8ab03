"""Smooth drawn motion from the rules' uneven steps."""

from collections import deque
from typing import Final

_WINDOW: Final = 4
_STIFFNESS, _DAMPING = 0.075, 0.88


class Glide:
    """The mean of the last four ticks' positions.

    Tanks step in patterns that repeat every two or four ticks, so that mean moves at an even
    speed, spreads a snap or a correction over four ticks, and trails the tank by about a pixel.
    """

    def __init__(self, x: float, y: float) -> None:
        self._recent = deque([(x, y)] * _WINDOW)
        self._x, self._y = x, y
        self.dx = self.dy = 0.0

    def tick(self, x: float, y: float) -> None:
        old_x, old_y = self._recent.popleft()
        self._recent.append((x, y))
        self.dx, self.dy = (x - old_x) / _WINDOW, (y - old_y) / _WINDOW
        self._x += self.dx
        self._y += self.dy

    def at(self, fraction: float) -> tuple[float, float]:
        """Where to draw, `fraction` of a tick after the latest one."""
        return self._x + self.dx * (fraction - 0.5), self._y + self.dy * (fraction - 0.5)


class Spring:
    """A hull on its suspension: it swings a few times after each push."""

    def __init__(self) -> None:
        self.lean = self._rate = 0.0

    def tick(self, push: float) -> None:
        self._rate = (self._rate + push - _STIFFNESS * self.lean) * _DAMPING
        self.lean = min(max(self.lean + self._rate, -0.14), 0.14)
