"""Mines, bombs, beams, splashes and lit barrels: what happens when their time comes."""

from typing import Final

from tanks3d.rules.battle.actors import (
    ARMY,
    LIVE,
    NEVER,
    NO_SLOT,
    NO_TEAM,
    Area,
    Blow,
    Hazard,
    Peril,
    Shell,
    square,
)
from tanks3d.rules.battle.data.kit_numbers import FIRE_LIFE, FIRE_TICKS
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import CRUMBLES, EXPLOSIVE
from tanks3d.rules.battle.systems import barrels, damage, openings
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CELL, EMPTY, Spot

MINE_LIFE: Final = 900
"""The ticks for which an armed mine waits."""
_MINE_BLAST_SIDE: Final = 28
_ENEMY_MINE_DAMAGE: Final = 2
_BARREL_DAMAGE: Final = 4
_SPARE_THE_GROUND: Final = frozenset((Peril.ARC, Peril.BOLT, Peril.LOB, Peril.METEOR, Peril.QUAKE))
"""Nobody aims these, so they neither clear a player's cover nor light a barrel beside them."""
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
        elif hazard.kind is Peril.FIRE:
            _burn(world, hazard)
        elif hazard.kind is Peril.BARREL:
            _explode_barrel(world, hazard)
        else:
            _strike(world, hazard)


def _strike(world: World, hazard: Hazard) -> None:
    world.hazards.remove(hazard)
    if hazard.kind is Peril.LANE:
        return
    world.report_hazard(Happening.HAZARD_STRUCK, hazard)
    blow = Blow(*hazard.centre, hazard.slot, hazard.team, damage=hazard.hits, means=hazard.kind)
    if hazard.kind in _SPARE_THE_GROUND:
        _hurt_tanks(world, hazard.area, blow)
        return
    if hazard.kind is not Peril.SPLASH:
        crush(world, hazard.area, hazard.team)
    openings.feel_blast(world, hazard, hazard.area)
    hurt(world, hazard.area, blow, hazard.spares)


def _burn(world: World, fire: Hazard) -> None:
    age = world.tick - fire.due
    if age >= FIRE_LIFE:
        world.hazards.remove(fire)
    elif age % FIRE_TICKS == 0:
        _hurt_tanks(world, fire.area, Blow(*fire.centre, fire.slot, fire.team))


def _explode_barrel(world: World, barrel: Hazard) -> None:
    """It spares the convoy and the walls of bases, so no stray shell can lose the stage."""
    world.hazards.remove(barrel)
    world.report_hazard(Happening.HAZARD_STRUCK, barrel)
    x, y = barrel.centre
    if EXPLOSIVE[world.terrain.at(x, y)]:  # a shovel may have walled it over
        world.terrain.fill([(x // CELL, y // CELL)], EMPTY)
    blow = Blow(x, y, barrel.slot, barrel.team, damage=_BARREL_DAMAGE, means=Peril.BARREL)
    barrels.light_all_in(world, barrel.area, blow, barrels.CHAIN_TICKS)
    crush(world, barrel.area, NO_TEAM)
    convoy = world.allies[0].slot if world.allies else NO_SLOT
    openings.feel_blast(world, barrel, barrel.area)
    hurt(world, barrel.area, blow, spares=convoy)


def end_of_life(mine: Hazard) -> int:
    """A mine that no tank laid belongs to the ground, and stays."""
    return NEVER if mine.slot == NO_SLOT else mine.due + MINE_LIFE


def _watch_mine(world: World, mine: Hazard) -> None:
    """A foe sets it off by driving onto it. Shot by a player, it turns on those who laid it."""
    shell = _shell_at(world, mine) if mine.team == ARMY else None
    if shell:
        explode_mine(world, mine, shell.slot, shell.team)
    elif _is_trodden_on(world, mine):
        explode_mine(world, mine, mine.slot, mine.team)
    elif world.tick >= end_of_life(mine):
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


def explode_mine(world: World, mine: Hazard, slot: int, team: int) -> None:
    """The blast is on the side of `team`, and its kills go to the tank in `slot`."""
    world.hazards.remove(mine)
    world.report_hazard(Happening.HAZARD_STRUCK, mine)
    if mine.team == ARMY:
        blow = Blow(*mine.centre, slot, team, damage=_ENEMY_MINE_DAMAGE, means=Peril.MINE)
    else:
        from_below = world.rules.mines_pass_armour
        blow = Blow(*mine.centre, slot, team, damage=world.rules.mine_hits, from_below=from_below)
    area = square(*mine.centre, _MINE_BLAST_SIDE)
    openings.feel_blast(world, mine, area)
    hurt(world, area, blow)


def hurt(world: World, area: Area, blow: Blow, spares: int = NO_SLOT) -> None:
    """Light the barrels in the area, and blast every tank there but the one that it `spares`."""
    barrels.light_all_in(world, area, blow)
    _hurt_tanks(world, area, blow, spares)


def _hurt_tanks(world: World, area: Area, blow: Blow, spares: int = NO_SLOT) -> None:
    x, y, width, height = area
    for tank in world.tanks.values():
        overlaps_across = _GRAZE - tank.size < tank.x - x < width - _GRAZE
        overlaps_down = _GRAZE - tank.size < tank.y - y < height - _GRAZE
        if overlaps_across and overlaps_down and tank.slot != spares:
            damage.blast(world, tank, blow)


def _can_crush(world: World, cell: Spot, team: int) -> bool:
    code = world.terrain.at_cell(cell)
    if not CRUMBLES[code] or EXPLOSIVE[code]:
        return False
    base = world.base_near(cell[0] * CELL, cell[1] * CELL)
    if base is None:
        return True
    return team != NO_TEAM and damage.may_harm(world, team, base)


def crush(world: World, area: Area, team: int) -> bool:
    """Clear the brick from every cell whose middle is in the area. Says whether there was any."""
    bricks = [cell for cell in world.terrain.cells_in(area) if _can_crush(world, cell, team)]
    if bricks:
        world.terrain.fill(bricks, EMPTY)
    return bool(bricks)
