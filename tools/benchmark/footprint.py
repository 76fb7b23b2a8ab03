"""What the game takes from the rest of the machine."""

import gc
import os
import subprocess
import time
from pathlib import Path

from tanks3d.bench.frames import peak_memory_mb
from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.rules.game import Setup
from tools.benchmark.shared import (
    Report,
    open_title,
)


def memory() -> Report:
    app = (loop := open_title()).app
    from ursina import Entity

    from tanks3d.ui.garbage import collect_between_scenes
    from tanks3d.ui.menus.starting import play_screen

    app.push(play := play_screen(app, Game(BATTLE, packs.campaign(), Setup(), bots=(0,)), {}))
    for change in range(141):
        for _ in range(3):
            loop.frame(0.5)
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
        collect_between_scenes()  # as `Loop.run` does
    yield f"peak: {peak_memory_mb()} MB"


def resting() -> Report:
    app = (loop := open_title(interactive=True)).app
    from tanks3d.ui.menus.starting import play_screen

    def share_of_a_core() -> float:
        for seconds in (1.5, 4):
            cpu, until = time.process_time(), time.perf_counter() + seconds
            loop.run(lambda: time.perf_counter() > until)  # noqa: B023
        return (time.process_time() - cpu) / seconds

    yield f"title, demo running: {share_of_a_core():.0%} of a core"
    app.now += 60
    yield f"title, left alone: {share_of_a_core():.0%}"
    app.push(play := play_screen(app, Game(BATTLE, packs.campaign(), Setup())))
    play.pause()
    yield f"paused: {share_of_a_core():.0%}"
    app.pop()
    subprocess.run(["xdotool", "search", "--name", "^Tanks 3D$", "windowunmap"], check=True)
    yield f"minimised during play: {share_of_a_core():.0%}"
