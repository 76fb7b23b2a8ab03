"""Reading levels in the window, asking for a legend if they need one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND, Legend
from tanks3d.levels.others.grids.proposal import propose
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.rules.level import Level
from tanks3d.text import tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.library.legend_screen import LegendScreen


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
    for note in pack.notes[:1]:
        app.notify(note)
    if more := len(pack.notes[1:]):
        app.notify(
            trn(
                "There is {count} more note; 'tanks3d show' gives them all.",
                "There are {count} more notes; 'tanks3d show' gives them all.",
                more,
            )
        )


def read_levels(app: App, path: Path, then: Callable[[Pack[Level]], object]) -> None:
    depth = len(app.screens)

    def read(legend: Legend) -> None:
        """The legend's screen stays open beneath, so that a refusal does not lose its choices."""
        work = partial(packs.read_pack, path, legend)
        app.push(Busy(app, tr("Reading"), work, done if legend is NO_LEGEND else finish, failed))

    def ask(request: LegendNeeded, without: Item | None = None) -> None:
        def show(proposal: Legend) -> None:
            app.push(LegendScreen(app, request.grids, proposal, read, without))

        app.push(Busy(app, tr("Reading"), lambda _: propose(request.grids), show))

    def failed(error: UserError) -> None:
        if isinstance(error, LegendNeeded) and len(app.screens) == depth:
            ask(error)
        else:
            app.notify(str(error))

    def done(pack: Pack[Level]) -> None:
        if pack.request:
            label = trn(
                "Read only the {count} that needs no legend",
                "Read only the {count} that need no legend",
                len(pack.levels),
            )
            ask(pack.request, Item(label, partial(finish, pack)))
        else:
            finish(pack)

    def finish(pack: Pack[Level]) -> None:
        app.close_screens(keep=depth)
        report_problems(app, pack)
        then(pack)

    read(NO_LEGEND)
