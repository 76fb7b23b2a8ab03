"""Choosing what one symbol means, from pictures."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Final

from tanks3d.levels.others.grids.legend import CLASSIC, FILLS, PLACES, TERRAIN, WALLS, Meaning
from tanks3d.levels.others.pieces import (
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    HALVES,
    QUARTERS,
    TOP_LEFT,
    TOP_RIGHT,
    WHOLE,
)
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import PREVIEW_GAP
from tanks3d.ui.library import legend_preview
from tanks3d.ui.library.swatches import name_of, paint_swatch
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, list_route
from tanks3d.ui.toolkit.layout import Layout, grid

_COLUMNS: Final = 7
_CELL_WIDTH: Final = 61
_CELL_HEIGHT: Final = 48
_SWATCH_SIDE: Final = 34
_GROUP_GAP: Final = 8
_WIDTH: Final = 480
_FOOT_HEIGHT: Final = 36
_BACK_WIDTH: Final = 84

_MASKS: Final = (
    *HALVES.values(),
    *QUARTERS,
    *(WHOLE - quarter for quarter in QUARTERS),
    TOP_LEFT | BOTTOM_RIGHT,
    TOP_RIGHT | BOTTOM_LEFT,
)
WHOLE_MEANINGS: Final = (*CLASSIC.values(), *map(Meaning, ("border", *PLACES)))
_PART_TILES: Final = [Meaning(name, mask) for name in WALLS for mask in _MASKS]
_CORNER_MARKS: Final = [
    Meaning(meaning.name, fills=fills)
    for fills in FILLS
    for meaning in CLASSIC.values()
    if meaning.is_terrain
]
_LATER_TERRAIN: Final = [Meaning(name) for name, symbol in TERRAIN.items() if symbol not in CLASSIC]
_GROUPS: Final = ([*WHOLE_MEANINGS, None], _PART_TILES, [*_CORNER_MARKS, *_LATER_TERRAIN])
"""A gap sets these apart. All but the last fill whole rows, so that the cursor moves straight."""
_MEANINGS: Final[list[Meaning | None]] = [meaning for group in _GROUPS for meaning in group]
_ROWS: Final = ceil(len(_MEANINGS) / _COLUMNS)
_HEIGHT: Final = widgets.dialog_height(
    _ROWS * _CELL_HEIGHT + len(_GROUPS) * _GROUP_GAP + _FOOT_HEIGHT
)
_MOVES: Final = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}


class MeaningPicker(Screen):
    """A table of meanings. Each is tried out as it is pointed at; going back restores the first."""

    def __init__(
        self,
        app: App,
        symbol: str,
        present: Meaning | None,
        try_out: Callable[[Meaning | None], object],
        paint_preview: Callable[[Canvas, float], None],
    ) -> None:
        super().__init__(app)
        self._symbol = symbol
        self._first = present
        self._try_out = try_out
        self._paint_preview = paint_preview
        self._cursor = Cursor(
            app.mixer,
            _MEANINGS.index(present),
            list_route(len(_MEANINGS), _MOVES, wraps=True),
            self._choose,
            on_move=lambda index: try_out(_MEANINGS[index]),
        )

    def on_action(self, action: str) -> None:
        if action == "back":
            self._try_out(self._first)
            super().on_action(action)
        else:
            self._cursor.on_action(action)

    def _choose(self, index: int) -> None:
        self._try_out(_MEANINGS[index])
        self.app.pop()

    def paint(self, canvas: Canvas) -> None:
        frame = Layout(canvas.centred(_WIDTH + legend_preview.WIDTH, _HEIGHT)).left(_WIDTH)
        room = Layout(widgets.dialog(canvas, tr("What is it?"), frame))
        self._paint_foot(canvas, room.bottom(_FOOT_HEIGHT))
        self._paint_meanings(canvas, room.rest.centred(_COLUMNS * _CELL_WIDTH, room.rest.height))
        self._paint_preview(canvas, frame.right + PREVIEW_GAP)

    def _paint_meanings(self, canvas: Canvas, box: Box) -> None:
        room = Layout(box)
        cells = []
        for group in _GROUPS:
            rows = ceil(len(group) / _COLUMNS)
            cells += grid(room.top(rows * _CELL_HEIGHT, gap=_GROUP_GAP), _COLUMNS, rows)
        for index, meaning in enumerate(_MEANINGS):
            cell = cells[index]
            lit = index == self._cursor.place
            canvas.panel(cell.inset(2), palette.TEXT if lit else palette.BUTTON, cut=5)
            paint_swatch(canvas, meaning, cell.centred(_SWATCH_SIDE, _SWATCH_SIDE))
            self._cursor.hotspot(canvas, cell, index)

    def _paint_foot(self, canvas: Canvas, box: Box) -> None:
        row = Layout(box.inset(4, 2))
        back = row.left(_BACK_WIDTH, gap=_GROUP_GAP)
        widgets.button(canvas, back, tr("Back"), partial(self.on_action, "back"))
        meaning = name_of(_MEANINGS[self._cursor.place])
        canvas.label(tr("{symbol} is: {meaning}", symbol=self._symbol, meaning=meaning), row.rest)
