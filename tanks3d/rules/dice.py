"""Seeded chance."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice(Random):
    """Built on raw bits, which are the same in every Python, as `randrange` may not be."""

    def roll(self, sides: int) -> int:
        """A number below `sides`."""
        return self.getrandbits(32) * sides >> 32

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(len(choices))]
