"""The input method on X11, such as fcitx or IBus, through a connection of our own.

Any number of connections can listen to a window's keys. While a text field is open, ours passes
them through the input method, and Panda3D's copies of them are ignored.
"""

import ctypes
from collections.abc import Iterator
from ctypes import byref, c_int, c_long, c_short, c_ulong, c_void_p
from typing import Final

from tanks3d.ui.platform.input_method import InputMethod, Spot, Typed

# These are Xlib's own names.
_KEY_PRESS: Final = 2
_KEY_PRESS_MASK: Final = 1
_KEY_RELEASE_MASK: Final = 2
_XIM_PREEDIT_NOTHING: Final = 0x0008
_XIM_STATUS_NOTHING: Final = 0x0400

_LONGEST_TEXT: Final = 4096
"""Bytes that an input method can hand over at once."""
_EDITING_KEYS: Final = {
    b"Return": "enter",
    b"KP_Enter": "enter",
    b"Escape": "escape",
    b"BackSpace": "backspace",
    b"Delete": "delete",
    b"Left": "arrow_left",
    b"Right": "arrow_right",
    b"Home": "home",
    b"End": "end",
}
"""The keys that both a text field and an input method use, from X11's names to ours."""

_x: Final = ctypes.CDLL("libX11.so.6")
_x.XOpenDisplay.restype = c_void_p
_x.XOpenIM.restype = c_void_p
_x.XCreateIC.restype = c_void_p
_x.XVaCreateNestedList.restype = c_void_p
_x.XKeysymToString.restype = ctypes.c_char_p
_OnDestroy: Final = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)


class _Event(ctypes.Union):
    _fields_ = (("type", c_int), ("whole", c_long * 24))


class _Callback(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("function", _OnDestroy))


class X11InputMethod(InputMethod):
    """The input method draws the spelling and the choices in a window of its own."""

    def __init__(self, window: int) -> None:
        super().__init__(is_out_of_reach=True)
        self._window = c_ulong(window)
        self._display = c_void_p(_x.XOpenDisplay(None))
        self._method = c_void_p()
        self._context = c_void_p()
        self._on_destroy = _Callback(None, _OnDestroy(self._forget_connection))
        self._connect()

    def _connect(self) -> None:
        """Connect to the input method that XMODIFIERS names, if it is running."""
        _x.XSetLocaleModifiers(b"")
        if self._display and not self._method:
            self._method = c_void_p(_x.XOpenIM(self._display, None, None, None))
        if not self._method:
            return
        _x.XSetIMValues(self._method, b"destroyCallback", byref(self._on_destroy), None)
        style = (b"inputStyle", c_ulong(_XIM_PREEDIT_NOTHING | _XIM_STATUS_NOTHING))
        windows = (b"clientWindow", self._window, b"focusWindow", self._window)
        self._context = c_void_p(_x.XCreateIC(self._method, *style, *windows, None))
        self.is_out_of_reach = not self._context

    def _forget_connection(self, *_: object) -> None:
        """The input method has quit, and Xlib is freeing all that belonged to it."""
        self._method = c_void_p()
        self._context = c_void_p()
        self.is_out_of_reach = True

    def close(self) -> None:
        super().close()
        if self._context:
            _x.XDestroyIC(self._context)
        if self._method:
            _x.XCloseIM(self._method)
        if self._display:
            _x.XCloseDisplay(self._display)

    def _switch_on(self) -> None:
        if not self._context:
            self._connect()
        if self._context:
            self._listen_for(_KEY_PRESS_MASK | _KEY_RELEASE_MASK)
            _x.XSetICFocus(self._context)

    def _switch_off(self) -> None:
        if self._display:
            self._listen_for(0)
        if self._context:
            _x.XUnsetICFocus(self._context)

    def _listen_for(self, mask: int) -> None:
        _x.XSelectInput(self._display, self._window, c_long(mask))
        _x.XFlush(self._display)

    def _move_to(self, spot: Spot) -> None:
        if self._context:
            point = (c_short * 2)(*spot)
            attributes = c_void_p(_x.XVaCreateNestedList(0, b"spotLocation", point, None))
            _x.XSetICValues(self._context, b"preeditAttributes", attributes, None)
            _x.XFree(attributes)

    @property
    def _is_listening(self) -> bool:
        return self.spot is not None and bool(self._context)

    def withholds(self, typed: Typed) -> bool:
        return self._is_listening and (
            typed.kind == "letter" or typed.name in _EDITING_KEYS.values()
        )

    def read(self) -> Iterator[Typed]:
        event = _Event()
        while self._method and _x.XPending(self._display):
            _x.XNextEvent(self._display, byref(event))
            # The input method takes each key. It sends back its results, and the keys it left.
            is_taken = _x.XFilterEvent(byref(event), None)
            if not is_taken and event.type == _KEY_PRESS and self._is_listening:
                yield from self._meaning_of(event)

    def _meaning_of(self, press: _Event) -> Iterator[Typed]:
        text = ctypes.create_string_buffer(_LONGEST_TEXT)
        symbol = c_ulong()
        status = c_int()
        _x.Xutf8LookupString(
            self._context, byref(press), text, len(text) - 1, byref(symbol), byref(status)
        )
        key = _x.XKeysymToString(symbol)
        if key in _EDITING_KEYS:
            yield Typed("key", _EDITING_KEYS[key])
        else:
            for letter in text.value.decode(errors="replace"):
                yield Typed("letter", letter)
