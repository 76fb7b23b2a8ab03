"""Letting each event through once, however often its tick is played."""

from collections.abc import Sequence
from typing import Final, TypeVar

from tanks3d.rules.game import AnyEvent

E = TypeVar("E", bound=AnyEvent)
_MEMORY_TICKS: Final = 120


class News:
    def __init__(self) -> None:
        self._told: set[AnyEvent] = set()

    def among(self, events: Sequence[E]) -> list[E]:
        fresh = [event for event in events if event not in self._told]
        if fresh:
            recent = (old for old in self._told if old.tick > fresh[-1].tick - _MEMORY_TICKS)
            self._told = {*recent, *fresh}
        return fresh
