"""Mines, bombs, beams and splashes: what happens when their time comes."""

from typing import Final

from tanks3d.rules.battle.actors import (
    ARMY,
    LIVE,
    NO_SLOT,
    Area,
    Blow,
    Hazard,
    Peril,
    Shell,
    square,
)
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import CRUMBLES
from tanks3d.rules.battle.systems import damage
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CELL, EMPTY

MINE_LIFE: Final = 900
"""The ticks for which an armed mine waits."""
_MINE_BLAST_SIDE: Final = 28
_ENEMY_MINE_DAMAGE: Final = 2
_PLAYER_MINE_DAMAGE: Final = 8
_SHOT_WITHIN: Final = 5
"""A shell sets off a mine from this many pixels away."""
_GRAZE: Final = 2
"""A tank is safe with this many pixels inside the mark, since a near miss must look like one."""


def run(world: World) -> None:
    for hazard in list(world.hazards):
        if world.tick < hazard.due or hazard not in world.hazards:  # another may have ended it
            continue
        if hazard.kind is Peril.MINE:
            _watch_mine(world, hazard)
        else:
            _strike(world, hazard)


def _strike(world: World, hazard: Hazard) -> None:
    world.hazards.remove(hazard)
    if hazard.kind is Peril.LANE:
        return
    world.report_hazard(Happening.HAZARD_STRUCK, hazard)
    if hazard.kind is not Peril.SPLASH:
        crush(world, hazard.area, hazard.team)
    hurt(world, hazard.area, Blow(*hazard.centre, hazard.slot, hazard.team), hazard.spares)


def _watch_mine(world: World, mine: Hazard) -> None:
    """A foe sets it off by driving onto it. Shot by a player, it turns on those who laid it."""
    shell = _shell_at(world, mine) if mine.team == ARMY else None
    if shell:
        _explode_mine(world, mine, shell.slot, shell.team)
    elif _is_trodden_on(world, mine):
        _explode_mine(world, mine, mine.slot, mine.team)
    elif world.tick >= mine.due + MINE_LIFE:
        world.hazards.remove(mine)


def _shell_at(world: World, mine: Hazard) -> Shell | None:
    for shell in reversed(world.shells):
        left, top = shell.x - _SHOT_WITHIN, shell.y - _SHOT_WITHIN
        if shell.team != ARMY and mine.touches(left, top, 2 * _SHOT_WITHIN):
            return shell
    return None


def _is_trodden_on(world: World, mine: Hazard) -> bool:
    return any(
        tank.team != mine.team and tank.phase is LIVE and mine.touches(tank.x, tank.y, tank.size)
        for tank in world.traffic.around(*mine.centre)
    )


def _explode_mine(world: World, mine: Hazard, slot: int, team: int) -> None:
    """The blast is on the side of `team`, and its kills go to the tank in `slot`."""
    world.hazards.remove(mine)
    world.report_hazard(Happening.HAZARD_STRUCK, mine)
    if mine.team == ARMY:
        blow = Blow(*mine.centre, slot, team, damage=_ENEMY_MINE_DAMAGE)
    else:
        blow = Blow(*mine.centre, slot, team, damage=_PLAYER_MINE_DAMAGE, from_below=True)
    hurt(world, square(*mine.centre, _MINE_BLAST_SIDE), blow)


def hurt(world: World, area: Area, blow: Blow, spares: int = NO_SLOT) -> None:
    """Blast every tank in the area, but for the one in the slot that it `spares`."""
    x, y, width, height = area
    for tank in world.tanks.values():
        overlaps_across = _GRAZE - tank.size < tank.x - x < width - _GRAZE
        overlaps_down = _GRAZE - tank.size < tank.y - y < height - _GRAZE
        if overlaps_across and overlaps_down and tank.slot != spares:
            damage.blast(world, tank, blow)


def _cells_along(start: int, length: int, field_cells: int) -> range:
    """Along one axis, the cells of the field whose middles are within that stretch."""
    first = max(start + CELL // 2 - 1, 0) // CELL
    end = (start + length + CELL // 2) // CELL
    return range(first, min(end, field_cells))


def _can_crush(world: World, column: int, row: int, team: int) -> bool:
    x, y = column * CELL, row * CELL
    if not CRUMBLES[world.terrain.cells[world.terrain.cell_index(x, y)]]:
        return False
    base = world.base_near(x, y)
    return base is None or damage.may_harm(world, team, base)


def crush(world: World, area: Area, team: int) -> bool:
    """Clear the brick from every cell whose middle is in the area. Says whether there was any."""
    x, y, width, height = area
    bricks = [
        (column, row)
        for row in _cells_along(y, height, world.level.height)
        for column in _cells_along(x, width, world.level.width)
        if _can_crush(world, column, row, team)
    ]
    if bricks:
        world.terrain.fill(bricks, EMPTY)
    return bool(bricks)
