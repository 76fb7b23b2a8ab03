"""The map, for cameras that do not show the whole field. North is always up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import pi, radians
from statistics import fmean
from typing import Final, NamedTuple

import numpy as np
from PIL.ImageEnhance import Brightness

from tanks3d.rules.battle.actors import ARMY, Player, Tank
from tanks3d.rules.battle.systems.flags import on_its_stand
from tanks3d.rules.buttons import Facing
from tanks3d.rules.level import CELL, PIECE, TILE
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.ui.scenes.hud.cards import spare_quarter
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.palette import Tint
from tanks3d.view.cameras.poses import Target, clamped
from tanks3d.view.entities.base import model_of
from tanks3d.view.games.battle import ALARM_HERTZ, BattleView
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.render.textures import Pixels, blank_texture, premultiplied
from tanks3d.view.teams import team_colour
from tanks3d.view.terrain.thumbnails import thumbnail

_BORDER: Final = 4
_USUAL_SIZE: Final = (184, 140)
_SIZE_WITH_FOUR_PANES: Final = (160, 116)
_LEAST_HEIGHT: Final = 40
_SMALLEST_SCALE: Final = 0.44
_LARGEST_SCALE: Final = 1.3
"""Canvas units for a pixel of the field. A field that does not fit is scrolled."""
_REFRESH_TICKS: Final = 12
_TERRAIN_BRIGHTNESS: Final = 0.6
"""The terrain is dimmed, so that the marks stand out."""
_MOST_COVERED_CORNERS: Final = 2
"""A foe that is further under trees is left off the map."""
_ROUND: Final = 99
"""Corners that are cut by this much make a dot as round as it can be."""
_RIM: Final = 1.5
_BELT_ARROWS_APART: Final = 2 * TILE
"""Pixels of the field. A square of this side has one arrow at the most for each way."""
_BELT_ARROW_SIZE: Final = 3.5
_BELT_ARROW_TINT: Final = (1.0, 0.85, 0.35, 0.85)


Anchor = tuple[float, float]
"""Where something sits in its room, across and down, each from 0 to 1."""
_MIDDLE: Final = (0.5, 0.5)
_BOTTOM_RIGHT: Final = (1, 1)


def place_for_map(
    canvas: Canvas, pane_count: int, covered_share: float, foot_top: float
) -> tuple[Box, Anchor]:
    """The most room that the map may take, above a share of the window that is covered."""
    margin = palette.MARGIN + _BORDER
    if pane_count == 4:
        return canvas.centred(*_SIZE_WITH_FOUR_PANES), _MIDDLE
    if pane_count == 3:  # where it shares the spare quarter with the foot
        room = spare_quarter(canvas).inset(margin)
        height = min(room.height, foot_top - _BORDER - room.y)
        return room._replace(height=max(height, _LEAST_HEIGHT)), _MIDDLE
    uncovered = Box(0, 0, canvas.width, canvas.height * (1 - covered_share)).inset(margin)
    return _anchored(uncovered, *_USUAL_SIZE, _BOTTOM_RIGHT), _BOTTOM_RIGHT


def _anchored(room: Box, width: float, height: float, anchor: Anchor) -> Box:
    across, down = anchor
    x = room.x + (room.width - width) * across
    y = room.y + (room.height - height) * down
    return Box(x, y, width, height)


class _Window(NamedTuple):
    """The part of the field that the map shows, and where that is on the canvas."""

    box: Box
    left: float
    top: float
    """The pixel of the field at the box's corner."""
    scale: float

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where a pixel of the field is on the canvas. What is beyond the map stays on its rim."""
        box = self.box
        x = box.x + (x - self.left) * self.scale
        y = box.y + (y - self.top) * self.scale
        return clamped(x, box.x, box.right), clamped(y, box.y, box.bottom)

    def places_inside(self, targets: Iterable[Target]) -> list[tuple[float, float]]:
        """Where those are on the canvas that the map reaches. Enemies do not gather on its rim."""
        left, top, width, height = self.box
        places = []
        for x, z, _ in targets:
            across = (x - self.left) * self.scale
            down = (-z - self.top) * self.scale
            if 0 < across < width and 0 < down < height:
                places.append((left + across, top + down))
        return places


def _paint_dot(
    canvas: Canvas, at: tuple[float, float], side: float, tint: Tint, cut: float
) -> None:
    x, y = at
    dot = Box(x - side / 2, y - side / 2, side, side)
    canvas.panel(dot.inset(-_RIM), palette.INK, cut)
    canvas.panel(dot, tint, cut)


def _paint_flag(canvas: Canvas, foot: tuple[float, float], tint: Tint) -> None:
    x, y = foot
    pole = Box(x - 1, y - 17, width=2, height=17)
    cloth = Box(pole.right, pole.y, width=11, height=8)
    for part in (pole, cloth):
        canvas.panel(part.inset(-_RIM), palette.INK, cut=0)
    canvas.panel(pole, palette.TEXT, cut=0)
    canvas.panel(cloth, tint, cut=0)


class _BeltArrow(NamedTuple):
    x: int
    y: int
    way: Facing


def _belt_arrows(pieces: Pixels) -> list[_BeltArrow]:
    """Arrows that are spread along the belts, each in the middle of a tile of belt."""
    cells = pieces[:: CELL // PIECE, :: CELL // PIECE]
    arrows: dict[tuple[int, int, Facing], _BeltArrow] = {}
    for kind in TERRAINS:
        if kind.carries is None:
            continue
        belt = cells == kind.code
        whole_tiles = belt[:-1, :-1] & belt[:-1, 1:] & belt[1:, :-1] & belt[1:, 1:]
        for row, column in np.argwhere(whole_tiles).tolist():
            arrow = _BeltArrow((column + 1) * CELL, (row + 1) * CELL, kind.carries)
            square = arrow.x // _BELT_ARROWS_APART, arrow.y // _BELT_ARROWS_APART, arrow.way
            arrows.setdefault(square, arrow)
    return list(arrows.values())


class Minimap:
    def __init__(self, view: BattleView, tints: Sequence[Tint]) -> None:
        """`tints` are by seat."""
        self._view = view
        self._tints = tints
        rows, columns = pieces_of(view.stage.terrain).shape
        self._texture = blank_texture(columns, rows, smooth=False)
        self._revision: int | None = None
        self._drawn_at = -_REFRESH_TICKS
        self._has_belts = any(kind.carries is not None for kind in view.stage.level.terrains())
        self._belt_arrows: list[_BeltArrow] = []

    def paint(self, canvas: Canvas, room: Box, anchor: Anchor) -> None:
        self._refresh()
        window = self._window(room, anchor)
        box = window.box
        field_width, field_height = self._view.diorama.size
        right = window.left + box.width / window.scale
        bottom = window.top + box.height / window.scale
        shown = (
            window.left / field_width,
            window.top / field_height,
            right / field_width,
            bottom / field_height,
        )
        canvas.panel(box.inset(-_BORDER), palette.GLASS, cut=4)
        canvas.picture(self._texture, box, shown)
        if self._view.darkness:
            canvas.layer()
            canvas.picture(self._view.darkness.texture, box, shown)
        canvas.layer()
        self._paint_belts(canvas, window)
        self._paint_marks(canvas, window)

    def _window(self, room: Box, anchor: Anchor) -> _Window:
        """As much of the field as fits, around what the cameras look at."""
        diorama = self._view.diorama
        field_width, field_height = diorama.size
        scale_that_fits = min(room.width / field_width, room.height / field_height)
        scale = clamped(scale_that_fits, _SMALLEST_SCALE, _LARGEST_SCALE)
        width = min(field_width * scale, room.width)
        height = min(field_height * scale, room.height)

        middle_x = fmean([pose.x for pose in diorama.poses])
        middle_y = fmean([-pose.z for pose in diorama.poses])
        shown_width = width / scale
        shown_height = height / scale
        left = clamped(middle_x - shown_width / 2, 0, field_width - shown_width)
        top = clamped(middle_y - shown_height / 2, 0, field_height - shown_height)
        return _Window(_anchored(room, width, height, anchor), left, top, scale)

    def _refresh(self) -> None:
        """Redraw the terrain if it has changed, but not too often."""
        stage = self._view.stage
        is_due = abs(stage.tick - self._drawn_at) >= _REFRESH_TICKS  # a replay can go backwards
        if stage.terrain.revision != self._revision and is_due:
            self._revision = stage.terrain.revision
            self._drawn_at = stage.tick
            picture = thumbnail(pieces_of(stage.terrain), self._view.diorama.theme)
            dimmed = Brightness(picture).enhance(_TERRAIN_BRIGHTNESS)
            self._texture.set_ram_image(premultiplied(dimmed))
            if self._has_belts:
                self._belt_arrows = _belt_arrows(pieces_of(stage.terrain))

    def _paint_belts(self, canvas: Canvas, window: _Window) -> None:
        inside = window.box.inset(1)
        for x, y, way in self._belt_arrows:
            at = window.place(x, y)
            if inside.holds(*at):
                canvas.arrow(*at, way * pi / 2, _BELT_ARROW_SIZE, _BELT_ARROW_TINT)

    def _paint_marks(self, canvas: Canvas, window: _Window) -> None:
        view = self._view
        stage = view.stage
        for base in stage.bases:
            flashing = base in view.alarmed and view.diorama.pulse(ALARM_HERTZ) > 0.5
            tint = palette.DANGER if flashing else palette.PLAIN
            canvas.icon(model_of(base), *window.place(*base.centre), size=20, tint=tint)
        for flag in stage.flags:
            stand = window.place(*on_its_stand(stage, flag.team).centre)
            tint = team_colour(stage, flag.team, self._tints, otherwise=palette.DANGER)
            _paint_dot(canvas, stand, side=9, tint=tint, cut=0)
        self._paint_tanks(canvas, window)
        for flag in stage.flags:
            tint = team_colour(stage, flag.team, self._tints, otherwise=palette.DANGER)
            _paint_flag(canvas, window.place(*flag.centre), tint)
        if stage.power_up:
            at = window.place(*stage.power_up.centre)
            _paint_dot(canvas, at, side=12, tint=palette.GOOD, cut=_ROUND)

    def _paint_tanks(self, canvas: Canvas, window: _Window) -> None:
        view = self._view
        enemies_by_size = defaultdict(list)
        others = []
        for slot, tank in view.stage.tanks.items():
            entity = view.tanks[slot]
            is_covered = entity.covered_corners > _MOST_COVERED_CORNERS
            if not entity.seen or (is_covered and tank.team not in view.friends):
                continue
            if tank.team == ARMY:
                enemies_by_size[tank.size].append(entity.target)
            else:
                others.append((tank, entity.target))
        for size, targets in enemies_by_size.items():
            places = window.places_inside(targets)
            side = 0.8 * size * window.scale
            canvas.squares(places, side + 2 * _RIM, palette.INK)
            canvas.squares(places, side, palette.TEXT)
        for tank, target in others:
            self._paint_player_or_convoy(canvas, window, tank, target)

    def _paint_player_or_convoy(
        self, canvas: Canvas, window: _Window, tank: Tank, target: Target
    ) -> None:
        at = window.place(target.x, -target.z)
        if isinstance(tank, Player):
            turn = radians(target.heading)
            canvas.arrow(*at, turn, size=12, tint=palette.INK)
            canvas.arrow(*at, turn, size=8.5, tint=self._tints[tank.seat])
        else:
            _paint_dot(canvas, at, side=11, tint=palette.GOOD, cut=2)
