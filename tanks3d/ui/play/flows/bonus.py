"""The flow of a bonus game, where every stage ends with its result over the field."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tanks3d.rules.game import Outcome
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.play.parts import Flow
from tanks3d.ui.play.results.bonus_result import BonusResult, QuickRetry
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.bonus import BonusScene
from tanks3d.ui.toolkit import palette


class BonusFlow(Flow):
    banner_seconds = 0.9

    def __init__(self, play: PlayScreen) -> None:
        self._play = play
        self._app = play.app
        self._game = play.game

    def pause_items(self) -> Sequence[Item]:
        return self._play.restart_items()

    def end_stage(self) -> None:
        scene = self._play.scene
        assert isinstance(scene, BonusScene)
        text, is_a_record = scene.result()
        if is_a_record and self._game.board:
            text = tr("{result} · a new best", result=text)
        try_again = Item(tr("Try again"), partial(self._play.restart_stage, introduced=False))
        choices = [try_again, self._play.driver.way_out]
        if self._game.stage.outcome is Outcome.WON:
            self._show_win(scene, text, choices)
        else:
            self._show_loss(scene, text, choices)

    def _show_win(self, scene: BonusScene[Any], text: str, choices: list[Item]) -> None:
        if self._game.campaign.on_last_level:
            title = tr("All clear")
        else:
            title = tr(scene.cleared, number=scene.number)
            choices = [Item(tr(scene.next_label), self._play.next_stage), *choices]
        self._app.mixer.tune("victory")
        self._app.push(BonusResult(self._app, title, text, palette.GOOD, choices))

    def _show_loss(self, scene: BonusScene[Any], text: str, choices: list[Item]) -> None:
        title, tune = scene.loss
        self._app.mixer.tune(tune)
        screen_type = QuickRetry if scene.retries_at_once else BonusResult
        self._app.push(screen_type(self._app, title, text, palette.DANGER, choices))
