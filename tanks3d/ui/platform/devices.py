"""Keyboard, mouse, pads and the window itself, as one queue of plain events."""

import time
from collections.abc import Iterable, Iterator
from typing import Any, Final, Literal, NamedTuple, cast

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsWindow, InputDevice, ModifierButtons, WindowProperties

from tanks3d.ui.platform.pads import Pads

_GAMEPAD: Any = InputDevice.DeviceClass.gamepad
_MOUSE: Final = ("mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down")
_FOCUS_FLICKER: Final = 0.08
"""Seconds. Going fullscreen takes the focus away for a moment, which should not pause."""
_KEY_NAMES: Final = {
    "arrow_up": "↑", "arrow_down": "↓", "arrow_left": "←", "arrow_right": "→", "escape": "Esc",
    "lcontrol": "L Ctrl", "rcontrol": "R Ctrl", "lshift": "L Shift", "rshift": "R Shift",
    "lalt": "L Alt", "ralt": "R Alt", "page_up": "PgUp", "page_down": "PgDn",
}  # fmt: skip


class Input(NamedTuple):
    kind: Literal["press", "release", "type", "point", "interrupted", "closed"]
    name: str = ""
    """A key by its position, a mouse or pad button, or the letter typed."""


class Devices(DirectObject):
    def __init__(self, base: ShowBase) -> None:
        super().__init__()
        self._base = base
        self._window = base.win if isinstance(base.win, GraphicsWindow) else None
        self.queue: list[Input] = []
        self.pads = Pads()
        self.held: set[str] = set()
        """As of the latest event handed out; `_down` includes those still in the queue."""
        self._down: set[str] = set()
        self.pointer = (0.0, 0.0)
        """In the window's pixels."""
        self.away = self.minimised = False
        self._focused_at = 0.0
        self._windowed_size = (base.win.get_x_size(), base.win.get_y_size())
        if self._window:
            # Raw events name a key by its position, whatever the layout, and never repeat.
            thrower = cast(Any, base).buttonThrowers[0].node()
            thrower.set_raw_button_down_event("key pressed")
            thrower.set_raw_button_up_event("key released")
            thrower.set_modifier_buttons(ModifierButtons())  # or a click is "shift-mouse1"
            self.accept("key pressed", self.press)
            self.accept("key released", self.release)
            self.accept("buttonDown", lambda name: self.press(name) if name in _MOUSE else None)
            self.accept("buttonUp", lambda name: self.release(name) if name in _MOUSE else None)
            self.accept("keystroke", lambda letter: self.queue.append(Input("type", letter)))

    def press(self, name: str) -> None:
        self.away = False
        if name not in self._down:
            self._down.add(name)
            self.queue.append(Input("press", name))

    def release(self, name: str) -> None:
        if name in self._down:
            self._down.remove(name)
            self.queue.append(Input("release", name))

    def poll(self) -> Iterator[Input]:
        if self._window:
            self._watch_window(self._window)
            self.read_pads(self._base.devices.get_devices(_GAMEPAD))
        events, self.queue = self.queue, []
        for event in events:
            if event.kind == "press":
                self.held.add(event.name)
            elif event.kind == "release":
                self.held.discard(event.name)
            yield event

    def read_pads(self, connected: Iterable[InputDevice]) -> None:
        if self.pads.seat(connected):
            self.queue.append(Input("interrupted", "A gamepad was unplugged."))
        now = set() if self.away else self.pads.held()
        before = {name for name in self._down if name.startswith("pad")}
        for name in sorted(before - now):
            self.release(name)
        for name in sorted(now - before):
            self.press(name)

    def _watch_window(self, window: GraphicsWindow) -> None:
        properties = window.get_properties()
        if not properties.open:
            self.queue.append(Input("closed"))
            return
        self.minimised = bool(properties.minimized)
        if properties.foreground and not properties.minimized:
            self._focused_at, self.away = time.monotonic(), False
        elif self._focused_at and time.monotonic() > self._focused_at + _FOCUS_FLICKER:
            self._focused_at, self.away = 0.0, True
            for name in sorted(self._down):  # no release will come for the keys that are down
                self.release(name)
            self.queue.append(Input("interrupted"))
        pointer = window.get_pointer(0)
        if pointer.in_window and (pointer.x, pointer.y) != self.pointer:
            self.pointer = (pointer.x, pointer.y)
            self.queue.insert(0, Input("point"))

    def key_label(self, name: str) -> str:
        """What is printed on the key at that position of the player's keyboard."""
        if len(name) == 1 and self._window:
            layout = self._window.get_keyboard_map()
            label = layout.get_mapped_button_label(name) or layout.get_mapped_button(name).name
            return (label if len(label) == 1 else name).upper()
        return _KEY_NAMES.get(name, name.capitalize())

    def set_fullscreen(self, wanted: bool) -> None:
        if not self._window or wanted == self._window.is_fullscreen():
            return
        window, pipe = self._window, self._window.pipe
        whole = (pipe.get_display_width(), pipe.get_display_height())
        # Just after leaving fullscreen, the window may not have shrunk yet.
        if wanted and (now := (window.get_x_size(), window.get_y_size())) != whole:
            self._windowed_size = now
        size = whole if wanted else self._windowed_size
        window.request_properties(WindowProperties(fullscreen=wanted, size=size))
