"""The screen after a lost game. Trying again is one press."""

from collections.abc import Sequence

from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.play.results.finale import Finale
from tanks3d.ui.play.results.tally import TallyScreen
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.losses import cause_of_loss
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.cameras.poses import Framing


class GameOverScreen(Finale):
    """It stands at the side, and the field burns on beside it."""

    title = phrase("Game over")
    accent = palette.DANGER
    at_the_side = True
    room_above = 38
    most_scores = 5

    def __init__(self, play: PlayScreen, scene: BattleScene, retries: Sequence[Item]) -> None:
        super().__init__(play, caption="", most=self.most_scores)
        self.caption = tr("{where} · score {points}", where=scene.title, points=self.points)
        self._scene = scene
        self._retries = retries
        self.app.mixer.tune("game_over")
        window_width, _ = self.app.overlay.size
        scene.covered = Framing(1, left=self.width / window_width)
        scene.rig.ease()

    def items(self) -> Sequence[Item]:
        return [
            *closing(self.app, self._retries),
            *self.signing(),
            Item(tr("Tally"), self._show_tally),
            self.play.driver.way_out,
        ]

    def paint_above(self, canvas: Canvas, room: Box) -> None:
        cause = cause_of_loss(self._scene.stage, self.play.game.seats)
        canvas.label(cause, room.moved(down=-8), tint=palette.DANGER)

    def _show_tally(self) -> None:
        self.app.push(TallyScreen(self.play, self._scene, then=lambda: None))

    def update(self, seconds: float) -> None:
        self.play.advance(seconds)
        self.app.mixer.engine(None)
