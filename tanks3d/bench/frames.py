"""Timing the real game's frames."""

import ctypes
import ctypes.util
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING, Final

from tanks3d.match.game import Game
from tanks3d.rules.buttons import Command
from tanks3d.ui.capture import TICK, open_loop, scripted
from tanks3d.ui.platform.engine import Display, has_display

if TYPE_CHECKING:
    from tanks3d.ui.loop import Loop

_WARM_UP_FRAMES: Final = 10


def _opengl() -> ctypes.CDLL:
    for name in ("GL", "OpenGL", "opengl32"):  # on Linux, macOS and Windows
        if path := ctypes.util.find_library(name):
            return ctypes.CDLL(path)
    return ctypes.CDLL("libGL.so.1")  # a Linux without the tools that find libraries


def frame_timer(loop: "Loop", render: bool = True) -> Callable[[], float]:
    """A function that plays one tick, waits until it is drawn, and returns the milliseconds.

    Unless it is to `render`, a frame does all but the drawing.
    """
    wait_for_the_driver = _opengl().glFinish

    def frame() -> float:
        before = time.perf_counter()
        loop.frame(TICK, render)
        wait_for_the_driver()
        return (time.perf_counter() - before) * 1000

    return frame


def measure(
    display: Display,
    game: Game,
    commands: Iterator[Command],
    frames: int,
    started: float,
    render: bool = True,
) -> dict[str, object]:
    """Plays that many frames, and gives the figures. The program began at `started`."""
    loop = open_loop(display, window=has_display())
    app = loop.app
    scripted(app, game, commands)
    frame = frame_timer(loop, render)
    frame()
    startup = time.perf_counter() - started
    for _ in range(_WARM_UP_FRAMES):
        frame()
    cpu_before = time.process_time()
    times = sorted(frame() for _ in range(frames))
    cpu_seconds = time.process_time() - cpu_before
    return {
        "mean_ms": round(statistics.fmean(times), 2),
        "p50_ms": round(statistics.median(times), 2),
        "p99_ms": round(times[int(frames * 0.99)], 2),
        "max_ms": round(times[-1], 2),
        "cpu_ms": round(cpu_seconds * 1000 / frames, 2),
        "startup_s": round(startup, 2),
        "peak_rss_mb": peak_memory_mb(),
        "quality": app.renderer.quality.name,
        "size": f"{app.base.win.get_x_size()}x{app.base.win.get_y_size()}",
        "ursina": version("ursina"),
        "renderer": app.base.win.get_gsg().get_driver_renderer(),
    }


def peak_memory_mb() -> int | None:
    """The most memory that this process has held. Python cannot tell on Windows."""
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if sys.platform == "darwin":  # it counts bytes, where Linux counts kilobytes
        return peak // 1024**2
    return peak // 1024
