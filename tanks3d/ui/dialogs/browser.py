"""Picking a file or a folder."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from tanks3d.errors import cause_of
from tanks3d.levels.collection.bundles import could_hold_levels, natural_order
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.toolkit.canvas import LEFT

_MOST_LISTED: Final = 5000


class Browser(MenuScreen):
    """Calls `picked` with a file, or with a folder if `folders` may be picked."""

    width = 780
    row_height = 36
    align = LEFT

    def __init__(
        self,
        app: App,
        title: str,
        picked: Callable[[Path], object],
        start: Path | None = None,
        folders: bool = True,
    ) -> None:
        super().__init__(app)
        self.title, self._picked, self._folders = title, picked, folders
        self._folder, self._items = Path(), [Item(tr("Cancel"), app.pop)]
        self._enter(start or Path(os.path.realpath(".")))

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as listing:
                found = [
                    Path(e) for e in islice(listing, _MOST_LISTED) if could_hold_levels(e.name)
                ]
        except OSError as error:
            self.app.notify(f"{folder}: {cause_of(error)}")
            return
        found.sort(key=natural_order)
        self._folder, self.selected = folder, 0
        self._items = [
            Item(tr("Up one folder"), partial(self._enter, folder.parent), "↑"),
            Item(tr("Type a path…"), self._ask_for_path),
            *(
                Item(p.name, partial(self._enter, p), tr("folder"))
                for p in found
                if os.path.isdir(p)
            ),
            *(
                Item(p.name, partial(self._picked, p), tr("file"))
                for p in found
                if os.path.isfile(p)
            ),
            Item(tr("Cancel"), self.app.pop),
        ]
        if self._folders:
            self._items.insert(0, Item(tr("Use this whole folder"), partial(self._picked, folder)))

    def _ask_for_path(self) -> None:
        def go(text: str) -> None:
            path = Path(os.path.realpath(self._folder / os.path.expanduser(text.strip("\"'"))))
            if not (os.path.isdir(path) or os.path.isfile(path)):
                raise ValueError(tr("There is no such file or folder."))
            (self._enter if os.path.isdir(path) else self._picked)(path)

        hint = tr("A file or a folder. ~ is your home folder.")
        self.app.push(
            TextPrompt(self.app, tr("Path"), str(self._folder), go, hint, most=1000, is_name=False)
        )

    def intro(self) -> str:
        text = str(self._folder)
        return text if len(text) < 70 else f"…{text[-68:]}"

    def items(self) -> Sequence[Item]:
        return self._items
