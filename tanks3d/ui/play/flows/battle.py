"""What the flows of the battle's modes share: hints in play."""

from tanks3d.ui.play.hints import Hints
from tanks3d.ui.play.parts import Flow
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.hud.foot import Foot
from tanks3d.ui.toolkit.canvas import Canvas


class BattleFlow(Flow):
    """A flow for a game whose scene is a `BattleScene`."""

    def __init__(self, play: PlayScreen) -> None:
        self.play = play
        self.app = play.app
        self.game = play.game
        self._hints = Hints(play.app, play.game)

    @property
    def scene(self) -> BattleScene:
        assert isinstance(self.play.scene, BattleScene)
        return self.play.scene

    def after_advance(self) -> None:
        self._hints.look(self.scene, self.play.steered)

    def facts(self) -> object:
        return self._hints.advice(self.scene, self.play.steered), self.scene.riders_prompt()

    def paint_hint(self, canvas: Canvas, foot: Foot) -> None:
        self._hints.paint(canvas, foot, self.scene, self.play.steered)
        if prompt := self.scene.riders_prompt():
            foot.paint_words(prompt)
