"""The ten things that an agent can do, and the buttons that each presses."""

from typing import Final

from tanks3d.rules.battle.actors import Player
from tanks3d.rules.buttons import FIRE, IDLE, SECOND_FIRE, STEER, Command

FRAME_SKIP: Final = 4
"""The ticks for which an action is held, unless an environment is told otherwise."""

NOTHING: Final = 0
UP: Final = 1
RIGHT: Final = 2
DOWN: Final = 3
LEFT: Final = 4
SHOOT: Final = 5
"""Alone it fires without driving. Added to a direction, it does both."""
COUNT: Final = 2 * SHOOT

_DIRECTIONS: Final = (IDLE, *STEER)


def command_for(action: int, player: Player) -> Command:
    """The buttons for an action. Raises ValueError for a number that is none."""
    if not 0 <= action < COUNT:
        raise ValueError(f"an action is a whole number from 0 to {COUNT - 1}, not {action!r}")
    if action < SHOOT:
        return _DIRECTIONS[action]
    # A button fires only as it goes down, so firing twice running takes the two in turn.
    trigger = SECOND_FIRE if player.last_command & FIRE else FIRE
    return _DIRECTIONS[action - SHOOT] | trigger
