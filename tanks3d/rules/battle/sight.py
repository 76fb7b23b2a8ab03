"""What trees hide. The picture and the agents' observations both go by this."""

from typing import Final

from tanks3d.rules.battle.actors import Shell, Tank
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.world import World

ALL_CORNERS: Final = 4
_CORNER_INSET: Final = 3


def corners_under_trees(world: World, tank: Tank) -> int:
    """How many of the tank's four corners are under terrain that hides."""
    at = world.terrain.at
    left = tank.x + _CORNER_INSET
    top = tank.y + _CORNER_INSET
    right = tank.x + tank.size - 1 - _CORNER_INSET
    bottom = tank.y + tank.size - 1 - _CORNER_INSET
    corners = (at(left, top), at(right, top), at(left, bottom), at(right, bottom))
    return [HIDES[code] for code in corners].count(True)


def is_wholly_under_trees(world: World, tank: Tank) -> bool:
    if not HIDES[world.terrain.at(tank.x + _CORNER_INSET, tank.y + _CORNER_INSET)]:
        return False  # as for most tanks, which spares looking at the other corners
    return corners_under_trees(world, tank) == ALL_CORNERS


def is_shell_under_trees(world: World, shell: Shell) -> bool:
    at = world.terrain.at
    return HIDES[at(shell.x, shell.y)] and HIDES[at(shell.x - 1, shell.y - 1)]
