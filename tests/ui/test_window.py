"""The window on a desktop that does not do quite what it is asked."""

from panda3d.core import WindowProperties

from tanks3d.ui.platform.window import Rect, Window


class RescaledOnce:
    """A window that Windows enlarges as it arrives on a monitor with other scaling."""

    def __init__(self, place):
        self._now = WindowProperties(origin=place[:2], size=place.size)
        self._scale = 1.5

    def get_properties(self):
        return self._now

    def request_properties(self, wanted):
        width, height = (round(side * self._scale) for side in wanted.size)
        self._now = WindowProperties(origin=wanted.origin, size=(width, height))
        self._scale = 1


def test_fullscreen_is_asked_for_again_when_it_comes_in_the_wrong_size(monkeypatch):
    second_monitor = Rect(1920, 0, 2560, 1440)
    monkeypatch.setattr(Window, "_monitor_under", lambda *_: second_monitor)
    place = Rect(1800, 100, 800, 600)
    real = RescaledOnce(place)
    ours = Window(real, borderless=True)
    ours.set_fullscreen(True)
    for _ in range(60):
        ours.update(focused=True, hide_pointer=False)
    assert (*real.get_properties().origin, *real.get_properties().size) == second_monitor
    assert ours.place == place
