"""How slow work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], object]
"""A function that is called with the number of steps done, and the number in all."""


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody is waiting to see."""
