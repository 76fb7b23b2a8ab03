"""Marks at the edge of a picture, for dangers that are out of it. Trees hide what they hide."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import atan2, cos, dist, radians, sin
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Peril, Player, Shell
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import HALF_TILE, TILE
from tanks3d.ui.scenes.hud.cards import CARD_HEIGHT
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.games.battle import BattleView

_CLOSE: Final = 4 * TILE
_SHELL_RANGE: Final = 12 * TILE


class Danger(Enum):
    TANK = auto()
    BASE = auto()
    SHELL = auto()


class Threat(NamedTuple):
    kind: Danger
    x: int
    y: int


def _is_coming(stage: Stage, shell: Shell, player: Player) -> bool:
    (x, y), dx, dy = player.centre, DX[shell.facing], DY[shell.facing]
    ahead, aside = (x - shell.x) * dx + (y - shell.y) * dy, (x - shell.x) * dy - (y - shell.y) * dx
    if not 0 < ahead < _SHELL_RANGE or abs(aside) > HALF_TILE + 2:
        return False
    return stage.terrain.range_of(shell.x, shell.y, shell.facing, ahead)[0] >= ahead - TILE


def threats_to(view: BattleView, player: Player) -> Iterator[Threat]:
    stage, live = view.stage, player.phase is LIVE
    for slot, tank in stage.tanks.items():
        foe = live and tank.team != player.team and view.tanks[slot].seen
        if foe and dist(tank.centre, player.centre) <= _CLOSE + tank.size / 2:
            yield Threat(Danger.TANK, *tank.centre)
    for base in view.alarmed:
        if base.team == player.team:
            yield Threat(Danger.BASE, *base.centre)
    for shell in stage.shells:
        hostile = live and shell.team != player.team and not view.is_hidden(shell)
        if hostile and _is_coming(stage, shell, player):
            yield Threat(Danger.SHELL, shell.x, shell.y)


def _stands_on_a_mark(stage: Stage, player: Player) -> bool:
    return player.phase is LIVE and any(
        hazard.team != player.team
        and hazard.kind is not Peril.MINE
        and hazard.touches(player.x, player.y, player.size)
        for hazard in stage.hazards
    )


def paint_threats(
    canvas: Canvas, pane: Box, view: BattleView, pose: Pose, players: Sequence[Player]
) -> None:
    """The marks go round an ellipse that clears the cards, with what is behind at the bottom."""
    top = min(CARD_HEIGHT + 70, pane.height / 5)
    ring = Box(pane.x + 60, pane.y + top, pane.width - 120, pane.height - top - 56)
    pulse, (middle_x, middle_y) = view.diorama.pulse(3), ring.middle
    for player in players:
        if view.riders and _stands_on_a_mark(view.stage, player):
            _paint_frame(canvas, pane, 7 + 5 * pulse)
        for kind, x, y in threats_to(view, player):
            if pose.shows((x, 5, -y), pane.width / pane.height):
                continue
            turn = atan2(x - player.centre[0], player.centre[1] - y) - radians(pose.yaw)
            at = middle_x + sin(turn) * ring.width / 2, middle_y - cos(turn) * ring.height / 2
            _paint_mark(canvas, kind, *at, turn, pulse)


def _paint_frame(canvas: Canvas, pane: Box, width: float) -> None:
    for x, y in ((pane.x, pane.y), (pane.right - width, pane.bottom - width)):
        canvas.panel(Box(x, pane.y, width, pane.height), palette.DANGER, 0)
        canvas.panel(Box(pane.x, y, pane.width, width), palette.DANGER, 0)


def _paint_mark(
    canvas: Canvas, kind: Danger, x: float, y: float, turn: float, pulse: float
) -> None:
    tint = palette.GOLD if kind is Danger.TANK else palette.DANGER
    reach, disc = 27 + 4 * pulse * (kind is not Danger.TANK), Box(x - 21, y - 21, 42, 42)
    tip = x + sin(turn) * reach, y - cos(turn) * reach
    canvas.arrow(*tip, turn, 21, palette.INK)
    canvas.arrow(*tip, turn, 16, tint)
    canvas.panel(disc.inset(-2), palette.INK, 13)
    canvas.panel(disc, tint, 12)
    if kind is Danger.SHELL:
        canvas.text("!", x, y, 34, palette.PLAIN, CENTRE)
    else:
        canvas.panel(disc.inset(3), palette.PANEL, 10)
        canvas.icon("base" if kind is Danger.BASE else "basic", x, y, 30)
