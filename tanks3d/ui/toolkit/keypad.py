"""Rows of keys on the screen, which a pad or the mouse presses."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Final, NamedTuple, TypeAlias

from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor
from tanks3d.ui.toolkit.layout import Layout, columns
from tanks3d.view.audio.mixer import Mixer

Place: TypeAlias = tuple[int, int]
"""A row, and a column of the longest row. A wide key covers several columns."""

_ROW_HEIGHT: Final = 46
_GAP: Final = 5
_ROW_STEPS: Final = {"up": -1, "down": 1}
_KEY_STEPS: Final = {"left": -1, "right": 1}


class Key(NamedTuple):
    label: str
    press: Callable[[], object]
    text_size: int = palette.BODY


class Keypad:
    """The keys of a row share its width. The cursor goes round at every edge."""

    def __init__(
        self, mixer: Mixer, rows: Callable[[], Sequence[Sequence[Key]]], start: Place = (0, 0)
    ) -> None:
        """`rows` is asked afresh each time, so the keys may change."""
        self._rows = rows
        self.cursor = Cursor(mixer, start, self._route, self._press)

    @property
    def height(self) -> float:
        return len(self._rows()) * _ROW_HEIGHT - _GAP

    @property
    def selected(self) -> Key:
        return self._key_at(self.cursor.place)

    def paint(self, canvas: Canvas, box: Box) -> None:
        room = Layout(box)
        lit_row = self.cursor.place[0]
        lit_index = self._index_at(self.cursor.place)
        for row, keys in enumerate(self._rows()):
            boxes = columns(room.top(_ROW_HEIGHT - _GAP, _GAP), len(keys), _GAP)
            for index, (key, key_box) in enumerate(zip(keys, boxes, strict=True)):
                lit = row == lit_row and index == lit_index
                ink = widgets.choice_panel(canvas, key_box, lit)
                canvas.label(key.label, key_box.inset(4, 0), key.text_size, ink)
                self.cursor.hotspot(canvas, key_box, self._place_of(row, index))

    def _route(self, place: Place, action: str) -> Place | None:
        row, column = place
        rows = self._rows()
        if action in _ROW_STEPS:
            # The column is kept, so crossing a row of wide keys does not shift the cursor.
            return (row + _ROW_STEPS[action]) % len(rows), column
        if action in _KEY_STEPS:
            index = (self._index_at(place) + _KEY_STEPS[action]) % len(rows[row])
            return self._place_of(row, index)
        return None

    def _press(self, place: Place) -> None:
        self._key_at(place).press()

    def _key_at(self, place: Place) -> Key:
        return self._rows()[place[0]][self._index_at(place)]

    def _index_at(self, place: Place) -> int:
        """Which key of its row covers a place."""
        row, column = place
        rows = self._rows()
        return column * len(rows[row]) // max(map(len, rows))

    def _place_of(self, row: int, index: int) -> Place:
        """The first place that a key covers."""
        rows = self._rows()
        return row, ceil(index * max(map(len, rows)) / len(rows[row]))
