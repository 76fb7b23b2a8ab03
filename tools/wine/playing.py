"""Playing the first stage in a window, with real key presses."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from subprocess import Popen
from typing import Final

from tanks3d.match.playback import Playback
from tanks3d.rules.game import AnyStage
from tools.wine.computer import Computer

_LONGEST_WAIT: Final = 900
"""Seconds. It allows for pip's installing on an emulated processor."""


def _wait_for(program: Popen[bytes], found: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _LONGEST_WAIT
    while not found():
        if program.poll() is not None or time.monotonic() > deadline:
            raise SystemExit(f"There was no {what}.")
        time.sleep(1)


def play_a_stage(computer: Computer, line: str, folder: Path, name: str) -> None:
    """Starts the game with that command line, and loses the stage by shooting its own base.

    The game is followed through the replay that it writes every ten seconds, which this system
    plays back and so verifies. At the end it must close cleanly.
    """
    players_folder = computer.home / "AppData/Local/tanks3d"
    shutil.rmtree(players_folder, ignore_errors=True)  # or the title would offer to continue

    def window() -> str:
        return computer.xdotool("search", "--onlyvisible", "--name", "^Tanks 3D$")

    def stages() -> list[AnyStage]:
        return [Playback(path).game.stage for path in players_folder.glob("replays/recent/*.t3r")]

    def is_lost() -> bool:
        return any(stage.outcome.is_loss for stage in stages())

    program = computer.start(line, folder)
    _wait_for(program, window, "window")
    computer.xdotool("sleep", "10", "key", "Return")  # Play
    computer.xdotool("sleep", "2", "key", "Return")  # Campaign
    _wait_for(program, stages, "stage")
    computer.photograph(f"{name}-stage")

    computer.xdotool("keydown", "Right", "keydown", "space")
    _wait_for(program, is_lost, "end to the stage")
    computer.xdotool("keyup", "Right", "keyup", "space")
    computer.photograph(f"{name}-end")

    computer.xdotool("key", "alt+F4")
    if status := program.wait(_LONGEST_WAIT):
        raise SystemExit(f"The game ended with status {status}.")
    print(f"{name}: a stage was played to its end, and its replay verified.", flush=True)
