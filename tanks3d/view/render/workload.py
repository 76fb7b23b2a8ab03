"""How busy the present frame is, so that work that can wait goes to the quieter ones."""

from time import perf_counter
from typing import Final

_LEEWAY: Final = 1.1
"""A frame has time to spare until it has taken this many times as long as usual."""
_FRAMES_AVERAGED: Final = 16


class Workload:
    """Compares a frame with the ones before it, so it suits a computer of any speed."""

    def __init__(self) -> None:
        self._began = perf_counter()
        self._usual_seconds = 0.0
        self.is_full = False
        """Whether this frame's scene has left no time over."""

    def begin_frame(self) -> None:
        self._began = perf_counter()
        self.is_full = False

    def end_urgent_work(self) -> None:
        """Call once a frame, when all that cannot wait has been done."""
        seconds = perf_counter() - self._began
        self._usual_seconds += (seconds - self._usual_seconds) / _FRAMES_AVERAGED

    def end_chores(self) -> None:
        self.is_full = not self.has_time_to_spare()

    def has_time_to_spare(self) -> bool:
        return perf_counter() - self._began < self._usual_seconds * _LEEWAY
