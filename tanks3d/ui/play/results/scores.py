"""The table of high scores."""

from collections.abc import Sequence

from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.records import Score
from tanks3d.text import grouped, phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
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
        name = score.name or seat_name((score.player - 1) % MOST_SEATS)
        canvas.text(name, room.x + 50, y, 17, bright, width=135)
        canvas.text(grouped(score.points), room.x + 285, y, tint=bright, align=RIGHT, width=95)
        canvas.text("*" * score.retried, room.x + 288, y, tint=bright)
        canvas.text(tr(noun, number=score.stage), room.x + 312, y, palette.SMALL, dim, width=100)
        canvas.text(score.day, room.right - 14, y, palette.SMALL, dim, RIGHT)


class ScoresScreen(MenuScreen):
    title = phrase("High scores")
    width = 580
    empty_rows = 2
    """With none, nothing is said of there being no scores."""
    room_above = 0

    def __init__(self, app: App, board: str, caption: str, game: str = "", most: int = 10) -> None:
        super().__init__(app)
        self._game, self._most, self.caption = game, most, caption
        self.show_board(board)

    def show_board(self, board: str) -> None:
        self._board, self._scores = board, self.app.records.best_scores(board, self._most)

    def items(self) -> Sequence[Item]:
        return [Item(tr("Back"), self.app.pop)]

    def paint_above(self, canvas: Canvas, room: Box) -> None:
        pass

    def paint(self, canvas: Canvas) -> None:
        items, scores = self.items(), self._scores
        footnote = 24 * any(score.retried for score in scores)
        table, buttons = (len(scores) or self.empty_rows) * _ROW, len(items) * self.row_height
        height = widgets.HEADER + 70 + self.room_above + table + footnote + buttons
        frame = canvas.centred(self.width, height)
        room = self.paint_frame(
            canvas, frame._replace(x=palette.MARGIN) if self.at_the_side else frame
        )
        canvas.text(self.caption, room.middle[0], room.y + 10, align=CENTRE, width=room.width)
        self.paint_above(canvas, room._replace(y=room.y + 34))
        noun = SCENES[self._board.partition("/")[0]].heading if self._board else ""
        box = Box(room.x, room.y + 38 + self.room_above, room.width, table)
        _paint_scores(canvas, scores, box, self._game, noun)
        if footnote:
            note = tr("* with a stage tried again")
            canvas.text(note, box.right - 14, box.bottom + 14, palette.SMALL, palette.FAINT, RIGHT)
        if table and not scores:
            canvas.text(
                tr("No scores yet. Go and set one."), *box.middle, tint=palette.FAINT, align=CENTRE
            )
        self.paint_items(canvas, items, Box(room.x, room.bottom - buttons + 5, room.width, buttons))
