"""Seeded chance."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

T = TypeVar("T")
_STATE_VERSION: Final = 3
_WORD_BITS: Final = 32


class Dice(Random):
    """Random numbers built on raw bits, which are the same in every Python.

    `randrange` and `shuffle` may change from one Python to the next, and so spoil replays.
    """

    def roll(self, sides: int) -> int:
        """A number below `sides`."""
        return (self.getrandbits(_WORD_BITS) * sides) >> _WORD_BITS

    def toss(self) -> bool:
        return self.roll(2) == 1

    def chance(self, percent: int) -> bool:
        return self.roll(100) < percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(len(choices))]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self.getrandbits(_WORD_BITS))

    def snapshot(self) -> tuple[int, ...]:
        """The generator's words, and last of all its position among them."""
        words: tuple[int, ...] = self.getstate()[1]
        return words

    def restore(self, words: tuple[int, ...]) -> None:
        self.setstate((_STATE_VERSION, words, None))

    def accepts(self, words: tuple[int, ...]) -> bool:
        if len(words) != len(self.snapshot()):
            return False
        position = words[-1]
        return position < len(words) and all(0 <= word < 1 << _WORD_BITS for word in words)
