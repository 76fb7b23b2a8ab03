"""Reflectors turn shells by a quarter. A reflector is two cells by two, and acts at its middle."""

from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import Shell
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.ground.traffic import nearest_line
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, Facing, is_horizontal
from tanks3d.rules.level import CELL
from tanks3d.rules.terrain_table import TERRAINS

MOST_BOUNCES: Final = 8
"""Then the shell bursts. Four reflectors could otherwise keep it, and its gun, for ever."""
_REFLECTS: Final = tuple(kind.reflects for kind in TERRAINS)


def way_after(terrain: Terrain, x: int, y: int, way: Facing) -> Facing | None:
    """If this point of the grid is a reflector's middle: the way that a shell leaves it."""
    code = terrain.at(x, y)
    ways = _REFLECTS[code]
    if not ways:
        return None
    others = (terrain.at(x - 1, y), terrain.at(x, y - 1), terrain.at(x - 1, y - 1))
    return ways[way] if all(other == code for other in others) else None


class Bounce(NamedTuple):
    distance: int
    """How far the shell flies first."""
    x: int
    y: int
    way: Facing


def next_bounce(world: World, x: int, y: int, way: Facing, most: int) -> Bounce | None:
    """Where a shell from here would be turned within `most` pixels, which must be free of walls."""
    if run not in world.systems:
        return None
    along = x * DX[way] + y * DY[way]
    to_the_next_line = CELL - along % CELL
    for distance in range(to_the_next_line, most, CELL):
        point_x = nearest_line(x + distance * DX[way])
        point_y = nearest_line(y + distance * DY[way])
        new_way = way_after(world.terrain, point_x, point_y, way)
        if new_way is not None:
            return Bounce(distance, point_x, point_y, new_way)
    return None


def _points_just_passed(shell: Shell) -> list[tuple[int, int]]:
    """The point of the grid that a shell reached on this tick. Between two lanes it has two."""
    along, across = (shell.x, shell.y) if is_horizontal(shell.facing) else (shell.y, shell.x)
    forwards = DX[shell.facing] + DY[shell.facing]
    overshoot = along * forwards % CELL
    if overshoot >= shell.speed:
        return []
    line = along - overshoot * forwards
    lanes = sorted({nearest_line(across), nearest_line(across, ties_down=True)})
    if is_horizontal(shell.facing):
        return [(line, lane) for lane in lanes]
    return [(lane, line) for lane in lanes]


def run(world: World) -> None:
    for shell in list(world.shells):
        for x, y in _points_just_passed(shell):
            way = way_after(world.terrain, x, y, shell.facing)
            if way is not None:
                _reflect(world, shell, x, y, way)
                break


def _reflect(world: World, shell: Shell, x: int, y: int, way: Facing) -> None:
    shell.x, shell.y = x, y
    shell.facing = way
    shell.dx, shell.dy = shell.speed * DX[way], shell.speed * DY[way]
    shell.bounces += 1
    world.report_shell(Happening.REFLECTED, shell, shell.slot)
    if shell.bounces > MOST_BOUNCES:
        world.end_shell(shell, bursts=True)
        world.shells.remove(shell)
