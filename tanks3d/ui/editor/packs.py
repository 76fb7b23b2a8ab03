"""The list of the player's packs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tanks3d.levels.collection import library
from tanks3d.levels.collection.pack_folder import PackFolder, Undo, put_in_bin
from tanks3d.levels.collection.packs import Pack
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.editor.stages import StagesScreen
from tanks3d.ui.names import pack_name
from tanks3d.ui.toolkit.canvas import LEFT


class PacksScreen(MenuScreen):
    title = phrase("My packs")
    width = 500
    align = LEFT

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._deleted: list[tuple[str, Undo]] = []
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self._folders = library.pack_folders()

    def items(self) -> Sequence[Item]:
        undo = [
            Item(tr("Bring back {name}", name=name), self._undo) for name, _ in self._deleted[-1:]
        ]
        return [
            Item(tr("New pack…"), self._ask_name),
            *undo,
            *(
                Item(pack_name(folder.name), partial(self._open, folder))
                for folder in self._folders
            ),
            Item(tr("Back"), self.app.pop),
        ]

    def _ask_name(self) -> None:
        def create(name: str) -> None:
            self._open(library.add_pack(Pack(name, "", ()), name))

        self.app.push(TextPrompt(self.app, tr("Name"), library.free_name(tr("New pack")), create))

    def _open(self, folder: Path) -> None:
        def show(pack: PackFolder) -> None:
            self.app.push(StagesScreen(self.app, pack, self._delete))

        self.app.push(Busy(self.app, tr("Reading"), lambda _: PackFolder(folder), show))

    def _delete(self, folder: Path) -> None:
        self._deleted.append((folder.name, put_in_bin(folder)))

    def _undo(self) -> None:
        self._deleted.pop()[1]()
        self.on_uncovered()
