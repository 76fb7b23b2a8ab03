"""The table of high scores."""

from collections.abc import Sequence

from tanks3d.storage.records import Score
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option
from tanks3d.ui.names import seat_name
from tanks3d.ui.scenes.table import SCENES
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas

_ROW = 32


def _paint_scores(canvas: Canvas, scores: Sequence[Score], room: Box, game: str, noun: str) -> None:
    """The entries of `game` stand out."""
    for rank, score in enumerate(scores):
        y, ours = room.y + (rank + 0.5) * _ROW, score.game == game
        bright, dim = (palette.GOLD,) * 2 if ours else (palette.TEXT, palette.FAINT)
        if not rank % 2:
            canvas.panel(Box(room.x, y - _ROW / 2, room.width, _ROW), palette.BUTTON, 4)
        canvas.text(str(rank + 1), room.x + 36, y, tint=dim, align=RIGHT)
        canvas.text(f"{score.points:,}", room.x + 170, y, tint=bright, align=RIGHT)
        canvas.text(seat_name(score.player - 1), room.x + 205, y, palette.SMALL, dim)
        canvas.text(tr(noun, number=score.stage), room.x + 255, y, palette.SMALL, dim)
        canvas.text(score.day, room.right - 14, y, palette.SMALL, dim, RIGHT)


class ScoresScreen(MenuScreen):
    title = phrase("High scores")
    width = 540

    def __init__(self, app: App, board: str, caption: str, game: str = "", most: int = 10) -> None:
        super().__init__(app)
        self._game, self._most, self.caption = game, most, caption
        self.show_board(board)

    def show_board(self, board: str) -> None:
        self._board, self._scores = board, self.app.records.best_scores(board, self._most)

    def items(self) -> Sequence[Item]:
        return [Item(tr("Back"), self.app.pop)]

    def paint(self, canvas: Canvas) -> None:
        items = self.items()
        table, buttons = max(len(self._scores), 2) * _ROW, len(items) * self.row_height
        frame = canvas.centred(self.width, widgets.HEADER + 76 + table + buttons)
        room = self.paint_frame(canvas, frame)
        canvas.text(self.caption, room.middle[0], room.y + 10, align=CENTRE, width=room.width)
        noun = SCENES[self._board.partition("/")[0]].heading if self._board else ""
        box = Box(room.x, room.y + 40, room.width, table)
        _paint_scores(canvas, self._scores, box, self._game, noun)
        if not self._scores:
            text = (
                tr("No scores yet. Go and set one.")
                if self._board
                else tr("This game is not ranked.")
            )
            canvas.text(text, *box.middle, tint=palette.FAINT, align=CENTRE)
        self.paint_items(canvas, items, Box(room.x, room.y + 56 + table, room.width, buttons))


class HighScores(ScoresScreen):
    """`boards` are the tables to leaf through, by name."""

    def __init__(self, app: App, boards: dict[str, str], caption: str) -> None:
        self._boards, self._shown = boards, next(iter(boards))
        super().__init__(app, boards[self._shown], caption)

    def _show(self, name: str) -> None:
        self._shown = name
        self.show_board(self._boards[name])

    def items(self) -> Sequence[Item]:
        return [option(tr("Game"), list(self._boards), self._shown, self._show), *super().items()]
