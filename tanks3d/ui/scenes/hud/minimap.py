"""The map, for cameras that do not show the whole field. North is always up."""

from collections.abc import Sequence
from math import radians
from typing import Final

from PIL.ImageEnhance import Brightness

from tanks3d.rules.battle.actors import ARMY, Player
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.palette import Tint
from tanks3d.view.entities.base import model_of
from tanks3d.view.games.battle import BattleView
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.render.textures import blank_texture, premultiplied
from tanks3d.view.terrain.thumbnails import thumbnail

_SCALE: Final = 0.56, 1.3
"""Units for a pixel of the field, at least and at most. A field that does not fit is scrolled."""
_REFRESH_TICKS: Final = 12
_DIMMED: Final = 0.6
"""The terrain is, so that the marks stand out."""


class Minimap:
    def __init__(self, view: BattleView, tints: Sequence[Tint]) -> None:
        """`tints` are by seat."""
        self._view, self._tints = view, tints
        rows, columns = pieces_of(view.stage.terrain).shape
        self._texture = blank_texture(columns, rows, smooth=False)
        self._revision, self._drawn_at = -1, -_REFRESH_TICKS

    def paint(self, canvas: Canvas, room: Box, anchor: tuple[float, float]) -> None:
        """`anchor` is where it sits in the room, each way from 0 to 1."""
        view, (across, down) = self._view, self._view.diorama.size
        self._refresh()
        scale = min(max(min(room.width / across, room.height / down), _SCALE[0]), _SCALE[1])
        width, height = min(across * scale, room.width), min(down * scale, room.height)
        x, y = (room.width - width) * anchor[0], (room.height - height) * anchor[1]
        box, poses = Box(room.x + x, room.y + y, width, height), view.diorama.poses
        middle = sum(p.x for p in poses) / len(poses), -sum(p.z for p in poses) / len(poses)
        left, top = (
            min(max(at - shown / 2, 0), whole - shown)
            for at, shown, whole in zip(
                middle, (width / scale, height / scale), (across, down), strict=True
            )
        )
        canvas.panel(box.inset(-6), cut=5)
        right, bottom = left + width / scale, top + height / scale
        uv = left / across, top / down, right / across, bottom / down
        canvas.picture(self._texture, box, uv)
        canvas.layer()
        self._paint_marks(canvas, box, (box.x - left * scale, box.y - top * scale), scale)

    def _refresh(self) -> None:
        stage = self._view.stage
        due = abs(stage.tick - self._drawn_at) >= _REFRESH_TICKS
        if stage.terrain.revision != self._revision and due:
            self._revision, self._drawn_at = stage.terrain.revision, stage.tick
            picture = thumbnail(pieces_of(stage.terrain), self._view.diorama.theme)
            self._texture.set_ram_image(premultiplied(Brightness(picture).enhance(_DIMMED)))

    def _paint_marks(
        self, canvas: Canvas, box: Box, origin: tuple[float, float], scale: float
    ) -> None:
        view, stage = self._view, self._view.stage

        def place(x: float, y: float) -> tuple[float, float]:
            """What is beyond the map stays on its rim."""
            x, y = origin[0] + x * scale, origin[1] + y * scale
            return min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)

        def dot(x: float, y: float, side: float, tint: Tint, cut: float = 0) -> None:
            mark = Box(x - side / 2, y - side / 2, side, side)
            canvas.panel(mark.inset(-1.5), palette.INK, cut)
            canvas.panel(mark, tint, cut)

        for base in stage.bases:
            alarmed = base in view.alarmed and view.diorama.pulse(2.5) > 0.5
            ink = palette.DANGER if alarmed else palette.PLAIN
            canvas.icon(model_of(base), *place(*base.centre), 20, ink)
        for slot, mirror in view.tanks.items():
            tank = stage.tanks[slot]
            if not mirror.seen or (mirror.covered_corners > 2 and tank.team not in view.friends):
                continue
            x, y = place(mirror.target.x, -mirror.target.z)
            if isinstance(tank, Player):
                canvas.arrow(x, y, radians(mirror.target.heading), 12, palette.INK)
                canvas.arrow(x, y, radians(mirror.target.heading), 8.5, self._tints[tank.seat])
            elif tank.team != ARMY:
                dot(x, y, 11, palette.GOOD, 2)
            elif box.inset(1).holds(x, y):
                dot(x, y, tank.size * scale * 0.8, palette.TEXT)
        if stage.power_up:
            dot(*place(*stage.power_up.centre), 12, palette.GOOD, 99)
