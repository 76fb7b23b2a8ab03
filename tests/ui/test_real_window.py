"""A real window under Xvfb, with real key presses from xdotool."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from tanks3d.match.playback import restore
from tests.support import skip_unless

KEYCODE_OF_US_W = "25"


class Window:
    def __init__(self, display, *arguments):
        self._environment = {**os.environ, "DISPLAY": display}
        self.process = subprocess.Popen(
            [
                sys.executable,
                Path(__file__).with_name("watched_game.py"),
                *arguments,
                "--size",
                "640x480",
            ],
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._lines, self.state = queue.Queue(), {}
        threading.Thread(
            target=lambda: list(map(self._lines.put, self.process.stdout)), daemon=True
        ).start()
        self.until(lambda state: state)
        self.id = self.xdotool("search", "--sync", "--name", "^Tanks 3D$").split()[0]
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *arguments):
        return subprocess.check_output(
            ["xdotool", *arguments], env=self._environment, text=True, timeout=30
        )

    def until(self, wanted):
        deadline = time.monotonic() + 20
        while not wanted(self.state):
            self.state = json.loads(self._lines.get(timeout=max(deadline - time.monotonic(), 0)))
        return self.state

    def press(self, key, leads_to):
        self.xdotool("key", key)
        self.until(lambda state: state["screen"] == leads_to)


@pytest.fixture
def open_window():
    missing = [name for name in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(name)]
    skip_unless(not missing, f"needs {', '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x768x24"]
    windows = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        display = f":{server.stdout.readline().strip()}"

        def open_window(*arguments, layout="us"):
            subprocess.run(["setxkbmap", "-display", display, layout], check=True)
            windows.append(Window(display, *arguments))
            return windows[-1]

        yield open_window
        for window in windows:
            window.process.kill()
            window.process.wait()
        server.terminate()


def test_from_the_title_move_break_a_brick_change_camera_pause_and_quit(open_window):
    window = open_window()
    window.press("Return", "StageChoice")
    window.press("Return", "BattlePlay")
    bricks = window.until(lambda state: state["phase"] == "live")["bricks by player"]
    window.xdotool("keydown", "Up")
    window.until(lambda state: state["y"] < 176)
    window.xdotool("keyup", "Up", "keydown", "Down")
    window.until(lambda state: state["y"] == 192)
    window.xdotool("keyup", "Down", "keydown", "Left")
    window.until(lambda state: state["x"] == 0)
    window.xdotool("keyup", "Left", "keydown", "Up")
    window.until(lambda state: state["y"] <= 170)
    window.xdotool("keyup", "Up", "key", "Right", "key", "space")
    window.until(lambda state: state["bricks by player"] < bricks)
    window.xdotool("key", "c")
    window.until(lambda state: state["camera"] == "flat")
    window.press("Escape", "PauseScreen")
    window.xdotool("key", "Up", "key", "Return")
    assert window.process.wait(30) == 0
    assert window.process.stderr.read() == ""


@pytest.mark.parametrize(("layout", "label"), [("fr", "Z"), ("ru", "Ц")])
def test_keys_go_by_position_and_losing_focus_pauses_and_lets_go(open_window, layout, label):
    window = open_window("play", "--practice", layout=layout)
    window.xdotool("keydown", KEYCODE_OF_US_W)
    assert window.until(lambda state: state["y"] < 190)["up key"] == label
    root = window.xdotool("search", "--maxdepth", "0", "").split()[0]
    window.xdotool("windowfocus", root)
    assert window.until(lambda state: state["screen"] == "PauseScreen")["held"] == []


def test_a_click_counts_while_a_modifier_is_held(open_window):
    window = open_window()
    window.xdotool("mousemove", "--window", window.id, "100", "130")
    window.xdotool("keydown", "Shift_L")
    window.until(lambda state: state["held"] == ["lshift"])
    window.xdotool("click", "1")
    window.until(lambda state: state["screen"] == "StageChoice")


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 1), ("SIGHUP", 1), ("SIGINT", 130)])
def test_a_signal_in_the_middle_of_a_tick_saves_the_whole_game(
    open_window, user_folders, monkeypatch, name, status
):
    monkeypatch.setenv("SIGNAL_IN_A_TICK", name)
    window = open_window("play")
    window.xdotool("keydown", "Up")
    assert window.process.wait(30) == status
    (save,) = user_folders.glob("saves/*.t3r")
    assert restore(save).stage.players[0].y < 190


@pytest.mark.parametrize("quality", ["fast", "high"])
def test_a_window_of_any_shape_is_drawn_without_complaint(open_window, quality):
    window = open_window("edit", "--quality", quality)
    for size in ([40, 40], [1, 700], [900, 1], [1, 1], [320, 240]):
        window.xdotool("windowsize", window.id, *map(str, size))
        window.until(lambda state: state["size"] == size)  # noqa: B023
    window.process.terminate()
    window.process.wait(30)
    assert window.process.stderr.read() == ""
