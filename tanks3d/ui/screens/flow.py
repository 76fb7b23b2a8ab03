"""Starting games, and what follows each stage."""

from collections.abc import Iterator

from tanks3d.match.game import Game
from tanks3d.rules.buttons import Command
from tanks3d.storage import recordings
from tanks3d.ui.app import App
from tanks3d.ui.menu import Item, Question
from tanks3d.ui.screens.endings import EndingScreen, GameOverScreen
from tanks3d.ui.screens.play import PlayScreen
from tanks3d.ui.screens.tally import TallyScreen


class BattlePlay(PlayScreen):
    def end_stage(self) -> None:
        self.keep()
        self.app.push(TallyScreen(self.app, self.game.stage, self.scene.title, self._after_tally))

    def _after_tally(self) -> None:
        if self.game.stage.lost:
            self.app.push(GameOverScreen(self.app, self.game, self.scene.title))
        elif self.game.campaign.on_last_level:
            self.app.push(EndingScreen(self.app, self.game, self.next_stage))
        else:
            self.next_stage()


def play_screen(app: App, game: Game, script: Iterator[Command] | None = None) -> PlayScreen:
    return BattlePlay(app, game, script)


def start(app: App, game: Game) -> None:
    """From the menus. A game that was left unfinished is dropped only if the player says so."""

    def begin() -> None:
        app.close_screens(keep=1)
        app.push(play_screen(app, game))

    def drop_and_begin() -> None:
        recordings.discard(saves[0])
        begin()

    if saves := recordings.shelved("saves"):
        text = f"You have an unfinished game: {recordings.describe(saves[0])}."
        answers = (
            Item("Start, and drop that one", drop_and_begin),
            Item("Start, and keep it too", begin),
        )
        app.push(Question(app, "New game", text, *answers))
    else:
        begin()
