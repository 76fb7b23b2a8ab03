"""The table of high scores."""

from collections.abc import Sequence
from typing import Final

from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.records import Score
from tanks3d.text import grouped, phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import ROW_GAP, Item, MenuScreen
from tanks3d.ui.names import seat_name
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_CAPTION_HEIGHT: Final = 20
_CAPTION_GAP: Final = 14
_GAP_ABOVE_TABLE: Final = 4
_SCORE_HEIGHT: Final = 32
_FOOTNOTE_HEIGHT: Final = 24
_GAP_ABOVE_BUTTONS: Final = 8
_REMARK_HEIGHT: Final = 48
_PADDING: Final = 14


def table_name(retried: bool) -> str:
    """The name of one of the two tables that Expedition's runs are on."""
    return tr("Retries and late starts") if retried else tr("First try")


class ScoresScreen(MenuScreen):
    """The best scores on one board, with a menu under them."""

    title = phrase("High scores")
    width = 580
    empty_rows = 2
    """The room in which to say that there are no scores. With none, nothing is said."""
    room_above = 0
    """The height that a subclass needs for `paint_above`."""
    remark = ""
    """A sentence under the menu."""

    def __init__(
        self,
        app: App,
        board: str,
        caption: str,
        stage_heading: str,
        game_id: str = "",
        most: int = 10,
        retried: bool | None = None,
    ) -> None:
        """`stage_heading` is a phrase such as "WAVE {number}". That game's scores stand out.

        With `retried`, it shows only the games that were, or were not, tried again.
        """
        super().__init__(app)
        self.caption = caption
        self.board = board
        self.retried = retried
        self._stage_heading = stage_heading
        self._game_id = game_id
        self._most = most
        self.read_scores()

    def read_scores(self) -> None:
        self._scores = self.app.records.best_scores(self.board, self._most, self.retried)

    def items(self) -> Sequence[Item]:
        return [Item(tr("Back"), self.app.pop)]

    def paint_above(self, canvas: Canvas, room: Box) -> None:
        """Paint whatever goes between the caption and the scores."""

    def paint(self, canvas: Canvas) -> None:
        items = self.items()
        has_footnote = self.retried is None and any(score.retried for score in self._scores)
        table_height = (len(self._scores) or self.empty_rows) * _SCORE_HEIGHT
        remark_height = _REMARK_HEIGHT if self.remark else 0
        buttons_height = len(items) * self.row_height
        heights = [
            _CAPTION_HEIGHT + _CAPTION_GAP,
            self.room_above + _GAP_ABOVE_TABLE,
            table_height,
            _FOOTNOTE_HEIGHT if has_footnote else 0,
            _GAP_ABOVE_BUTTONS + buttons_height,
            remark_height,
        ]
        frame = canvas.centred(self.width, widgets.dialog_height(sum(heights)))
        if self.at_the_side:
            frame = frame._replace(x=palette.MARGIN)

        room = Layout(self.paint_frame(canvas, frame))
        canvas.label(self.caption, room.top(_CAPTION_HEIGHT, _CAPTION_GAP))
        self.paint_above(canvas, room.top(self.room_above, _GAP_ABOVE_TABLE))
        self._paint_table(canvas, room.top(table_height, gap=2))
        if has_footnote:
            box = room.top(_FOOTNOTE_HEIGHT).inset(_PADDING, 0)
            canvas.label(tr("* with a stage tried again"), box, palette.SMALL, palette.FAINT, RIGHT)
        remark_box = room.bottom(remark_height).moved(down=_GAP_ABOVE_BUTTONS)
        widgets.paragraph(canvas, self.remark, remark_box, palette.MEDIUM, palette.TEXT)
        self.paint_items(canvas, items, room.bottom(buttons_height).moved(down=ROW_GAP))

    def _paint_table(self, canvas: Canvas, box: Box) -> None:
        if not self._scores and self.empty_rows:
            canvas.label(tr("No scores yet. Go and set one."), box, tint=palette.FAINT)
        rows = Layout(box)
        for rank, score in enumerate(self._scores, 1):
            self._paint_score(canvas, rows.top(_SCORE_HEIGHT), rank, score)

    def _paint_score(self, canvas: Canvas, box: Box, rank: int, score: Score) -> None:
        if rank % 2 == 1:
            canvas.panel(box, palette.BUTTON, cut=4)
        is_ours = score.game == self._game_id
        bright = palette.GOLD if is_ours else palette.TEXT
        dim = palette.GOLD if is_ours else palette.FAINT
        name = score.name or seat_name((score.player - 1) % MOST_SEATS)
        footnote_mark = "*" if score.retried and self.retried is None else ""
        stage = tr(self._stage_heading, number=score.stage)
        row = Layout(box)
        row.right(_PADDING)
        canvas.label(str(rank), row.left(36, gap=_PADDING), tint=dim, align=RIGHT)
        canvas.label(name, row.left(135, gap=5), palette.MEDIUM, bright, LEFT)
        canvas.label(grouped(score.points), row.left(95, gap=3), tint=bright, align=RIGHT)
        canvas.label(footnote_mark, row.left(24), tint=bright, align=LEFT)
        canvas.label(stage, row.left(100), palette.SMALL, dim, LEFT)
        canvas.label(score.day, row.rest, palette.SMALL, dim, RIGHT)
