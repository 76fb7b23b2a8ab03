"""Ready-made calls: one key goes down the list, and the call goes out when it is left alone."""

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from tanks3d.net.protocol import CALLS
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform.actions import pad_button, play_action
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas

_KEYS: Final = ("t", "y", "g", "h", "tab")
_BUTTONS: Final = ("lb", "lt", "ls", "rs")
"""Of each, the first that the player has given no other job."""
_SETTLING_SECONDS: Final = 1.0
_SHOWN_SECONDS: Final = 4
_MOST_SHOWN: Final = 3
_ROW: Final = 28


class Heard(NamedTuple):
    name: str
    tint: palette.Tint
    which: int
    at: float


class Calls:
    def __init__(self, app: App, send: Callable[[int], None]) -> None:
        self._app, self._send = app, send
        self.choice: int | None = None
        self._chosen_at = 0.0
        self.heard: tuple[Heard, ...] = ()

    @property
    def _key(self) -> str:
        return next((key for key in _KEYS if not play_action(key, self._app.settings).action), "")

    @property
    def _button(self) -> str:
        return next((name for name in _BUTTONS if not self._app.settings.pad.get(name)), "")

    @property
    def keycaps(self) -> Iterable[str]:
        devices = self._app.devices
        if pad := devices.pad_in_use:
            return map(pad.label, filter(None, [self._button]))
        return map(devices.key_label, filter(None, [self._key]))

    def on_press(self, control: str) -> bool:
        """Past the last call, the list closes with nothing said."""
        numbers = [str(number + 1) for number in range(len(CALLS))]
        if control == self._key or pad_button(control) == (self._button or None):
            following = 0 if self.choice is None else self.choice + 1
            self.choice = following if following < len(CALLS) else None
            self._chosen_at = self._app.now
        elif self.choice is not None and control in numbers:
            self.choice = None
            self._send(numbers.index(control))
        else:
            return False
        return True

    def hear(self, name: str, tint: palette.Tint, which: int) -> None:
        self.heard = (*self.heard, Heard(name, tint, which, self._app.now))[-_MOST_SHOWN:]
        self._app.mixer.play("call")

    def update(self) -> None:
        now = self._app.now
        self.heard = tuple(call for call in self.heard if now < call.at + _SHOWN_SECONDS)
        if self.choice is not None and now > self._chosen_at + _SETTLING_SECONDS:
            self._send(self.choice)
            self.choice = None

    def paint(self, canvas: Canvas, under: Box) -> None:
        """Upwards from that box."""
        box = under
        if self.choice is not None:
            height = _ROW * len(CALLS) + 12
            canvas.panel(box := box._replace(y=box.y - height - 6, height=height))
            for index, call in enumerate(CALLS):
                row = Box(box.x + 6, box.y + 6 + index * _ROW, box.width - 12, _ROW)
                if lit := index == self.choice:
                    canvas.panel(row, palette.GOLD, 4)
                ink, y = palette.INK if lit else palette.TEXT, row.middle[1]
                canvas.text(str(index + 1), row.x + 8, y, palette.SMALL, ink)
                canvas.text(tr(call), row.x + 26, y, palette.SMALL, ink, width=row.width - 30)
        for heard in reversed(self.heard):
            widgets.card(canvas, box := box._replace(y=box.y - 62, height=56), heard.tint)
            x, width = box.x + 12, box.width - 24
            canvas.text(heard.name, x, box.y + 18, palette.SMALL, heard.tint, width=width)
            canvas.text(tr(CALLS[heard.which]), x, box.y + 39, width=width)
