"""Where the mouse is, in the interface's own units."""

from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.toolkit.canvas import Hotspot
from tanks3d.ui.toolkit.overlay import Overlay


class Pointer:
    def __init__(self, devices: Devices, overlay: Overlay) -> None:
        self._devices, self._overlay = devices, overlay

    @property
    def on_canvas(self) -> tuple[float, float]:
        x, y = self._devices.pointer
        return x / self._overlay.scale, y / self._overlay.scale

    @property
    def in_view(self) -> tuple[float, float]:
        """From -1 to 1 across the window, and up it."""
        (x, y), (width, height) = self.on_canvas, self._overlay.size
        return 2 * x / width - 1, 1 - 2 * y / height

    @property
    def hotspot(self) -> Hotspot | None:
        spots = reversed(self._overlay.canvas.hotspots)
        return next((spot for spot in spots if spot.box.holds(*self.on_canvas)), None)
