"""The screen that announces a starting tank which has just been earned."""

from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.match.tank_feats import TANK_FEATS
from tanks3d.rules.battle.data.upgrades import TANKS
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.scenes.build_lore import tank_card
from tanks3d.ui.scenes.holdings import paint_build_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.layout import Layout

_ROOM_HEIGHT: Final = 420


class NewTankScreen(GuardedMenu):
    title = phrase("A new tank is yours")
    width = 540
    accent = palette.GOOD

    def __init__(self, app: App, tank: str, then: Callable[[], object]) -> None:
        super().__init__(app)
        self._tank = tank
        self._then = then
        app.mixer.play("extra_life")

    def items(self) -> Sequence[Item]:
        return closing(self.app, [Item(tr("Go on"), self._then)])

    def paint(self, canvas: Canvas) -> None:
        words = tank_card(self._tank, TANKS[self._tank])
        frame = canvas.centred(self.width, widgets.dialog_height(_ROOM_HEIGHT))
        room = Layout(self.paint_frame(canvas, frame))
        feat = tr("Done: {feat}", feat=tr(TANK_FEATS[self._tank].words))
        canvas.label(feat, room.top(24), palette.MEDIUM, palette.GOOD)
        paint_build_icon(canvas, f"tank_{self._tank}", room.top(170))
        canvas.label(words.title, room.top(44), palette.HEADING, palette.GOLD)
        self.paint_items(canvas, self.items(), room.bottom(self.row_height, gap=6))
        where = tr("Choose it for your next run, under Play.")
        canvas.label(where, room.bottom(26), palette.SMALL, palette.FAINT)
        about = f"{words.about} {words.price}"
        widgets.paragraph(canvas, about, room.rest, palette.MEDIUM, palette.TEXT)
