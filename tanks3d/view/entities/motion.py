"""Smooth drawn motion from the rules' uneven steps."""

from collections import deque
from typing import Final

_WINDOW: Final = 4
_LONGEST_SNAP: Final = 4
_FADING: Final = 0.8
_STIFFNESS, _DAMPING = 0.075, 0.88


class Glide:
    """The mean of the last four ticks' positions.

    Tanks step in patterns that repeat every two or four ticks, so that mean moves at an even
    speed, spreads a snap over four ticks, and trails the tank by about a pixel. A longer jump is a
    correction from the network, and fades out.
    """

    def __init__(self, x: float, y: float) -> None:
        self._recent = deque([(x, y)] * _WINDOW)
        self._x, self._y = x, y
        self._latest, self._owed = (x, y), (0.0, 0.0)
        self.dx = self.dy = 0.0

    def tick(self, x: float, y: float) -> None:
        (last_x, last_y), (owed_x, owed_y), self._latest = self._latest, self._owed, (x, y)
        if max(abs(x - last_x), abs(y - last_y)) > _LONGEST_SNAP:
            owed_x, owed_y = owed_x + last_x - x, owed_y + last_y - y
        kept = _FADING if abs(owed_x) + abs(owed_y) > 0.5 else 0
        self._owed = owed_x * kept, owed_y * kept
        x, y = x + self._owed[0], y + self._owed[1]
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
