"""A game whose last stage is won: confetti, and the figures of the run."""

from collections.abc import Callable, Sequence
from math import cos, sin
from random import Random
from typing import Final

from tanks3d.levels.collection import boards
from tanks3d.match.clock import clock_time
from tanks3d.text import grouped, phrase, tr
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.names import difficulty_name, pack_name
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.play.results.finale import Finale
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas

_CONFETTI: Final = 110
_FIGURES_HEIGHT: Final = 156


class EndingScreen(Finale):
    title = phrase("The eagle stands")
    width = 600
    room_above = _FIGURES_HEIGHT

    def __init__(self, play: HintedPlay, go_on: Callable[[], None]) -> None:
        game = play.game
        difficulty = difficulty_name(game.preset.difficulty)
        caption = tr(
            "{pack} won on {difficulty}", pack=pack_name(game.pack.name), difficulty=difficulty
        )
        super().__init__(play, caption, most=3)
        self._go_on, dice = go_on, Random(0)
        self._opened_at = self.app.now
        self._confetti = [[dice.random() for _ in range(4)] for _ in range(_CONFETTI)]
        careers = [player.career for player in play.scene.stage.players]
        feats = boards.feats(self.app.records, game.board, game.pack).values()
        medals = sum(feat.medals.bit_count() for feat in feats)
        self._figures = [
            (tr("Score"), grouped(sum(game.stage.scores))),
            (tr("Time"), clock_time(game.history.ticks)),
            (tr("Enemies destroyed"), grouped(sum(career.kills for career in careers))),
            (tr("Tanks lost"), grouped(sum(career.deaths for career in careers))),
            (tr("Retries"), grouped(game.campaign.retries)),
            (tr("Medals"), f"{medals}/{3 * len(game.levels)}"),
        ]
        self.app.mixer.tune("ending")

    def items(self) -> Sequence[Item]:
        onward = closing(self.app, [Item(tr("Play on: another lap"), self._go_on)])
        return [*self.signing(), *onward, self.play.way_out]

    def paint_above(self, canvas: Canvas, room: Box) -> None:
        width, height = room.width / 3, _FIGURES_HEIGHT / 2
        for index, (name, value) in enumerate(self._figures):
            box = Box(
                room.x + index % 3 * width, room.y + index // 3 * height, width, height
            ).inset(3)
            canvas.panel(box, palette.BUTTON, 6)
            canvas.text(value, box.middle[0], box.y + 27, 28, palette.GOLD, CENTRE, box.width - 12)
            canvas.text(
                name,
                box.middle[0],
                box.y + 56,
                palette.SMALL,
                palette.FAINT,
                CENTRE,
                box.width - 12,
            )

    def paint_frame(self, canvas: Canvas, box: Box) -> Box:
        canvas.panel(Box(box.middle[0] - 50, box.y - 92, 100, 88), self.accent, 20)
        canvas.icon("base", box.middle[0], box.y - 48, 76)
        return super().paint_frame(canvas, box)

    def paint_live(self, canvas: Canvas) -> None:
        """It falls beside the panel, so that the figures stay readable."""
        age, side = self.app.now - self._opened_at, (canvas.width - self.width) / 2 - 30
        tints = (*palette.PLAYERS, palette.GOOD)
        for index, (across, start, pace, phase) in enumerate(
            self._confetti * (not self.app.settings.calm)
        ):
            if (fallen := age * (90 + 110 * pace) - start * canvas.height) > 0:
                swing = age * (2 + 3 * pace) + 7 * phase
                x = across * side + 12 * sin(swing / 2) + index % 2 * (canvas.width - side)
                piece = Box(x, fallen % (canvas.height + 20) - 20, 10, 2 + 11 * abs(cos(swing)))
                canvas.panel(piece, tints[index % len(tints)], 0)
