"""How long a player waits for things."""

import statistics
import subprocess
import sys
from dataclasses import replace

from tanks3d.bench.frames import frame_timer
from tanks3d.levels.collection import library, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.match import saves
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.playback import Playback
from tanks3d.match.recorder import record
from tanks3d.match.runner import Runner
from tanks3d.rules.game import NEXT, RESTART, Setup
from tanks3d.storage.files import data_folder, write_atomically
from tanks3d.storage.recordings.files import encode
from tools.benchmark.shared import (
    YARDSTICKS,
    Report,
    milliseconds,
    open_title,
    tiled,
    yardstick_level,
)


def launch() -> Report:
    """Both as whole processes, from starting Python to the end of the first frame."""
    to_title = (
        "import os, tanks3d.cli.commands, tools.benchmark.shared as s;"
        "s.open_title(True); os._exit(0)"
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
    app = (loop := open_title()).app
    frame, campaign = frame_timer(loop), packs.campaign()
    from tanks3d.ui.editor.screen import EditorScreen
    from tanks3d.ui.library.stage_choice import StageChoice
    from tanks3d.ui.menus.starting import play_screen, replay_screen
    from tanks3d.ui.play.replay_viewer import ReplayScreen

    app.push(play := play_screen(app, Game(BATTLE, campaign, Setup(practice=True))))
    delays = []
    for attempt in range(8):
        for _ in range(90 if not attempt else 21):
            frame()
        key, start, frames_taken = "ad"[attempt % 2], play.scene.stage.players[0].facing, 0
        app.devices.press(key)
        while play.scene.stage.players[0].facing == start:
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

    game = Game(BATTLE, campaign, Setup(players=2), bots=(0, 1))
    runner = Runner(game, listeners=[game.history])
    while game.history.ticks < 30 * 3600:
        if game.stage.over:
            runner.begin(RESTART if game.stage.outcome.is_loss else NEXT)
        runner.step()
    write_atomically(path := data_folder() / "long.t3r", encode(record(game)()))
    yield (
        f"30-minute game: an autosave takes {milliseconds(lambda: record(game)):.1f} ms of its "
        f"frame, "
        f"and continuing it {milliseconds(lambda: saves.game_as_saved(path)):.0f} ms"
    )
    opening = milliseconds(lambda: app.push(replay_screen(app, Playback(path))))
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
