"""Starting games, and what follows each stage."""

from collections.abc import Mapping
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.sources import Source
from tanks3d.ui.app import App
from tanks3d.ui.play.bonus_play import BonusPlay
from tanks3d.ui.play.endings import EndingScreen, GameOverScreen
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.tally import TallyScreen
from tanks3d.ui.scenes.battle import BattleScene


class BattlePlay(PlayScreen):
    scene: BattleScene

    def end_stage(self) -> None:
        self.keep()
        self.app.push(TallyScreen(self.app, self.scene, self._after_tally))

    def _after_tally(self) -> None:
        if self.scene.stage.lost:
            self.app.push(GameOverScreen(self.app, self.game, self.scene.title))
        elif self.game.campaign.on_last_level:
            self.app.push(EndingScreen(self.app, self.game, self.next_stage))
        else:
            self.next_stage()


_SCREENS: Final[dict[str, type[PlayScreen]]] = {
    "battle": BattlePlay,
    "onslaught": BattlePlay,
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
