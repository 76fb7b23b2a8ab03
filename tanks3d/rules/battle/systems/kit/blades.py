"""The blades that circle a tank."""

from typing import Final

from tanks3d.rules.battle.actors import Blow, Player, Shell
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import damage
from tanks3d.rules.battle.systems.kit_effects import aiming, defences
from tanks3d.rules.battle.world import World

RADIUS: Final = 22
TICKS_PER_TURN: Final = 48
_QUARTER_TURN: Final = ((22, 0), (21, 6), (19, 11), (16, 16), (11, 19), (6, 21))
"""Points on the circle. They are written out, since a sine may differ between computers."""
_CIRCLE: Final = (
    *_QUARTER_TURN,
    *((-y, x) for x, y in _QUARTER_TURN),
    *((-x, -y) for x, y in _QUARTER_TURN),
    *((y, -x) for x, y in _QUARTER_TURN),
)
_REACH: Final = 6
"""Pixels from a blade's middle to its edge."""
_CUT_TICKS: Final = 8
"""Blades cut tanks only this often, which is about once each time that they pass."""


def places(world: World, player: Player) -> list[aiming.Point]:
    count = world.kits[player.seat].blades
    first = world.tick * len(_CIRCLE) // TICKS_PER_TURN
    x, y = player.centre
    points = []
    for blade in range(count):
        across, down = _CIRCLE[(first + blade * len(_CIRCLE) // count) % len(_CIRCLE)]
        points.append((x + across, y + down))
    return points


def spin(world: World, player: Player) -> None:
    for x, y in places(world, player):
        for shell in list(world.shells):
            is_near = abs(shell.x - x) <= _REACH and abs(shell.y - y) <= _REACH
            if is_near and shell.team != player.team:
                _cut_shell(world, player, shell)
        if world.tick % _CUT_TICKS == 0:
            for enemy in aiming.enemies_within(world, (x, y), _REACH):
                damage.blast(world, enemy, Blow(*enemy.centre, player.slot, player.team))


def _cut_shell(world: World, player: Player, shell: Shell) -> None:
    world.shells.remove(shell)
    if world.kits[player.seat].halo:
        defences.send_back(world, player, shell, start=player.centre)
    else:
        world.end_shell(shell, bursts=False)
        world.report_shell(Happening.SHELLS_CANCELLED, shell, player.slot)
