"""Starting games, and what follows each stage."""

from collections.abc import Iterator, Sequence
from functools import partial

from tanks3d.match.clock import clock_time
from tanks3d.match.game import Game
from tanks3d.match.modes import DASH
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Outcome
from tanks3d.storage import recordings
from tanks3d.storage.files import discard
from tanks3d.ui import palette
from tanks3d.ui.app import App
from tanks3d.ui.menu import Item, MenuScreen, Question, closing
from tanks3d.ui.screen import Screen
from tanks3d.ui.screens.endings import EndingScreen, GameOverScreen
from tanks3d.ui.screens.play import PlayScreen
from tanks3d.ui.screens.tally import TallyScreen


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


class _Result(MenuScreen):
    """Over the field, after a stage of a bonus game. The first choice is what comes naturally."""

    shows_screen_below = True
    width = 340
    at_the_side = True

    def __init__(self, app: App, title: str, text: str, won: bool, choices: Sequence[Item]) -> None:
        super().__init__(app)
        self.title, self._text, self._choices, self._won = title, text, choices, won
        self.accent = palette.GOOD if won else palette.DANGER

    def intro(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return closing(self.app, self._choices)

    def on_action(self, action: str) -> None:
        if action == "back":  # the last choice is the way out
            self.selected, action = len(self._choices) - 1, "choose"
        elif action == "up" and not self.selected and not self._won:  # the jump key tries again
            action = "choose"
        super().on_action(action)


class BonusPlay(PlayScreen):
    banner_seconds = 0.9
    menu: Screen | None = None
    """The screen that started it, to go back to."""

    def _leave(self) -> None:
        if not self.menu:
            self.app.back_to_first_screen()
        else:
            self.app.close_screens(keep=1)
            self.app.mixer.tune("title", repeat=True)
            self.app.push(self.menu)
            self.menu.on_uncovered()

    def end_stage(self) -> None:
        self.keep()
        stage, scene, last = self.game.stage, self.scene, self.game.campaign.on_last_level
        won, timed = stage.outcome is Outcome.WON, self.game.mode is DASH
        choices = [Item("Try again", partial(self.restart_stage, introduced=False))]
        choices.append(
            Item(
                f"{self.game.mode.name.capitalize()} menu" if self.menu else "Title screen",
                self._leave,
            )
        )
        if won and not last:
            choices.insert(0, Item(f"Next {scene.noun.lower()}", self.next_stage))
        record = stage.scores[0] > scene.best or (
            timed and won and not 0 < scene.best_time <= stage.ticks_taken
        )
        text = (
            f"{clock_time(stage.ticks_taken, tenths=True)}"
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
        scene.best_time = stage.ticks_taken if record and timed else scene.best_time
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


def start(app: App, game: Game, menu: Screen | None = None) -> None:
    """From the menus. A game that was left unfinished is dropped only if the player says so."""

    def begin() -> None:
        app.close_screens(keep=1)
        app.push(screen := play_screen(app, game))
        if isinstance(screen, BonusPlay):
            screen.menu = menu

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
