"""The window's size and place, fullscreen, and the pointer's visibility."""

import sys
from collections.abc import Sequence
from typing import Final, NamedTuple

import screeninfo
from panda3d.core import GraphicsWindow, WindowProperties

MODEST_SIZE: Final = (1280, 720)
_SHARE_OF_MONITOR: Final = 2 / 3
_TITLE_BAR: Final = 0.02
_FREE_HEIGHT: Final = 0.86
"""Shares of a monitor's height, which grow with its pixel density as the real bars do."""
_SMALLEST: Final = (320, 200)
_FRAMES_TO_SETTLE: Final = 12
_TALLEST_FRAME: Final = 100


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def overlap(self, other: "Rect") -> int:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)


def monitors() -> list[Rect]:
    """In Panda's coordinates, the main one first."""
    try:
        found = sorted(screeninfo.get_monitors(), key=lambda monitor: not monitor.is_primary)
    except screeninfo.ScreenInfoError:
        return []
    rects = [Rect(monitor.x, monitor.y, monitor.width, monitor.height) for monitor in found]
    return as_cocoa_counts(rects) if sys.platform == "darwin" else rects


def as_cocoa_counts(rects: Sequence[Rect]) -> list[Rect]:
    """There Panda flips y within the window's own monitor, and takes below 0 to mean centred."""
    moved = [rect._replace(y=rect.y + rect.height - rects[0].height) for rect in rects]
    return [rect for rect in moved if rect.x >= 0 and rect.y >= 0]


def first_place(
    screens: Sequence[Rect], last: Rect | None, size: tuple[int, int] | None = None
) -> Rect:
    """Where it `last` was if that monitor is still there, and always wholly within reach."""
    if not screens:
        return Rect(64, 64, *(size or (last[2:] if last else MODEST_SIZE)))
    screen = max(screens, key=last.overlap) if last else screens[0]
    top = screen.y + round(screen.height * _TITLE_BAR)
    if last and screen.overlap(last) and not size:
        width = min(max(last.width, _SMALLEST[0]), screen.width)
        height = min(max(last.height, _SMALLEST[1]), screen.y + screen.height - top)
        x = min(max(last.x, screen.x), screen.x + screen.width - width)
        return Rect(x, min(max(last.y, top), screen.y + screen.height - height), width, height)
    if not size:
        room = min(screen.width / MODEST_SIZE[0], screen.height * _FREE_HEIGHT / MODEST_SIZE[1])
        scale = min(max(screen.height * _SHARE_OF_MONITOR / MODEST_SIZE[1], 1), room)
        size = round(MODEST_SIZE[0] * scale), round(MODEST_SIZE[1] * scale)
    width, height = min(size[0], screen.width), min(size[1], screen.height)
    x, y = screen.x + (screen.width - width) // 2, screen.y + (screen.height - height) // 2
    return Rect(x, y, width, height)


class Window:
    """Panda's own fullscreen takes every display on macOS and only the main one on Windows, so
    there a window without borders stands in for it."""

    def __init__(self, window: GraphicsWindow, borderless: bool = sys.platform != "linux") -> None:
        self._window, self._borderless = window, borderless
        self._windowed: Rect | None = None
        """Where to go back to, while fullscreen."""
        self._asked_for: Rect | None = None
        self._frames_waited, self._frame = 0, (0, 0)
        self._pointer_hidden = self._on_top = False

    @property
    def place(self) -> Rect:
        """Where it is, or was before it went fullscreen."""
        return self._windowed or self._asked_for or self._actual_place()

    def _actual_place(self) -> Rect:
        now = self._window.get_properties()
        x, y = (now.get_x_origin(), now.get_y_origin()) if now.has_origin() else (0, 0)
        return Rect(x, y, now.get_x_size(), now.get_y_size())

    def move(self, place: Rect, **style: bool) -> None:
        self._asked_for, self._frames_waited = place, 0
        self._request(place, **style)

    def _request(self, place: Rect, **style: bool) -> None:
        across, down = (0, 0) if self._windowed else self._frame
        origin = place.x - across, place.y - down
        self._window.request_properties(WindowProperties(origin=origin, size=place[2:], **style))

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted == bool(self._windowed):
            return
        place, style = self.place, "undecorated" if self._borderless else "fullscreen"
        self._windowed = place if wanted else None
        if wanted:
            pipe = self._window.pipe
            whole = Rect(0, 0, pipe.get_display_width(), pipe.get_display_height())
            place = max(monitors() or [whole], key=place.overlap)
        self.move(place, **{style: wanted})

    def _settle(self) -> None:
        """X11 places a window by its frame but reports its inside, and its window managers have
        ideas of their own as fullscreen ends. So the request is checked, and made again."""
        self._frames_waited += 1
        if not (wanted := self._asked_for) or self._frames_waited % _FRAMES_TO_SETTLE:
            return
        now = self._actual_place()
        if now == wanted or self._windowed or self._frames_waited > 2 * _FRAMES_TO_SETTLE:
            self._asked_for = None
            return
        across, down = now.x - wanted.x, now.y - wanted.y
        if 0 <= across <= down <= _TALLEST_FRAME:
            self._frame = across, down
        self._request(wanted)

    def update(self, focused: bool, hide_pointer: bool) -> None:
        self._settle()
        if hide_pointer != self._pointer_hidden:
            self._pointer_hidden = hide_pointer
            self._window.request_properties(WindowProperties(cursor_hidden=hide_pointer))
        # Only so does it cover the Mac's menu bar and Dock, and it must let other programs by.
        if (
            on_top := sys.platform == "darwin" and focused and bool(self._windowed)
        ) != self._on_top:
            self._on_top = on_top
            order = WindowProperties.Z_top if on_top else WindowProperties.Z_normal
            self._window.request_properties(WindowProperties(z_order=order))
