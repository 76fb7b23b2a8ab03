"""Choosing the first stage, from pictures."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from typing import Final

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.clock import clock_time
from tanks3d.rules.game import Medal
from tanks3d.rules.level import Level
from tanks3d.storage.records import Feat
from tanks3d.text import grouped, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.names import pack_name
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.scenes.fields import paint_level
from tanks3d.ui.scenes.kinds import paint_medal
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, list_route
from tanks3d.ui.toolkit.layout import Layout, grid

_PAGE_WIDTH: Final = 798
_PAGE_HEIGHT: Final = 540
_FOOT_HEIGHT: Final = 56
_BUTTON_HEIGHT: Final = 32
_SQUARE_GRID: Final = (7, 5)
_WIDE_GRID: Final = (4, 4)
"""Columns and rows."""
_WIDE_SHAPE: Final = 1.4
"""A stage counts as wide if its width is more than this many times its height."""
_MEDALS_WIDTH: Final = 110


def paint_feat(canvas: Canvas, feat: Feat | None, x: float, y: float) -> None:
    """Paint a stage's medals, best time and best score, centred on the point."""
    if feat is None:
        text = tr("Not won yet")
    elif feat.points:
        text = f"{clock_time(feat.ticks)} · {grouped(feat.points)}"
    else:
        text = clock_time(feat.ticks)
    left = x - (_MEDALS_WIDTH + canvas.text_width(text, palette.MEDIUM)) / 2
    _paint_medals(canvas, feat.medals if feat else 0, left + 16, y, size=32, pitch=33)
    ink = palette.TEXT if feat else palette.FAINT
    canvas.text(text, left + _MEDALS_WIDTH, y, palette.MEDIUM, ink)


def _paint_medals(canvas: Canvas, won: int, x: float, y: float, size: int, pitch: int) -> None:
    """Paint all the medals in a row, with the middle of the first at the point."""
    for index, medal in enumerate(Medal):
        paint_medal(canvas, medal, won, x + index * pitch, y, size)


class StageChoice(Screen):
    def __init__(
        self,
        app: App,
        pack: Pack[Level],
        chosen: Callable[[int], object],
        first: int = 1,
        feats: Callable[[], Mapping[int, Feat]] = dict,
        difficulty: Callable[[], Item] | None = None,
        is_numbered: bool = True,
    ) -> None:
        """`chosen` gets the stage's number. With no `difficulty`, no records are shown either.

        Levels that are drawn by lot come in no order, and so are not numbered.
        """
        super().__init__(app)
        self._pack = pack
        self._feats = feats
        self._is_numbered = is_numbered
        self._difficulty = difficulty
        level = pack.levels[0]
        is_wide = level.width > _WIDE_SHAPE * level.height
        self._columns, self._rows = _WIDE_GRID if is_wide else _SQUARE_GRID
        self._page_size = self._columns * self._rows
        steps = {
            "left": -1,
            "right": 1,
            "up": -self._columns,
            "down": self._columns,
            "previous": -self._page_size,
            "next": self._page_size,
        }
        route = list_route(len(pack.levels), steps, wraps=False)
        self._cursor = Cursor(app.mixer, first - 1, route, lambda index: chosen(index + 1))

    def on_press(self, control: str) -> bool:
        if self._difficulty and play_action(control, self.app.settings).action == "camera":
            self._next_difficulty()
            return True
        return False

    def _next_difficulty(self) -> None:
        adjust = self._difficulty().adjust if self._difficulty else None
        if adjust:
            self.app.mixer.play("menu_move")
            adjust(1)

    def on_action(self, action: str) -> None:
        if not self._cursor.on_action(action):
            super().on_action(action)

    @property
    def _page(self) -> int:
        """The page that the cursor is on, from 0."""
        return self._cursor.place // self._page_size

    def paint(self, canvas: Canvas) -> None:
        levels = self._pack.levels
        columns = min(len(levels), self._columns)
        rows = min(ceil(len(levels) / self._columns), self._rows)
        width = columns * _PAGE_WIDTH / self._columns
        height = rows * _PAGE_HEIGHT / self._rows
        frame = canvas.centred(
            _PAGE_WIDTH + 2 * widgets.PADDING, widgets.dialog_height(height + _FOOT_HEIGHT)
        )
        room = Layout(widgets.dialog(canvas, pack_name(self._pack.name), frame))
        cells = grid(room.top(height).centred(width), columns, rows)
        indices = range(self._page * self._page_size, len(levels))
        page = list(zip(indices, cells, strict=False))

        for index, cell in page:
            lit = index == self._cursor.place
            canvas.panel(cell.inset(1), palette.GOLD if lit else palette.BUTTON, cut=5)
            paint_level(self.app, canvas, levels[index], index + 1, cell.inset(5))
            self._cursor.hotspot(canvas, cell, index)
        canvas.layer()
        for index, cell in page:
            self._paint_tags(canvas, index + 1, cell.inset(5))
        self._paint_foot(canvas, room.rest.centred(height=_BUTTON_HEIGHT).moved(down=10))

    def _paint_tags(self, canvas: Canvas, number: int, picture: Box) -> None:
        """Paint a stage's number in one corner of its picture, and its medals in another."""
        if self._is_numbered:
            digit_width = 8
            tag = picture._replace(width=14 + digit_width * len(str(number)), height=20)
            canvas.panel(tag, palette.INK, cut=0)
            canvas.text(str(number), *tag.middle, palette.SMALL, align=CENTRE)
        if feat := self._feats().get(number):
            shelf = Layout(Layout(picture).bottom(24)).right(69)
            canvas.panel(shelf, palette.INK, cut=0)
            _paint_medals(canvas, feat.medals, shelf.x + 12, shelf.middle_y, size=22, pitch=22)

    def _paint_foot(self, canvas: Canvas, box: Box) -> None:
        number = self._cursor.place + 1
        caption = tr("Stage {number}", number=number)
        if name := widgets.name_to_show(self._pack.levels[number - 1]):
            caption = f"{caption} · {name}" if self._is_numbered else name
        caption_box = box.inset(210, 0)
        row = Layout(box.moved(right=2))
        widgets.button(canvas, row.left(84, gap=10), tr("Back"), self.app.pop)
        if len(self._pack.levels) > self._page_size:
            self._paint_pager(canvas, row.left(124))
        if self._difficulty:
            canvas.label(caption, caption_box.moved(down=-17))
            paint_feat(canvas, self._feats().get(number), box.middle_x, box.middle_y + 14)
            key = "".join(prompts.for_play(self.app.devices, self.app.settings, "camera"))
            button = key, self._difficulty().value, self._next_difficulty
            widgets.key_buttons(canvas, row.right(162), [button])
        else:
            canvas.label(caption, caption_box)

    def _paint_pager(self, canvas: Canvas, box: Box) -> None:
        pages = ceil(len(self._pack.levels) / self._page_size)
        canvas.label(f"{self._page + 1}/{pages}", box, palette.SMALL, palette.FAINT)
        ends = Layout(box)
        widgets.button(canvas, ends.left(box.height), "<", partial(self.on_action, "previous"))
        widgets.button(canvas, ends.right(box.height), ">", partial(self.on_action, "next"))
