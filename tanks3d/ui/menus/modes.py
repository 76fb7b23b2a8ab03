"""The Play screen: a picture for each mode, and under them what the chosen one can be told."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.cards import Card
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.platform import prompts
from tanks3d.ui.scenes.backdrops import show_demo
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.view.render.textures import picture

_STRIP: Final = 170
_MOST_ROWS: Final = 8
_PICTURE_SHAPE: Final = 1.5


class ModesScreen(MenuScreen):
    """Its first row starts the game, and left and right there go through the modes."""

    width, value_width, row_height = 420, 220, 41

    def __init__(self, plan: Plan, kinds: Sequence[Callable[[Plan], Card]]) -> None:
        super().__init__(plan.app)
        self._plan = plan
        self.cards: list[Card] = [kind(plan) for kind in kinds]
        self.card = self.cards[0]

    def on_uncovered(self) -> None:
        show_demo(self.app)
        self.show(self.card)

    def show(self, card: Card) -> None:
        if card is not self.card:
            self._plan.seating.dismiss_filler()
            self.card, self.selected = card, 0
        with self.app.reporting():
            card.refresh()

    def _turn(self, step: int) -> None:
        self.show(self.cards[(self.cards.index(self.card) + step) % len(self.cards)])

    def items(self) -> Sequence[Item]:
        return [
            Item(tr(self.card.start_label), self.card.start, adjust=self._turn, repeats=False),
            *self.card.items(),
        ]

    def on_action(self, action: str) -> None:
        if action in ("previous", "next"):
            self._turn(1 if action == "next" else -1)
        else:
            super().on_action(action)

    def _click(self, card: Card) -> None:
        self.app.mixer.play("menu_move")
        self.show(card)

    def paint(self, canvas: Canvas) -> None:
        items, rows = self.items(), _MOST_ROWS * self.row_height
        whole = canvas.centred(min(canvas.width - 32, 1180), _STRIP + rows + 130)
        whole = whole._replace(y=whole.y - 24)
        self._paint_cards(canvas, whole._replace(height=_STRIP))
        frame = Box(canvas.width / 2 - 444, whole.y + _STRIP + 10, 888, whole.height - _STRIP - 10)
        widgets.card(canvas, frame)
        canvas.text(tr(self.card.about), frame.middle[0], frame.y + 32, align=CENTRE, width=840)
        room = Box(frame.x + 24, frame.y + 62, self.width, rows)
        self.paint_items(
            canvas, items, room._replace(height=min(len(items) * self.row_height, rows))
        )
        self.card.paint(
            canvas, Box(room.right + 24, room.y, frame.right - room.right - 48, rows - 5)
        )
        widgets.button(canvas, Box(room.x, frame.bottom - 46, 100, 32), tr("Back"), self.app.pop)
        help = items[self.selected].help
        canvas.text(help, room.x + 120, frame.bottom - 30, palette.SMALL, palette.FAINT, width=720)
        ask = partial(prompts.for_menu, self.app.devices)
        sideways = (ask("previous", "next") if self.selected else ask("left", "right"), tr("Mode"))
        widgets.hints(
            canvas, [sideways, (ask("up", "down"), tr("Move")), (ask("choose"), tr("Choose"))]
        )

    def _paint_cards(self, canvas: Canvas, strip: Box) -> None:
        pitch = strip.width / len(self.cards)
        for index, card in enumerate(self.cards):
            lit = card is self.card
            box = Box(strip.x + index * pitch, strip.y, pitch, strip.height).inset(2 if lit else 8)
            canvas.panel(box, palette.GOLD if lit else palette.PANEL)
            canvas.hotspot(box, partial(self._click, card))
            shown = Box(box.x + 6, box.y + 6, box.width - 12, box.height - 42)
            full = shown._replace(width=max(shown.height * _PICTURE_SHAPE, shown.width))
            crop = (1 - shown.width / full.width) / 2
            texture = self.app.overlay.picture(
                card.name, full, partial(picture, f"modes/{card.name}")
            )
            canvas.picture(texture, shown, (crop, 0, 1 - crop, 1))
            ink = palette.INK if lit else palette.TEXT
            canvas.text(
                tr(card.title), box.middle[0], box.bottom - 18, 20, ink, CENTRE, box.width - 12
            )
