"""The Play screen: a picture for each mode, and under them the options of the chosen one."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import ROW_GAP, Item, MenuScreen
from tanks3d.ui.menus.cards import Card
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.platform import prompts
from tanks3d.ui.scenes.backdrops import show_demo
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, Box, Canvas
from tanks3d.ui.toolkit.cursor import stepped
from tanks3d.ui.toolkit.layout import Layout, columns
from tanks3d.view.render.textures import picture

_WIDEST_STRIP: Final = 1180
_STRIP_HEIGHT: Final = 170
_STRIP_GAP: Final = 10
_PANEL_WIDTH: Final = 888
_PANEL_HEIGHT: Final = 448
_LIFT: Final = 24
"""Everything stands this much above the middle, to keep clear of the hints."""
_MOST_ROWS: Final = 8
_PICTURE_SHAPE: Final = 1.5
"""The width of a mode's picture for a height of 1."""
_CARD_STEPS: Final = {"previous": -1, "next": 1}


class ModesScreen(MenuScreen):
    """A menu of one card's items. On its first row, left and right go to the other cards."""

    width = 420
    value_width = 220
    row_height = 41

    def __init__(self, plan: Plan, cards: Sequence[Card]) -> None:
        super().__init__(plan.app)
        self._plan = plan
        self.cards = cards
        self.card = self.cards[0]

    def on_uncovered(self) -> None:
        show_demo(self.app)
        self.show(self.card)

    def show(self, card: Card) -> None:
        if card is not self.card:
            self._plan.seating.dismiss_filler()
            self.card = card
            self.selected = 0
        with self.app.reporting():
            card.refresh()

    def _turn(self, step: int) -> None:
        index = stepped(self.cards.index(self.card), step, len(self.cards), wraps=True)
        self.show(self.cards[index])

    def items(self) -> Sequence[Item]:
        return [
            Item(tr(self.card.start_label), self.card.start, adjust=self._turn, repeats=False),
            *self.card.items(),
        ]

    def on_action(self, action: str) -> None:
        if action in _CARD_STEPS:
            self._turn(_CARD_STEPS[action])
        else:
            super().on_action(action)

    def _click(self, card: Card) -> None:
        self.app.mixer.play("menu_move")
        self.show(card)

    def paint(self, canvas: Canvas) -> None:
        width = min(canvas.width - 2 * palette.MARGIN, _WIDEST_STRIP)
        height = _STRIP_HEIGHT + _STRIP_GAP + _PANEL_HEIGHT
        room = Layout(canvas.centred(width, height).moved(down=-_LIFT))
        strip = room.top(_STRIP_HEIGHT, _STRIP_GAP)
        for card, cell in zip(self.cards, columns(strip, len(self.cards)), strict=True):
            self._paint_card(canvas, card, cell)
        self._paint_panel(canvas, room.rest.centred(_PANEL_WIDTH))
        self._paint_hints(canvas)

    def _paint_card(self, canvas: Canvas, card: Card, cell: Box) -> None:
        lit = card is self.card
        box = cell.inset(2 if lit else 8)
        canvas.panel(box, palette.GOLD if lit else palette.PANEL)
        canvas.hotspot(box, partial(self._click, card))
        border = 6
        inside = Layout(box.inset(border, 0))
        inside.top(border)
        canvas.label(tr(card.title), inside.bottom(36), tint=palette.INK if lit else palette.TEXT)
        self._paint_picture(canvas, card.name, inside.rest)

    def _paint_picture(self, canvas: Canvas, name: str, box: Box) -> None:
        """Fill the box with the middle of a mode's picture."""
        whole = box._replace(width=max(box.height * _PICTURE_SHAPE, box.width))
        texture = self.app.overlay.picture(name, whole, partial(picture, f"modes/{name}"))
        cut_from_each_side = (1 - box.width / whole.width) / 2
        canvas.picture(texture, box, (cut_from_each_side, 0, 1 - cut_from_each_side, 1))

    def _paint_panel(self, canvas: Canvas, box: Box) -> None:
        items = self.items()
        widgets.card(canvas, box)
        room = Layout(box.inset(widgets.PADDING, 14))
        canvas.label(tr(self.card.about), room.top(36, gap=12))

        body = Layout(room.top(_MOST_ROWS * self.row_height))
        menu = Layout(body.left(self.width, gap=widgets.PADDING))
        self.paint_items(canvas, items, menu.top(min(len(items), _MOST_ROWS) * self.row_height))
        body.bottom(ROW_GAP)
        self.card.paint(canvas, body.rest)

        foot = Layout(room.bottom(32))
        widgets.button(canvas, foot.left(100, gap=20), tr("Back"), self.app.pop)
        canvas.label(items[self.selected].help, foot.rest, palette.SMALL, palette.FAINT, LEFT)

    def _paint_hints(self, canvas: Canvas) -> None:
        keys = partial(prompts.for_menu, self.app.devices)
        on_first_row = self.selected == 0
        mode_keys = keys("left", "right") if on_first_row else keys("previous", "next")
        hints = [
            (mode_keys, tr("Mode")),
            (keys("up", "down"), tr("Move")),
            (keys("choose"), tr("Choose")),
        ]
        widgets.hints(canvas, hints)
