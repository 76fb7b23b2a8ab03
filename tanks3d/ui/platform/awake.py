"""Keeping the screen awake. Desktops watch keys and the mouse for signs of life, but not pads."""

import ctypes
import sys
from threading import Event, Thread
from typing import Final

_NUDGE_EVERY: Final = 2.0
"""Seconds between resets of X11's own screen saver."""


class KeepAwake:
    """Holds off the screen saver and sleep, on a thread because asking a desktop can be slow."""

    def __init__(self) -> None:
        self._release: Event | None = None

    def set(self, wanted: bool) -> None:
        if wanted and not self._release:
            self._release = Event()
            Thread(target=_stay_awake_until, args=(self._release,), daemon=True).start()
        elif self._release and not wanted:
            self._release.set()
            self._release = None


def _stay_awake_until(release: Event) -> None:
    from wakepy import keep  # slow to import, and only pads need it

    with keep.presenting(on_fail="pass"):  # it knows Windows, macOS and the Linux desktops
        if sys.platform == "linux":
            _nudge_x11_until(release)
        release.wait()


def _nudge_x11_until(release: Event) -> None:
    """Under a bare window manager there is no desktop to ask, and X11 blanks the screen itself."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if not display:
        return
    while not release.is_set():
        x11.XResetScreenSaver(display)
        x11.XFlush(display)
        release.wait(_NUDGE_EVERY)
    x11.XCloseDisplay(display)
