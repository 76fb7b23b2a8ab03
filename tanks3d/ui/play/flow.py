"""Starting games, each on the screen that knows what follows its stages."""

from collections.abc import Mapping
from functools import partial
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.sources import Source
from tanks3d.ui.app import App
from tanks3d.ui.play.bonus_play import BonusPlay
from tanks3d.ui.play.campaign_play import CampaignPlay
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.seating.device_question import DeviceQuestion
from tanks3d.ui.play.versus_play import VersusPlay

_SCREENS: Final[dict[str, type[PlayScreen]]] = {
    "battle": CampaignPlay,
    "expedition": CampaignPlay,
    "onslaught": CampaignPlay,
    "versus": VersusPlay,
    "ricochet": BonusPlay,
    "dash": BonusPlay,
}


def play_screen(app: App, game: Game, scripts: Mapping[int, Source] | None = None) -> PlayScreen:
    return _SCREENS[game.mode.name](app, game, scripts)


def start(app: App, game: Game) -> None:
    """Play a game, over the title screen. For a saved one, first find out whose device is whose."""
    seating = game.seating
    if game.under_way:
        seating.devices.recognise(app.devices.pads.fingerprints)
    if game.under_way and DeviceQuestion.is_needed(seating):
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
    """A game that is under way begins paused."""
    menus = [] if game.under_way else app.screens[1:]
    app.close_screens(keep=1)
    screen = play_screen(app, game)
    app.push(screen)
    screen.menus = menus
    if game.under_way:
        screen.pause()
