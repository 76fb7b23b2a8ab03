"""Reading levels in the window, asking for a legend if they need one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.rules.level import MIN_HEIGHT, MIN_WIDTH, SYMBOLS, TERRAIN_NAMES, Level
from tanks3d.storage.levels import packs
from tanks3d.storage.levels.grid import LegendNeeded
from tanks3d.storage.levels.legend import NO_LEGEND, Legend
from tanks3d.storage.levels.packs import Pack
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option
from tanks3d.ui.library.stage_choice import paint_level
from tanks3d.ui.library.words import WORDS
from tanks3d.ui.toolkit.canvas import Canvas

_NAMES: Final = {"": "?"} | {s: WORDS[name] for s, name in zip(SYMBOLS, TERRAIN_NAMES, strict=True)}


def report_problems(app: App, pack: Pack[Level]) -> None:
    for problem in pack.problems[:2]:
        app.notify(tr("Left out {problem}", problem=problem))
    if len(pack.problems) > 2:
        app.notify(
            trn(
                "{count} more was left out; 'tanks3d show' names them all.",
                "{count} more were left out; 'tanks3d show' names them all.",
                len(pack.problems) - 2,
            )
        )


def read_levels(
    app: App, path: Path, then: Callable[[Pack[Level]], object], legend: Legend = NO_LEGEND
) -> None:
    def ask(request: LegendNeeded) -> None:
        app.push(LegendScreen(app, request, partial(read_levels, app, path, then)))

    def failed(error: UserError) -> None:
        if isinstance(error, LegendNeeded):
            ask(error)
        else:
            app.notify(str(error))

    def done(pack: Pack[Level]) -> None:
        if request := packs.missing_legend(pack.problems):
            ask(request)
        else:
            report_problems(app, pack)
            then(pack)

    app.push(Busy(app, tr("Reading"), partial(packs.read_pack, path, legend), done, failed))


class LegendScreen(MenuScreen):
    title = phrase("What is what?")
    width, preview_width = 480, 320
    row_height = 40

    def __init__(self, app: App, request: LegendNeeded, then: Callable[[Legend], object]) -> None:
        super().__init__(app)
        self._sample, self._then = request.sample, then
        self._legend = dict.fromkeys(request.symbols, "")

    def intro(self) -> str:
        return tr("Games use these symbols in different ways. Say what each means here.")

    def items(self) -> Sequence[Item]:
        choices = [
            option(
                symbol,
                list(_NAMES),
                meaning,
                partial(self._legend.__setitem__, symbol),
                lambda meaning: tr(_NAMES[meaning]),
            )
            for symbol, meaning in self._legend.items()
        ]
        return [
            *choices,
            Item(tr("Read the levels"), self._finish),
            Item(tr("Cancel"), self.app.pop),
        ]

    def _finish(self) -> None:
        if unnamed := [symbol for symbol, meaning in self._legend.items() if not meaning]:
            self.app.notify(tr("Still to be named: {unnamed}", unnamed=" ".join(unnamed)))
        else:
            self.app.pop()
            self._then(Legend(self._legend))

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        preview = canvas.centred(310, 310)._replace(x=left)
        rows = ["".join(self._legend[symbol] or "." for symbol in row) for row in self._sample]
        if len(rows) >= MIN_HEIGHT and len(rows[0]) >= MIN_WIDTH:
            canvas.panel(preview)
            paint_level(self.app, canvas, Level.usual("", rows), 1, preview.inset(12))
