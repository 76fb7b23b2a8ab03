"""How a game ends: lost, or with its last stage won."""

from collections.abc import Callable, Sequence

from tanks3d.match.game import Game
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.play.scores import ScoresScreen
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas


class _Finale(ScoresScreen):
    emblem = ""
    deaf_seconds = 1.0

    def __init__(self, app: App, game: Game, caption: str) -> None:
        own = [score for seat, score in enumerate(game.stage.scores) if seat not in game.bots]
        points = " + ".join(f"{score:,}" for score in own or game.stage.scores)
        text = tr("{where} · score {points}", where=caption, points=points)
        super().__init__(app, game.board, text, game.id, most=5)

    def on_action(self, action: str) -> None:
        if action == "back":
            self.app.back_to_first_screen()
        else:
            super().on_action(action)

    def paint_frame(self, canvas: Canvas, box: Box) -> Box:
        canvas.panel(Box(box.middle[0] - 56, box.y - 108, 112, 102), self.accent, 22)
        canvas.icon(self.emblem, box.middle[0], box.y - 57, 84)
        return super().paint_frame(canvas, box)


class GameOverScreen(_Finale):
    title, accent, emblem = phrase("Game over"), palette.DANGER, "wreck"

    def __init__(self, app: App, game: Game, where: str) -> None:
        super().__init__(app, game, where)
        app.mixer.tune("game_over")

    def items(self) -> Sequence[Item]:
        return [Item(tr("Title screen"), self.app.back_to_first_screen)]


class EndingScreen(_Finale):
    title, emblem = phrase("The eagle stands"), "base"

    def __init__(self, app: App, game: Game, go_on: Callable[[], None]) -> None:
        super().__init__(app, game, tr("Last stage won"))
        self._go_on = go_on
        app.mixer.tune("title")

    def items(self) -> Sequence[Item]:
        return [
            *closing(self.app, [Item(tr("Play on: another lap"), self._go_on)]),
            Item(tr("Title screen"), self.app.back_to_first_screen),
        ]
