"""Rebuilding that can wait a little, spread out so that each frame has only a piece of it."""

from collections.abc import Callable, Hashable
from math import inf
from typing import Final, NamedTuple

# How many frames each kind of chore is content to wait. The one that is due first is done first.
AT_ONCE: Final = -inf
"""It goes before even those that are overdue."""
SOON: Final = 10
AT_LEISURE: Final = 40


class _Chore(NamedTuple):
    work: Callable[..., object]
    arguments: tuple[Hashable, ...]


class Chores:
    """A queue that counts frames and not time, so the same frames always give the same picture."""

    def __init__(self) -> None:
        self._due: dict[_Chore, float] = {}
        self._frame = 0
        self._can_wait = False
        self._has_had_its_share = False
        self._passed = False

    def begin_frame(self, can_wait: bool) -> None:
        """Unless they `can_wait`, this frame does all the chores, old and new."""
        self._frame += 1
        self._can_wait = can_wait
        self._has_had_its_share = False
        while self._due and not can_wait:
            self._do_first_due()

    def add(self, patience: float, work: Callable[..., object], *arguments: Hashable) -> None:
        """Have `work` called with these arguments. Asking again before then changes nothing."""
        if self._can_wait:
            self._due.setdefault(_Chore(work, arguments), self._frame + patience)
        else:
            work(*arguments)

    def count_as_done(self) -> None:
        """This frame has done some work that could not wait, which is share enough for it."""
        self._has_had_its_share = True

    def do_next(self) -> None:
        """Call at the end of a frame. It never passes twice running, or walls would fall behind."""
        self._passed = self._has_had_its_share and not self._passed
        if self._due and not self._passed:
            self._do_first_due()
        if self._is_falling_behind():
            self._do_first_due()

    def _is_falling_behind(self) -> bool:
        """In a very busy fight, one chore a frame is too few."""
        long_ago = self._frame - SOON
        return any(AT_ONCE < due < long_ago for due in self._due.values())

    def _do_first_due(self) -> None:
        chore = min(self._due, key=self._due.__getitem__)
        del self._due[chore]
        chore.work(*chore.arguments)
