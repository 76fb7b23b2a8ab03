"""Smooth drawn motion from the rules' uneven steps."""

from collections import deque
from math import copysign
from typing import Final

_TICKS_AVERAGED: Final = 4
_LONGEST_SNAP: Final = 4
"""Pixels. The rules move a turning tank onto the grid by at most this."""
_LAG_KEPT_A_TICK: Final = 0.8
_LEAST_LAG: Final = 0.5
_STIFFNESS: Final = 0.075
_DAMPING: Final = 0.88
_STEEPEST_LEAN: Final = 0.14


class Glide:
    """The mean of the last four ticks' positions.

    Tanks step in patterns that repeat every two or four ticks, so that mean moves at an even
    speed, spreads a snap over four ticks, and trails the tank by about a pixel. A longer jump is a
    correction from the network: the glide lags behind it, and the lag fades out.
    """

    def __init__(self, x: float, y: float) -> None:
        self._recent = deque([(x, y)] * _TICKS_AVERAGED)
        self._mean_x, self._mean_y = x, y
        self._last_x, self._last_y = x, y
        self._lag_x, self._lag_y = 0.0, 0.0
        self.dx, self.dy = 0.0, 0.0
        """Its speed, in pixels a tick."""

    def tick(self, x: float, y: float) -> None:
        step_x, step_y = x - self._last_x, y - self._last_y
        self._last_x, self._last_y = x, y
        if abs(step_x) > _LONGEST_SNAP or abs(step_y) > _LONGEST_SNAP:
            self._lag_x -= step_x
            self._lag_y -= step_y
        if self._lag_x or self._lag_y:
            self._catch_up()
            x += self._lag_x
            y += self._lag_y

        old_x, old_y = self._recent.popleft()
        self._recent.append((x, y))
        self.dx = (x - old_x) / _TICKS_AVERAGED
        self.dy = (y - old_y) / _TICKS_AVERAGED
        self._mean_x += self.dx
        self._mean_y += self.dy

    def _catch_up(self) -> None:
        still_lags = abs(self._lag_x) + abs(self._lag_y) > _LEAST_LAG
        kept = _LAG_KEPT_A_TICK if still_lags else 0
        self._lag_x *= kept
        self._lag_y *= kept

    def at(self, fraction: float) -> tuple[float, float]:
        """Where to draw, `fraction` of a tick after the latest one."""
        ticks_past_the_mean = fraction - 0.5
        x = self._mean_x + self.dx * ticks_past_the_mean
        y = self._mean_y + self.dy * ticks_past_the_mean
        return x, y


class Spring:
    """A hull on its suspension: it swings a few times after each push."""

    def __init__(self) -> None:
        self.lean = 0.0
        self._rate = 0.0

    def tick(self, push: float) -> None:
        self._rate = (self._rate + push - _STIFFNESS * self.lean) * _DAMPING
        self.lean += self._rate
        if abs(self.lean) > _STEEPEST_LEAN:
            self.lean = copysign(_STEEPEST_LEAN, self.lean)
