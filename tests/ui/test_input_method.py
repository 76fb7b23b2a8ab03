"""Chinese through a real input method, fcitx5, in a real window under Xvfb."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PINYIN = Path("/usr/share/fcitx5/addon/pinyin.conf")
PROFILE = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=pinyin
[GroupOrder]
0=Default
"""
ADDONS = "keyboard,xcb,xim,classicui,pinyin,punctuation"


@pytest.fixture
def fcitx(open_window, tmp_path, monkeypatch):
    """The input method, in Chinese from the start, on the windows' display and no other."""
    if not (shutil.which("fcitx5") and PINYIN.exists()):
        pytest.skip("needs fcitx5 and fcitx5-pinyin")
    settings = tmp_path / "fcitx5"
    settings.mkdir()
    (settings / "profile").write_text(PROFILE)
    (settings / "config").write_text("[Behavior]\nActiveByDefault=True\n")
    monkeypatch.setenv("XMODIFIERS", "@im=fcitx")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    with subprocess.Popen(
        ["fcitx5", "--disable=all", f"--enable={ADDONS}"],
        env={**os.environ, **folders, "DISPLAY": open_window.display},
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        next(line for line in process.stderr if "Loaded addon xim" in line)
        yield process
        process.kill()


def open_name_field(window):
    window.press("Return", "ModesScreen")
    while window.state["choices"][window.state["selected"]] != "Players":
        before = window.state["selected"]
        window.xdotool("key", "Down")
        window.until(lambda state, before=before: state["selected"] != before)
    window.press("Return", "SeatsScreen")
    window.xdotool("key", "Down")
    window.press("Return", "TextPrompt")


def text_becomes(window, text):
    window.until(lambda state: state.get("text") == text)


def test_chinese_is_typed_in_a_field_and_the_same_keys_drive_afterwards(fcitx, open_window):
    window = open_window()
    open_name_field(window)
    window.xdotool("type", "tanke ")
    text_becomes(window, "坦克")
    # While a word is being spelled, these keys are the input method's, and not the field's.
    window.xdotool("key", "w", "Escape", "o", "k", "k", "BackSpace", "Return")
    text_becomes(window, "坦克ok")
    window.xdotool("key", "BackSpace", "7")
    text_becomes(window, "坦克o7")
    window.press("Return", "SeatsScreen")
    window.press("Escape", "ModesScreen")
    window.xdotool("key", "Prior", "Next")
    window.press("Return", "PlayScreen")
    window.xdotool("keydown", "w")
    window.until(lambda state: state["y"] < 190)
    window.xdotool("keyup", "w")
    window.until(lambda state: state["held"] == [])


def test_typing_goes_on_in_latin_if_the_input_method_quits(fcitx, open_window):
    window = open_window()
    open_name_field(window)
    window.xdotool("type", "ma ")
    window.until(lambda state: state["text"])
    # Let two frames pass, since Xlib would wait for ever on a request to follow the caret.
    window.xdotool("mousemove", "--window", window.id, "5", "5", "mousedown", "1")
    window.until(lambda state: "mouse1" in state["held"])
    window.xdotool("mouseup", "1")
    window.until(lambda state: not state["held"])
    fcitx.kill()
    window.until(lambda state: not state["input method"])
    window.xdotool("key", "BackSpace", "x")
    text_becomes(window, "x")
    window.press("Return", "SeatsScreen")
    window.process.terminate()
    window.process.wait(20)
