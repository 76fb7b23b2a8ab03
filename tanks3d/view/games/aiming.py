"""For a camera that rides with a tank: where its shell would go."""

from collections.abc import Mapping, Sequence
from math import cos, hypot, pi, radians, sin
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Player, Tank
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.reflectors import Bounce, next_bounce
from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import HALF_TILE
from tanks3d.view.cameras.poses import Target
from tanks3d.view.diorama import Diorama, cameras_except
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.cover import ahead_and_aside
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.render.colours import ALARM, WHITE
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

_LONGEST_LINE: Final = 200
_MOST_LEGS: Final = 3
_DEGREES_A_FACING: Final = 90
_FIRST_DASH: Final = 14
"""Pixels from the tank's middle. Nothing nearer is drawn, since it would lie on the tank."""
_DASHES_APART: Final = 9
_DASH_LENGTH: Final = 4


class Leg(NamedTuple):
    """A straight part of a shell's way."""

    start: tuple[int, int]
    way: Facing
    length: float
    ends_on_foe: bool


def line_of_fire(stage: Stage, player: Player, tanks: Mapping[int, TankEntity]) -> list[Leg]:
    """A shell's way from the tank's middle, round any reflectors, to the first wall or foe."""
    foes = [
        tank for slot, tank in stage.tanks.items() if tanks[slot].seen and tank.team != player.team
    ]
    legs: list[Leg] = []
    start = player.centre
    way = player.facing
    while len(legs) < _MOST_LEGS:
        leg, bounce = _leg_from(stage, start, way, foes)
        legs.append(leg)
        if bounce is None:
            break
        start = bounce.x, bounce.y
        way = bounce.way
    return legs


def _leg_from(
    stage: Stage, start: tuple[int, int], way: Facing, foes: Sequence[Tank]
) -> tuple[Leg, Bounce | None]:
    """The leg that leaves the middle of a tank or a reflector, and the bounce that ends it."""
    x = start[0] + HALF_TILE * DX[way]
    y = start[1] + HALF_TILE * DY[way]
    to_the_wall, _ = stage.terrain.range_of(x, y, way, _LONGEST_LINE)
    bounce = next_bounce(stage, x, y, way, to_the_wall)
    length: float = HALF_TILE + (bounce.distance if bounce else to_the_wall)
    ends_on_foe = False
    for foe in foes:
        ahead, aside = ahead_and_aside(start, way, foe.centre)
        is_in_line = ahead > 0 and aside <= foe.size / 2 + 1
        if is_in_line and ahead - foe.size / 2 < length:
            length = ahead - foe.size / 2
            ends_on_foe = True
            bounce = None
    return Leg(start, way, length, ends_on_foe), bounce


def draw_aim(
    diorama: Diorama, stage: Stage, player: Player, tanks: Mapping[int, TankEntity], camera: int
) -> None:
    """Dashes along the ground, and a sight that grows and turns red on a foe.

    Both are drawn larger with distance, to stay in sight. Only this `camera` sees them.
    """
    if player.phase is not LIVE:
        return
    legs = line_of_fire(stage, player, tanks)
    ends_on_foe = legs[-1].ends_on_foe
    colour = ALARM if ends_on_foe else WHITE
    unseen = cameras_except(camera)
    tank = tanks[player.slot].target
    for leg in legs:
        # The first leg follows the tank as it is drawn, between ticks and as it turns.
        start = tank
        if leg is not legs[0]:
            start = Target(leg.start[0], -leg.start[1], _DEGREES_A_FACING * leg.way)
        for distance in range(_FIRST_DASH, int(leg.length) - _DASH_LENGTH // 2, _DASHES_APART):
            x, z = _ahead_of(start, distance)
            from_the_tank = min(hypot(x - tank.x, z - tank.z), _LONGEST_LINE)
            diorama.sprites.add(
                Frame.SQUARE,
                (x, 0.5, z),
                size=0.6 + from_the_tank / 150,
                colour=colour,
                alpha=0.7 - from_the_tank / 400,
                stance=LYING,
                turn=radians(start.heading),
                length=_DASH_LENGTH,
                unseen=unseen,
            )
    x, z = _ahead_of(start, legs[-1].length)
    from_the_tank = hypot(x - tank.x, z - tank.z)
    if from_the_tank >= _FIRST_DASH:
        size = 3 + from_the_tank / 26
        diorama.sprites.add(
            Frame.SIGHT,
            (x, SHELL_HEIGHT - 2, z),
            size=1.4 * size if ends_on_foe else size,
            colour=colour,
            stance=ON_TOP,
            turn=pi / 4 if ends_on_foe else 0,
            unseen=unseen,
        )


def _ahead_of(start: Target, distance: float) -> tuple[float, float]:
    turn = radians(start.heading)
    return start.x + sin(turn) * distance, start.z + cos(turn) * distance
