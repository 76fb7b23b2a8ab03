"""The ways into the interface. Each starts the engine before importing what needs ursina."""

import sys
import traceback
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from tanks3d.errors import UserError, printable
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.collection.upgrade import upgrade_records
from tanks3d.match.game import Game
from tanks3d.match.playback import Playback
from tanks3d.match.seating import Seating
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.rules.level import Level
from tanks3d.shutdown import Shutdown
from tanks3d.storage.files import log_folder, write_atomically
from tanks3d.storage.settings_file import SettingsFile
from tanks3d.text import tr
from tanks3d.ui.platform.engine import Display, is_software_renderer, start_engine
from tanks3d.ui.platform.window import MODEST_SIZE, Rect, first_place, monitors

if TYPE_CHECKING:
    from tanks3d.ui.app import App
    from tanks3d.ui.menus.title import TitleScreen


Warn = Callable[[str], None]
"""Prints a message that the window closed too soon to show."""


def open_window(display: Display) -> "App":
    """Opens the window where it last was, and as large, unless the command line gives a size."""
    stored = SettingsFile(lambda fault: None).values.window  # the app reports the faults
    last = Rect(*stored) if stored else None
    screens = monitors()
    place = first_place(screens, last, display.size)
    base = start_engine(place.size, window=True, interactive=True)
    size_was_chosen = last or display.size
    if is_software_renderer(base) and not size_was_chosen and place.size > MODEST_SIZE:
        place = first_place(screens, None, MODEST_SIZE)  # without a GPU, every pixel costs time
    from tanks3d.ui.app import App

    return App(base, display, audible=True, place=place)


def _run(display: Display, warn: Warn, begin: "Callable[[App], None]") -> None:
    """Opens the window, lets `begin` open the first screens, and runs until the game is closed."""
    shutdown = Shutdown()
    try:
        app = open_window(display)
        from tanks3d.ui.loop import Loop

        try:
            upgrade_records()
            begin(app)
            Loop(app).run(until=lambda: bool(shutdown.status))
        finally:
            if not display.size:
                _remember_place(app)
            app.close()
        for message in app.notices.unseen:
            warn(printable(message))
        if shutdown.status:
            sys.exit(shutdown.status)
    except UserError:
        raise
    except Exception as error:
        raise SystemExit(log_crash(error)) from error


def _remember_place(app: "App") -> None:
    if app.window and app.window.place != app.settings.window:
        app.change_settings(later=True, window=tuple(app.window.place))


def log_crash(error: Exception) -> str:
    """Writes the error to a log, and returns what to tell the player."""
    report = "".join(traceback.format_exception(error))
    path = log_folder() / f"crash-{datetime.now():%Y%m%d-%H%M%S}.log"
    try:
        write_atomically(path, report.encode(errors="replace"))
    except UserError:
        return report + tr("Tanks 3D crashed, and could not write a log.")
    return tr(
        "Tanks 3D crashed ({error}). The details are in {path}",
        error=type(error).__name__,
        path=path,
    )


def _push_title(app: "App", game: Game | None = None) -> "TitleScreen":
    """Puts the title screen at the bottom of the stack, where every other screen leads back to."""
    from tanks3d.ui.menus.title import TitleScreen

    screen = TitleScreen(app, game)
    app.push(screen)
    return screen


def title(display: Display, warn: Warn) -> None:
    def begin(app: "App") -> None:
        _push_title(app)
        app.back_to_first_screen()

    _run(display, warn, begin)


def _seat_usual_people(app: "App", game: Game) -> None:
    """Gives the players their usual names and colours, as a game from the menu does."""
    from tanks3d.ui.play.seating.usual_people import seat_usual_person

    usual = Seating()
    for number, seat in enumerate(game.seats):
        if seat.computer:
            usual.add(number, seat)
        else:
            seat_usual_person(app, usual, number)
    game.seating.sit_as(usual)


def play(display: Display, warn: Warn, game: Game) -> None:
    def begin(app: "App") -> None:
        from tanks3d.ui.library.reading import report_problems
        from tanks3d.ui.menus.starting import start

        if not game.is_continued:
            _seat_usual_people(app, game)
        _push_title(app, game)
        report_problems(app, game.pack)
        start(app, game)

    _run(display, warn, begin)


def lobby(
    display: Display, warn: Warn, session: Host | Guest, game: Game | None, record_to: Path | None
) -> None:
    """Opens the lobby of a network game. Only a host has a `game`."""

    def begin(app: "App") -> None:
        from tanks3d.ui.menus.friends.guest_lobby import GuestLobby
        from tanks3d.ui.menus.friends.host_lobby import HostLobby
        from tanks3d.ui.menus.friends.rejoining import guest_lobby, host_lobby

        plan = _push_title(app, game).plan
        app.back_to_first_screen()
        screen: HostLobby | GuestLobby
        if isinstance(session, Host):
            screen = host_lobby(plan, session)
        else:
            screen = guest_lobby(plan, session)
        screen.record_to = record_to
        app.push(screen)
        if game and isinstance(screen, HostLobby):
            screen.adopt(game)

    _run(display, warn, begin)


def edit(display: Display, warn: Warn, pack: Pack[Level] | None, stage: int) -> None:
    def begin(app: "App") -> None:
        from tanks3d.ui.editor.home import opened
        from tanks3d.ui.editor.screen import EditorScreen

        _push_title(app)
        if pack:
            app.push(EditorScreen(app, *opened(pack, stage)))
        else:
            app.push(EditorScreen(app))

    _run(display, warn, begin)


def replay(display: Display, warn: Warn, playback: Playback) -> None:
    def begin(app: "App") -> None:
        from tanks3d.ui.menus.starting import replay_screen

        _push_title(app)
        app.push(replay_screen(app, playback))

    _run(display, warn, begin)
