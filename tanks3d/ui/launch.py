"""The ways into the interface. Each starts the engine before importing what needs ursina."""

import traceback
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from tanks3d.errors import UserError
from tanks3d.match.game import Game
from tanks3d.rules.level import Level
from tanks3d.storage.files import log_folder, write_atomically
from tanks3d.storage.levels import packs
from tanks3d.ui.engine import Display, start_engine

if TYPE_CHECKING:
    from tanks3d.ui.app import App
    from tanks3d.ui.screen import Screen


def _run(display: Display, pack: packs.Pack, first: "Callable[[App], Screen] | None") -> None:
    try:
        base = start_engine(display.size, window=True, interactive=True)
        from tanks3d.ui.app import App
        from tanks3d.ui.screens.title import TitleScreen

        app = App(base, display)
        app.push(TitleScreen(app, pack))
        for problem in pack.problems[:3]:
            app.notify(f"Left out {problem}")
        if first:
            app.push(first(app))
        else:
            app.back_to_first_screen()
        app.run()
    except UserError:
        raise
    except Exception as error:
        raise SystemExit(log_crash(error)) from error


def log_crash(error: Exception) -> str:
    report = "".join(traceback.format_exception(error))
    path = log_folder() / f"crash-{datetime.now():%Y%m%d-%H%M%S}.log"
    try:
        write_atomically(path, report.encode(errors="replace"))
    except UserError:
        return f"{report}Tanks 3D crashed, and could not write a log."
    return f"Tanks 3D crashed ({type(error).__name__}). The details are in {path}"


def title(display: Display) -> None:
    _run(display, packs.campaign(), None)


def edit(display: Display, level: Level | None) -> None:
    def first(app: "App") -> "Screen":
        from tanks3d.ui.editor.screen import EditorScreen

        return EditorScreen(app, level)

    _run(display, packs.campaign(), first)


def play(display: Display, game: Game) -> None:
    def first(app: "App") -> "Screen":
        from tanks3d.ui.screens.play import PlayScreen

        return PlayScreen(app, game)

    _run(display, game.pack, first)
