"""Rebuilding that can wait a little, spread over the frames that have least else to do."""

from collections.abc import Callable, Hashable
from math import inf
from typing import Final, NamedTuple

# How many frames each kind of chore is content to wait. The one that is due first is done first.
AT_ONCE: Final = -inf
"""It goes before even those that are overdue."""
SOON: Final = 10
AT_LEISURE: Final = 40

_MOST_FRAMES_PASSED_OVER: Final = 2
"""After so many frames in a row with no time to spare, the next does a chore all the same."""


class _Chore(NamedTuple):
    work: Callable[..., object]
    arguments: tuple[Hashable, ...]


class Chores:
    """A queue that is worked on in the frames that have time to spare."""

    def __init__(self, has_time_to_spare: Callable[[], bool]) -> None:
        self._has_time_to_spare = has_time_to_spare
        self._due: dict[_Chore, float] = {}
        self._frame = 0
        self._last_worked = 0
        self._can_wait = False

    def begin_frame(self, can_wait: bool) -> None:
        """Unless they `can_wait`, this frame does all the chores, old and new."""
        self._frame += 1
        self._can_wait = can_wait
        if not self._due:
            self._last_worked = self._frame - 1
        while self._due and not can_wait:
            self._do_first_due()

    def add(self, patience: float, work: Callable[..., object], *arguments: Hashable) -> None:
        """Have `work` called with these arguments. Asking again before then changes nothing."""
        if self._can_wait:
            self._due.setdefault(_Chore(work, arguments), self._frame + patience)
        else:
            work(*arguments)

    def do_some(self) -> None:
        """Call at the end of a frame."""
        if self._due and self._frame - self._last_worked > _MOST_FRAMES_PASSED_OVER:
            self._do_first_due()
        while self._due and self._has_time_to_spare():
            self._do_first_due()

    def _do_first_due(self) -> None:
        chore = min(self._due, key=self._due.__getitem__)
        del self._due[chore]
        self._last_worked = self._frame
        chore.work(*chore.arguments)
