"""Entering a game's code: by typing, by pasting, or from a grid with pad or mouse."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tanks3d.errors import UserError
from tanks3d.net.code import LENGTH, SYMBOLS, Code, symbols_in
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform import clipboard
from tanks3d.ui.platform.actions import MENU_KEYS, pad_button
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.ui.toolkit.keypad import Key, Keypad
from tanks3d.ui.toolkit.layout import Layout, columns

_COLUMNS: Final = 8
_WIDTH: Final = 680
_CODE_HEIGHT: Final = 60
_CODE_GAP: Final = 12
_NOTE_HEIGHT: Final = 48
_SYMBOLS_IN_A_GROUP: Final = 4
_SYMBOL_SIZE: Final = 36
_SHORTCUT_KEYS: Final = {"lmeta", "rmeta", "lcontrol", "rcontrol"}


class CodeEntry(Screen):
    """Calls `accept` as soon as a whole, sound code is in. An input method stays off here."""

    def __init__(self, app: App, accept: Callable[[Code], None]) -> None:
        super().__init__(app)
        self._accept = accept
        self._opened_at = app.now
        self.symbols = ""
        self._fault = ""
        self.keypad = Keypad(app.mixer, self._keypad_rows)

    def _keypad_rows(self) -> list[list[Key]]:
        keys = [Key(symbol, partial(self._add, symbol)) for symbol in SYMBOLS]
        symbol_rows = [keys[start : start + _COLUMNS] for start in range(0, len(keys), _COLUMNS)]
        return [
            [Key(tr("Paste"), self._paste), Key(tr("Erase"), self._erase)],
            *symbol_rows,
            [Key(tr("Cancel"), self.app.pop)],
        ]

    def _add(self, text: str) -> None:
        self.symbols += "".join(symbol for symbol in symbols_in(text) if symbol in SYMBOLS)
        self.symbols = self.symbols[:LENGTH]
        self._fault = ""
        if len(self.symbols) == LENGTH:
            self._try(lambda: Code(self.symbols))

    def _erase(self) -> None:
        self.symbols = self.symbols[:-1]
        self._fault = ""

    def _paste(self) -> None:
        self._try(lambda: Code.within(clipboard.paste()))

    def _try(self, read: Callable[[], Code]) -> None:
        try:
            code = read()
        except UserError as error:
            self._fault = str(error)
        else:
            self.app.pop()
            self._accept(code)

    def on_type(self, letter: str) -> None:
        is_opening_key = self.app.now == self._opened_at
        is_shortcut = self.app.devices.held & _SHORTCUT_KEYS
        if not is_opening_key and not is_shortcut:
            self._add(letter)

    def on_press(self, control: str) -> bool:
        if self.app.devices.shortcut(control) == "v":
            self._paste()
        # Any other key is a letter, and must not go on to mute the sound, say.
        return control != "mouse1" and not self.action_of(control)

    def action_of(self, control: str) -> str:
        """Only the arrows steer, since W, A, S and D are typed. A pad's back erases first."""
        if control == "backspace":
            return "erase"
        if pad_button(control):
            action = super().action_of(control)
            return "erase" if action == "back" and self.symbols else action
        steers = control.startswith("arrow") or control in ("enter", "escape")
        return MENU_KEYS[control] if steers else ""

    def on_repeat(self, action: str) -> None:
        if action != "back":
            self.on_action(action)

    def on_action(self, action: str) -> None:
        if action == "erase":
            self._erase()
        elif not self.keypad.cursor.on_action(action):
            super().on_action(action)

    def paint(self, canvas: Canvas) -> None:
        height = widgets.dialog_height(_CODE_HEIGHT + _CODE_GAP + _NOTE_HEIGHT + self.keypad.height)
        frame = canvas.centred(_WIDTH, height)
        room = Layout(widgets.dialog(canvas, tr("Join with a code"), frame))
        self._paint_code(canvas, room.top(_CODE_HEIGHT, _CODE_GAP))
        self._paint_note(canvas, room.top(_NOTE_HEIGHT))
        self.keypad.paint(canvas, room.rest)
        if pad := self.app.devices.pad_in_use:
            ways = [pad.label(way) for way in ("left", "right", "up", "down")]
            back = tr("Erase") if self.symbols else tr("Cancel")
            parts = [(ways, tr("Move")), ([pad.label("a")], tr("Choose")), ([pad.label("b")], back)]
            widgets.hints(canvas, parts)

    def _paint_note(self, canvas: Canvas, box: Box) -> None:
        if self._fault:
            widgets.paragraph(canvas, self._fault, box, tint=palette.DANGER)
        else:
            widgets.paragraph(canvas, tr("Type or paste the code that the host was shown."), box)

    def _paint_code(self, canvas: Canvas, box: Box) -> None:
        groups = columns(box, LENGTH // _SYMBOLS_IN_A_GROUP, gap=26)
        cells = [cell for group in groups for cell in columns(group, _SYMBOLS_IN_A_GROUP, gap=4)]
        for index, cell in enumerate(cells):
            is_next = index == len(self.symbols)
            canvas.panel(cell, palette.GHOST if is_next else palette.BUTTON, cut=6)
        for symbol, cell in zip(self.symbols, cells, strict=False):
            canvas.text(symbol, *cell.middle, _SYMBOL_SIZE, palette.GOLD, CENTRE)
