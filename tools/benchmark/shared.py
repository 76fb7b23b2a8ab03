"""What the sections share."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tanks3d.levels.collection import packs
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level
from tanks3d.rules.preset import Preset
from tanks3d.ui.platform.engine import Display, start_engine
from tanks3d.ui.platform.window import MODEST_SIZE

if TYPE_CHECKING:
    from tanks3d.ui.loop import Loop

YARDSTICKS = Path(__file__).parents[1] / "yardsticks"
Report = Iterator[str]


def output_of(*arguments: object) -> Any:
    command = [sys.executable, *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def yardstick_level(name: str) -> Level:
    return packs.read_pack(YARDSTICKS / f"{name}.txt").level(1)


def bot_game(mode: AnyMode, stage: int, players: int = 1) -> Game:
    pack = mode.levels(None, NO_LEGEND, Preset(), 1)
    return Game(mode, pack, Setup(stage, players), bots=range(players))


def tiled(level: Level, width: int, height: int) -> Level:
    rows = [(row * width)[:width] for row in level.cells * height][:height]
    return Level.usual("Tiled", rows)


def open_title(interactive: bool = False) -> "Loop":
    base = start_engine(MODEST_SIZE, window=True, interactive=interactive)
    from tanks3d.ui.app import App
    from tanks3d.ui.loop import Loop
    from tanks3d.ui.menus.title import TitleScreen

    app = App(base, Display(quality="fast"), audible=interactive)
    app.push(TitleScreen(app))
    app.back_to_first_screen()
    loop = Loop(app)
    loop.frame(0)
    return loop
