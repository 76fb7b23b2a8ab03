"""Lighting fuel barrels. A lit barrel is a hazard, so `hazards.py` sets it off."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, NO_TEAM, Area, Blow, Peril, Shell, square
from tanks3d.rules.battle.ground.terrain import EXPLOSIVE
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CELL, Spot

_BLAST_CELLS: Final = 2
"""How far a blast reaches on each side of its barrel."""
BLAST_SIDE: Final = CELL * (2 * _BLAST_CELLS + 1)
FUSE_TICKS: Final = 30
"""From being lit to going off."""
CHAIN_TICKS: Final = 8
"""The same, for a barrel that another has lit."""


def blast_area(barrel: Spot) -> Area:
    column, row = barrel
    return square(column * CELL + CELL // 2, row * CELL + CELL // 2, BLAST_SIDE)


def barrels_in(world: World, area: Area) -> list[Spot]:
    terrain = world.terrain
    return [cell for cell in terrain.cells_in(area) if EXPLOSIVE[terrain.at_cell(cell)]]


def light(world: World, barrel: Spot, by: Shell | Blow, fuse: int = FUSE_TICKS) -> None:
    """Light a barrel, unless it is burning already. Its kills go to whoever lit it."""
    area = blast_area(barrel)
    if any(hazard.kind is Peril.BARREL and hazard.area == area for hazard in world.hazards):
        return
    team = NO_TEAM
    if world.rules.difficulty.gentle and by.team != ARMY:
        team = by.team
    x, y = barrel[0] * CELL, barrel[1] * CELL
    world.lay(Peril.BARREL, Blow(x, y, by.slot, team), area, fuse)


def light_all_in(world: World, area: Area, by: Blow, fuse: int = FUSE_TICKS) -> None:
    for barrel in barrels_in(world, area):
        light(world, barrel, by, fuse)
