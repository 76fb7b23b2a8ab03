"""Turning uneven frames into even ticks."""

from math import ceil
from typing import Final

from tanks3d.rules.buttons import TICKS_PER_SECOND

LONGEST_FRAME: Final = 0.5
"""Seconds. After a longer stall the game goes on from where it was, instead of racing ahead."""
_ROUNDING_SLACK: Final = 1e-9
"""Keeps a frame of exactly one tick from being rounded down to none."""


class FixedClock:
    def __init__(self) -> None:
        self.fraction = 0.0
        """How far the present moment is into the next tick, from 0 to 1."""

    def ticks_due(self, seconds: float, speed: float = 1.0) -> int:
        """How many whole ticks a frame of so many seconds brings. The rest is carried over."""
        due = self.fraction + min(seconds, LONGEST_FRAME) * speed * TICKS_PER_SECOND
        ticks = int(due + _ROUNDING_SLACK)
        self.fraction = max(due - ticks, 0.0)
        return ticks


def seconds_left(ticks: int) -> int:
    """The seconds that a countdown shows. They are rounded up, so it reads 0 only at the end."""
    return ceil(ticks / TICKS_PER_SECOND)


def clock_time(ticks: int, tenths: bool = False) -> str:
    """A time such as `2:05`, or with `tenths` `2:05.3`."""
    minutes, seconds = divmod(ticks / TICKS_PER_SECOND, 60)
    whole = f"{minutes:.0f}:{int(seconds):02}"
    return f"{whole}.{int(seconds * 10) % 10}" if tenths else whole
