"""Confirming what the symbols of somebody else's levels mean, beside a picture of the result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import NOTHING, Grid
from tanks3d.levels.others.grids.legend import BLANK, LINES, SCALES, Legend, Meaning
from tanks3d.levels.others.grids.request import in_order
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, closing, option
from tanks3d.ui.library import legend_preview
from tanks3d.ui.library.legend_preview import Preview, name_of, paint_swatch
from tanks3d.ui.library.meaning_picker import WHOLE_MEANINGS, MeaningPicker
from tanks3d.ui.toolkit.canvas import Box, Canvas

_SCALES: Final = {
    "tiles": phrase("A whole tank"),
    "cells": phrase("Half a tank"),
    "pieces": phrase("A quarter"),
}
_LINES: Final = {
    "rows": phrase("Rows"),
    "columns": phrase("Columns"),
    "bottom-up": phrase("Rows, bottom first"),
}
_FIRST_SYMBOL: Final = 4


class LegendScreen(MenuScreen):
    title = phrase("What is what?")
    width, preview_width, value_width = 480, legend_preview.WIDTH, 250
    row_height = 37

    def __init__(
        self,
        app: App,
        grids: Sequence[Grid],
        proposal: Legend,
        then: Callable[[Legend], object],
        without: Item | None = None,
    ) -> None:
        """`without` goes on with only the levels that need no legend."""
        super().__init__(app)
        self._grids, self._legend, self._then, self._without = grids, proposal, then, without
        self._symbols = in_order(
            {s for g in grids for s in g.counts if s not in g.known} - {NOTHING}
        )
        self._show(max(range(len(grids)), key=lambda n: len(grids[n].counts)))
        self.selected = 1

    def intro(self) -> str:
        return tr("These are guesses. Mend them until the picture is right.")

    def items(self) -> Sequence[Item]:
        count = len(self._grids)
        stage = option(
            tr("Stage"),
            range(count),
            self._stage,
            self._show,
            lambda index: tr("{number} of {count}", number=index + 1, count=count),
            tr("Look through them: one legend serves them all."),
        )
        size = option(
            tr("Symbol's width"),
            (None, *SCALES),
            self._legend.scale,
            lambda scale: self._use(replace(self._legend, scale=scale)),
            self._name_of_scale,
            tr("Lanes should be as wide as the numbered tanks. Auto judges each stage by itself."),
        )
        lines = option(
            tr("Its lines are"),
            LINES,
            self._legend.lines,
            lambda lines: self._use(replace(self._legend, lines=lines)),
            lambda lines: tr(_LINES[lines]),
            tr("Change this if the stage is on its side or upside down."),
        )
        finish = Item(trn("Read {count} stage", "Read {count} stages", count), self._finish)
        others = [*filter(None, [self._without]), Item(tr("Cancel"))]
        return [
            finish,
            stage,
            size,
            lines,
            *map(self._item, self._symbols),
            *closing(self.app, others),
        ]

    def _name_of_scale(self, scale: str | None) -> str:
        likely = tr(_SCALES[self._preview.drawing.likely.scale])
        return tr(_SCALES[scale]) if scale else tr("Auto: {size}", size=likely)

    def _item(self, symbol: str) -> Item:
        present, change = self._legend.meanings.get(symbol), partial(self._set, symbol)
        choices = list(dict.fromkeys([None, *WHOLE_MEANINGS, present]))
        label = tr("(blank)") if symbol == BLANK else symbol
        advice = tr("Outlined in the picture. Choose it for all meanings and part tiles.")
        picker = partial(MeaningPicker, self.app, label, present, change, self.paint_preview)
        item = option(label, choices, present, change, name_of, advice)
        return replace(item, choose=lambda: self.app.push(picker()))

    def _lit(self) -> str | None:
        index = self.selected - _FIRST_SYMBOL
        return self._symbols[index] if 0 <= index < len(self._symbols) else None

    def on_select(self, index: int) -> None:
        if (lit := self._lit()) and lit not in self._grids[self._stage].counts:
            self._show(max(range(len(self._grids)), key=lambda n: self._grids[n].counts[lit]))

    def _show(self, stage: int) -> None:
        self._stage, self._preview = stage, Preview(Drawing(self._grids[stage], self._legend))

    def _use(self, legend: Legend) -> None:
        self._legend = legend
        self._show(self._stage)

    def _set(self, symbol: str, meaning: Meaning | None) -> None:
        meanings = {**self._legend.meanings, symbol: meaning}
        self._use(replace(self._legend, meanings={s: m for s, m in meanings.items() if m}))

    def _finish(self) -> None:
        if unnamed := [symbol for symbol in self._symbols if symbol not in self._legend.meanings]:
            self.app.notify(tr("Still to be named: {unnamed}", unnamed=" ".join(unnamed[:20])))
            self.cursor.move_to(_FIRST_SYMBOL + self._symbols.index(unnamed[0]))
        else:
            self._then(self._legend)

    def paint_item(self, canvas: Canvas, item: Item, index: int, box: Box) -> None:
        super().paint_item(canvas, item, index, box)
        if 0 <= index - _FIRST_SYMBOL < len(self._symbols):
            meaning = self._legend.meanings.get(self._symbols[index - _FIRST_SYMBOL])
            paint_swatch(canvas, meaning, Box(box.right - self.value_width - 20, box.y + 5, 22, 22))

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        self._preview.paint(self.app, canvas, left, self._lit())
