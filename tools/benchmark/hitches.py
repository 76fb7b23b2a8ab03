"""Python's slowest frames on `high`: what a player with a good graphics card waits for."""

import os
from itertools import repeat
from time import thread_time
from typing import TYPE_CHECKING, Final

from tanks3d.match.modes import BATTLE, DASH, EXPEDITION, ONSLAUGHT, RICOCHET, VERSUS
from tanks3d.rules.buttons import IDLE
from tanks3d.ui import capture
from tanks3d.ui.platform.engine import Display, start_engine
from tools.benchmark.shared import Report, bot_game

if TYPE_CHECKING:
    from tanks3d.ui.loop import Loop

_SIZE: Final = (1920, 1080)
_FRAMES: Final = 1500
_FRAMES_AFTER_A_CHANGE: Final = 60
_CASES: Final = (
    # The mode, the stage, how many bots play, and the camera.
    (BATTLE, 18, 1, "top"),
    (BATTLE, 18, 1, "chase"),
    (BATTLE, 23, 1, "cockpit"),
    (EXPEDITION, 13, 1, "top"),
    (EXPEDITION, 4, 1, "iso"),
    (EXPEDITION, 8, 1, "cockpit"),
    (EXPEDITION, 12, 1, "chase"),
    (EXPEDITION, 16, 1, "flat"),
    (RICOCHET, 8, 1, "top"),
    (DASH, 8, 1, "top"),
    (VERSUS, 1, 4, "top"),
    (ONSLAUGHT, 1, 1, "top"),
    (ONSLAUGHT, 1, 1, "chase"),
    (BATTLE, 18, 4, "chase"),
)


def _open_loop() -> "Loop":
    """The app as a player has it, which saves its games and has sound, but with no window."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    base = start_engine(_SIZE, window=False, interactive=False)
    from tanks3d.ui.app import App
    from tanks3d.ui.loop import Loop

    return Loop(App(base, Display(_SIZE, quality="high"), audible=True))


def _frame_ms(loop: "Loop") -> float:
    """By this thread's CPU time, which other programs disturb little. Nothing is rendered."""
    started = thread_time()
    loop.frame(capture.TICK, render=False)
    return (thread_time() - started) * 1000


def hitches() -> Report:
    loop = _open_loop()
    app = loop.app
    for mode, stage, players, camera in _CASES:
        app.change_settings(camera=camera)
        game = bot_game(mode, stage, players)
        started = thread_time()
        capture.scripted(app, game, repeat(IDLE))
        loop.frame(capture.TICK, render=False)
        opening = (thread_time() - started) * 1000

        times: list[float] = []
        while len(times) < _FRAMES and not game.stage.over:
            times.append(_frame_ms(loop))
        times.sort()
        app.change_settings(later=True, camera="chase" if camera == "top" else "top")
        change = 0.0
        if not game.stage.over:  # or it would be the result screen that is timed
            change = max(_frame_ms(loop) for _ in range(_FRAMES_AFTER_A_CHANGE))
        yield (
            f"{mode.name} {stage}, {players} playing, {camera}, {len(times)} frames: "
            f"median {times[len(times) // 2]:.1f} ms, p99 {times[int(len(times) * 0.99)]:.1f}, "
            f"worst {times[-1]:.1f}; change of camera {change:.1f}; opening {opening:.0f}"
        )
        app.close_screens()
