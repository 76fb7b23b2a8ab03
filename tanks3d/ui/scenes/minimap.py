"""The map in the corner, for cameras that do not show the whole field."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.buttons import DX, DY
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.games.battle import BattleView
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.render.textures import blank_texture, premultiplied
from tanks3d.view.terrain.thumbnails import thumbnail

_SIDE: Final = 156
_REFRESH_TICKS: Final = 12


class Minimap:
    def __init__(self, view: BattleView) -> None:
        self._view = view
        self._step = 1 + max(view.diorama.size) // 700  # no more texels than there are pixels
        rows, columns = pieces_of(view.stage.terrain)[:: self._step, :: self._step].shape
        self._texture = blank_texture(columns, rows, smooth=False)
        self._revision, self._drawn_at = -1, -_REFRESH_TICKS

    def paint(self, canvas: Canvas, bottom: float, centred: bool) -> None:
        view, stage = self._view, self._view.stage
        due = abs(stage.tick - self._drawn_at) >= _REFRESH_TICKS
        if stage.terrain.revision != self._revision and due:
            self._revision, self._drawn_at = stage.terrain.revision, stage.tick
            pieces = pieces_of(stage.terrain)[:: self._step, :: self._step]
            self._texture.set_ram_image(premultiplied(thumbnail(pieces, view.diorama.theme)))
        scale = _SIDE / max(view.diorama.size)
        width, height = (side * scale for side in view.diorama.size)
        edge = palette.MARGIN + 6
        x = (canvas.width - width) / 2 if centred else canvas.width - edge - width
        box = Box(x, bottom - edge - height, width, height)
        canvas.panel(box.inset(-6), cut=5)
        canvas.picture(self._texture, box)
        canvas.layer()
        size = max(12 * scale, 4)

        def dot(x: float, y: float, side: float, tint: palette.Tint, cut: float = 0) -> None:
            canvas.panel(
                Box(box.x + x * scale - side / 2, box.y + y * scale - side / 2, side, side),
                tint,
                cut,
            )

        for slot, mirror in view.tanks.items():
            tank, (x, z, _) = stage.tanks[slot], mirror.target
            if tank.phase is LIVE and isinstance(tank, Player):
                dot(x, -z, size + 4, palette.INK, size / 3)
                dot(x, -z, size + 1, palette.PLAYERS[tank.seat], size / 3)
                dot(
                    x + 10 * DX[tank.facing],
                    10 * DY[tank.facing] - z,
                    size / 2,
                    palette.PLAYERS[tank.seat],
                )
            elif tank.phase is LIVE and mirror.cover < 3:
                dot(x, -z, size, palette.TEXT)
                dot(x, -z, size / 2, palette.INK)
        if stage.power_up:
            dot(*stage.power_up.centre, size + 5, palette.INK, 99)
            dot(*stage.power_up.centre, size + 1, palette.GOOD, 99)
