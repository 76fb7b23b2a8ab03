"""Reading levels in the window, and asking for a legend if they need one."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.collection.neighbours import texts_around
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import Legend
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.levels.others.proposing.proposal import Proposal, propose
from tanks3d.progress import Progress
from tanks3d.rules.level import Level
from tanks3d.text import tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.library.legend_screen import LegendScreen

_MOST_PROBLEMS_SHOWN: Final = 2
_MOST_NOTES_SHOWN: Final = 2


def report_problems(app: App, pack: Pack[Level], path: Path | None = None) -> None:
    """Show the first of the pack's problems and notes, and say how many more there are.

    Given the `path` that it was read from, they name its files without the folders above that.
    """

    def brief(message: object) -> str:
        return str(message).removeprefix(os.path.join(path.parent, "")) if path else str(message)

    for problem in pack.problems[:_MOST_PROBLEMS_SHOWN]:
        app.notify(tr("Left out {problem}", problem=brief(problem)))
    more_problems = len(pack.problems) - _MOST_PROBLEMS_SHOWN
    if more_problems > 0:
        app.notify(
            trn(
                "{count} more was left out; 'tanks3d show' names them all.",
                "{count} more were left out; 'tanks3d show' names them all.",
                more_problems,
            )
        )
    for note in pack.notes[:_MOST_NOTES_SHOWN]:
        app.notify(brief(note))
    more_notes = len(pack.notes) - _MOST_NOTES_SHOWN
    if more_notes > 0:
        app.notify(
            trn(
                "There is {count} more note; 'tanks3d show' gives them all.",
                "There are {count} more notes; 'tanks3d show' gives them all.",
                more_notes,
            )
        )


def read_levels(app: App, path: Path, then: Callable[[Pack[Level]], object]) -> None:
    """Read the file or folder, with whatever screens that takes, and pass on the pack."""
    _Reading(app, path, then).start()


class _Reading:
    """The steps from a path to a pack. Each slow one runs behind a `Busy` screen."""

    def __init__(self, app: App, path: Path, then: Callable[[Pack[Level]], object]) -> None:
        self._app = app
        self._path = path
        self._then = then
        self._screens_before = len(app.screens)

    def start(self) -> None:
        work = partial(packs.read_pack, self._path, Legend())
        self._app.push(Busy(self._app, tr("Reading"), work, self._first_read, self._first_refused))

    def _first_read(self, pack: Pack[Level]) -> None:
        if not pack.request:
            self._finish(pack)
            return
        label = trn(
            "Read only the {count} that needs no legend",
            "Read only the {count} that need no legend",
            len(pack.levels),
        )
        self._ask(pack.request, Item(label, partial(self._finish, pack)))

    def _first_refused(self, error: UserError) -> None:
        if isinstance(error, LegendNeeded):
            self._ask(error, without=None)
        else:
            self._app.notify(str(error))

    def _ask(self, request: LegendNeeded, without: Item | None) -> None:
        def guess(_: Progress) -> Proposal:
            return propose(request.grids, texts_around(self._path))

        def show(proposal: Proposal) -> None:
            screen = LegendScreen(self._app, request.grids, proposal, self._read_with, without)
            self._app.push(screen)

        self._app.push(Busy(self._app, tr("Reading"), guess, show))

    def _read_with(self, legend: Legend) -> None:
        """The legend's screen stays open beneath, so that a refusal does not lose its choices."""
        work = partial(packs.read_pack, self._path, legend)
        self._app.push(Busy(self._app, tr("Reading"), work, self._finish))

    def _finish(self, pack: Pack[Level]) -> None:
        self._app.close_screens(keep=self._screens_before)
        report_problems(self._app, pack, self._path)
        self._then(pack)
