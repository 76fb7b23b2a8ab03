"""Choosing the first stage, from pictures."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Final

from PIL import Image

from tanks3d.rules.battle.terrain import Terrain
from tanks3d.rules.level import Level
from tanks3d.storage.levels.packs import Pack
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.names import pack_name
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.terrain.thumbnails import thumbnail
from tanks3d.view.themes import theme_of

_COLUMNS: Final = 7
_PAGE: Final = 35
_PICTURE: Final = 104
_PITCH: Final = 114
_MOVES: Final = {
    "left": -1,
    "right": 1,
    "up": -_COLUMNS,
    "down": _COLUMNS,
    "previous": -_PAGE,
    "next": _PAGE,
}


def paint_level(app: App, canvas: Canvas, level: Level, number: int, room: Box) -> None:
    scale = min(room.width / level.width, room.height / level.height)
    width, height = level.width * scale, level.height * scale
    box = Box(room.middle[0] - width / 2, room.middle[1] - height / 2, width, height)

    def make() -> Image.Image:
        return thumbnail(pieces_of(Terrain(level)), theme_of(level, number))

    canvas.picture(app.overlay.picture((level, number), box, make), box)


class StageChoice(Screen):
    def __init__(
        self,
        app: App,
        pack: Pack[Level],
        chosen: Callable[[int], object],
        won: Collection[int] = (),
    ) -> None:
        """`chosen` gets the stage's number. Those that are `won` get a star."""
        super().__init__(app)
        self._pack, self._chosen = pack, chosen
        self._cleared = won
        self._selected = min(max(self._cleared, default=0), len(pack.levels) - 1)

    def on_action(self, action: str) -> None:
        if action in _MOVES:
            self._select(min(max(self._selected + _MOVES[action], 0), len(self._pack.levels) - 1))
        elif action == "choose":
            self._start(self._selected)
        else:
            super().on_action(action)

    def _select(self, index: int) -> None:
        if index != self._selected:
            self._selected = index
            self.app.mixer.play("menu_move")

    def _start(self, index: int) -> None:
        self.app.mixer.play("menu_choose")
        self._chosen(index + 1)

    def paint(self, canvas: Canvas) -> None:
        levels, first = self._pack.levels, self._selected // _PAGE * _PAGE
        rows = -(-min(len(levels), _PAGE) // _COLUMNS)
        frame = canvas.centred(_COLUMNS * _PITCH + 48, rows * _PITCH + 138)
        room = widgets.dialog(canvas, pack_name(self._pack.name), frame)
        indent = max(_COLUMNS - len(levels), 0) / 2
        boxes = {
            first + place: Box(
                room.x + (place % _COLUMNS + indent) * _PITCH,
                room.y + place // _COLUMNS * _PITCH,
                _PITCH,
                _PITCH,
            )
            for place in range(min(len(levels) - first, _PAGE))
        }
        for index, box in boxes.items():
            canvas.panel(
                box.inset(1), palette.GOLD if index == self._selected else palette.BUTTON, 5
            )
            paint_level(
                self.app, canvas, levels[index], index + 1, box.inset((_PITCH - _PICTURE) / 2)
            )
            canvas.hotspot(box, partial(self._start, index), partial(self._select, index))
        canvas.layer()
        for index, box in boxes.items():
            tag = Box(box.x + 5, box.y + 5, 14 + 8 * len(str(index + 1)), 20)
            canvas.panel(tag, palette.INK, 0)
            canvas.text(str(index + 1), *tag.middle, palette.SMALL, align=CENTRE)
            if index + 1 in self._cleared:
                canvas.icon("star", box.right - 20, box.y + 20, 26)
        number, name = (
            tr("Stage {number}", number=self._selected + 1),
            widgets.name_to_show(levels[self._selected]),
        )
        caption, y = f"{number} · {name}" if name else number, room.bottom - 14
        canvas.text(caption, room.middle[0], y, align=CENTRE, width=room.width - 380)
        widgets.button(canvas, Box(room.x + 2, y - 16, 84, 32), tr("Back"), self.app.pop)
        if len(levels) > _PAGE:
            pages = f"{first // _PAGE + 1}/{-(-len(levels) // _PAGE)}"
            canvas.text(pages, room.right - 78, y, palette.SMALL, palette.FAINT, CENTRE)
            for label, action, left in (("<", "previous", 152), (">", "next", 44)):
                widgets.button(
                    canvas,
                    Box(room.right - left, y - 16, 42, 32),
                    label,
                    partial(self.on_action, action),
                )
