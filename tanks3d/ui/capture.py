"""The real game's frames without a player: `screenshot` and `bench`."""

import ctypes
import ctypes.util
import io
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Final

from PIL import Image

from tanks3d.errors import UserError
from tanks3d.match.game import Game
from tanks3d.rules.buttons import IDLE, TICKS_PER_SECOND, Command
from tanks3d.rules.game import Outcome
from tanks3d.storage.files import write_atomically
from tanks3d.ui.platform.engine import Display, has_display, start_engine
from tanks3d.ui.platform.window import MODEST_SIZE

if TYPE_CHECKING:
    from tanks3d.ui.app import App
    from tanks3d.ui.loop import Loop

TICK: Final = 1 / TICKS_PER_SECOND
_TICKS_THAT_SHOW: Final = 120
"""No spark or smoke lasts longer, so a screenshot need not animate the ticks before these."""
_WARM_UP_FRAMES: Final = 10


def scripted(app: "App", game: Game, commands: Iterator[Command]) -> None:
    """Put `game` on screen with a script in place of player 1's keys."""
    from tanks3d.ui.play.flow import play_screen

    app.push(play_screen(app, game, commands))


def open_loop(display: Display, window: bool = False) -> "Loop":
    base = start_engine(display.size or MODEST_SIZE, window=window, interactive=False)
    from tanks3d.ui.app import App
    from tanks3d.ui.loop import Loop

    return Loop(App(base, display, remembers=False))


def grab(app: "App") -> Image.Image:
    texture = app.base.win.get_screenshot()
    size, pixels = (texture.get_x_size(), texture.get_y_size()), texture.get_ram_image_as("RGB")
    return Image.frombytes("RGB", size, bytes(pixels)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def screenshot(
    display: Display, game: Game, commands: Iterator[Command], ticks: int, path: Path
) -> None:
    picture_format = Image.registered_extensions().get(path.suffix.lower())
    if picture_format not in ("PNG", "JPEG", "WEBP", "BMP"):
        raise UserError(f"{path}: end the name with .png, .jpg, .webp or .bmp")
    app = (loop := open_loop(display)).app
    for _ in range(ticks - _TICKS_THAT_SHOW):
        if game.stage.outcome is Outcome.UNFINISHED:
            game.step((next(commands, IDLE),))
    scripted(app, game, commands)
    for _ in range(min(ticks, _TICKS_THAT_SHOW)):
        if not game.stage.over:
            loop.frame(TICK, render=False)
    for _ in range(3):  # a first frame can be blank, and the second may lower the quality
        loop.frame(0)
    stream = io.BytesIO()
    grab(app).save(stream, picture_format)
    write_atomically(path, stream.getvalue())


def frame_timer(loop: "Loop") -> Callable[[], float]:
    """A function that plays one tick, waits until it is drawn, and returns the milliseconds."""
    names = map(ctypes.util.find_library, ("GL", "OpenGL", "opengl32"))
    finish = ctypes.CDLL(next(filter(None, names), "libGL.so.1")).glFinish

    def frame() -> float:
        before = time.perf_counter()
        loop.frame(TICK)
        finish()
        return (time.perf_counter() - before) * 1000

    return frame


def bench(
    display: Display, game: Game, commands: Iterator[Command], frames: int, started: float
) -> dict[str, object]:
    app = (loop := open_loop(display, window=has_display())).app
    scripted(app, game, commands)
    frame = frame_timer(loop)
    frame()
    startup = time.perf_counter() - started
    for _ in range(_WARM_UP_FRAMES):
        frame()
    cpu = time.process_time()
    times = sorted(frame() for _ in range(frames))
    cpu = time.process_time() - cpu
    return {
        "mean_ms": round(statistics.fmean(times), 2),
        "p50_ms": round(statistics.median(times), 2),
        "p99_ms": round(times[int(frames * 0.99)], 2),
        "cpu_ms": round(cpu * 1000 / frames, 2),
        "startup_s": round(startup, 2),
        "peak_rss_mb": peak_memory_mb(),
        "quality": app.renderer.quality,
        "size": f"{app.base.win.get_x_size()}x{app.base.win.get_y_size()}",
        "ursina": version("ursina"),
        "renderer": app.base.win.get_gsg().get_driver_renderer(),
    }


def peak_memory_mb() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)
