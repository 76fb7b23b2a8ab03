"""A line of text that is being edited, with its caret."""

from itertools import accumulate
from typing import Final

from tanks3d.errors import printable
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas

_PADDING: Final = 14
_CARET_WIDTH: Final = 2
_LETTERS_BEFORE_CARET: Final = 8
"""How many stay in view as the caret moves left through a long text."""
_MOST_LETTERS_SHOWN: Final = 200


class TextField:
    def __init__(self, text: str, most: int) -> None:
        """The text can grow to `most` letters."""
        self.text = text
        self._most = most
        self.caret = len(text)
        self.all_selected = bool(text)
        """If so, whatever is typed takes the text's place."""
        self.caret_spot = (0.0, 0.0)
        """The foot of the caret on the canvas, as it was last painted."""
        self._first_shown = 0
        self._stops: list[float] = []
        """The x of each place in view where the caret could stand."""

    @property
    def is_at_start(self) -> bool:
        """Whether a letter typed now would be the first."""
        return self.all_selected or self.caret == 0

    def insert(self, text: str) -> None:
        if self.all_selected:
            self._clear()
        room = max(self._most - len(self.text), 0)
        text = printable(text[:room])
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def erase_before_caret(self) -> None:
        if self.all_selected:
            self._clear()
        elif self.caret > 0:
            self.caret -= 1
            self.erase_after_caret()

    def erase_after_caret(self) -> None:
        if self.all_selected:
            self._clear()
        else:
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]

    def _clear(self) -> None:
        self.text = ""
        self.move_to(0)

    def select_all(self) -> None:
        self.caret = len(self.text)
        self.all_selected = True

    def move_to(self, caret: int) -> None:
        self.caret = min(max(caret, 0), len(self.text))
        self.all_selected = False

    def click(self, x: float) -> None:
        """Move the caret to the place nearest to `x`."""
        distances = [abs(stop - x) for stop in self._stops]
        self.move_to(self._first_shown + distances.index(min(distances)))

    def paint(self, canvas: Canvas, box: Box, caret_lit: bool) -> None:
        canvas.panel(box, palette.BUTTON, cut=6)
        room = box.inset(_PADDING, 0)
        self._scroll_to_caret(canvas, room.width)
        shown = self.text[self._first_shown :][:_MOST_LETTERS_SHOWN]
        widths = [canvas.text_width(letter, palette.BODY) for letter in shown]
        ends = accumulate(widths, initial=0.0)
        self._stops = [room.x + end for end in ends if end <= room.width + 1]
        shown = shown[: len(self._stops) - 1]

        if self.all_selected:
            selected = room._replace(width=self._stops[-1] - room.x)
            canvas.panel(selected.inset(-2, 9), palette.GHOST, cut=0)
        canvas.text(shown, room.x, room.middle_y)
        caret_x = self._stops[min(self.caret - self._first_shown, len(shown))]
        self.caret_spot = (caret_x, box.bottom)
        if caret_lit:
            caret = Box(caret_x - _CARET_WIDTH, box.y, _CARET_WIDTH, box.height)
            canvas.panel(caret.inset(0, 11), palette.GOLD, cut=0)

    def _scroll_to_caret(self, canvas: Canvas, width: float) -> None:
        first = min(self._first_shown, self.caret - _LETTERS_BEFORE_CARET)
        first = max(first, self.caret - _MOST_LETTERS_SHOWN, 0)
        while canvas.text_width(self.text[first : self.caret], palette.BODY) > width:
            first += 1
        self._first_shown = first
