"""Starting games, and what follows each stage."""

from collections.abc import Iterator, Sequence
from functools import partial

from tanks3d.match.game import Game
from tanks3d.rules.buttons import Command
from tanks3d.storage import recordings
from tanks3d.storage.files import discard
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, Question
from tanks3d.ui.layer import Layer
from tanks3d.ui.play.bonus_play import BonusPlay
from tanks3d.ui.play.endings import EndingScreen, GameOverScreen
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.tally import TallyScreen


class BattlePlay(PlayScreen):
    def end_stage(self) -> None:
        self.keep()
        self.app.push(TallyScreen(self.app, self.game, self.scene.title, self._after_tally))

    def _after_tally(self) -> None:
        if self.game.stage.lost:
            self.app.push(GameOverScreen(self.app, self.game, self.scene.title))
        elif self.game.campaign.on_last_level:
            self.app.push(EndingScreen(self.app, self.game, self.next_stage))
        else:
            self.next_stage()


def play_screen(app: App, game: Game, script: Iterator[Command] | None = None) -> PlayScreen:
    return (BonusPlay if game.mode.bonus else BattlePlay)(app, game, script)


def enter(app: App, game: Game, menus: Sequence[Layer] = ()) -> None:
    """Play it, over the title screen. One that is under way waits for its player."""
    app.close_screens(keep=1)
    app.push(screen := play_screen(app, game))
    if isinstance(screen, BonusPlay):
        screen.menus = menus
    if game.under_way:
        screen.pause()


def start(app: App, game: Game) -> None:
    """From the menus. A game that was left unfinished is dropped only if the player says so."""
    begin = partial(enter, app, game, app.screens[1:])

    def drop_and_begin() -> None:
        discard(saves[0])
        begin()

    if saves := recordings.shelved("saves"):
        text = f"You have an unfinished game: {', from '.join(recordings.describe(saves[0]))}."
        answers = (
            Item("Start, and drop that one", drop_and_begin),
            Item("Start, and keep it too", begin),
        )
        app.push(Question(app, "New game", text, *answers))
    else:
        begin()
