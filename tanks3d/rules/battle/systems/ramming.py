"""Driving through brick, as bosses, rams and the convoy do."""

from tanks3d.rules.battle.actors import Area, Blow, Tank
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.routes import IMPASSABLE
from tanks3d.rules.battle.systems import barrels, hazards
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DOWN, DX, DY, RIGHT, Facing, is_horizontal
from tanks3d.rules.level import CELL


def ahead_of(tank: Tank, way: Facing, length: int, width: int = 0) -> Area:
    """The ground next to that side of a tank, as wide as the tank unless a `width` is given."""
    width = width or tank.size
    along = tank.size if way in (RIGHT, DOWN) else -length
    inset = (tank.size - width) // 2
    if is_horizontal(way):
        return tank.x + along, tank.y + inset, length, width
    return tank.x + inset, tank.y + along, width, length


def run_up(
    world: World, tank: Tank, way: Facing, width: int = 0, stops: tuple[int, ...] = IMPASSABLE
) -> int:
    """How many pixels of that ground there are before one of `stops`. The tank is on the grid."""
    terrain = world.terrain
    left, top, across, down = ahead_of(tank, way, CELL, width)
    front = [
        terrain.cell_index(x, y)
        for x in range(left, left + across, CELL)
        for y in range(top, top + down, CELL)
    ]
    step = DX[way] + DY[way] * terrain.cell_stride
    cells = 0
    while not any(terrain.cells[index + cells * step] in stops for index in front):
        cells += 1
    return cells * CELL


def push(world: World, tank: Tank) -> bool:
    """Move one pixel ahead, if nothing but brick is in the way. A barrel there is lit."""
    if world.traffic.advance(tank):
        return True
    if not tank.is_on_grid:
        return False
    area = ahead_of(tank, tank.facing, CELL)
    x, y, width, height = area
    blow = Blow(x + width // 2, y + height // 2, tank.slot, tank.team, tank.facing)
    barrels.light_all_in(world, area, blow)
    if not hazards.crush(world, area, tank.team):
        return False
    world.report_shell(Happening.BRICK_HIT, blow, tank.slot)
    return world.traffic.advance(tank)
