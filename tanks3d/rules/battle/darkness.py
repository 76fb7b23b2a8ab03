"""Where there is light in a dark stage. The picture and the bot both go by this.

It changes nothing in the rules: enemies do not need light.
"""

from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import APPEARING, ARMY, EXPLODING, Peril, Tank
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, TICKS_PER_SECOND
from tanks3d.rules.game import Outcome

_FLARE_EVERY: Final = 9 * TICKS_PER_SECOND
_FLARE_TICKS: Final = 70
_FLARE_FADES_OVER: Final = 20

# How far each light reaches, in pixels.
_BASE_LIGHT: Final = 44
_CONVOY_LIGHT: Final = 36
_FIRE_LIGHT: Final = 32
_TRACER_LIGHT: Final = 26
_SMALL_LIGHT: Final = 18


class Light(NamedTuple):
    x: int
    y: int
    reach: int


def flare(world: World) -> float:
    """How brightly the whole field is lit, from 0 to 1.

    A flare goes up now and then, so that nobody need grope about for the last enemy.
    """
    if world.outcome is not Outcome.UNFINISHED:
        return 1
    burnt = world.tick % _FLARE_EVERY
    from_either_end = min(burnt, _FLARE_TICKS - burnt)
    return min(max(from_either_end / _FLARE_FADES_OVER, 0), 1)


def lights(world: World) -> list[Light]:
    found = [Light(*base.centre, _BASE_LIGHT) for base in world.bases]
    found += [Light(*ally.centre, _CONVOY_LIGHT) for ally in world.allies]
    for player in world.players:
        if player.holds_ground:
            found += _lamps_of(player, world.twist.sight)
    for tank in world.tanks.values():
        if tank.phase is EXPLODING:
            found.append(Light(*tank.centre, _FIRE_LIGHT))
        elif tank.phase is APPEARING:
            found.append(Light(*tank.centre, _SMALL_LIGHT))
    for shell in world.shells:
        found.append(Light(shell.x, shell.y, _SMALL_LIGHT if shell.team == ARMY else _TRACER_LIGHT))
    for hazard in world.hazards:
        if hazard.kind is Peril.BARREL:
            found.append(Light(*hazard.centre, _FIRE_LIGHT))
    if world.power_up:
        found.append(Light(*world.power_up.centre, _SMALL_LIGHT))
    return found


def _lamps_of(tank: Tank, sight: int) -> list[Light]:
    """One lights all round the tank, and its headlamp lights the ground ahead."""
    x, y = tank.centre
    headlamp = Light(x + sight * DX[tank.facing], y + sight * DY[tank.facing], sight * 3 // 4)
    return [Light(x, y, sight), headlamp]


class Visibility:
    """What can be seen on one tick."""

    def __init__(self, world: World) -> None:
        self._sees_all = not world.twist.sight or flare(world) > 0
        self._lights = [] if self._sees_all else lights(world)

    def shows(self, x: int, y: int) -> bool:
        if self._sees_all:
            return True
        return any(
            (x - light.x) ** 2 + (y - light.y) ** 2 <= light.reach**2 for light in self._lights
        )
