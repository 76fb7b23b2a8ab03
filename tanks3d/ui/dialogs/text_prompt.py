"""Asking for a line of text."""

import string
from collections.abc import Callable
from typing import Final

from tanks3d.errors import UserError
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform import clipboard
from tanks3d.ui.platform.actions import pad_button
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.text_field import TextField

_PAD_LETTERS: Final = string.ascii_letters + " " + string.digits + ",-"
_COMMAND_KEYS: Final = {"lmeta", "rmeta"}
_KEYS: Final = {
    "enter": "choose", "escape": "back", "arrow_left": "caret left", "arrow_right": "caret right",
    "home": "home", "end": "end", "backspace": "erase", "delete": "delete",
}  # fmt: skip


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
        self._title, self._accept, self._field = title, accept, TextField(text, most)
        self._hint, self._fault = hint, ""
        self._opened_at = app.now

    def on_type(self, letter: str) -> None:
        opening_key = self.app.now == self._opened_at
        if letter.isprintable() and not opening_key and not self.app.devices.held & _COMMAND_KEYS:
            self._field.insert(letter)

    def on_press(self, control: str) -> bool:
        devices = self.app.devices
        shifted = devices.held & {"lshift", "rshift"}
        if devices.shortcut(control) == "v" or (control == "insert" and shifted):
            self._field.insert(" ".join(clipboard.paste().strip().splitlines()))
        elif devices.shortcut(control) == "a":
            self._field.move_to(len(self._field.text))
            self._field.all_selected = True
        return control != "mouse1" and not self.action_of(control)

    def action_of(self, control: str) -> str:
        return super().action_of(control) if pad_button(control) else _KEYS.get(control, "")

    def on_action(self, action: str) -> None:
        field = self._field
        match action:
            case "choose":
                self._finish()
            case "caret left" | "caret right":
                field.move_to(field.caret + (1 if action == "caret right" else -1))
            case "home" | "end":
                field.move_to(len(field.text) * (action == "end"))
            case "erase" | "delete":
                field.erase(backwards=action == "erase")
            case "up" | "down" | "left" | "right":
                self._spell(action)
            case _:
                super().on_action(action)

    def _spell(self, way: str) -> None:
        """With a pad, as on arcade machines: left erases, right adds, up and down change."""
        field = self._field
        field.move_to(field.caret)
        index = _PAD_LETTERS.find(field.text[field.caret - 1 : field.caret])
        if way != "right":
            field.erase(backwards=True)
        if way != "left":
            index = {"up": index + 1, "down": index - 1}.get(way, 0)
            field.insert(_PAD_LETTERS[index % len(_PAD_LETTERS)])

    def facts(self) -> object:
        return self._caret_lit

    @property
    def _caret_lit(self) -> bool:
        return (self.app.now - self.app.last_stirred) % 1 < 0.6

    def _finish(self) -> None:
        self.app.pop()
        try:
            self._accept(self._field.text.strip())
        except (ValueError, UserError) as error:
            self._fault = str(error)
            self.app.push(self)

    def paint(self, canvas: Canvas) -> None:
        room = widgets.dialog(canvas, self._title, canvas.centred(680, 250))
        field = room._replace(height=48)
        self._field.paint(canvas, field, self._caret_lit)
        canvas.hotspot(field, lambda: self._field.click(self.app.pointer.on_canvas[0]))
        note = Box(room.x, field.bottom + 12, room.width, 44)
        widgets.paragraph(
            canvas,
            self._fault or self._hint,
            note,
            tint=palette.DANGER if self._fault else palette.FAINT,
        )
        widgets.button(
            canvas, Box(room.right - 250, room.bottom - 36, 120, 36), tr("Cancel"), self.app.pop
        )
        widgets.button(
            canvas,
            Box(room.right - 120, room.bottom - 36, 120, 36),
            tr("OK"),
            self._finish,
            lit=True,
        )
