"""Showing each event of a network game once, though a correction plays its tick again."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final

from tanks3d.rules.game import AnyEvent

_SLACK_TICKS: Final = 20
"""A correction may move an event by this much, and it is still the same event."""
_MEMORY_TICKS: Final = 120


class News:
    """Remembers the events that have been shown, so that a shot does not sound a second time."""

    def __init__(self, likeness: Callable[[Any], Hashable]) -> None:
        """`likeness` gives what stays the same of an event when a correction moves it."""
        self._likeness = likeness
        self._recent: list[AnyEvent] = []
        """The events since the last correction."""
        self._undone: list[AnyEvent] = []
        """Those that were shown and then taken back, and may well happen again."""

    def undo(self, tick: int) -> None:
        """Call this before playing again from that tick."""
        undone_before = [event for event in self._undone if event.tick >= tick - _SLACK_TICKS]
        undone_now = [event for event in self._recent if event.tick >= tick]
        self._undone = undone_before + undone_now
        self._recent = []

    def among(self, events: Sequence[AnyEvent]) -> list[AnyEvent]:
        """Those of a tick's events that have not been shown yet."""
        if not events:
            return []
        oldest = events[0].tick - _MEMORY_TICKS
        self._recent = [old for old in self._recent if old.tick > oldest]
        self._recent += events
        return [event for event in events if not self._strike_off(event)]

    def _strike_off(self, event: AnyEvent) -> bool:
        """Whether an undone event was this one. Each counts only once, so two shots stay two."""
        likeness = self._likeness(event)
        for old in self._undone:
            if abs(old.tick - event.tick) <= _SLACK_TICKS and self._likeness(old) == likeness:
                self._undone.remove(old)
                return True
        return False
