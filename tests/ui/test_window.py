"""The window, the screen saver and the keys, on desktops with ideas of their own."""

import subprocess
import sys
from textwrap import dedent

from panda3d.core import WindowProperties

from tanks3d.ui.platform.window import Rect, Window
from tests.support import WALLED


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


def test_the_screen_is_kept_awake_only_while_someone_uses_a_pad(user, plug):
    pad = plug()
    user.start(WALLED)
    assert not user.loop.pad_player_is_here, "the desktop sees keys by itself"
    pad.tap("up")
    user.wait(1)
    assert user.loop.pad_player_is_here
    pad.tap("start")
    user.wait(1)
    assert user.on == "PauseScreen"
    user.loop.frame(30)
    assert user.loop.pad_player_is_here
    user.loop.frame(30)
    assert not user.loop.pad_player_is_here


def test_on_a_mac_no_default_key_is_ctrl():
    as_on_a_mac = """
        import sys
        from importlib import reload
        from tanks3d.storage import settings

        sys.platform = "darwin"
        print(*reload(settings).DEFAULT_KEYS.values())
    """
    keys = subprocess.check_output([sys.executable, "-c", dedent(as_on_a_mac)], text=True)
    assert "arrow_up" in keys
    assert "control" not in keys
