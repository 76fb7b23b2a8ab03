"""How slow work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], object]
"""Told how many are done, and of how many."""


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody is waiting to see."""
