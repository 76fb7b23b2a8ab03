"""For a camera that rides with a tank: where its shell would go."""

from collections.abc import Mapping
from math import cos, radians, sin
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import HALF_TILE
from tanks3d.view.diorama import EVERY_CAMERA, Diorama
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.render.colours import ALARM, WHITE
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

_REACH: Final = 200
_DASH: Final = 9


def line_of_fire(
    stage: Stage, player: Player, tanks: Mapping[int, TankEntity]
) -> tuple[float, bool]:
    """How far from the tank's middle it ends, and whether on a foe. Hidden tanks do not count."""
    (x, y), dx, dy = player.centre, DX[player.facing], DY[player.facing]
    clear = stage.terrain.range_of(x + HALF_TILE * dx, y + HALF_TILE * dy, player.facing, _REACH)[0]
    ends = [(float(clear + HALF_TILE), False)]
    for slot, tank in stage.tanks.items():
        if tanks[slot].seen and tank.team != player.team:
            east, south = tank.centre[0] - x, tank.centre[1] - y
            ahead, aside = east * dx + south * dy, east * dy - south * dx
            if ahead > 0 and abs(aside) <= tank.size / 2 + 1:
                ends.append((ahead - tank.size / 2, True))
    return min(ends)


def draw_aim(
    diorama: Diorama, stage: Stage, player: Player, tanks: Mapping[int, TankEntity], camera: int
) -> None:
    """Dashes along the ground, and a sight that grows and turns red on a foe."""
    if player.phase is not LIVE:
        return
    (reach, on_foe), (x, z, heading) = line_of_fire(stage, player, tanks), tanks[player.slot].target
    turn, colour, unseen = radians(heading), ALARM if on_foe else WHITE, EVERY_CAMERA ^ camera
    east, north, add = sin(turn), cos(turn), diorama.sprites.add
    for along in range(14, int(reach) - 2, _DASH):
        at, alpha = (x + east * along, 0.5, z + north * along), 0.7 - along / 400
        add(
            Frame.SQUARE,
            at,
            0.6 + along / 150,
            colour,
            alpha,
            LYING,
            turn=turn,
            length=4,
            unseen=unseen,
        )
    at, size = (
        (x + east * reach, SHELL_HEIGHT - 2, z + north * reach),
        (3 + reach / 26) * (1.4 if on_foe else 1),
    )
    if reach > 13:
        add(Frame.SIGHT, at, size, colour, 1, ON_TOP, turn=0.785 * on_foe, unseen=unseen)
