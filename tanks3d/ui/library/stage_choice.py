"""Choosing the first stage, from pictures."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from PIL import Image

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.clock import clock_time
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.game import Medal
from tanks3d.rules.level import Level
from tanks3d.storage.records import Feat
from tanks3d.text import grouped, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.names import pack_name
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.scenes.kinds import paint_medal
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.terrain.thumbnails import thumbnail
from tanks3d.view.themes import theme_of

_WIDTH: Final = 798
_HEIGHT: Final = 540
_GRIDS: Final = ((7, 5), (4, 4))
"""Columns and rows, for square stages and for wide ones."""


def paint_level(app: App, canvas: Canvas, level: Level, number: int, room: Box) -> None:
    scale = min(room.width / level.width, room.height / level.height)
    width, height = level.width * scale, level.height * scale
    box = Box(room.middle[0] - width / 2, room.middle[1] - height / 2, width, height)

    def make() -> Image.Image:
        return thumbnail(pieces_of(Terrain(level)), theme_of(level, number))

    canvas.picture(app.overlay.picture((level, number), box, make), box)


def paint_feat(canvas: Canvas, feat: Feat | None, x: float, y: float) -> None:
    """A stage's medals, best time and best score, centred on the point."""
    text = tr("Not won yet")
    if feat:
        text = " · ".join([clock_time(feat.ticks), *[grouped(feat.points)] * bool(feat.points)])
    left = x - (canvas.text_width(text, 17) + 110) / 2
    for index, medal in enumerate(Medal):
        paint_medal(canvas, medal, feat.medals if feat else 0, left + 16 + 33 * index, y, 32)
    canvas.text(text, left + 110, y, 17, palette.TEXT if feat else palette.FAINT)


class StageChoice(Screen):
    def __init__(
        self,
        app: App,
        pack: Pack[Level],
        chosen: Callable[[int], object],
        first: int = 1,
        feats: Callable[[], Mapping[int, Feat]] = dict,
        difficulty: Callable[[], Item] | None = None,
    ) -> None:
        """`chosen` gets the stage's number. With no `difficulty`, no records are shown either."""
        super().__init__(app)
        self._pack, self._chosen, self._feats, self._difficulty = pack, chosen, feats, difficulty
        self._selected, level = first - 1, pack.levels[0]
        self._columns, self._rows = _GRIDS[level.width > 1.4 * level.height]
        self._page = self._columns * self._rows

    def on_press(self, control: str) -> bool:
        if (
            changes := self._difficulty
            and play_action(control, self.app.settings).action == "camera"
        ):
            self._next_difficulty()
        return bool(changes)

    def _next_difficulty(self) -> None:
        if self._difficulty and (adjust := self._difficulty().adjust):
            self.app.mixer.play("menu_move")
            adjust(1)

    def on_action(self, action: str) -> None:
        moves = {"right": 1, "down": self._columns, "next": self._page}
        moves |= {"left": -1, "up": -self._columns, "previous": -self._page}
        if action in moves:
            self._select(min(max(self._selected + moves[action], 0), len(self._pack.levels) - 1))
        elif action == "choose":
            self._start(self._selected)
        else:
            super().on_action(action)

    def _select(self, index: int) -> None:
        if index != self._selected:
            self._selected = index
            self.app.mixer.play("menu_move")

    def _start(self, index: int) -> None:
        self.app.mixer.play("menu_choose")
        self._chosen(index + 1)

    def paint(self, canvas: Canvas) -> None:
        levels, columns, page = self._pack.levels, self._columns, self._page
        first, width, height = self._selected // page * page, _WIDTH / columns, _HEIGHT / self._rows
        rows = -(-min(len(levels), page) // columns)
        frame = canvas.centred(_WIDTH + 48, rows * height + 148)
        room = widgets.dialog(canvas, pack_name(self._pack.name), frame)
        left = room.x + max(columns - len(levels), 0) / 2 * width
        boxes = {
            first + n: Box(
                left + n % columns * width, room.y + n // columns * height, width, height
            )
            for n in range(min(len(levels) - first, page))
        }
        for index, box in boxes.items():
            canvas.panel(
                box.inset(1), palette.GOLD if index == self._selected else palette.BUTTON, 5
            )
            paint_level(self.app, canvas, levels[index], index + 1, box.inset(5))
            canvas.hotspot(box, partial(self._start, index), partial(self._select, index))
        canvas.layer()
        for index, box in boxes.items():
            tag = Box(box.x + 5, box.y + 5, 14 + 8 * len(str(index + 1)), 20)
            canvas.panel(tag, palette.INK, 0)
            canvas.text(str(index + 1), *tag.middle, palette.SMALL, align=CENTRE)
            if feat := self._feats().get(index + 1):
                canvas.panel(shelf := Box(box.right - 74, box.bottom - 29, 69, 24), palette.INK, 0)
                for place, medal in enumerate(Medal):
                    paint_medal(
                        canvas, medal, feat.medals, shelf.x + 12 + 22 * place, shelf.y + 12, 22
                    )
        self._paint_foot(canvas, Box(room.x, room.bottom - 50, room.width, 64))

    def _paint_foot(self, canvas: Canvas, box: Box) -> None:
        levels, (x, y) = self._pack.levels, box.middle
        number = tr("Stage {number}", number=self._selected + 1)
        caption = " · ".join(filter(None, (number, widgets.name_to_show(levels[self._selected]))))
        canvas.text(
            caption, x, y - 17 * bool(self._difficulty), align=CENTRE, width=box.width - 420
        )
        widgets.button(canvas, Box(box.x + 2, y - 16, 84, 32), tr("Back"), self.app.pop)
        if self._difficulty:
            paint_feat(canvas, self._feats().get(self._selected + 1), x, y + 14)
            key = "".join(prompts.for_play(self.app.devices, self.app.settings, "camera"))
            button = key, self._difficulty().value, self._next_difficulty
            widgets.key_buttons(canvas, Box(box.right - 160, y - 16, 162, 32), [button])
        if len(levels) > self._page:
            pages = f"{self._selected // self._page + 1}/{-(-len(levels) // self._page)}"
            canvas.text(pages, box.x + 158, y, palette.SMALL, palette.FAINT, CENTRE)
            for label, action, left in (("<", "previous", 96), (">", "next", 188)):
                button_box = Box(box.x + left, y - 16, 32, 32)
                widgets.button(canvas, button_box, label, partial(self.on_action, action))
