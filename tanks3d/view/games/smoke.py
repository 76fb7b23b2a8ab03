"""The smoke, steam and dust that a battle's bases and tanks give off steadily."""

from collections.abc import Mapping
from typing import Final

from tanks3d.rules.battle.actors import CHARGE, LIVE, SPENT, Base, Enemy
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, bursts
from tanks3d.view.entities.tank import TankEntity

_TICKS_BETWEEN_PUFFS: Final = 10
_SMOKE_HEIGHT: Final = 9
_FIRE_BY_PHASE: Final = {2: bursts.SMOULDER, 3: blasts.ABLAZE}


def add_smoke(diorama: Diorama, stage: Stage, tanks: Mapping[int, TankEntity]) -> None:
    """Call on every tick. The tanks take turns, so that no frame has all their puffs."""
    turn = stage.tick % _TICKS_BETWEEN_PUFFS
    if turn == 0:
        for base in stage.bases:
            _smoke_from_base(diorama, base)
    for tank in [*stage.enemies, *stage.allies][turn::_TICKS_BETWEEN_PUFFS]:
        if tank.phase is not LIVE or not tanks[tank.slot].seen:
            continue
        x, y = tank.centre
        if tank.mind is CHARGE:
            diorama.play(blasts.SKID, (x, 2, -y))
        if tank.is_heavy:
            _smoke_from_heavy_tank(diorama, tank, puff=stage.tick // _TICKS_BETWEEN_PUFFS)
        elif tank.hits <= stage.rules.enemies[tank.kind].hits / 2:
            diorama.play(bursts.SMOULDER, (x, _SMOKE_HEIGHT, -y))


def _smoke_from_base(diorama: Diorama, base: Base) -> None:
    x, y = base.centre
    if not base.whole:  # the fire is in a corner of the wreck
        diorama.play(bursts.BURNING, (x + 4, 3, 3 - y))
    elif base.hits < base.most_hits:
        diorama.play(bursts.SMOULDER, (x, _SMOKE_HEIGHT, -y))


def _smoke_from_heavy_tank(diorama: Diorama, tank: Enemy, puff: int) -> None:
    """It vents steam while it is spent. Once it is hurt, its two sides smoke by turns."""
    x, y = tank.centre
    height = 0.55 * tank.size
    is_even_puff = puff % 2 == 0
    if tank.mind is SPENT and is_even_puff:
        diorama.play(blasts.STEAM, (x, height, -y))
    if tank.boss_phase in _FIRE_BY_PHASE:
        aside = tank.size * (-0.3 if is_even_puff else 0.3)
        at = (x + aside * DY[tank.facing], height, aside * DX[tank.facing] - y)
        diorama.play(_FIRE_BY_PHASE[tank.boss_phase], at)
