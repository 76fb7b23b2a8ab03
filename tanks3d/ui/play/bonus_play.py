"""Playing a bonus game, where every stage ends with its result over the field."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tanks3d.rules.game import Outcome
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.bonus import BonusScene
from tanks3d.ui.toolkit import palette


class _Result(GuardedMenu):
    """Over the field, after a stage of a bonus game. The first choice is what comes naturally."""

    shows_screen_below = True
    width = 340
    at_the_side = True

    def __init__(self, app: App, title: str, text: str, won: bool, choices: Sequence[Item]) -> None:
        super().__init__(app)
        self.title, self._text, self._choices = title, text, choices
        self.accent = palette.GOOD if won else palette.DANGER

    def intro(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return closing(self.app, self._choices)


class _Retry(_Result):
    """The result of a loss that costs nothing, where the jump key tries again."""

    def wait_for_rest(self) -> None:
        """There is nothing to read and nothing to lose, and a runner wants the next try at once."""

    def on_action(self, action: str) -> None:
        super().on_action("choose" if action == "up" and not self.selected else action)


class BonusPlay(PlayScreen):
    banner_seconds = 0.9
    scene: BonusScene[Any]

    def end_stage(self) -> None:
        scene, game = self.scene, self.game
        won, last = game.stage.outcome is Outcome.WON, game.campaign.on_last_level
        choices = [
            Item(tr("Try again"), partial(self.restart_stage, introduced=False)),
            self.way_out,
        ]
        title, tune = scene.loss
        if won:
            title, tune = (
                tr("All clear") if last else tr(scene.cleared, number=scene.number),
                "victory",
            )
        if won and not last:
            choices.insert(0, Item(tr(scene.next_label), self.next_stage))
        text, record = scene.result()
        if record and game.board:
            text = tr("{result} · a new best", result=text)
        self.app.mixer.tune(tune)
        screen = _Retry if scene.retries_at_once and not won else _Result
        self.app.push(screen(self.app, title, text, won, choices))
