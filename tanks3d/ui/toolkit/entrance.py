"""How a screen that has just opened slides up into its place."""

from collections.abc import Sequence
from typing import Final

_SECONDS: Final = 0.2
_DISTANCE: Final = 22
"""Units of the canvas."""


class Entrance:
    """Watches the stack of screens. One that is only uncovered stays where it is."""

    def __init__(self) -> None:
        self._stack: Sequence[object] = ()
        self._share_to_go = 0.0

    def update(self, stack: Sequence[object], seconds: float) -> None:
        if stack[-1] not in self._stack:
            self._share_to_go = 1.0
        elif len(stack) < len(self._stack):
            self._share_to_go = 0.0
        else:
            self._share_to_go = max(self._share_to_go - seconds / _SECONDS, 0)
        if not seconds:  # a frame of no time is only for a picture
            self._share_to_go = 0.0
        self._stack = tuple(stack)

    @property
    def drop(self) -> float:
        """How far below its place the top screen is now. It slows down as it arrives."""
        return _DISTANCE * self._share_to_go**3
