"""Where the mouse is, in the interface's own units."""

from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.toolkit.canvas import Hotspot
from tanks3d.ui.toolkit.overlay import Overlay


class Pointer:
    """The mouse pointer."""

    def __init__(self, devices: Devices, overlay: Overlay) -> None:
        self._devices = devices
        self._overlay = overlay

    @property
    def on_canvas(self) -> tuple[float, float]:
        """Its place in the units that screens paint in."""
        x, y = self._devices.pointer
        return x / self._overlay.scale, y / self._overlay.scale

    @property
    def in_view(self) -> tuple[float, float]:
        """Its place from -1 to 1 across the window, and from -1 to 1 up it."""
        x, y = self.on_canvas
        width, height = self._overlay.size
        return 2 * x / width - 1, 1 - 2 * y / height

    @property
    def hotspot(self) -> Hotspot | None:
        """The topmost thing under it that can be clicked."""
        x, y = self.on_canvas
        for hotspot in reversed(self._overlay.canvas.hotspots):
            if hotspot.box.holds(x, y):
                return hotspot
        return None
