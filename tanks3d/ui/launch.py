"""The ways into the interface. Each starts the engine before importing what needs ursina."""

import sys
import traceback
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from tanks3d.errors import UserError, printable
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.playback import Playback
from tanks3d.rules.level import Level
from tanks3d.storage.files import log_folder, write_atomically
from tanks3d.storage.levels.packs import Pack
from tanks3d.ui.platform.engine import Display, start_engine
from tanks3d.ui.platform.shutdown import Shutdown

if TYPE_CHECKING:
    from tanks3d.ui.app import App


def _run(display: Display, begin: "Callable[[App], None]") -> None:
    try:
        base = start_engine(display.size, window=True, interactive=True)
        from tanks3d.ui.app import App

        app, shutdown = App(base, display), Shutdown()
        begin(app)
        app.run(until=lambda: bool(shutdown.status))
        for message in app.notices.unseen:
            print(f"tanks3d: {printable(message)}", file=sys.stderr)
        if shutdown.status:
            sys.exit(shutdown.status)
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


def _push_title(app: "App", pack: Pack[Level] | None = None) -> None:
    from tanks3d.ui.menus.title import TitleScreen

    app.push(TitleScreen(app, pack))


def title(display: Display) -> None:
    def begin(app: "App") -> None:
        _push_title(app)
        app.back_to_first_screen()

    _run(display, begin)


def play(display: Display, game: Game) -> None:
    def begin(app: "App") -> None:
        from tanks3d.ui.menus.reading import report_problems
        from tanks3d.ui.play.flow import enter

        _push_title(app, game.pack if game.mode is BATTLE else None)
        report_problems(app, game.pack)
        enter(app, game)

    _run(display, begin)


def edit(display: Display, level: Level | None) -> None:
    def begin(app: "App") -> None:
        from tanks3d.ui.editor.screen import EditorScreen

        _push_title(app)
        app.push(EditorScreen(app, level))

    _run(display, begin)


def replay(display: Display, playback: Playback) -> None:
    def begin(app: "App") -> None:
        from tanks3d.ui.play.replay_viewer import ReplayScreen

        _push_title(app)
        app.push(ReplayScreen(app, playback))

    _run(display, begin)
