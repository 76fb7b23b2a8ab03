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
_LONGEST_PATH_TYPED: Final = 1000
_LONGEST_PATH_SHOWN: Final = 69


class Browser(MenuScreen):
    """A menu of a folder's contents. It calls `picked` with a file or, if `folders`, a folder."""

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
        self.title = title
        self._picked = picked
        self._may_pick_folders = folders
        self._folder = Path()
        self._items = [Item(tr("Cancel"), app.pop)]  # all that there is if no folder can be read
        self._enter(start or Path(os.path.realpath(".")))

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = islice(listing, _MOST_LISTED)
                paths = [Path(entry) for entry in entries if could_hold_levels(entry.name)]
        except OSError as error:
            self.app.notify(f"{folder}: {cause_of(error)}")
            return
        self._folder = folder
        self._items = self._items_for(sorted(paths, key=natural_order))
        self.selected = 0

    def _items_for(self, paths: Sequence[Path]) -> list[Item]:
        items = []
        if self._may_pick_folders:
            items.append(Item(tr("Use this whole folder"), partial(self._picked, self._folder)))
        items.append(Item(tr("Up one folder"), partial(self._enter, self._folder.parent), "↑"))
        items.append(Item(tr("Type a path…"), self._ask_for_path))
        # Unlike Path's own tests, those of os.path never raise for what may not be read.
        for path in filter(os.path.isdir, paths):
            items.append(Item(path.name, partial(self._enter, path), tr("folder")))
        for path in filter(os.path.isfile, paths):
            items.append(Item(path.name, partial(self._picked, path), tr("file")))
        items.append(Item(tr("Cancel"), self.app.pop))
        return items

    def _ask_for_path(self) -> None:
        prompt = TextPrompt(
            self.app,
            tr("Path"),
            str(self._folder),
            self._go_to,
            hint=tr("A file or a folder. ~ is your home folder."),
            most=_LONGEST_PATH_TYPED,
            is_name=False,
        )
        self.app.push(prompt)

    def _go_to(self, text: str) -> None:
        unquoted = text.strip("\"'")  # Windows copies a path with quotes around it
        path = Path(os.path.realpath(self._folder / os.path.expanduser(unquoted)))
        if os.path.isdir(path):
            self._enter(path)
        elif os.path.isfile(path):
            self._picked(path)
        else:
            raise ValueError(tr("There is no such file or folder."))

    def intro(self) -> str:
        text = str(self._folder)
        if len(text) <= _LONGEST_PATH_SHOWN:
            return text
        end_length = _LONGEST_PATH_SHOWN - len("…")
        return f"…{text[-end_length:]}"

    def items(self) -> Sequence[Item]:
        return self._items
