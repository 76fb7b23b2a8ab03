"""What differs between players' computers: monitors, trackpads, keyboards and drivers."""

import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pyperclip
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanks3d.errors import UserError
from tanks3d.rules.buttons import LEFT
from tanks3d.storage.files import write_atomically
from tanks3d.ui.platform.window import Rect, as_cocoa_counts, first_place
from tests.support import WALLED


@pytest.mark.parametrize(
    ("screen", "size"),
    [((3840, 2160), (2560, 1440)), ((1920, 1080), (1280, 720)), ((1024, 600), (917, 516))],
)
def test_the_first_window_suits_the_screen(screen, size):
    place = first_place([Rect(0, 0, *screen)], None)
    assert place[2:] == size
    assert place.y >= 30, "the title bar is within reach"


coordinates, sides = st.integers(-5000, 5000), st.integers(1, 6000)


@given(st.builds(Rect, coordinates, coordinates, sides, sides))
def test_wherever_it_last_was_the_window_comes_back_wholly_on_a_monitor(last):
    screens = [Rect(0, 0, 1920, 1080), Rect(-1280, 200, 1280, 1024)]
    place = first_place(screens, last)
    assert max(map(place.overlap, screens)) == place.width * place.height


def test_a_window_on_the_second_monitor_stays_there():
    last = Rect(2000, 100, 800, 600)
    assert first_place([Rect(0, 0, 1920, 1080), Rect(1920, 0, 2560, 1440)], last) == last


def test_on_a_mac_monitors_are_counted_as_panda_counts_them():
    laptop, taller, to_the_left = (0, 0, 1440, 900), (1440, -180, 1920, 1080), (-800, 0, 800, 900)
    counted = as_cocoa_counts([Rect(*laptop), Rect(*taller), Rect(*to_the_left)])
    assert counted == [laptop, (1440, 0, 1920, 1080)]


def test_a_trackpads_flood_moves_a_menu_a_little_and_the_wheel_never_wraps(user):
    for _ in range(10):
        for _ in range(4):
            user.app.devices.press("wheel_down")
            user.app.devices.release("wheel_down")
        user.wait(1)
    assert user.screen.selected == 2
    for _ in range(5):
        user.wait(1, fps=5)
        user.tap("wheel_up")
    assert user.screen.selected == 0


@pytest.mark.parametrize(
    ("held", "key"), [(["lalt"], "enter"), (["lcontrol", "lmeta"], "f"), ([], "f11")]
)
def test_the_fullscreen_keys_pick_no_menu_row(user, held, key):
    for modifier in held:
        user.app.devices.press(modifier)
    user.tap(key)
    assert (user.app.settings.fullscreen, user.on) == (True, "TitleScreen")


def test_a_digit_can_drive_and_then_changes_no_camera(user):
    user.choose("Settings", "Controls", "Player 1 left")
    user.tap("4")
    user.relaunch()
    player = user.start(WALLED).stage.players[0]
    user.hold("4", 4)
    assert (player.facing, user.app.scene.rig.name) == (LEFT, "top")


def test_rebinding_goes_on_listening_after_a_reserved_key(user):
    user.choose("Settings", "Controls", "Player 1 up")
    user.tap("caps_lock", "i")
    assert user.app.settings.keys["p1_up"] == "i"


def test_a_text_field_has_a_caret_and_takes_a_paste(user, monkeypatch):
    from tanks3d.ui.dialogs.text_prompt import TextPrompt

    accepted = []
    user.app.push(TextPrompt(user.app, "Name", "tank", accepted.append, most=12))
    user.tap("home", "delete", "arrow_right")
    user.type("-")
    monkeypatch.setattr(pyperclip, "paste", lambda: "1\n2 much too long")
    user.app.devices.press("lcontrol")
    user.tap("v")
    user.app.devices.release("lcontrol")
    user.tap("end", "backspace", "enter")
    assert accepted == ["a-1 2 muchn"]


def test_a_quality_that_comes_out_black_is_left_for_one_that_does_not(user, monkeypatch):
    user.start(WALLED)
    user.app.change_settings(quality="high")
    with monkeypatch.context() as driver:
        driver.setattr(user.app.renderer, "aim", lambda *_: None)
        user.look()
    assert user.look()[200:400, 300:600].mean() > 60
    assert user.app.renderer.quality.name == "medium"
    assert "graphics driver" in " ".join(user.app.notices)


def test_on_windows_a_folder_is_opened_by_its_path(tmp_path, monkeypatch):
    from tanks3d.ui.platform import folders

    opened = []
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(folders, "os", SimpleNamespace(startfile=opened.append))
    folders.reveal(tmp_path / "Иван")
    assert opened == [tmp_path / "Иван"]


def test_a_forbidden_folder_is_tried_once(tmp_path, monkeypatch):
    """Windows says that such a folder is writable, and `tempfile` then tries it for hours."""
    modes = []

    def refuse(path, mode=0o777):
        if Path(path) == tmp_path:
            raise FileExistsError
        modes.append(mode)
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "mkdir", refuse)
    with pytest.raises(UserError, match="Permission denied"):
        write_atomically(tmp_path / "export.txt", b"")
    assert modes == [0o777], "and what is written there gets the folder's usual permissions"
