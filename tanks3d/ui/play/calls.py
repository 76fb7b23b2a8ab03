"""Ready-made calls to the other players of a network game.

One key goes down the list of calls, and the chosen one is sent when the key is left alone.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from tanks3d.net.protocol import CALLS
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform.actions import pad_button, play_action
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_KEYS: Final = ("t", "y", "g", "h", "tab")
_BUTTONS: Final = ("lb", "lt", "ls", "rs")
"""Calls use the first key, and the first button, that the player has given no other job."""
_NUMBER_KEYS: Final = [str(number) for number in range(1, len(CALLS) + 1)]
_SETTLING_SECONDS: Final = 1.0
_SHOWN_SECONDS: Final = 4
_MOST_SHOWN: Final = 3
_ROW_HEIGHT: Final = 28
_HEARD_HEIGHT: Final = 56
_GAP: Final = 6


class Heard(NamedTuple):
    """A call that has come in."""

    name: str
    tint: palette.Tint
    which: int
    """An index into `CALLS`."""
    at: float


class Calls:
    """The list from which this player calls, and the cards of the calls lately heard."""

    def __init__(self, app: App, send: Callable[[int], None]) -> None:
        self._app = app
        self._send = send
        self.choice: int | None = None
        """The call that is lit, while the list is open."""
        self._chosen_at = 0.0
        self.heard: tuple[Heard, ...] = ()

    @property
    def _key(self) -> str:
        free = (key for key in _KEYS if not play_action(key, self._app.settings).action)
        return next(free, "")

    @property
    def _button(self) -> str:
        free = (button for button in _BUTTONS if not self._app.settings.pad.get(button))
        return next(free, "")

    @property
    def keycaps(self) -> list[str]:
        """The label of what opens the list on the device in use, if anything is free to."""
        devices = self._app.devices
        if pad := devices.pad_in_use:
            return [pad.label(self._button)] if self._button else []
        return [devices.key_label(self._key)] if self._key else []

    def on_press(self, control: str) -> bool:
        """True if the press was for the list. While that is open, a number sends a call at once."""
        is_call_button = self._button and pad_button(control) == self._button
        if control == self._key or is_call_button:
            self._step_down()
            return True
        if self.choice is not None and control in _NUMBER_KEYS:
            self.choice = None
            self._send(_NUMBER_KEYS.index(control))
            return True
        return False

    def _step_down(self) -> None:
        """Past the last call, the list closes with nothing said."""
        following = 0 if self.choice is None else self.choice + 1
        self.choice = following if following < len(CALLS) else None
        self._chosen_at = self._app.now

    def hear(self, name: str, tint: palette.Tint, which: int) -> None:
        heard = (*self.heard, Heard(name, tint, which, self._app.now))
        self.heard = heard[-_MOST_SHOWN:]
        self._app.mixer.play("call")

    def update(self) -> None:
        now = self._app.now
        self.heard = tuple(call for call in self.heard if now < call.at + _SHOWN_SECONDS)
        if self.choice is not None and now > self._chosen_at + _SETTLING_SECONDS:
            self._send(self.choice)
            self.choice = None

    def paint(self, canvas: Canvas, above: Box) -> None:
        """Paint the open list and the calls heard, in a pile that stands on that box."""
        pile = Layout(Box(above.x, 0, above.width, above.y - _GAP))
        if self.choice is not None:
            self._paint_list(canvas, pile.bottom(_ROW_HEIGHT * len(CALLS) + 2 * _GAP, _GAP))
        for heard in reversed(self.heard):
            box = pile.bottom(_HEARD_HEIGHT, _GAP)
            widgets.card(canvas, box, heard.tint)
            lines = Layout(box.inset(12, 8))
            canvas.label(heard.name, lines.top(20), palette.SMALL, heard.tint, LEFT)
            canvas.label(tr(CALLS[heard.which]), lines.top(22), align=LEFT)

    def _paint_list(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        rows = Layout(box.inset(_GAP))
        for index, call in enumerate(CALLS):
            row = rows.top(_ROW_HEIGHT)
            ink = palette.TEXT
            if index == self.choice:
                canvas.panel(row, palette.GOLD, cut=4)
                ink = palette.INK
            cells = Layout(row.inset(4, 0))
            cells.left(4)
            canvas.label(_NUMBER_KEYS[index], cells.left(18), palette.SMALL, ink, LEFT)
            canvas.label(tr(call), cells.rest, palette.SMALL, ink, LEFT)
