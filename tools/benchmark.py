"""Every figure in docs/performance.md.

   xvfb-run -s "-screen 0 1280x720x24" python -m tools.benchmark [SECTION...]

Each section runs in a process of its own, with empty user folders.
"""

import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, repeat
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tanks3d.match import skirmish
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, DASH, ONSLAUGHT, RICOCHET, Mode
from tanks3d.match.playback import Playback
from tanks3d.rules.battle.actors import PowerUp
from tanks3d.rules.buttons import IDLE
from tanks3d.rules.game import Outcome, Setup
from tanks3d.rules.level import Level
from tanks3d.rules.preset import Preset
from tanks3d.storage.files import data_folder
from tanks3d.storage.levels import library, packs
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.recordings import write_recording
from tanks3d.storage.settings import CAMERAS
from tanks3d.ui import capture
from tanks3d.ui.engine import Display, start_engine

if TYPE_CHECKING:
    from tanks3d.ui.app import App

YARDSTICKS = Path(__file__).parent / "yardsticks"
MAPS = {"dense": 6, "big": 40}
"""The yardsticks' maps, and their tanks."""
NIGHT_STAGE = 5
Report = Iterator[str]


def output_of(*arguments: object) -> Any:
    command = [sys.executable, *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def yardstick_level(name: str) -> Level:
    return packs.read_pack(YARDSTICKS / f"{name}.txt", {}).level(1)


def tiled(level: Level, width: int, height: int) -> Level:
    rows = [(row * width)[:width] for row in level.cells * height][:height]
    return Level.usual("Tiled", rows)


def crowded(level: Level, tanks: int) -> Game:
    return skirmish.crowd(Game(Pack("", "", (level,)), Setup()), tanks)


def open_title(interactive: bool = False) -> "App":
    base = start_engine(Display().size, window=True, interactive=interactive)
    from tanks3d.ui.app import App
    from tanks3d.ui.screens.title import TitleScreen

    app = App(base, Display(quality="fast"))
    app.push(TitleScreen(app))
    app.back_to_first_screen()
    app.frame(0)
    return app


def frames() -> Report:
    """The quieter of two alternating runs each."""
    for name, tanks in MAPS.items():
        arguments = (YARDSTICKS / f"{name}.txt", "--tanks", tanks)
        bench = ("-m", "tanks3d", "bench", *arguments, "--json", "--quality")
        plain_runs, our_runs = [], []
        for _ in range(2):
            plain_runs.append(output_of(YARDSTICKS / "plain_ursina.py", *arguments, "--frames", 30))
            our_runs.append(output_of(*bench, "fast"))
        plain, ours = (min(runs, key=itemgetter("p50_ms")) for runs in (plain_runs, our_runs))
        high = output_of(*bench, "high", "--frames", 30)
        yield (
            f"{name}, ursina {ours['ursina']}: fast {ours['p50_ms']} ms (p99 {ours['p99_ms']}, "
            f"{ours['peak_rss_mb']} MB), plain {plain['p50_ms']} ms, "
            f"{plain['p50_ms'] / ours['p50_ms']:.1f}x; "
            f"high {high['p50_ms']} ms ({high['peak_rss_mb']} MB)"
        )


def parts() -> Report:
    """The same battle again and again, each time with one more part taken out of the picture."""
    app = open_title()
    frame, names = capture.frame_timer(app), ("scenery", "sprites", "tank", "terrain chunk")

    def median_without(game: Game, missing: Sequence[str]) -> float:
        capture.scripted(app, game, skirmish.restless_driver(0))
        frame()
        for name in missing:
            app.projector.root.find_all_matches(f"**/{name}").stash()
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
    app = open_title()
    frame, dense = capture.frame_timer(app), yardstick_level("dense")

    def bot_game(mode: Mode, stage: int, players: int = 1) -> Game:
        pack = mode.levels(None, {}, Preset(), 1)
        return Game(pack, Setup(stage, players), mode, bots=range(players))

    def run(game: Game) -> list[float]:
        capture.scripted(app, game, skirmish.restless_driver(0))
        times = []
        for tick in range(310):
            if not game.mode.bonus and (kind := {100: "shovel", 200: "grenade"}.get(tick)):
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
    app = open_title()
    frame, pack, medians = capture.frame_timer(app), packs.campaign(), {}
    for stage in range(1, len(pack.levels) + 1):
        capture.scripted(app, Game(pack, Setup(stage), bots=(0,)), repeat(IDLE))
        medians[stage] = statistics.median(frame() for _ in range(300))
        app.close_screens(keep=1)
    yield ", ".join(f"{stage}: {median:.1f}" for stage, median in medians.items())
    times = medians.values()
    yield f"from {min(times):.1f} to {max(times):.1f} ms, median {statistics.median(times):.1f}"


def rules() -> Report:
    def speed(level: Level, tanks: int) -> int:
        return max(
            skirmish.ticks_per_cpu_second(lambda: crowded(level, tanks), 0) for _ in range(3)
        )

    ours, peer = speed(packs.campaign().level(1), 5), output_of(YARDSTICKS / "peer_ticks.py")
    yield f"stage 1, 4 enemies: {ours} ticks per CPU second, peer {peer}, {ours / peer:.1f}x"
    big = yardstick_level("big")
    few, many = 1e6 / 40 / speed(big, 40), 1e6 / 400 / speed(tiled(big, 200, 120), 400)
    yield f"per tank and tick: {few:.2f} us with 40, {many:.2f} us with 400, {many / few:.2f}x"
    from tanks3d.rules.ricochet import flight, stage, tables

    for pixels in (18, 128):
        numbers = tables.RicochetRules(
            speed=pixels, deflector_width=96, extra_hits=20, splitter_percent=0
        )
        field = stage.Stage(tables.Wall("", "", ("9" * 13,) * 9), numbers)
        spent = []
        for _ in range(200):
            while len(field.shells) < 500:
                shell = flight.Shell(
                    (4 + field.dice.roll(200)) * 256, (90 + field.dice.roll(80)) * 256
                )
                shell.aim(field.dice.roll(400) - 200, field.speed, upwards=True)
                field.shells.append(shell)
            if field.outcome is Outcome.UNFINISHED:
                spent.append(milliseconds(lambda: field.step([0])))  # noqa: B023
        yield f"Ricochet, 500 shells at speed {pixels}: {statistics.mean(spent):.2f} ms a tick"


def launch() -> Report:
    """Both as whole processes, from starting Python to the end of the first frame."""
    to_title = (
        "import os, tanks3d.cli.commands, tools.benchmark as b; b.open_title(True); os._exit(0)"
    )
    plain = (
        "import os, sys, time; from tools.yardsticks import plain_ursina as p;"
        "p.WARM_UP_FRAMES = type('Stop', (), {'__index__': lambda _: os._exit(0)})(); p.main()"
    )
    dense = str(YARDSTICKS / "dense.txt")

    def best(*arguments: str) -> float:
        command = [sys.executable, *arguments]
        return min(
            milliseconds(lambda: subprocess.run(command, capture_output=True, check=True))
            for _ in range(4)
        )

    ours, theirs = best("-c", to_title), best("-c", plain, dense)
    yield f"to the title: {ours:.0f} ms, plain {theirs:.0f} ms, {ours / theirs:.2f}x"
    yield f"show on one file: {best('-m', 'tanks3d', 'show', dense):.0f} ms"


def responses() -> Report:
    app = open_title()
    frame, campaign = capture.frame_timer(app), packs.campaign()
    from tanks3d.ui.editor.screen import EditorScreen
    from tanks3d.ui.screens.flow import play_screen
    from tanks3d.ui.screens.replay_viewer import ReplayScreen
    from tanks3d.ui.screens.stage_choice import StageChoice

    app.push(play := play_screen(app, Game(campaign, Setup(practice=True))))
    delays = []
    for attempt in range(8):
        for _ in range(90 if not attempt else 21):
            frame()
        key, start, frames_taken = "ad"[attempt % 2], play.game.stage.players[0].facing, 0
        app.devices.press(key)
        while play.game.stage.players[0].facing == start:
            frames_taken += bool(frame())
        app.devices.release(key)
        delays.append(frames_taken)
    yield f"frames from a key event to the picture: {sorted(delays)}"
    changes = [milliseconds(play.next_stage) + frame() for _ in range(12)]
    yield f"stage change: median {statistics.median(changes):.0f} ms, worst {max(changes):.0f} ms"

    app.push(editor := EditorScreen(app, tiled(yardstick_level("big"), 256, 256)))
    still = statistics.median(frame() for _ in range(40))
    strokes = []
    for step in range(20):
        editor.brush.move_to((110 + 2 * step, 128))
        editor.brush.ink = ("steel", "brick", "water", "trees")[step % 4]
        pressing = milliseconds(lambda: editor.brush.press(erase=False))
        strokes.append(pressing + milliseconds(editor.brush.release) + frame())
    stroke = statistics.median(strokes)
    yield f"editor stroke on 256x256: {stroke:.0f} ms with its frame, which alone is {still:.0f} ms"

    game = Game(campaign, Setup(players=2), bots=(0, 1))
    while len(game.checks) < 30 * 3600:
        if game.stage.over:
            game.restart_stage() if game.stage.lost else game.next_stage()
        game.step(())
    write_recording(path := data_folder() / "long.t3r", game.recording())
    opening = milliseconds(lambda: app.push(ReplayScreen(app, Playback(path))))
    viewer = app.screens[-1]
    assert isinstance(viewer, ReplayScreen)
    seeks = [milliseconds(lambda: viewer.seek(at)) + frame() for at in range(107_000, 0, -7919)]  # noqa: B023
    yield (
        f"30-minute replay ({path.stat().st_size // 1000} kB): opens in {opening:.0f} ms, "
        f"seeks in {statistics.median(seeks):.0f} ms, worst {max(seeks):.0f} ms"
    )

    levels = tuple(replace(campaign.levels[n % 35], name=f"Level {n}") for n in range(1000))
    folder = library.add_pack(Pack("", "", levels), "Thousand")
    opening = (
        milliseconds(lambda: app.push(StageChoice(app, library.open_pack(folder), print))) + frame()
    )
    yield f"opening a pack of 1,000 levels: {opening:.0f} ms"


def memory() -> Report:
    app = open_title()
    from ursina import Entity

    from tanks3d.ui.screens.flow import play_screen

    app.push(play := play_screen(app, Game(packs.campaign(), Setup(), bots=(0,)), repeat(0)))
    for change in range(141):
        for _ in range(3):
            app.frame(0.5)
        if change in (35, 140):  # the same stage both times, with every model loaded once
            gc.collect()
            resident = (
                int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
                >> 20
            )
            nodes = app.base.render.count_num_descendants()
            entities = sum(isinstance(thing, Entity) for thing in gc.get_objects())
            yield f"after {change} stage changes: {resident} MB, {nodes} nodes, {entities} entities"
        play.next_stage()
    yield f"peak: {capture.peak_memory_mb()} MB"


def resting() -> Report:
    app = open_title(interactive=True)
    from tanks3d.ui.screens.flow import play_screen

    def share_of_a_core() -> float:
        for seconds in (1.5, 4):
            cpu, until = time.process_time(), time.perf_counter() + seconds
            app.run_while(lambda: time.perf_counter() < until)  # noqa: B023
        return (time.process_time() - cpu) / seconds

    yield f"title, demo running: {share_of_a_core():.0%} of a core"
    app.now += 60
    yield f"title, left alone: {share_of_a_core():.0%}"
    app.push(play := play_screen(app, Game(packs.campaign(), Setup())))
    play.pause()
    yield f"paused: {share_of_a_core():.0%}"
    app.pop()
    subprocess.run(["xdotool", "search", "--name", "^Tanks 3D$", "windowunmap"], check=True)
    yield f"minimised during play: {share_of_a_core():.0%}"


SECTIONS = {
    s.__name__: s
    for s in (frames, parts, evenness, stages, rules, launch, responses, memory, resting)
}


def main() -> None:
    names = sys.argv[1:] or list(SECTIONS)
    if len(names) > 1:
        for name in names:
            subprocess.run([sys.executable, "-m", "tools.benchmark", name], check=True)
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ["TANKS3D_HOME"] = home
        for line in SECTIONS[names[0]]():
            print(f"{names[0]:10} {line}", flush=True)


if __name__ == "__main__":
    main()
