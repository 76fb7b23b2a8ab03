"""Confirming what the symbols of somebody else's levels mean, beside a picture of the result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import NOTHING, Grid
from tanks3d.levels.others.grids.legend import BLANK, LINES, SCALES, Legend, Meaning, in_order
from tanks3d.levels.others.proposing.proposal import Proposal
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, closing, option
from tanks3d.ui.library import legend_preview
from tanks3d.ui.library.legend_preview import Preview
from tanks3d.ui.library.meaning_picker import WHOLE_MEANINGS, MeaningPicker
from tanks3d.ui.library.swatches import name_of, paint_swatch
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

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
_STAGE_ROW: Final = 1
_SCALE_ROW: Final = 2
_FIRST_SYMBOL_ROW: Final = 4
_SWATCH_SIDE: Final = 22
_BADGE_GAP: Final = 6
_MOST_NAMED: Final = 20
_FEWEST_IN_GROUP: Final = 4
_ENOUGH_TO_JUDGE: Final = 12
"""A stage with fewer of a symbol shows too little of it."""


def _groups_of(symbols: set[str], pictures: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    """The symbols of each row of the menu, by the first of them. A large picture has one row."""
    groups = {symbol: [symbol] for symbol in symbols}
    for picture in pictures:
        parts = in_order(symbols.intersection(picture))
        if len(parts) >= _FEWEST_IN_GROUP:
            for part in parts:
                del groups[part]
            groups[parts[0]] = parts
    return groups


def _variety(grid: Grid) -> int:
    """How well a stage shows its pack's symbols. A test map with one of each does not."""
    return sum(min(count, _ENOUGH_TO_JUDGE) for count in grid.counts.values())


class LegendScreen(MenuScreen):
    """Shows a proposal for the player to mend, and then calls `then` with the legend."""

    title = phrase("What is what?")
    width = 480
    preview_width = legend_preview.WIDTH
    value_width = 250
    row_height = 37

    def __init__(
        self,
        app: App,
        grids: Sequence[Grid],
        proposal: Proposal,
        then: Callable[[Legend], object],
        without: Item | None = None,
    ) -> None:
        """`without` is a choice that goes on with only the levels that need no legend."""
        super().__init__(app)
        self._grids = grids
        self._legend = proposal.legend
        self._unsure = set(proposal.unsure)
        self._scale_is_unsure = proposal.scale_is_unsure
        self._has_doubts = bool(self._unsure) or self._scale_is_unsure
        self._then = then
        self._without = without
        symbols = {symbol for grid in grids for symbol in grid.counts if symbol not in grid.known}
        symbols.discard(NOTHING)
        self._groups = _groups_of(symbols, proposal.pictures)
        # The unsure ones come first, so that they show without scrolling.
        ordered = in_order(self._unsure) + in_order(symbols - self._unsure)
        self._symbols = [symbol for symbol in ordered if symbol in self._groups]
        self._show(self._stage_with_most(_variety))
        self.selected = _STAGE_ROW

    def intro(self) -> str:
        if self._has_doubts:
            return tr("These are guesses. Look first at those marked “?”.")
        return tr("These are guesses. Mend them until the picture is right.")

    def items(self) -> Sequence[Item]:
        count = len(self._grids)
        ways_out = [Item(tr("Cancel"))]
        if self._without:
            ways_out.insert(0, self._without)
        return [
            Item(trn("Read {count} stage", "Read {count} stages", count), self._finish),
            self._stage_item(),
            self._scale_item(),
            self._lines_item(),
            *map(self._symbol_item, self._symbols),
            *closing(self.app, ways_out),
        ]

    def _stage_item(self) -> Item:
        count = len(self._grids)

        def name(index: int) -> str:
            return tr("{number} of {count}", number=index + 1, count=count)

        advice = tr("Look through them: one legend serves them all.")
        return option(tr("Stage"), range(count), self._stage, self._show, name, advice)

    def _scale_item(self) -> Item:
        def name(scale: str | None) -> str:
            if scale:
                return tr(_SCALES[scale])
            return tr("Auto: {size}", size=tr(_SCALES[self._preview.drawing.automatic_scale]))

        def change(scale: str | None) -> None:
            self._scale_is_unsure = False
            self._use(replace(self._legend, scale=scale))

        advice = tr(
            "Lanes should be as wide as the numbered tanks. Auto judges each stage by itself."
        )
        choices = (None, *SCALES)
        return option(tr("Symbol's width"), choices, self._legend.scale, change, name, advice)

    def _lines_item(self) -> Item:
        def name(lines: str) -> str:
            return tr(_LINES[lines])

        def change(lines: str) -> None:
            self._use(replace(self._legend, lines=lines))

        advice = tr("Change this if the stage is on its side or upside down.")
        return option(tr("Its lines are"), LINES, self._legend.lines, change, name, advice)

    def _symbol_item(self, symbol: str) -> Item:
        label = tr("(blank)") if symbol == BLANK else symbol
        others = len(self._groups[symbol]) - 1
        if others:
            label = f"{label} (+{others})"
        present = self._legend.meanings.get(symbol)
        change = partial(self._set_meaning, symbol)

        def pick() -> None:
            self.app.push(MeaningPicker(self.app, label, present, change, self.paint_preview))

        choices = [None, *WHOLE_MEANINGS]
        if present not in choices:
            choices.append(present)
        advice = tr("Outlined in the picture. Choose it for all meanings and part tiles.")
        return replace(option(label, choices, present, change, name_of, advice), choose=pick)

    def _symbol_in_row(self, row: int) -> str | None:
        index = row - _FIRST_SYMBOL_ROW
        return self._symbols[index] if 0 <= index < len(self._symbols) else None

    def on_select(self, index: int) -> None:
        symbol = self._symbol_in_row(index)
        if symbol and self._grids[self._stage].counts[symbol] < _ENOUGH_TO_JUDGE:
            # The stage changes only if another shows more of the symbol.
            best = self._stage_with_most(lambda grid: grid.counts[symbol])
            if self._grids[best].counts[symbol] > self._grids[self._stage].counts[symbol]:
                self._show(best)

    def _stage_with_most(self, count: Callable[[Grid], int]) -> int:
        return max(range(len(self._grids)), key=lambda stage: count(self._grids[stage]))

    def _show(self, stage: int) -> None:
        self._stage = stage
        self._preview = Preview(Drawing(self._grids[stage], self._legend))

    def _use(self, legend: Legend) -> None:
        self._legend = legend
        self._show(self._stage)

    def _set_meaning(self, symbol: str, meaning: Meaning | None) -> None:
        self._unsure.discard(symbol)
        meanings = dict(self._legend.meanings)
        for part in self._groups[symbol]:
            if meaning:
                meanings[part] = meaning
            else:
                meanings.pop(part, None)
        self._use(replace(self._legend, meanings=meanings))

    def _finish(self) -> None:
        unnamed = [symbol for symbol in self._symbols if symbol not in self._legend.meanings]
        if not unnamed:
            self._then(self._legend)
            return
        self.app.notify(tr("Still to be named: {unnamed}", unnamed=" ".join(unnamed[:_MOST_NAMED])))
        self.cursor.move_to(_FIRST_SYMBOL_ROW + self._symbols.index(unnamed[0]))

    def paint_item(self, canvas: Canvas, item: Item, index: int, box: Box) -> None:
        super().paint_item(canvas, item, index, box)
        row = Layout(box)
        row.right(self.value_width)
        symbol = self._symbol_in_row(index)
        if symbol:
            swatch = row.right(_SWATCH_SIDE, gap=_BADGE_GAP).centred(_SWATCH_SIDE, _SWATCH_SIDE)
            paint_swatch(canvas, self._legend.meanings.get(symbol), swatch)
        if symbol in self._unsure or (index == _SCALE_ROW and self._scale_is_unsure):
            badge = row.right(_SWATCH_SIDE).centred(_SWATCH_SIDE, _SWATCH_SIDE)
            canvas.panel(badge, palette.GOLD, cut=_SWATCH_SIDE / 4)
            canvas.label("?", badge, palette.MEDIUM, palette.INK)

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        symbol = self._symbol_in_row(self.selected)
        self._preview.paint(self.app, canvas, left, self._groups[symbol] if symbol else ())
