"""What the computer is told besides the state of the game."""

from typing import NamedTuple


class Orders(NamedTuple):
    guards: bool = False
    """If so, it stays by the base, and leaves the pick-ups and the hunt to others."""
    people: tuple[int, ...] = ()
    """The seats that people play. It never plays on without them."""
    reaction: int = 0
    """Ticks by which it sees things late. Against rivals, the difficulty decides this."""
