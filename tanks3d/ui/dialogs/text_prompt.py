"""Asking for a line of text."""

import string
from collections.abc import Callable
from typing import Final

from tanks3d.errors import UserError
from tanks3d.ui.app import App
from tanks3d.ui.platform.actions import pad_button
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas

_PAD_LETTERS: Final = string.ascii_letters + " " + string.digits + ",-"


class TextPrompt(Screen):
    """`accept` refuses the text by raising ValueError or UserError with the reason."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        accept: Callable[[str], object],
        hint: str = "",
        most: int = 60,
    ) -> None:
        super().__init__(app)
        self._title, self._text, self._accept, self._most = title, text, accept, most
        self._hint, self._fault, self._untouched = hint, "", True
        self._opened_at = app.now

    def on_type(self, letter: str) -> None:
        if self.app.now == self._opened_at:  # the key that opened this screen
            return
        if letter == "\b":
            self._text = self._text[:-1]
        elif letter.isprintable():
            self._text = ("" if self._untouched else self._text)[: self._most - 1] + letter
        self._untouched = False

    def on_press(self, control: str) -> bool:
        if control in ("arrow_right", "end"):
            self._untouched = False
        return not (control in ("enter", "escape", "mouse1") or pad_button(control))

    def on_action(self, action: str) -> None:
        """A pad spells as arcade machines do."""
        if action == "choose":
            self._finish()
        elif action in ("up", "down"):
            index = _PAD_LETTERS.find(self._text[-1:]) + (1 if action == "up" else -1)
            self._text = self._text[:-1] + _PAD_LETTERS[index % len(_PAD_LETTERS)]
        elif action in ("left", "right"):
            self._text = self._text[:-1] if action == "left" else f"{self._text}a"[: self._most]
        else:
            super().on_action(action)
        self._untouched = False

    def _finish(self) -> None:
        self.app.pop()
        try:
            self._accept(self._text.strip())
        except (ValueError, UserError) as error:
            self._fault = str(error)
            self.app.push(self)

    def paint(self, canvas: Canvas) -> None:
        room = widgets.dialog(canvas, self._title, canvas.centred(680, 250))
        field, shown = room._replace(height=48), self._text
        canvas.panel(field, palette.BUTTON, 6)
        while canvas.text_width(shown, palette.BODY) > field.width - 40:
            shown = shown[1:]
        left, width = field.x + 14, canvas.text_width(shown, palette.BODY)
        if self._untouched:
            canvas.panel(Box(left - 2, field.y + 9, width + 4, 30), palette.GHOST, 0)
        canvas.text(shown, left, field.middle[1])
        canvas.panel(Box(left + width + 3, field.y + 11, 3, 26), palette.GOLD, 0)
        note = Box(room.x, field.bottom + 12, room.width, 44)
        widgets.paragraph(
            canvas,
            self._fault or self._hint,
            note,
            tint=palette.DANGER if self._fault else palette.FAINT,
        )
        widgets.button(
            canvas, Box(room.right - 250, room.bottom - 36, 120, 36), "Cancel", self.app.pop
        )
        widgets.button(
            canvas, Box(room.right - 120, room.bottom - 36, 120, 36), "OK", self._finish, lit=True
        )
