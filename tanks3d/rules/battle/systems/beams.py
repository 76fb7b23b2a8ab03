"""Aiming a boss's beams. A beam passes through brick, and turns at a reflector that it fills."""

from typing import Final

from tanks3d.rules.battle.actors import Blow, Enemy, Peril, Tank
from tanks3d.rules.battle.ground.routes import SOLID
from tanks3d.rules.battle.systems import ramming, reflectors
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, turned
from tanks3d.rules.level import CELL, HALF_TILE, TILE

_MOST_STRETCHES: Final = 4


def aim(world: World, boss: Enemy, turns: tuple[int, ...]) -> None:
    """Mark a beam for each of these turns from its facing."""
    for turn in turns:
        source: Tank = boss
        way = turned(boss.facing, turn)
        for _ in range(_MOST_STRETCHES):
            x, y = source.centre
            length = ramming.run_up(world, source, way, TILE, SOLID)
            if length:
                beam = ramming.ahead_of(source, way, length, TILE)
                world.lay(Peril.BEAM, Blow(x, y, boss.slot, boss.team), beam, boss.due - world.tick)
            to_the_next_tile = source.size // 2 + length + HALF_TILE
            x += DX[way] * to_the_next_tile
            y += DY[way] * to_the_next_tile
            if not world.level.holds((x // CELL, y // CELL)):
                break
            reflected = reflectors.way_after(world.terrain, x, y, way)
            if reflected is None:
                break
            way = reflected
            # The next stretch is measured as if a tank stood in the mirror's place.
            source = Tank(boss.slot, boss.pace, [], x=x - HALF_TILE, y=y - HALF_TILE)
