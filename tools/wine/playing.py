"""Playing the first stage in a window, with real key presses."""

import time
from collections.abc import Callable
from pathlib import Path
from subprocess import Popen
from typing import Final

from tanks3d.match.playback import Playback
from tools.wine.computer import Computer

_LONGEST_WAIT: Final = 900
"""In seconds, like all times here. It allows for pip's installing on an emulated processor."""
_TIME_TO_LOAD: Final = 15
_TIME_TO_DRIVE: Final = 1
_TIME_TO_FIRE: Final = 20


def _wait_for(program: Popen[bytes], found: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _LONGEST_WAIT
    while not found():
        if program.poll() is not None or time.monotonic() > deadline:
            raise SystemExit(f"There was no {what}.")
        time.sleep(1)


def _hold(computer: Computer, key: str, seconds: float) -> None:
    computer.xdotool("keydown", key, "sleep", str(seconds), "keyup", key)


def play_a_stage(computer: Computer, line: str, folder: Path, name: str) -> None:
    """Starts the game with that command line, and loses the stage by shooting its own base.

    The game must then close cleanly, and leave a replay that this system plays to the same end.
    """
    replays = computer.home / "AppData/Local/tanks3d/replays"
    earlier = set(replays.rglob("*.t3r"))

    def window() -> str:
        return computer.xdotool("search", "--onlyvisible", "--name", "^Tanks 3D$")

    program = computer.start(line, folder)
    _wait_for(program, window, "window")
    time.sleep(_TIME_TO_LOAD)
    computer.photograph(f"{name}-title")

    computer.xdotool("key", "Return", "sleep", "2", "key", "Return")  # Play, Campaign
    time.sleep(_TIME_TO_LOAD)
    _hold(computer, "Right", _TIME_TO_DRIVE)
    computer.photograph(f"{name}-stage")
    _hold(computer, "space", _TIME_TO_FIRE)
    computer.photograph(f"{name}-end")

    computer.xdotool("key", "alt+F4")
    if status := program.wait(_LONGEST_WAIT):
        raise SystemExit(f"The game ended with status {status}.")
    new = set(replays.rglob("*.t3r")) - earlier
    if not new:
        raise SystemExit("The game left no replay.")
    stage = Playback(new.pop()).game.stage
    if not stage.outcome.is_loss:
        raise SystemExit("The stage was not played to its end.")
    print(f"{name}: a stage of {stage.tick} ticks was played, and its replay verified.")
