"""The list of the player's packs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tanks3d.levels.collection import library
from tanks3d.levels.collection.pack_folder import PackFolder
from tanks3d.levels.collection.packs import Pack
from tanks3d.rules.level import Level
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.editor.deletions import Deletions
from tanks3d.ui.editor.stages import StagesScreen
from tanks3d.ui.names import pack_name
from tanks3d.ui.toolkit.canvas import LEFT


class PacksScreen(MenuScreen):
    """Opens one of the player's packs, makes a new one, or brings back one that was deleted."""

    title = phrase("My packs")
    width = 500
    align = LEFT

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._folders = library.pack_folders()
        self._deletions = Deletions(after_undo=self.on_uncovered)

    def on_uncovered(self) -> None:
        self._folders = library.pack_folders()

    def items(self) -> Sequence[Item]:
        packs = [
            Item(pack_name(folder.name), partial(self._open, folder)) for folder in self._folders
        ]
        return [
            Item(tr("New pack…"), self._ask_name),
            *self._deletions.items(),
            *packs,
            Item(tr("Back"), self.app.pop),
        ]

    def _ask_name(self) -> None:
        def create(name: str) -> None:
            empty_pack = Pack[Level](name, key="", levels=())
            self._open(library.add_pack(empty_pack, name))

        suggestion = library.free_name(tr("New pack"))
        self.app.push(TextPrompt(self.app, tr("Name"), suggestion, create))

    def _open(self, folder: Path) -> None:
        def show(pack: PackFolder) -> None:
            self.app.push(StagesScreen(self.app, pack, self._delete))

        self.app.push(Busy(self.app, tr("Reading"), lambda _: PackFolder(folder), show))

    def _delete(self, folder: Path) -> None:
        self._deletions.add(pack_name(folder.name), library.delete_pack(folder))
