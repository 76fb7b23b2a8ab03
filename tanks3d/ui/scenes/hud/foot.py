"""The foot of the window in play: lines of keys, hints and captions, piled up from its edge.

Enemies are ahead of a riding camera and at the far end of a field, so words keep to the bottom.
"""

from collections.abc import Sequence
from typing import Final

from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, rows
from tanks3d.ui.toolkit.palette import SMALL, Tint

_KEYS_HEIGHT: Final = 32
_GAP: Final = 4
_CUT: Final = 6
_PADDING: Final = 12
_TEXT_HEIGHT: Final = 20
_ABOVE_AND_BELOW_TEXT: Final = 4
_AFTER_A_MEANING: Final = 6
_AFTER_KEYS: Final = 12

KeyRow = tuple[str, Sequence[str]]
"""What some keys do, and their labels."""


class Foot:
    """The room for one painting of the foot. Each line stands on those painted before it."""

    def __init__(self, canvas: Canvas, room: Box) -> None:
        self._canvas = canvas
        self._room = Layout(room.inset(0, _GAP))

    @property
    def top(self) -> float:
        """The y of the highest line so far."""
        return self._room.rest.bottom

    def paint_keys(self, key_rows: Sequence[KeyRow]) -> None:
        """Paint keys beside their meanings, in as few lines as hold them."""
        canvas = self._canvas
        for line in reversed(self._in_lines(key_rows)):
            box = self._paint_panel(self._width_of(line), _KEYS_HEIGHT)
            x = box.x + _PADDING
            for meaning, keys in line:
                canvas.text(meaning, x, box.middle_y, SMALL, palette.FAINT)
                x += canvas.text_width(meaning, SMALL) + _AFTER_A_MEANING
                x = widgets.keycaps(canvas, keys, x, box.middle_y) + _AFTER_KEYS

    def paint_words(self, words: str, tint: Tint = palette.TEXT) -> None:
        canvas = self._canvas
        lines = canvas.wrapped(words, SMALL, self._widest)
        width = max(canvas.text_width(line, SMALL) for line in lines)
        box = self._paint_panel(width, len(lines) * _TEXT_HEIGHT + 2 * _ABOVE_AND_BELOW_TEXT)
        places = rows(box.inset(0, _ABOVE_AND_BELOW_TEXT), len(lines))
        for line, place in zip(lines, places, strict=True):
            canvas.text(line, *place.middle, SMALL, tint, CENTRE)

    @property
    def _widest(self) -> float:
        return self._room.rest.width - 2 * _PADDING

    def _paint_panel(self, inner_width: float, height: float) -> Box:
        box = self._room.bottom(height, _GAP).centred(inner_width + 2 * _PADDING)
        self._canvas.panel(box, palette.GLASS, _CUT)
        return box

    def _in_lines(self, key_rows: Sequence[KeyRow]) -> list[list[KeyRow]]:
        lines: list[list[KeyRow]] = [[]]
        for row in key_rows:
            if lines[-1] and self._width_of([*lines[-1], row]) > self._widest:
                lines.append([])
            lines[-1].append(row)
        return lines

    def _width_of(self, line: Sequence[KeyRow]) -> float:
        canvas = self._canvas
        width = 0.0
        for meaning, keys in line:
            width += canvas.text_width(meaning, SMALL) + _AFTER_A_MEANING
            width += widgets.keycaps_width(canvas, keys) + _AFTER_KEYS
        return width - _AFTER_KEYS
