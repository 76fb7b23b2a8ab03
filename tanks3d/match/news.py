"""Letting each event through once, however often and however differently its tick is played."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final

from tanks3d.rules.game import AnyEvent

_SLACK_TICKS: Final = 20
"""A correction may move an event by this much, and it is still the same event."""
_MEMORY_TICKS: Final = 120


class News:
    def __init__(self, likeness: Callable[[Any], Hashable]) -> None:
        """`likeness` gives what stays the same of an event when a correction moves it."""
        self._likeness = likeness
        self._standing: list[AnyEvent] = []
        self._undone: list[AnyEvent] = []

    def undo(self, tick: int) -> None:
        """Call before playing again from that tick."""
        recent = [event for event in self._undone if event.tick >= tick - _SLACK_TICKS]
        self._undone = recent + [event for event in self._standing if event.tick >= tick]
        self._standing = []

    def among(self, events: Sequence[AnyEvent]) -> list[AnyEvent]:
        if events:
            oldest = events[0].tick - _MEMORY_TICKS
            self._standing = [*(old for old in self._standing if old.tick > oldest), *events]
        return [event for event in events if not self._was_told(event)]

    def _was_told(self, event: AnyEvent) -> bool:
        """Each event that was undone stands for one that follows, so two shots stay two."""
        likeness = self._likeness(event)
        for old in self._undone:
            if abs(old.tick - event.tick) <= _SLACK_TICKS and self._likeness(old) == likeness:
                self._undone.remove(old)
                return True
        return False
