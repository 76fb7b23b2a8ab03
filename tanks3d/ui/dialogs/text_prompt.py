"""Asking for a line of text, which is typed, pasted, or spelled out with a pad."""

from collections.abc import Callable
from typing import Final
from unicodedata import normalize

from tanks3d.errors import UserError
from tanks3d.languages import language_for
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.platform import clipboard
from tanks3d.ui.platform.actions import pad_button
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.keyboard import Keyboard
from tanks3d.ui.toolkit.keypad import Key, Keypad
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.text_field import TextField

_WIDTH: Final = 680
_FIELD_HEIGHT: Final = 48
_NOTE_HEIGHT: Final = 44
_BUTTON_HEIGHT: Final = 36
_BUTTONS_ROOM: Final = 54
_BUTTON_WIDTH: Final = 120
_SPELLING_WIDTH: Final = 100
_GAP: Final = 12
_BLINK_SECONDS: Final = 1.0
_LIT_SECONDS: Final = 0.6
_FIRST_LETTER: Final = (1, 0)
"""The row and column at which the keypad's cursor starts."""

_COMMAND_KEYS: Final = {"lmeta", "rmeta"}
_SHIFT_KEYS: Final = {"lshift", "rshift"}
_ACTION_OF_KEY: Final = {
    "enter": "finish",
    "escape": "back",
    "arrow_left": "caret left",
    "arrow_right": "caret right",
    "home": "home",
    "end": "end",
    "backspace": "erase",
    "delete": "delete",
}
_ACTION_OF_BUTTON: Final = {
    "b": "erase",
    "x": "space",
    "y": "capitals",
    "lb": "caret left",
    "rb": "caret right",
    "start": "finish",
}
"""A pad's other buttons mean what they do in any menu."""
_ONCE_A_PRESS: Final = {"back", "finish", "space", "capitals"}
_NO_INPUT_METHOD: Final = phrase(
    "An input method cannot be used here. Type Chinese in another program, copy it, and paste it."
)


class TextPrompt(Screen):
    """A dialog with a text field. It grows a keyboard as soon as a pad is used."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        accept: Callable[[str], object],
        hint: str = "",
        most: int = 60,
        is_name: bool = True,
    ) -> None:
        """`accept` gets the text, and may refuse it with a ValueError or UserError that says why.

        Unless the text `is_name`, it is kept exactly as it was given, as a path must be.
        """
        super().__init__(app)
        self._title = title
        self._accept = accept
        self._hint = hint
        self._is_name = is_name
        self._fault = ""
        self._opened_at = app.now
        self.field = TextField(text, most)
        self._keyboard = Keyboard(self.field, language_for(app.settings.language), is_name)
        self.keypad = Keypad(app.mixer, self._keypad_rows, start=_FIRST_LETTER)
        self._shows_keypad = app.devices.pad_in_use is not None

    def _keypad_rows(self) -> list[list[Key]]:
        paste = Key(tr("Paste"), self._paste)
        ways_out = [Key(tr("OK"), self._finish), Key(tr("Cancel"), self.app.pop)]
        return [*self._keyboard.rows(), [*self._keyboard.function_keys(), paste], ways_out]

    def typing_spot(self) -> tuple[float, float]:
        return self.field.caret_spot

    def on_type(self, letter: str) -> None:
        is_opening_key = self.app.now == self._opened_at
        is_shortcut = self.app.devices.held & _COMMAND_KEYS
        if letter.isprintable() and not is_opening_key and not is_shortcut:
            self._keyboard.settle()
            self.field.insert(letter)

    def on_press(self, control: str) -> bool:
        devices = self.app.devices
        if pad_button(control) and not self._shows_keypad:
            self._shows_keypad = True
            return True  # nobody means to press a key that they could not yet see
        is_shift_insert = control == "insert" and devices.held & _SHIFT_KEYS
        if devices.shortcut(control) == "v" or is_shift_insert:
            self._paste()
        elif devices.shortcut(control) == "a":
            self.field.select_all()
        # Any other key is a letter, and must not go on to mute the sound, say.
        return control != "mouse1" and not self.action_of(control)

    def action_of(self, control: str) -> str:
        button = pad_button(control)
        if not button:
            return _ACTION_OF_KEY.get(control, "")
        if button == "b" and self._is_empty:
            return "back"
        return _ACTION_OF_BUTTON.get(button) or super().action_of(control)

    @property
    def _is_empty(self) -> bool:
        return not self.field.text and not self._keyboard.spelling

    def on_repeat(self, action: str) -> None:
        if action not in _ONCE_A_PRESS:
            self.on_action(action)

    def on_action(self, action: str) -> None:
        field = self.field
        match action:
            case "finish":
                self._finish()
            case "caret left":
                field.move_to(field.caret - 1)
            case "caret right":
                field.move_to(field.caret + 1)
            case "home":
                field.move_to(0)
            case "end":
                field.move_to(len(field.text))
            case "erase":
                self._keyboard.erase()
            case "delete":
                field.erase_after_caret()
            case "space":
                self._keyboard.space()
            case "capitals":
                self._keyboard.switch_case()
            case _:
                if not self.keypad.cursor.on_action(action):
                    super().on_action(action)

    def _paste(self) -> None:
        lines = clipboard.paste().strip().splitlines()
        self._keyboard.settle()
        self.field.insert(self._tidied(" ".join(lines)))

    def _tidied(self, text: str) -> str:
        """In a name, a letter and its accent become one character, however they were typed."""
        return normalize("NFC", text) if self._is_name else text

    def _finish(self) -> None:
        self._keyboard.settle()
        self.app.pop()
        try:
            self._accept(self._tidied(self.field.text.strip()))
        except (ValueError, UserError) as error:
            self._fault = str(error)
            self.app.push(self)

    def facts(self) -> object:
        return self._caret_lit

    @property
    def _caret_lit(self) -> bool:
        return (self.app.now - self.app.last_stirred) % _BLINK_SECONDS < _LIT_SECONDS

    def paint(self, canvas: Canvas) -> None:
        foot_height = self.keypad.height if self._shows_keypad else _BUTTONS_ROOM
        height = widgets.dialog_height(_FIELD_HEIGHT + _GAP + _NOTE_HEIGHT + foot_height)
        room = Layout(widgets.dialog(canvas, self._title, canvas.centred(_WIDTH, height)))
        self._paint_field(canvas, room.top(_FIELD_HEIGHT, _GAP))
        self._paint_note(canvas, room.top(_NOTE_HEIGHT))
        if self._shows_keypad:
            self.keypad.paint(canvas, room.rest)
            self._paint_pad_hints(canvas)
        else:
            self._paint_buttons(canvas, room.bottom(_BUTTON_HEIGHT))

    def _paint_field(self, canvas: Canvas, box: Box) -> None:
        row = Layout(box)
        if self._keyboard.spelling:
            spelling_box = row.left(_SPELLING_WIDTH, gap=5)
            canvas.panel(spelling_box, palette.GHOST, cut=6)
            canvas.label(self._keyboard.spelling, spelling_box, tint=palette.GOLD)
        self.field.paint(canvas, row.rest, self._caret_lit)
        canvas.hotspot(row.rest, lambda: self.field.click(self.app.pointer.on_canvas[0]))

    def _paint_note(self, canvas: Canvas, box: Box) -> None:
        if self._fault:
            widgets.paragraph(canvas, self._fault, box, tint=palette.DANGER)
        elif self._keyboard.spelling:
            widgets.paragraph(canvas, tr("Choose a character from the top row."), box)
        elif self.app.devices.input_method.is_out_of_reach and not self._shows_keypad:
            room = Layout(box)
            if self._hint:
                widgets.paragraph(canvas, self._hint, room.top(_NOTE_HEIGHT / 2))
            widgets.paragraph(canvas, tr(_NO_INPUT_METHOD), room.rest, tint=palette.GOLD)
        else:
            widgets.paragraph(canvas, self._hint, box)

    def _paint_buttons(self, canvas: Canvas, box: Box) -> None:
        row = Layout(box)
        widgets.button(canvas, row.right(_BUTTON_WIDTH, gap=10), tr("OK"), self._finish, lit=True)
        widgets.button(canvas, row.right(_BUTTON_WIDTH), tr("Cancel"), self.app.pop)
        if self.app.devices.input_method.is_out_of_reach:
            widgets.button(canvas, row.left(_BUTTON_WIDTH), tr("Paste"), self._paste)

    def _paint_pad_hints(self, canvas: Canvas) -> None:
        pad = self.app.devices.pad_in_use
        if not pad:
            return
        meanings = [
            (["a"], tr("Choose")),
            (["b"], tr("Cancel") if self._is_empty else tr("Erase")),
            (["x"], tr("Space")),
            (["y"], tr("Capitals")),
            (["lb", "rb"], tr("Caret")),
            (["start"], tr("OK")),
        ]
        parts = [([pad.label(button) for button in buttons], text) for buttons, text in meanings]
        widgets.hints(canvas, parts)
