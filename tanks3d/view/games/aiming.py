"""For a camera that rides with a tank: where its shell would go."""

from collections.abc import Mapping
from math import cos, pi, radians, sin
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.reflectors import next_bounce
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import HALF_TILE
from tanks3d.view.diorama import Diorama, cameras_except
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.cover import ahead_and_aside
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.render.colours import ALARM, WHITE
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

_LONGEST_LINE: Final = 200
_FIRST_DASH: Final = 14
"""Pixels from the tank's middle. Nothing nearer is drawn, since it would lie on the tank."""
_DASHES_APART: Final = 9
_DASH_LENGTH: Final = 4


class LineOfFire(NamedTuple):
    length: float
    """From the tank's middle."""
    ends_on_foe: bool


def line_of_fire(stage: Stage, player: Player, tanks: Mapping[int, TankEntity]) -> LineOfFire:
    """It ends at the first wall, reflector or foe. A hidden tank does not count."""
    x, y = player.centre
    muzzle_x = x + HALF_TILE * DX[player.facing]
    muzzle_y = y + HALF_TILE * DY[player.facing]
    to_the_wall, _ = stage.terrain.range_of(muzzle_x, muzzle_y, player.facing, _LONGEST_LINE)
    bounce = next_bounce(stage, muzzle_x, muzzle_y, player.facing, to_the_wall)
    if bounce:
        to_the_wall = bounce.distance
    lines = [LineOfFire(HALF_TILE + to_the_wall, ends_on_foe=False)]
    for slot, tank in stage.tanks.items():
        if tanks[slot].seen and tank.team != player.team:
            ahead, aside = ahead_and_aside(player.centre, player.facing, tank.centre)
            if ahead > 0 and aside <= tank.size / 2 + 1:
                lines.append(LineOfFire(ahead - tank.size / 2, ends_on_foe=True))
    return min(lines)


def draw_aim(
    diorama: Diorama, stage: Stage, player: Player, tanks: Mapping[int, TankEntity], camera: int
) -> None:
    """Dashes along the ground, and a sight that grows and turns red on a foe.

    Both are drawn larger with distance, to stay in sight. Only this `camera` sees them.
    """
    if player.phase is not LIVE:
        return
    length, ends_on_foe = line_of_fire(stage, player, tanks)
    x, z, heading = tanks[player.slot].target
    turn = radians(heading)
    east = sin(turn)
    north = cos(turn)
    colour = ALARM if ends_on_foe else WHITE
    unseen = cameras_except(camera)
    for distance in range(_FIRST_DASH, int(length) - _DASH_LENGTH // 2, _DASHES_APART):
        diorama.sprites.add(
            Frame.SQUARE,
            (x + east * distance, 0.5, z + north * distance),
            size=0.6 + distance / 150,
            colour=colour,
            alpha=0.7 - distance / 400,
            stance=LYING,
            turn=turn,
            length=_DASH_LENGTH,
            unseen=unseen,
        )
    if length >= _FIRST_DASH:
        size = 3 + length / 26
        diorama.sprites.add(
            Frame.SIGHT,
            (x + east * length, SHELL_HEIGHT - 2, z + north * length),
            size=1.4 * size if ends_on_foe else size,
            colour=colour,
            stance=ON_TOP,
            turn=pi / 4 if ends_on_foe else 0,
            unseen=unseen,
        )
