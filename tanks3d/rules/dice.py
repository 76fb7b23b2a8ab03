"""Seeded chance."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
_STATE_VERSION = 3


class Dice(Random):
    """Built on raw bits, which are the same in every Python, as `randrange` may not be."""

    def roll(self, sides: int) -> int:
        """A number below `sides`."""
        return self.getrandbits(32) * sides >> 32

    def snapshot(self) -> tuple[int, ...]:
        words: tuple[int, ...] = self.getstate()[1]
        return words

    def restore(self, words: tuple[int, ...]) -> None:
        self.setstate((_STATE_VERSION, words, None))

    def accepts(self, words: tuple[int, ...]) -> bool:
        sound = len(words) == len(self.snapshot()) and all(0 <= word < 1 << 32 for word in words)
        return sound and words[-1] < len(words)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(len(choices))]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self.getrandbits(32))
