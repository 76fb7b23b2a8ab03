"""Keyboard, mouse, pads and the window's focus, as one queue of plain events."""

import os
import sys
import time
from collections.abc import Iterator
from typing import Any, Final, Literal, NamedTuple, cast

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsWindow, ModifierButtons

from tanks3d.languages import language_for
from tanks3d.storage.settings import Settings
from tanks3d.text import phrase, tr
from tanks3d.ui.platform.actions import device_of, is_shortcut_held, pad_button
from tanks3d.ui.platform.input_method import InputMethod, Spot, Typed
from tanks3d.ui.platform.pads import Pad, Pads

_MOUSE: Final = ("mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down")
_FOCUS_FLICKER: Final = 0.08
"""Seconds. Going fullscreen takes the focus away for a moment, which should not pause."""
_WHEEL_REST: Final = 0.09
"""Seconds between notches. A trackpad sends one for every movement, however small."""
_FIRST_HALVES: Final = range(0xD800, 0xDC00)
"""UTF-16's codes for the first half of a character that takes two."""
_NO_X11_INPUT_METHOD: Final = ("", "@im=none")
_KEY_NAMES: Final = {
    "arrow_up": "↑", "arrow_down": "↓", "arrow_left": "←", "arrow_right": "→", "escape": "Esc",
    "lcontrol": "L Ctrl", "rcontrol": "R Ctrl", "lshift": "L Shift", "rshift": "R Shift",
    "lalt": "L Alt", "ralt": "R Alt", "page_up": "PgUp", "page_down": "PgDn", "delete": "Del",
    "enter": "Enter", "tab": "Tab", "backspace": "Backspace", "insert": "Ins", "home": "Home",
    "end": "End", "space": phrase("Space"), "menu": phrase("Menu"), "mouse": phrase("Mouse"),
    "mouse1": phrase("Click"), "mouse3": phrase("Right-click"), "wheel": phrase("Wheel"),
}  # fmt: skip


class Input(NamedTuple):
    """One thing that the player did, or that happened to the window or a pad."""

    kind: Literal["press", "release", "type", "point", "interrupted", "closed"]
    name: str = ""
    """A key by its position, a mouse or pad button, the letter typed, or why play must stop."""


def _input_method_for(window: GraphicsWindow) -> InputMethod:
    if sys.platform == "darwin":
        return InputMethod(is_out_of_reach=True)
    handle = window.get_window_handle().get_int_handle()
    if sys.platform == "win32":
        from tanks3d.ui.platform.input_method_windows import WindowsInputMethod

        return WindowsInputMethod(handle, cast(Any, window.get_input_device(0)).keystroke)
    if os.environ.get("XMODIFIERS", "") in _NO_X11_INPUT_METHOD:
        # Whoever has a Chinese desktop will expect one all the same.
        return InputMethod(is_out_of_reach=language_for("auto") == "zh")
    from tanks3d.ui.platform.input_method_x11 import X11InputMethod

    return X11InputMethod(handle)


class Devices(DirectObject):
    """Collects input as it comes, and hands it out once a frame through `poll`."""

    def __init__(self, base: ShowBase) -> None:
        super().__init__()
        self._window = base.win if isinstance(base.win, GraphicsWindow) else None
        self.queue: list[Input] = []
        self.pads = Pads()
        self.held: set[str] = set()
        """The keys and buttons that are down, as of the latest event handed out."""
        self._down: set[str] = set()
        """The same, counting the events that are still in the queue."""
        self._last_pressed = ""
        self.pointer = (0.0, 0.0)
        """Where the mouse is, in the window's pixels."""
        self.away = False
        """Whether another program has the focus."""
        self.minimised = False
        self._focused_at: float | None = None
        """When the window was last seen to have the focus. None once it has lost it."""
        self._wheel_at = -_WHEEL_REST
        self.input_method = _input_method_for(self._window) if self._window else InputMethod()
        self._half_letter = ""
        if self._window:
            self._listen_to(base)

    def _listen_to(self, base: ShowBase) -> None:
        # Raw events name a key by its position, whatever the layout, and never repeat.
        thrower = cast(Any, base).buttonThrowers[0].node()
        thrower.set_raw_button_down_event("key pressed")
        thrower.set_raw_button_up_event("key released")
        thrower.set_modifier_buttons(ModifierButtons())  # or a click is "shift-mouse1"
        self.accept("key pressed", self._on_key)
        self.accept("key released", self.release)
        self.accept("buttonDown", self._on_button_down)
        self.accept("buttonUp", self._on_button_up)
        self.accept("keystroke", self._on_keystroke)

    def close(self) -> None:
        self.input_method.close()
        self.pads.close()

    def _on_key(self, name: str) -> None:
        if not self.input_method.withholds(Typed("key", name)):
            self.press(name)

    def _on_button_down(self, name: str) -> None:
        if name in _MOUSE:  # keys come this way too, but named by the layout
            self.press(name)

    def _on_button_up(self, name: str) -> None:
        if name in _MOUSE:
            self.release(name)

    def _on_keystroke(self, letter: str) -> None:
        # Windows and macOS send a rare Chinese character as two halves, as UTF-16 writes it.
        if ord(letter) in _FIRST_HALVES:
            self._half_letter = letter
            return
        halves = (self._half_letter + letter).encode("utf-16", "surrogatepass")
        self._half_letter = ""
        for whole in halves.decode("utf-16", "ignore"):
            if not self.input_method.withholds(Typed("letter", whole)):
                self.queue.append(Input("type", whole))

    def follow_typing(self, spot: Spot | None) -> None:
        """Keep the input method at the caret, or off if there is none, and queue what it types.

        Call this after a frame's events, so that Panda3D's copy of a key never comes later.
        """
        self.input_method.follow(None if self.away else spot)
        for kind, name in self.input_method.read():
            if kind == "letter":
                self.queue.append(Input("type", name))
            elif name not in self._down:  # or it is the key that opened the field, still held
                self.press(name)
                self.release(name)

    def press(self, name: str) -> None:
        self.away = False
        if name not in self._down:
            self._down.add(name)
            self.queue.append(Input("press", name))

    def release(self, name: str) -> None:
        if name in self._down:
            self._down.remove(name)
            self.queue.append(Input("release", name))

    @property
    def pad_in_use(self) -> Pad | None:
        """The pad that the latest press came from, if it came from one."""
        device, _, _button = self._last_pressed.partition(" ")
        return self.pads.plugged.get(device)

    def device_in_use(self, settings: Settings) -> str:
        return device_of(self._last_pressed, settings)

    def poll(self, now: float) -> Iterator[Input]:
        """All that has happened since the last call, in order."""
        if self._window:
            self._watch_window(self._window)
        self._read_pads()
        events = self.queue
        self.queue = []
        for event in events:
            if event.kind == "press":
                if event.name.startswith("wheel"):
                    if now < self._wheel_at + _WHEEL_REST:
                        continue
                    self._wheel_at = now
                self.held.add(event.name)
                self._last_pressed = event.name
            elif event.kind == "release":
                self.held.discard(event.name)
            yield event

    def _read_pads(self) -> None:
        for held in self.pads.poll():
            before = set(filter(pad_button, self._down))
            now = set() if self.away else held  # pads are heard even while in another program
            for name in sorted(before - now):
                self.release(name)
            for name in sorted(now - before):
                self.press(name)
        if self.pads.unplugged:
            self.queue.append(Input("interrupted", tr("A gamepad was unplugged.")))

    def _watch_window(self, window: GraphicsWindow) -> None:
        properties = window.get_properties()
        if not properties.open:
            self.queue.append(Input("closed"))
            return
        self.minimised = bool(properties.minimized)
        if properties.foreground and not self.minimised:
            self._focused_at = time.monotonic()
            self.away = False
        elif self._focused_at and time.monotonic() > self._focused_at + _FOCUS_FLICKER:
            self._focused_at = None
            self.away = True
            for name in sorted(self._down):  # no release will come for the keys that are down
                self.release(name)
            self.queue.append(Input("interrupted"))
        pointer = window.get_pointer(0)
        if pointer.in_window and (pointer.x, pointer.y) != self.pointer:
            self.pointer = (pointer.x, pointer.y)
            self.queue.insert(0, Input("point"))

    def key_label(self, name: str) -> str:
        """What is printed on the key at that position of the player's keyboard."""
        if name in _KEY_NAMES:
            return tr(_KEY_NAMES[name])
        depends_on_layout = len(name) == 1 and not name.isdigit()
        if depends_on_layout and self._window:
            layout = self._window.get_keyboard_map()
            label = layout.get_mapped_button_label(name) or layout.get_mapped_button(name).name
            if len(label) == 1:
                return label.upper()
        return name.upper()

    def shortcut(self, control: str) -> str:
        """The letter of a shortcut, such as `s` for Ctrl+S. Empty unless Ctrl or Cmd is held.

        As in other programs, it is the letter on the key, or in another alphabet its position.
        """
        if pad_button(control) or not is_shortcut_held(self.held):
            return ""
        letter = self.key_label(control).lower()
        return letter if letter.isascii() and len(letter) == 1 else control
