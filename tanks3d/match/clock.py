"""Turning uneven frames into even ticks."""

from typing import Final

from tanks3d.rules.buttons import TICKS_PER_SECOND

LONGEST_FRAME: Final = 0.5
"""Seconds. After a longer stall the game goes on from where it was, instead of racing ahead."""


class FixedClock:
    def __init__(self) -> None:
        self.fraction = 0.0
        """How far the present moment is into the next tick, from 0 to 1."""

    def ticks_due(self, seconds: float, speed: float = 1.0) -> int:
        due = self.fraction + min(seconds, LONGEST_FRAME) * speed * TICKS_PER_SECOND
        ticks = int(due + 1e-9)  # so that a frame of exactly one tick is never rounded away
        self.fraction = max(due - ticks, 0.0)
        return ticks


def seconds_left(ticks: int) -> int:
    """As a countdown shows them: the last is not gone until its last tick is."""
    return -(-ticks // TICKS_PER_SECOND)


def clock_time(ticks: int, tenths: bool = False) -> str:
    minutes, seconds = divmod(ticks / TICKS_PER_SECOND, 60)
    whole = f"{minutes:.0f}:{int(seconds):02}"
    return f"{whole}.{int(seconds * 10) % 10}" if tenths else whole
