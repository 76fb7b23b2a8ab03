"""Laying out and painting the tally: a row for each source of points, a column for each player."""

from collections.abc import Collection, Sequence
from typing import Final

from tanks3d.match.clock import clock_time
from tanks3d.rules.battle.modes.medals import par_ticks, won_by_the_computer
from tanks3d.rules.game import Medal
from tanks3d.storage.seats import Seat
from tanks3d.text import grouped, tr
from tanks3d.ui.names import name_of
from tanks3d.ui.play.results.tally_rows import Row
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.scenes.kinds import paint_medal
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, columns

# From left to right.
_PICTURE_WIDTH: Final = 104
_TITLE_WIDTH: Final = 210
_ENEMY_TITLE_WIDTH: Final = 180
_WIDTH_WITHOUT_COLUMNS: Final = 330
_WIDEST_COLUMN: Final = 220
_LEAST_FOR_ALL_COLUMNS: Final = 390
_WIDEST_POINTS: Final = 130
_RIGHT_PADDING: Final = 20

# From top to bottom.
_NAMES_HEIGHT: Final = 24
_NAMES_GAP: Final = 10
_ENEMY_ROW_HEIGHT: Final = 74
_OTHER_ROW_HEIGHT: Final = 40
_ROW_GAP: Final = 5
_GAP_ABOVE_SCORES: Final = 4
_SCORES_HEIGHT: Final = 58
_MEDALS_HEIGHT: Final = 66
_MEDALS_GAP: Final = 12
_BOTTOM_PADDING: Final = 10
_ROOM_FOR_HINTS: Final = 58

_MEDAL_SIZE: Final = 50


def _two_lines(box: Box) -> tuple[Box, Box]:
    """The places for a title and for a line of small print under it."""
    return box.moved(down=-10), box.moved(down=12)


class TallySheet:
    """The tally's boxes on one canvas. Its rows are squeezed until they all fit."""

    def __init__(self, canvas: Canvas, scene: BattleScene, rows: Sequence[Row]) -> None:
        self._canvas = canvas
        self._scene = scene
        self._stage = scene.stage
        self._rows = rows

        seats = len(self._stage.players)
        room_for_columns = canvas.width - 2 * palette.MARGIN - _WIDTH_WITHOUT_COLUMNS
        column_width = min(room_for_columns / seats, _WIDEST_COLUMN)
        self._column_width = max(column_width, _LEAST_FOR_ALL_COLUMNS / seats)
        width = _WIDTH_WITHOUT_COLUMNS + self._column_width * seats

        above_rows = widgets.HEADER + _NAMES_HEIGHT + _NAMES_GAP
        below_rows = _GAP_ABOVE_SCORES + _SCORES_HEIGHT + _BOTTOM_PADDING
        if not self._stage.lost:
            below_rows += _MEDALS_HEIGHT + _MEDALS_GAP
        room_for_rows = canvas.height - 2 * _ROOM_FOR_HINTS - above_rows - below_rows
        heights = [_ENEMY_ROW_HEIGHT if row.kind else _OTHER_ROW_HEIGHT for row in rows]
        squeeze = room_for_rows / sum(heights) if sum(heights) > room_for_rows else 1
        self.frame = canvas.centred(width, above_rows + below_rows + sum(heights) * squeeze)

        room = Layout(self.frame.inset(widgets.PADDING, 0))
        room.top(widgets.HEADER)
        self._names = room.top(_NAMES_HEIGHT, _NAMES_GAP)
        self._row_boxes = [room.top(height * squeeze - _ROW_GAP, _ROW_GAP) for height in heights]
        room.top(_GAP_ABOVE_SCORES)
        self._scores = room.top(_SCORES_HEIGHT)
        self._medals = room.top(_MEDALS_HEIGHT)

    def picture_boxes(self) -> list[Box]:
        """For each row, where its icon or model goes."""
        return [Layout(box).left(_PICTURE_WIDTH) for box in self._row_boxes]

    def _title_box(self, line: Box, width: float = _TITLE_WIDTH) -> Box:
        room = Layout(line)
        room.left(_PICTURE_WIDTH)
        return room.left(width)

    def _columns(self, line: Box) -> list[Box]:
        """For each seat, its part of a line of the sheet."""
        seats = len(self._stage.players)
        room = Layout(line)
        room.right(_RIGHT_PADDING)
        return columns(room.right(self._column_width * seats), seats)

    def _tint_of(self, seat: int) -> palette.Tint:
        return palette.PLAYERS[self._scene.colours[seat]]

    def paint_frame(self, seats: Sequence[Seat]) -> None:
        """Paint all that is there before the counting starts."""
        canvas = self._canvas
        scene = self._scene
        title = scene.lost if self._stage.lost else scene.cleared
        accent = palette.DANGER if self._stage.lost else palette.GOLD
        widgets.dialog(canvas, tr(title, number=scene.number), self.frame, accent)
        canvas.label(tr("Score"), self._title_box(self._scores), align=LEFT)
        for seat, column in enumerate(self._columns(self._names)):
            box = Layout(column).right(column.width - 10)
            canvas.label(name_of(seat, seats), box, tint=self._tint_of(seat), align=RIGHT)

    def paint_rows(self, counts_reached: Sequence[int | None]) -> None:
        """Paint each row as far as it has counted. One whose count is None stays hidden."""
        for row, box, reached in zip(self._rows, self._row_boxes, counts_reached, strict=True):
            if reached is not None:
                self._paint_row_title(row, box)
                for seat, column in enumerate(self._columns(box)):
                    self._paint_points(row, column, seat, reached)

    def _paint_row_title(self, row: Row, box: Box) -> None:
        canvas = self._canvas
        canvas.panel(box, palette.BUTTON, cut=6)
        if row.kind:
            upper, lower = _two_lines(self._title_box(box, _ENEMY_TITLE_WIDTH))
            canvas.label(row.title, upper, align=LEFT)
            worth = tr("{points} each", points=grouped(row.kind.points))
            canvas.label(worth, lower, palette.SMALL, palette.FAINT, LEFT)
        else:
            canvas.label(row.title, self._title_box(box), palette.MEDIUM, align=LEFT)
        if row.icon:
            canvas.icon(row.icon, *Layout(box).left(_PICTURE_WIDTH).middle, box.height - 6)

    def _paint_points(self, row: Row, column: Box, seat: int, reached: int) -> None:
        canvas = self._canvas
        y = column.middle_y
        points = row.points[seat]
        if row.counts:
            count = min(row.counts[seat], reached)
            points = points * count // max(row.counts[seat], 1)
            ink = palette.TEXT if count else palette.FAINT
            size = palette.HEADING if row.kind else palette.BODY
            points_width = min(column.width / 2, _WIDEST_POINTS)
            canvas.text(f"×{count}", column.right - points_width, y, size, ink, RIGHT)
        else:
            ink = palette.TEXT if points else palette.FAINT
        canvas.text(grouped(points), column.right, y, tint=ink, align=RIGHT)

    def paint_scores(self) -> None:
        for seat, column in enumerate(self._columns(self._scores)):
            score = grouped(self._stage.scores[seat])
            tint = self._tint_of(seat)
            self._canvas.text(score, column.right, column.middle_y, palette.HEADING, tint, RIGHT)

    def paint_medals(self, won: Medal, by_people: Collection[int]) -> None:
        """Paint every medal with what it asks for. Those that were won are lit."""
        canvas = self._canvas
        canvas.panel(self._medals, palette.INK, cut=6)
        if won_by_the_computer(self._stage, by_people):
            text = tr("No medals: the computer did most of the fighting.")
            canvas.label(text, self._medals.inset(10, 0), palette.MEDIUM, palette.FAINT)
            return
        for medal, box in zip(Medal, columns(self._medals, len(Medal)), strict=True):
            room = Layout(box.inset(4, 0))
            picture = room.left(56, gap=2)
            paint_medal(canvas, medal, won, *picture.middle, _MEDAL_SIZE)
            upper, lower = _two_lines(room.rest)
            ink = palette.GOLD if medal in won else palette.FAINT
            canvas.label(tr(lore.MEDALS[medal].title), upper, palette.MEDIUM, ink, LEFT)
            canvas.label(self._condition_of(medal), lower, palette.SMALL, palette.FAINT, LEFT)

    def _condition_of(self, medal: Medal) -> str:
        stage = self._stage
        condition = lore.MEDALS[medal].about
        if medal is Medal.UNTOUCHED:
            condition = GOAL_ROWS[stage.goal.name].untouched or condition
        return tr(condition, time=clock_time(stage.ticks_taken), par=clock_time(par_ticks(stage)))
