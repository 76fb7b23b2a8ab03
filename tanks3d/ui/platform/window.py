"""The window's size and place, fullscreen, and the pointer's visibility."""

import sys
from collections.abc import Sequence
from typing import Final, NamedTuple

import screeninfo
from panda3d.core import GraphicsWindow, WindowProperties

MODEST_SIZE: Final = (1280, 720)
_SMALLEST_WIDTH: Final = 320
_SMALLEST_HEIGHT: Final = 200
_BLIND_OFFSET: Final = 64
"""How far from the corner the window goes when no monitor can be found."""

# These three are shares of a monitor's height, so they grow with its pixel density.
_USUAL_HEIGHT: Final = 2 / 3
_TITLE_BAR: Final = 0.02
_FREE_HEIGHT: Final = 0.86
"""What is left between the desktop's own bars."""

_FRAMES_BETWEEN_CHECKS: Final = 12
_MOST_RETRIES: Final = 2
_THICKEST_BORDER: Final = 100
"""In pixels, with the title bar."""


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def overlap(self, other: "Rect") -> int:
        """The area that the two share."""
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)


def monitors() -> list[Rect]:
    """The monitors in Panda's coordinates, the main one first."""
    try:
        found = sorted(screeninfo.get_monitors(), key=lambda monitor: not monitor.is_primary)
    except screeninfo.ScreenInfoError:
        return []
    rects = [Rect(monitor.x, monitor.y, monitor.width, monitor.height) for monitor in found]
    if sys.platform == "darwin":
        return as_cocoa_counts(rects)
    return rects


def as_cocoa_counts(rects: Sequence[Rect]) -> list[Rect]:
    """Converts a Mac's monitors to Panda's coordinates, leaving out those that it cannot reach.

    There Panda flips y within the window's own monitor, and takes below 0 to mean "centred".
    """
    moved = [rect._replace(y=rect.bottom - rects[0].height) for rect in rects]
    return [rect for rect in moved if rect.x >= 0 and rect.y >= 0]


def first_place(
    screens: Sequence[Rect], last: Rect | None, size: tuple[int, int] | None = None
) -> Rect:
    """Where the window opens: where it `last` was if it can, and always wholly on a monitor."""
    if not screens:
        if not size:
            size = last.size if last else MODEST_SIZE
        return Rect(_BLIND_OFFSET, _BLIND_OFFSET, *size)
    screen = max(screens, key=last.overlap) if last else screens[0]
    if last and screen.overlap(last) and not size:
        return _moved_within(screen, last)
    return _centred_on(screen, size or _size_that_suits(screen))


def _clamp(value: int, lowest: int, highest: int) -> int:
    return min(max(value, lowest), highest)


def _moved_within(screen: Rect, place: Rect) -> Rect:
    top = screen.y + round(screen.height * _TITLE_BAR)
    width = _clamp(place.width, _SMALLEST_WIDTH, screen.width)
    height = _clamp(place.height, _SMALLEST_HEIGHT, screen.bottom - top)
    x = _clamp(place.x, screen.x, screen.right - width)
    y = _clamp(place.y, top, screen.bottom - height)
    return Rect(x, y, width, height)


def _size_that_suits(screen: Rect) -> tuple[int, int]:
    """The modest size, enlarged for a large monitor or shrunk to fit a small one."""
    width, height = MODEST_SIZE
    wanted_scale = max(screen.height * _USUAL_HEIGHT / height, 1)
    largest_scale = min(screen.width / width, screen.height * _FREE_HEIGHT / height)
    scale = min(wanted_scale, largest_scale)
    return round(width * scale), round(height * scale)


def _centred_on(screen: Rect, size: tuple[int, int]) -> Rect:
    width = min(size[0], screen.width)
    height = min(size[1], screen.height)
    x = screen.x + (screen.width - width) // 2
    y = screen.y + (screen.height - height) // 2
    return Rect(x, y, width, height)


class Window:
    """The game's window, which can be moved and made fullscreen.

    Panda's own fullscreen takes every display on macOS and only the main one on Windows, so there
    a `borderless` window as large as the monitor stands in for it.
    """

    def __init__(self, window: GraphicsWindow, borderless: bool = sys.platform != "linux") -> None:
        self._window = window
        self._borderless = borderless
        self._windowed: Rect | None = None
        """Where to go back to, while fullscreen."""
        self._asked_for: Rect | None = None
        """A place that the window has not been seen to reach yet."""
        self._frames_waited = 0
        self._border = (0, 0)
        """How far the window's inside is from its outer corner, once X11 has shown that."""
        self._pointer_hidden = False
        self._on_top = False

    @property
    def place(self) -> Rect:
        """Where the window is, or was before it went fullscreen."""
        return self._windowed or self._asked_for or self._actual_place()

    def _actual_place(self) -> Rect:
        now = self._window.get_properties()
        x, y = now.get_origin() if now.has_origin() else (0, 0)
        return Rect(x, y, now.get_x_size(), now.get_y_size())

    def move(self, place: Rect, **style: bool) -> None:
        self._asked_for = place
        self._frames_waited = 0
        self._request(place, **style)

    def _request(self, place: Rect, **style: bool) -> None:
        across, down = (0, 0) if self._windowed else self._border
        origin = place.x - across, place.y - down
        self._window.request_properties(WindowProperties(origin=origin, size=place.size, **style))

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted == bool(self._windowed):
            return
        place = self.place
        if wanted:
            self._windowed = place
            place = self._monitor_under(place)
        else:
            self._windowed = None
        if self._borderless:
            self.move(place, undecorated=wanted)
        else:
            self.move(place, fullscreen=wanted)

    def _monitor_under(self, place: Rect) -> Rect:
        pipe = self._window.pipe
        whole_display = Rect(0, 0, pipe.get_display_width(), pipe.get_display_height())
        return max(monitors() or [whole_display], key=place.overlap)

    def update(self, focused: bool, hide_pointer: bool) -> None:
        """Call once a frame."""
        self._settle()
        if hide_pointer != self._pointer_hidden:
            self._pointer_hidden = hide_pointer
            self._window.request_properties(WindowProperties(cursor_hidden=hide_pointer))
        if sys.platform == "darwin":
            # Only on top does it cover the menu bar and the Dock. It must let other programs by.
            self._keep_on_top(focused and bool(self._windowed))

    def _keep_on_top(self, wanted: bool) -> None:
        if wanted != self._on_top:
            self._on_top = wanted
            order = WindowProperties.Z_top if wanted else WindowProperties.Z_normal
            self._window.request_properties(WindowProperties(z_order=order))

    def _settle(self) -> None:
        """Checks that the window went where it was sent, and asks again if not.

        Windows rescales a window that arrives on a monitor with other scaling. X11 places a window
        by its border but reports its inside, and may move it as fullscreen ends.
        """
        wanted = self._asked_for
        if not wanted:
            return
        self._frames_waited += 1
        checks, frames_since_check = divmod(self._frames_waited, _FRAMES_BETWEEN_CHECKS)
        if frames_since_check:
            return
        now = self._actual_place()
        placed_by_the_system = self._windowed and not self._borderless
        if now == wanted or placed_by_the_system or checks > _MOST_RETRIES:
            self._asked_for = None
            return
        across = now.x - wanted.x
        down = now.y - wanted.y
        if not self._windowed and 0 <= across <= down <= _THICKEST_BORDER:
            self._border = across, down
        self._request(wanted)
