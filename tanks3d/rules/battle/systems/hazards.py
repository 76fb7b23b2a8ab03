"""Mines, bombs, beams and splashes: what happens when their time comes."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, LIVE, Area, Blow, Hazard, Peril, square
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import CRUMBLES
from tanks3d.rules.battle.systems import damage
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CELL, EMPTY

MINE_LIFE: Final = 900
_MINE_BLAST: Final = 28
_MINE_DAMAGE: Final = 2, 8
"""Of the enemies' mines, and of a player's own. Only tanks that have hits can tell."""
_SHOT_WITHIN: Final = 5
_GRAZE: Final = 2
"""A tank is safe with this much of it inside the mark, since a near miss must look like one."""


def run(world: World) -> None:
    for hazard in world.hazards[:]:
        if world.tick >= hazard.due and hazard in world.hazards:
            (_watch_mine if hazard.kind is Peril.MINE else _strike)(world, hazard)


def _strike(world: World, hazard: Hazard) -> None:
    world.hazards.remove(hazard)
    if hazard.kind is not Peril.LANE:
        world.report_hazard(Happening.HAZARD_STRUCK, hazard)
        area = hazard.x, hazard.y, hazard.width, hazard.height
        if hazard.kind is not Peril.SPLASH:
            crush(world, area, hazard.team)
        hurt(world, area, Blow(*hazard.centre, hazard.slot, hazard.team), hazard.spares)


def _watch_mine(world: World, mine: Hazard) -> None:
    """A foe sets it off by driving onto it. Shot by a player, it turns on those who laid it."""
    slot, team, reach = mine.slot, mine.team, _SHOT_WITHIN
    for shell in world.shells if team == ARMY else ():
        if shell.team != ARMY and mine.touches(shell.x - reach, shell.y - reach, 2 * reach):
            slot, team = shell.slot, shell.team
    trodden = any(
        tank.team != mine.team and tank.phase is LIVE and mine.touches(tank.x, tank.y, tank.size)
        for tank in world.traffic.around(*mine.centre)
    )
    if trodden or team != mine.team or world.tick >= mine.due + MINE_LIFE:
        world.hazards.remove(mine)
    if trodden or team != mine.team:
        world.report_hazard(Happening.HAZARD_STRUCK, mine)
        own = mine.team != ARMY
        blow = Blow(*mine.centre, slot, team, damage=_MINE_DAMAGE[own], from_below=own)
        hurt(world, square(*mine.centre, _MINE_BLAST), blow)


def hurt(world: World, area: Area, blow: Blow, spares: int = -1) -> None:
    x, y, width, height = area
    for tank in world.tanks.values():
        size = tank.size - _GRAZE
        inside = -size < tank.x - x < width - _GRAZE and -size < tank.y - y < height - _GRAZE
        if inside and tank.slot != spares:
            damage.blast(world, tank, blow)


def crush(world: World, area: Area, team: int) -> bool:
    """Clear the brick from every cell whose middle is in the area. Says whether there was any."""
    x, y, width, height = area
    level, terrain, half = world.level, world.terrain, CELL // 2
    columns = range(max(x + half - 1, 0) // CELL, min((x + width + half) // CELL, level.width))
    rows = range(max(y + half - 1, 0) // CELL, min((y + height + half) // CELL, level.height))
    bricks = [
        (column, row)
        for row in rows
        for column in columns
        if CRUMBLES[terrain.cells[terrain.cell_index(column * CELL, row * CELL)]]
        and (
            not (base := world.base_near(column * CELL, row * CELL))
            or damage.may_harm(world, team, base)
        )
    ]
    if bricks:
        terrain.fill(bricks, EMPTY)
    return bool(bricks)
