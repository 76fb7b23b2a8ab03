"""Starting games, and what follows each stage."""

from collections.abc import Iterator, Sequence
from functools import partial

from tanks3d.match.game import Game
from tanks3d.match.modes import DASH
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Outcome
from tanks3d.storage import recordings
from tanks3d.ui import palette, widgets
from tanks3d.ui.app import App
from tanks3d.ui.menu import Item, MenuScreen, Question, closing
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


class _Result(MenuScreen):
    """Over the field, after a stage of a bonus game. The first choice is what comes naturally."""

    shows_screen_below = True
    width = 440

    def __init__(self, app: App, title: str, text: str, won: bool, choices: Sequence[Item]) -> None:
        super().__init__(app)
        self.title, self._text, self._choices = title, text, choices
        self.accent = palette.GOOD if won else palette.DANGER

    def intro(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return [
            *closing(self.app, self._choices),
            Item("Title screen", self.app.back_to_first_screen),
        ]

    def on_action(self, action: str) -> None:
        if action == "back":
            self.app.back_to_first_screen()
        else:
            super().on_action(action)


class BonusPlay(PlayScreen):
    banner_seconds = 0.9

    def end_stage(self) -> None:
        self.keep()
        stage, scene, last = self.game.stage, self.scene, self.game.campaign.on_last_level
        won, timed = stage.outcome is Outcome.WON, self.game.mode is DASH
        choices = [Item("Try again", partial(self.restart_stage, introduced=False))]
        if won and not last:
            choices.insert(0, Item(f"Next {scene.noun.lower()}", self.next_stage))
        record = stage.scores[0] > scene.best or (
            timed and won and not 0 < scene.best_time <= stage.ticks_taken
        )
        text = (
            f"{widgets.clock_time(stage.ticks_taken, tenths=True)}"
            if timed
            else f"{stage.scores[0]:,} points"
        )
        title = (
            ("All clear" if last else f"{scene.title} clear")
            if won
            else "Wrecked"
            if timed
            else "Game over"
        )
        self.app.mixer.tune("victory" if won else None if timed else "game_over")
        self.app.push(
            _Result(
                self.app,
                title,
                text + " · a new best" * (record and bool(self.game.board)),
                won,
                choices,
            )
        )


def play_screen(app: App, game: Game, script: Iterator[Command] | None = None) -> PlayScreen:
    return (BonusPlay if game.mode.bonus else BattlePlay)(app, game, script)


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
