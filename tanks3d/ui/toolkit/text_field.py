"""A line of text with a caret."""

from itertools import accumulate

from tanks3d.errors import printable
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas

_PADDING = 14


class TextField:
    def __init__(self, text: str, most: int) -> None:
        self.text, self._most = text, most
        self.caret = len(text)
        self.all_selected = bool(text)
        """Then whatever is typed takes the text's place."""
        self._first_shown = 0
        self._gaps: list[float] = []
        """Where on the canvas the caret could stand."""

    def insert(self, text: str) -> None:
        self._drop_selection()
        text = printable(text[: self._most - len(self.text)])
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def erase(self, backwards: bool) -> None:
        if not self._drop_selection() and (self.caret or not backwards):
            self.caret -= backwards
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]

    def _drop_selection(self) -> bool:
        dropped, self.all_selected = self.all_selected, False
        if dropped:
            self.text, self.caret = "", 0
        return dropped

    def move_to(self, caret: int) -> None:
        self.caret, self.all_selected = min(max(caret, 0), len(self.text)), False

    def click(self, x: float) -> None:
        distances = [abs(gap - x) for gap in self._gaps]
        self.move_to(self._first_shown + distances.index(min(distances)))

    def paint(self, canvas: Canvas, box: Box, caret_lit: bool) -> None:
        canvas.panel(box, palette.BUTTON, 6)
        left, room = box.x + _PADDING, box.width - 2 * _PADDING
        first = max(min(self._first_shown, self.caret - 8), self.caret - 200, 0)
        while canvas.text_width(self.text[first : self.caret], palette.BODY) > room:
            first += 1
        shown = self.text[first : first + 200]
        widths = accumulate(
            (canvas.text_width(letter, palette.BODY) for letter in shown), initial=0
        )
        self._first_shown, self._gaps = first, [left + end for end in widths if end <= room + 1]
        if self.all_selected:
            selection = Box(left - 2, box.y + 9, self._gaps[-1] - left + 4, box.height - 18)
            canvas.panel(selection, palette.GHOST, 0)
        canvas.text(shown[: len(self._gaps) - 1], left, box.middle[1])
        if caret_lit:
            x = self._gaps[min(self.caret - first, len(self._gaps) - 1)]
            canvas.panel(Box(x - 2, box.y + 11, 2, box.height - 22), palette.GOLD, 0)
