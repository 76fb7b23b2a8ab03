"""Marks at the edge of a picture, for dangers that are out of it. Trees still hide a danger."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import atan2, cos, dist, radians, sin
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Peril, Player, Shell
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.level import HALF_TILE, TILE
from tanks3d.ui.scenes.hud.cards import CARD_HEIGHT, FOOT_HEIGHT
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.entities.cover import ahead_and_aside
from tanks3d.view.games.battle import BattleView

_TANK_RANGE: Final = 4 * TILE
_SHELL_RANGE: Final = 12 * TILE
_NEAR_MISS: Final = 2
"""Pixels. A shell that would pass this close is counted as coming."""
_THREAT_HEIGHT: Final = 5

# The marks go round an ellipse, which keeps this far from the edges of the picture.
_SIDE_MARGIN: Final = 60
_TOP_MARGIN: Final = CARD_HEIGHT + 70
_BOTTOM_MARGIN: Final = FOOT_HEIGHT + 40
_MARK_SIZE: Final = 42


class Danger(Enum):
    TANK = auto()
    BASE = auto()
    SHELL = auto()


class Threat(NamedTuple):
    kind: Danger
    x: int
    y: int


def _is_coming(stage: Stage, shell: Shell, player: Player) -> bool:
    """Whether the shell flies at the player, with no wall between them."""
    ahead, aside = ahead_and_aside((shell.x, shell.y), shell.facing, player.centre)
    if not 0 < ahead < _SHELL_RANGE or aside > HALF_TILE + _NEAR_MISS:
        return False
    to_the_wall, _ = stage.terrain.range_of(shell.x, shell.y, shell.facing, ahead)
    return to_the_wall >= ahead - TILE


def threats_to(view: BattleView, player: Player) -> Iterator[Threat]:
    """Foes that are near, the player's own base under fire, and shells that are on their way."""
    stage = view.stage
    is_on_the_field = player.phase is LIVE
    if is_on_the_field:
        for slot, tank in stage.tanks.items():
            is_foe = tank.team != player.team and view.tanks[slot].seen
            if is_foe and dist(tank.centre, player.centre) <= _TANK_RANGE + tank.size / 2:
                yield Threat(Danger.TANK, *tank.centre)
    for base in view.alarmed:
        if base.team == player.team:
            yield Threat(Danger.BASE, *base.centre)
    if is_on_the_field:
        for shell in stage.shells:
            is_hostile = shell.team != player.team and not view.is_hidden(shell)
            if is_hostile and _is_coming(stage, shell, player):
                yield Threat(Danger.SHELL, shell.x, shell.y)


def _stands_on_a_warning(stage: Stage, player: Player) -> bool:
    return player.phase is LIVE and any(
        hazard.team != player.team
        and hazard.kind is not Peril.MINE
        and hazard.touches(player.x, player.y, player.size)
        for hazard in stage.hazards
    )


def paint_threats(
    canvas: Canvas, pane: Box, view: BattleView, pose: Pose, players: Sequence[Player]
) -> None:
    """Each mark lies in its threat's direction, so what is behind the camera is at the bottom."""
    room = Layout(pane.inset(_SIDE_MARGIN, 0))
    room.top(min(_TOP_MARGIN, pane.height / 5))
    room.bottom(_BOTTOM_MARGIN)
    ellipse = room.rest
    pulse = view.diorama.pulse(3)
    for player in players:
        # A riding camera cannot see the ground under its own tank.
        if view.riders and _stands_on_a_warning(view.stage, player):
            _paint_frame(canvas, pane, thickness=7 + 5 * pulse)
        player_x, player_y = player.centre
        for threat in threats_to(view, player):
            if pose.shows((threat.x, _THREAT_HEIGHT, -threat.y), pane.width / pane.height):
                continue
            bearing = atan2(threat.x - player_x, player_y - threat.y)
            turn = bearing - radians(pose.yaw)
            x = ellipse.middle_x + sin(turn) * ellipse.width / 2
            y = ellipse.middle_y - cos(turn) * ellipse.height / 2
            _paint_mark(canvas, threat.kind, x, y, turn, pulse)


def _paint_frame(canvas: Canvas, pane: Box, thickness: float) -> None:
    room = Layout(pane)
    for cut_edge in (room.left, room.top, room.right, room.bottom):
        canvas.panel(cut_edge(thickness), palette.DANGER, cut=0)


def _paint_mark(
    canvas: Canvas, kind: Danger, x: float, y: float, turn: float, pulse: float
) -> None:
    """A disc with an arrow on its rim. The arrow throbs, unless it is only for a tank."""
    is_urgent = kind is not Danger.TANK
    tint = palette.DANGER if is_urgent else palette.GOLD
    reach = 27 + 4 * pulse if is_urgent else 27
    arrow_x = x + sin(turn) * reach
    arrow_y = y - cos(turn) * reach
    canvas.arrow(arrow_x, arrow_y, turn, size=21, tint=palette.INK)
    canvas.arrow(arrow_x, arrow_y, turn, size=16, tint=tint)

    disc = Box(x - _MARK_SIZE / 2, y - _MARK_SIZE / 2, _MARK_SIZE, _MARK_SIZE)
    canvas.panel(disc.inset(-2), palette.INK, cut=13)
    canvas.panel(disc, tint, cut=12)
    if kind is Danger.SHELL:
        canvas.text("!", x, y, size=34, tint=palette.PLAIN, align=CENTRE)
    else:
        canvas.panel(disc.inset(3), palette.PANEL, cut=10)
        canvas.icon("base" if kind is Danger.BASE else "basic", x, y, size=30)
