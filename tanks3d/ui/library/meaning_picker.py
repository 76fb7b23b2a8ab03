"""Choosing what one symbol means, from pictures."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Final

from tanks3d.levels.others.grids.legend import CLASSIC, PLACES, TERRAIN, Meaning
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import PREVIEW_GAP
from tanks3d.ui.library import legend_preview
from tanks3d.ui.library.legend_preview import name_of, paint_swatch
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, list_route
from tanks3d.ui.toolkit.layout import Layout, grid

_COLUMNS: Final = 7
_CELL: Final = 61
_WIDTH: Final = 480
_WHOLE_ROWS: Final = 2
"""The rows of whole cells, which a gap sets apart from the rows of partial walls."""
_MASKS: Final = (3, 12, 5, 10, 1, 2, 4, 8, 14, 13, 11, 7, 9, 6)
WHOLE_MEANINGS: Final = (*CLASSIC.values(), *map(Meaning, ("border", *PLACES)))
_LATER_TERRAIN: Final = [Meaning(name) for name, symbol in TERRAIN.items() if symbol not in CLASSIC]
_MEANINGS: Final = (
    *WHOLE_MEANINGS,
    None,
    *(Meaning(name, mask) for name in ("brick", "steel") for mask in _MASKS),
    *_LATER_TERRAIN,
)
_ROWS: Final = ceil(len(_MEANINGS) / _COLUMNS)
_TITLE_AND_FOOT: Final = 164
_HEIGHT: Final = _ROWS * _CELL + _TITLE_AND_FOOT
_MOVES: Final = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}


class MeaningPicker(Screen):
    """Each meaning is tried out as it is pointed at. Going back restores the first."""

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
        self._paint_foot(canvas, room.bottom(36))
        room.left(3)
        self._paint_meanings(canvas, room.left(_COLUMNS * _CELL))
        self._paint_preview(canvas, frame.right + PREVIEW_GAP)

    def _paint_meanings(self, canvas: Canvas, box: Box) -> None:
        partial_rows = _ROWS - _WHOLE_ROWS
        room = Layout(box)
        cells = grid(room.top(_WHOLE_ROWS * _CELL, gap=12), _COLUMNS, _WHOLE_ROWS)
        cells += grid(room.top(partial_rows * _CELL), _COLUMNS, partial_rows)
        for index, meaning in enumerate(_MEANINGS):
            cell = cells[index]
            lit = index == self._cursor.place
            canvas.panel(cell.inset(2), palette.TEXT if lit else palette.BUTTON, cut=5)
            paint_swatch(canvas, meaning, cell.inset(9))
            self._cursor.hotspot(canvas, cell, index)

    def _paint_foot(self, canvas: Canvas, box: Box) -> None:
        row = Layout(box.inset(4, 2))
        back = row.left(84, gap=12).moved(right=1)
        widgets.button(canvas, back, tr("Back"), partial(self.on_action, "back"))
        meaning = name_of(_MEANINGS[self._cursor.place])
        canvas.label(tr("{symbol} is: {meaning}", symbol=self._symbol, meaning=meaning), row.rest)
