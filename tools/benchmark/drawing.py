"""How long a frame takes, and how evenly."""

import statistics
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, repeat
from operator import itemgetter

from tanks3d.bench import crowded_battle
from tanks3d.bench.crowded_battle import crowded
from tanks3d.bench.frames import frame_timer
from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, DASH, ONSLAUGHT, RICOCHET
from tanks3d.rules.battle.actors import PowerUp
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import IDLE
from tanks3d.rules.game import Setup
from tanks3d.storage.settings import CAMERAS
from tanks3d.ui import capture
from tools.benchmark.shared import (
    YARDSTICKS,
    Report,
    bot_game,
    open_title,
    output_of,
    yardstick_level,
)

MAPS = {"dense": 6, "big": 40}
"""The yardsticks' maps, and their tanks."""
NIGHT_STAGE = 5


def frames() -> Report:
    """The quieter of two alternating runs each."""
    for name, tanks in MAPS.items():
        arguments = (YARDSTICKS / f"{name}.txt", "--tanks", tanks)
        bench = ("-m", "tanks3d", "bench", *arguments, "--json", "--quality", "fast")
        plain_runs, our_runs = [], []
        for _ in range(2):
            plain_runs.append(output_of(YARDSTICKS / "plain_ursina.py", *arguments, "--frames", 30))
            our_runs.append(output_of(*bench))
        plain, ours = (min(runs, key=itemgetter("p50_ms")) for runs in (plain_runs, our_runs))
        yield (
            f"{name}, ursina {ours['ursina']}: fast {ours['p50_ms']} ms (p99 {ours['p99_ms']}, "
            f"{ours['peak_rss_mb']} MB), plain {plain['p50_ms']} ms, "
            f"{plain['p50_ms'] / ours['p50_ms']:.1f}x "
            f"({plain['cpu_ms'] / ours['cpu_ms']:.1f}x by CPU time)"
        )


def parts() -> Report:
    """The same battle again and again, each time with one more part taken out of the picture."""
    app = (loop := open_title()).app
    frame, names = frame_timer(loop), ("scenery", "sprites", "tank", "terrain chunk")

    def median_without(game: Game, missing: Sequence[str]) -> float:
        capture.scripted(app, game, crowded_battle.restless_driver(0))
        frame()
        for name in missing:
            app.renderer.root.find_all_matches(f"**/{name}").stash()
        median = statistics.median(frame() for _ in range(200))
        app.close_screens(keep=1)
        return median

    for level, tanks in MAPS.items():
        times = [
            median_without(crowded(yardstick_level(level), tanks), names[:count])
            for count in range(len(names) + 1)
        ]
        costs = (f"{n} {a - b:.1f}" for n, (a, b) in zip(names, pairwise(times), strict=True))
        yield f"{level}, {times[0]:.1f} ms: {', '.join(costs)}, the rest {times[-1]:.1f}"


def evenness() -> Report:
    """Each frame's best of three equal runs takes out the noise of a shared machine.

    It would hide what happens only once, too, so the first run is also given alone.
    """
    app = (loop := open_title()).app
    frame, dense = frame_timer(loop), yardstick_level("dense")

    def run(game: Game) -> list[float]:
        capture.scripted(app, game, crowded_battle.restless_driver(0))
        times = []
        for tick in range(310):
            if isinstance(game.stage, Stage) and (
                kind := {100: "shovel", 200: "grenade"}.get(tick)
            ):
                player = game.stage.players[0]
                game.stage.power_up = PowerUp(kind, player.x, player.y)
            times.append(frame())
        app.close_screens(keep=1)
        return times[10:]

    def spread(times: Iterable[float]) -> float:
        ordered = sorted(times)
        return ordered[int(len(ordered) * 0.99)] / statistics.median(ordered)

    cases: list[tuple[str, str, Callable[[], Game]]] = [
        *((camera, camera, lambda: crowded(dense, 6)) for camera in CAMERAS),
        ("two bots, at night", "top", lambda: bot_game(BATTLE, NIGHT_STAGE, 2)),
        ("split screen", "chase", lambda: bot_game(BATTLE, NIGHT_STAGE, 2)),
        ("onslaught", "top", lambda: bot_game(ONSLAUGHT, 1)),
        ("ricochet", "top", lambda: bot_game(RICOCHET, 8)),
        ("dash", "top", lambda: bot_game(DASH, 8)),
    ]
    for name, camera, fresh in cases:
        app.change_settings(camera=camera)
        runs = [run(fresh()) for _ in range(3)]
        best = list(map(min, *runs))
        yield (
            f"{name}: median {statistics.median(best):.1f} ms, p99 {spread(best):.2f}x; "
            f"first run {spread(runs[0]):.2f}x, worst {max(runs[0]):.0f} ms"
        )


def stages() -> Report:
    """Every stage, as the bot plays its first five seconds."""
    app = (loop := open_title()).app
    frame, pack, medians = frame_timer(loop), packs.campaign(), {}
    for stage in range(1, len(pack.levels) + 1):
        capture.scripted(app, Game(BATTLE, pack, Setup(stage), bots=(0,)), repeat(IDLE))
        medians[stage] = statistics.median(frame() for _ in range(300))
        app.close_screens(keep=1)
    yield ", ".join(f"{stage}: {median:.1f}" for stage, median in medians.items())
    times = medians.values()
    yield f"from {min(times):.1f} to {max(times):.1f} ms, median {statistics.median(times):.1f}"
