"""The cards of the bonus games."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tanks3d.match.clock import clock_time
from tanks3d.match.game import Game
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Medal, Setup
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, switch
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.menus.setup import SetupScreen
from tanks3d.ui.scenes.kinds import paint_medal
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_TALLEST_ROW: Final = 40
_ROW_GAP: Final = 3
_MEDAL_WIDTH: Final = 36
_FIGURE_WIDTH: Final = 66
_FIGURE_GAP: Final = 6


class _BonusCard(ModeCard):
    """A card that shows a table of its stages and their records beside its items."""

    columns: Sequence[str] = (phrase("Best"),)
    """The headings of the table's figures, from the right."""

    def figures(self, number: int) -> Sequence[str]:
        """What a stage has under each of the columns."""
        feat = self.feats.get(number)
        return [clock_time(feat.ticks, tenths=True) if feat else "-"]

    def paint(self, canvas: Canvas, room: Box) -> None:
        table = Layout(room)
        headings = table.top(20, gap=6)
        for heading, box in zip(self.columns, self._figure_boxes(headings), strict=True):
            canvas.label(tr(heading), box, palette.SMALL, palette.FAINT, RIGHT)
        pitch = min(table.rest.height / len(self.pack.levels), _TALLEST_ROW)
        for number in range(1, len(self.pack.levels) + 1):
            self._paint_stage(canvas, number, table.top(pitch - _ROW_GAP, _ROW_GAP))

    def _figure_boxes(self, box: Box) -> list[Box]:
        row = Layout(box.inset(12, 0))
        return [row.right(_FIGURE_WIDTH, _FIGURE_GAP) for _ in self.columns]

    def _paint_stage(self, canvas: Canvas, number: int, box: Box) -> None:
        ink = palette.GOLD if number == self.stage else palette.TEXT
        canvas.panel(box, palette.INK, cut=5)
        canvas.hotspot(box, partial(self.choose_stage, number))
        row = Layout(box)
        medal_box = row.left(_MEDAL_WIDTH, gap=2)
        feat = self.feats.get(number)
        if feat and feat.medals:
            paint_medal(canvas, Medal.SWIFT, feat.medals, *medal_box.middle, box.height - 5)
        row.right(len(self.columns) * (_FIGURE_WIDTH + _FIGURE_GAP), gap=2)
        name = widgets.name_to_show(self.pack.levels[number - 1])
        canvas.label(f"{number}  {name}", row.rest, palette.MEDIUM, ink, LEFT)
        for figure, figure_box in zip(self.figures(number), self._figure_boxes(box), strict=True):
            canvas.text(figure, figure_box.right, box.middle_y, palette.MEDIUM, ink, RIGHT)


class RicochetCard(_BonusCard):
    difficulty_help = (
        phrase("A slower shell, a wider deflector and more in stock."),
        phrase("The rules as they are."),
        phrase("A faster shell, a narrower deflector and fewer in stock."),
    )

    def items(self) -> Sequence[Item]:
        endless = self.preset.values.ricochet.endless
        return [
            self.stage_item(),
            self.difficulty_item(),
            switch(tr("Endless"), endless, partial(self.switch, "endless")),
            Item(tr("Change the numbers"), lambda: self.app.push(RicochetSetup(self))),
            self.scores_item(),
        ]


class RicochetSetup(SetupScreen):
    title = phrase("Ricochet")
    width = 420

    def game(self) -> Game:
        setup = Setup(self.card.stage, seed=self.seed)
        return self.card.plan.game(self.mode, self.card.pack, setup, self.preset)

    def numbers(self) -> Sequence[Item]:
        percent = "{}%".format
        return [
            self.number(tr("Shells"), "stock"),
            self.number(tr("Speed"), "speed", step=2),
            self.number(tr("Split into"), "split_count"),
            self.number(tr("Deflector"), "deflector_width", step=4),
            self.number(tr("Extra hits"), "extra_hits"),
            self.number(tr("Splitters"), "splitter_percent", step=2, shown=percent),
            self.number(tr("Burst blocks"), "burst_percent", step=2, shown=percent),
        ]


class DashCard(_BonusCard):
    stage_label = phrase("Course")
    columns = (phrase("Best"), phrase("Par"))
    difficulty_help = (
        phrase("A jump may come well before landing, or after the edge."),
        phrase("The rules as they are."),
        phrase("A jump must come just in time."),
    )

    def figures(self, number: int) -> Sequence[str]:
        par = self.pack.levels[number - 1].par * TICKS_PER_SECOND
        return [*super().figures(number), clock_time(par, tenths=True)]

    def items(self) -> Sequence[Item]:
        return [self.stage_item(), self.difficulty_item()]
