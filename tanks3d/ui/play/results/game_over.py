"""A lost game. Trying again is one press."""

from collections.abc import Sequence

from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.play.results.finale import Finale
from tanks3d.ui.play.results.tally import TallyScreen
from tanks3d.ui.toolkit import palette
from tanks3d.view.cameras.poses import Framing


class GameOverScreen(Finale):
    title, accent = phrase("Game over"), palette.DANGER
    at_the_side = True

    def __init__(self, play: HintedPlay, retries: Sequence[Item]) -> None:
        super().__init__(play, "")
        self.caption = tr("{where} · score {points}", where=play.scene.title, points=self.points)
        self._retries = retries
        self.app.mixer.tune("game_over")
        play.scene.covered = Framing(1, left=self.width / self.app.overlay.size[0])
        play.scene.rig.ease()

    def items(self) -> Sequence[Item]:
        tally = Item(tr("Tally"), lambda: self.app.push(TallyScreen(self.play, lambda: None)))
        return [*closing(self.app, self._retries), *self.signing(), tally, self.play.way_out]

    def update(self, seconds: float) -> None:
        self.play.advance(seconds)  # the field burns on behind it
        self.app.mixer.engine(None)
