"""Starting games, each on the screen that knows what follows its stages."""

from collections.abc import Mapping
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.sources import Source
from tanks3d.ui.app import App
from tanks3d.ui.play.bonus_play import BonusPlay
from tanks3d.ui.play.campaign_play import CampaignPlay
from tanks3d.ui.play.screen import PlayScreen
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
    """Play it, over the title screen. One that is under way waits for its player."""
    menus = [] if game.under_way else app.screens[1:]
    app.close_screens(keep=1)
    app.push(screen := play_screen(app, game))
    screen.menus = menus
    if game.under_way:
        screen.pause()
