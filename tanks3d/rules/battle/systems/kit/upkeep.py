"""What a kit does at fixed times: laying mines, and mending the base and the convoy."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, Base, Peril, Player, square
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import PIECES_OF_A_CELL
from tanks3d.rules.battle.systems import effects
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import BRICK, CELL, EMPTY, TILE, Spot

_MINE_SIDE: Final = 12
_MINE_ARMING_TICKS: Final = 20


def drop_mine(world: World, player: Player) -> None:
    mines = [hazard for hazard in world.hazards if hazard.kind is Peril.MINE]
    if not any(mine.touches(player.x, player.y, TILE) for mine in mines):
        world.lay(Peril.MINE, player, square(*player.centre, _MINE_SIDE), _MINE_ARMING_TICKS)


def _gaps_in_the_wall(world: World, base: Base) -> list[Spot]:
    """The cells of a base's wall that lack a piece, and that no tank is standing in."""
    gaps = []
    for column, row in effects.around(world, base, 1):
        pieces = [world.terrain.at(column * CELL + x, row * CELL + y) for x, y in PIECES_OF_A_CELL]
        if EMPTY in pieces and not world.traffic.covers_cell(column, row):
            gaps.append((column, row))
    return gaps


def mend(world: World, player: Player) -> None:
    for base in world.bases_of(player.team):
        gaps = _gaps_in_the_wall(world, base)
        if base.whole and (gaps or base.hits < base.most_hits):
            world.terrain.fill(gaps, BRICK)
            base.hits = min(base.hits + 1, base.most_hits)
            world.report_base(Happening.REPAIRED, base)
    for ally in world.allies:
        if ally.phase is LIVE and ally.hits < ally.most_hits:
            ally.hits += 1
            world.report(Happening.REPAIRED, ally)
