"""Entering a game's code: by typing, by pasting, or from a grid with pad or mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from tanks3d.errors import UserError
from tanks3d.net.code import LENGTH, SYMBOLS, Code, symbols_in
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.platform import clipboard
from tanks3d.ui.platform.actions import MENU_KEYS, pad_button
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas

_COLUMNS: Final = 8
_KEY_HEIGHT: Final = 46
_COMMAND_KEYS: Final = {"lmeta", "rmeta", "lcontrol", "rcontrol"}


class CodeEntry(Screen):
    def __init__(self, app: App, accept: Callable[[Code], None]) -> None:
        super().__init__(app)
        self._accept, self._opened_at = accept, app.now
        self.symbols = self._fault = ""
        self._cursor = 0, 0
        """A row, and a column of the grid."""

    def _rows(self) -> Sequence[Sequence[Item]]:
        keys = [Item(symbol, partial(self._add, symbol)) for symbol in SYMBOLS]
        paste, erase = Item(tr("Paste"), self._paste), Item(tr("Erase"), self._erase)
        grid = [keys[start : start + _COLUMNS] for start in range(0, len(keys), _COLUMNS)]
        return [[paste, erase], *grid, [Item(tr("Cancel"), self.app.pop)]]

    def _add(self, text: str) -> None:
        self.symbols += "".join(symbol for symbol in symbols_in(text) if symbol in SYMBOLS)
        self.symbols, self._fault = self.symbols[:LENGTH], ""
        if len(self.symbols) == LENGTH:
            self._try(lambda: Code(self.symbols))

    def _erase(self) -> None:
        self.symbols, self._fault = self.symbols[:-1], ""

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
        if self.app.now != self._opened_at and not self.app.devices.held & _COMMAND_KEYS:
            self._add(letter)

    def on_press(self, control: str) -> bool:
        if self.app.devices.shortcut(control) == "v":
            self._paste()
        return control != "mouse1" and not self.action_of(control)

    def action_of(self, control: str) -> str:
        """Letters and blanks are typed. On a pad, back erases while there is anything to."""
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
        rows, (row, column) = self._rows(), self._cursor
        width = _COLUMNS // len(rows[row])
        if action == "erase":
            self._erase()
        elif action == "choose":
            self._choose(rows[row][column // width])
        elif action in ("up", "down"):
            self._point((row + (1 if action == "down" else -1)) % len(rows), column)
        elif action in ("left", "right"):
            self._point(row, (column + (width if action == "right" else -width)) % _COLUMNS)
        else:
            super().on_action(action)

    def _point(self, row: int, column: int) -> None:
        if (row, column) != self._cursor:
            self._cursor = row, column
            self.app.mixer.play("menu_move")

    def _choose(self, item: Item) -> None:
        self.app.mixer.play("menu_choose")
        if item.choose:
            item.choose()

    def paint(self, canvas: Canvas) -> None:
        rows = self._rows()
        frame = canvas.centred(680, widgets.HEADER + 140 + len(rows) * _KEY_HEIGHT)
        room = widgets.dialog(canvas, tr("Join with a code"), frame)
        self._paint_code(canvas, room._replace(height=60))
        note = self._fault or tr("Type or paste the code that the host was shown.")
        ink = palette.DANGER if self._fault else palette.FAINT
        widgets.paragraph(canvas, note, Box(room.x, room.y + 72, room.width, 44), tint=ink)
        for row, items in enumerate(rows):
            pitch, width = (room.width + 5) / len(items), _COLUMNS // len(items)
            for index, item in enumerate(items):
                top = room.y + 120 + row * _KEY_HEIGHT
                box = Box(room.x + index * pitch, top, pitch - 5, _KEY_HEIGHT - 5)
                lit = (row, index) == (self._cursor[0], self._cursor[1] // width)
                canvas.panel(box, palette.GOLD if lit else palette.BUTTON, 6)
                ink = palette.INK if lit else palette.TEXT
                canvas.text(item.label, *box.middle, tint=ink, align=CENTRE, width=box.width - 8)
                point = partial(self._point, row, index * width)
                canvas.hotspot(box, partial(self._choose, item), point)

    def _paint_code(self, canvas: Canvas, room: Box) -> None:
        gap = 22
        pitch = (room.width + 4 - 2 * gap) / LENGTH
        for index in range(LENGTH):
            box = Box(room.x + index * pitch + index // 4 * gap, room.y, pitch - 4, room.height)
            canvas.panel(box, palette.GHOST if index == len(self.symbols) else palette.BUTTON, 6)
            canvas.text(self.symbols[index : index + 1], *box.middle, 36, palette.GOLD, CENTRE)
