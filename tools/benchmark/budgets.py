"""What the better qualities and the heavier modes cost, beside `fast` on the dense map."""

import statistics
from itertools import product, repeat
from time import process_time

from tanks3d.bench.crowded_battle import crowded, restless_driver
from tanks3d.bench.frames import frame_timer
from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, EXPEDITION, VERSUS
from tanks3d.match.runner import Runner
from tanks3d.rules.buttons import IDLE
from tanks3d.storage.settings import CAMERAS
from tanks3d.ui import capture
from tanks3d.ui.platform.engine import Display
from tools.benchmark.load import load_of
from tools.benchmark.shared import (
    YARDSTICKS,
    Report,
    bot_game,
    open_title,
    output_of,
    yardstick_level,
)


def qualities() -> Report:
    """By CPU time, for which a software renderer stands in for a graphics card."""
    bench = ("-m", "tanks3d", "bench", YARDSTICKS / "dense.txt", "--tanks", 6, "--json")
    runs = {
        name: output_of(*bench, "--quality", name, "--frames", frames)
        for name, frames in (("fast", 300), ("medium", 40), ("high", 10))
    }
    for name, run in runs.items():
        times = run["cpu_ms"] / runs["fast"]["cpu_ms"]
        yield f"{name}: {run['cpu_ms']} ms of CPU, {times:.1f}x; {run['peak_rss_mb']} MB"


def load() -> Report:
    """`high` at 1920x1080, on every stage from every camera. Nothing is rendered."""
    app = (loop := capture.open_loop(Display((1920, 1080), quality="high"))).app
    loads, python = [], []
    for stage, camera in product(range(1, len(packs.campaign().levels) + 1), CAMERAS):
        app.change_settings(camera=camera)
        Runner(game := bot_game(BATTLE, stage)).skip(400)
        capture.scripted(app, game, repeat(IDLE))
        for _ in range(3):
            started = process_time()
            for _ in range(40):
                loop.frame(capture.TICK, render=False)
            spent = (process_time() - started) * 1000 / 40
            loads.append((load_of(app), f"stage {stage}, {camera}"))
        python.append(spent)
        app.close_screens()
    for measure in ("draw_calls", "triangles"):
        most, where = max((getattr(each, measure), where) for each, where in loads)
        yield f"most {measure.replace('_', ' ')}: {most:,} ({where})"
    yield f"Python: {statistics.fmean(python):.2f} ms a frame"


def modes() -> Report:
    """Five seconds of each on `fast`, from ten seconds in."""
    app = (loop := open_title()).app
    frame = frame_timer(loop)

    def timed(game: Game, camera: str) -> tuple[float, float]:
        app.change_settings(camera=camera)
        Runner(game).skip(600 * bool(game.bots))
        capture.scripted(app, game, restless_driver(0))
        frame()
        started = process_time()
        median = statistics.median(frame() for _ in range(300))
        cpu = (process_time() - started) * 1000 / 300
        app.close_screens(keep=1)
        return median, cpu

    dense, dense_cpu = timed(crowded(yardstick_level("dense"), 6), "top")
    yield f"dense: median {dense:.1f} ms, {dense_cpu:.1f} ms of CPU"
    for name, game, camera in (
        ("first boss", bot_game(EXPEDITION, 4), "top"),
        ("last boss", bot_game(EXPEDITION, 16), "top"),
        ("versus", bot_game(VERSUS, 1, 4), "top"),
        ("two-way split", bot_game(BATTLE, 5, 2), "chase"),
        ("four-way split", bot_game(BATTLE, 5, 4), "chase"),
    ):
        median, cpu = timed(game, camera)
        yield f"{name}: median {median / dense:.2f}x, CPU {cpu / dense_cpu:.2f}x"
