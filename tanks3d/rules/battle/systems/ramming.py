"""Driving through brick, as bosses, rams and the convoy do."""

from tanks3d.rules.battle.actors import Area, Blow, Tank
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.routes import IMPASSABLE
from tanks3d.rules.battle.systems import hazards
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import CELL


def ahead_of(tank: Tank, way: Facing, length: int, width: int = 0) -> Area:
    """The ground next to that side of it, as wide as the tank unless a `width` is given."""
    size, width = tank.size, width or tank.size
    along, inset = size if DX[way] + DY[way] > 0 else -length, (size - width) // 2
    if way & 1:
        return tank.x + along, tank.y + inset, length, width
    return tank.x + inset, tank.y + along, width, length


def run_up(
    world: World, tank: Tank, way: Facing, width: int = 0, stops: tuple[int, ...] = IMPASSABLE
) -> int:
    """How many pixels of that ground there are before one of `stops`. The tank is on the grid."""
    terrain, length = world.terrain, 0
    x, y, across, down = ahead_of(tank, way, CELL, width)
    row = [(x + i, y + j) for i in range(0, across, CELL) for j in range(0, down, CELL)]
    while not any(
        terrain.cells[terrain.cell_index(x + length * DX[way], y + length * DY[way])] in stops
        for x, y in row
    ):
        length += CELL
    return length


def push(world: World, tank: Tank) -> bool:
    """Move one pixel ahead, if nothing but brick is in the way."""
    if world.traffic.advance(tank):
        return True
    if (tank.x | tank.y) & 7:
        return False
    x, y, width, height = area = ahead_of(tank, tank.facing, CELL)
    if not hazards.crush(world, area, tank.team):
        return False
    blow = Blow(x + width // 2, y + height // 2, tank.slot, tank.team, tank.facing)
    world.report_shell(Happening.BRICK_HIT, blow, tank.slot)
    return world.traffic.advance(tank)
