"""Putting a game or a replay on screen, with the scene and the flow from its mode's row."""

from collections.abc import Mapping, Sequence
from functools import partial

from tanks3d.match.game import Game
from tanks3d.match.playback import Playback
from tanks3d.match.sources import Source
from tanks3d.net.session import Session
from tanks3d.ui.app import App
from tanks3d.ui.layer import Layer
from tanks3d.ui.menus.mode_table import MODE_ROWS
from tanks3d.ui.play.drivers.local import LocalDriver
from tanks3d.ui.play.drivers.network import NetworkDriver
from tanks3d.ui.play.replay_viewer import ReplayScreen
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.seating.device_question import DeviceQuestion


def play_screen(
    app: App, game: Game, scripts: Mapping[int, Source] | None = None, menus: Sequence[Layer] = ()
) -> PlayScreen:
    """The screen for a game on this computer. It leads back to the `menus` afterwards."""
    row = MODE_ROWS[game.mode.name]
    return PlayScreen(app, game, row.scene, row.flow, partial(LocalDriver, menus=menus), scripts)


def network_screen(app: App, session: Session) -> PlayScreen:
    """The screen for the game that a session is running."""
    assert session.runner
    game = session.runner.game
    row = MODE_ROWS[game.mode.name]
    screen = PlayScreen(app, game, row.scene, row.flow, partial(NetworkDriver, session=session))
    screen.banner_left = screen.flow.banner_seconds  # even in a game that is under way
    return screen


def replay_screen(app: App, playback: Playback) -> ReplayScreen:
    return ReplayScreen(app, playback, MODE_ROWS[playback.game.mode.name].scene)


def start(app: App, game: Game) -> None:
    """Play a game, over the title screen. For a saved one, first find out whose device is whose."""
    seating = game.seating
    if game.is_continued:
        seating.devices.recognise(app.devices.pads.fingerprints)
    if game.is_continued and DeviceQuestion.is_needed(seating):
        question = DeviceQuestion(
            app,
            seating,
            is_absent=lambda seat: seating.hand_to_computer(seat, "guard"),
            answered=partial(_play, app, game),
            cancelled=game.release,
        )
        app.push(question)
    else:
        _play(app, game)


def _play(app: App, game: Game) -> None:
    """Replace the menus with the game. One that was left during a stage begins paused."""
    menus = [] if game.is_continued else app.screens[1:]
    app.close_screens(keep=1)
    screen = play_screen(app, game, menus=menus)
    app.push(screen)
    if game.under_way and not (game.is_a_run and game.is_between_stages):
        screen.pause()
    for note in game.skipping_notes():
        app.notify(note)
