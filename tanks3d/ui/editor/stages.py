"""One of the player's packs: its stages in order, and sharing it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tanks3d.levels.collection import library, sharing
from tanks3d.levels.collection.pack_folder import Entry, PackFolder, Undo
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours.checks import clean_name
from tanks3d.rules.level import Level
from tanks3d.storage import presets
from tanks3d.storage.files import data_folder, unused_path
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Choices, Item, MenuScreen, Question
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.editor.draft import blank_level
from tanks3d.ui.editor.home import Home
from tanks3d.ui.editor.screen import EditorScreen
from tanks3d.ui.library.screen import choose_level
from tanks3d.ui.library.stage_choice import paint_level
from tanks3d.ui.names import pack_name, rules_name
from tanks3d.ui.platform.folders import reveal
from tanks3d.ui.toolkit.canvas import LEFT, Canvas


class StagesScreen(MenuScreen):
    width, preview_width, value_width = 520, 330, 150
    row_height = 38
    align = LEFT

    def __init__(self, app: App, pack: PackFolder, delete_pack: Callable[[Path], None]) -> None:
        super().__init__(app)
        self.pack, self._delete_pack = pack, delete_pack
        self._deleted: list[tuple[str, Undo]] = []
        self._editing = False

    def heading(self) -> str:
        return pack_name(self.pack.folder.name)

    def on_uncovered(self) -> None:
        if self._editing:
            self._editing = False
            self.pack.reload()
            self.app.screens[0].on_uncovered()  # its backdrop, in place of the editor's

    def items(self) -> Sequence[Item]:
        app, pack, moving = self.app, self.pack, tr("Left and right move it earlier or later.")
        stages = [
            Item(
                e.name,
                partial(self._offer, n),
                str(n + 1),
                partial(self._shift, n),
                e.fault or moving,
            )
            for n, e in enumerate(pack.entries)
        ]
        undo = [
            Item(tr("Bring back {name}", name=name), self._undo) for name, _ in self._deleted[-1:]
        ]
        sharing_help = tr(
            "One file with every stage, its enemies, and the pack's rules if it has any."
        )
        return [
            *stages,
            *undo,
            Item(tr("New stage"), partial(self._edit, None)),
            Item(tr("Copy a stage from…"), lambda: choose_level(app, self._copy_in)),
            Item(tr("Rules"), self._ask_rules, self._rules_title()),
            Item(tr("Export"), self._export, help=sharing_help),
            Item(tr("Rename the pack"), self._ask_pack_name),
            Item(tr("Open the pack's folder"), lambda: app.notify(reveal(pack.folder), good=True)),
            Item(tr("Delete the pack"), self._delete),
            Item(tr("Back"), app.pop),
        ]

    def _offer(self, index: int) -> None:
        entry = self.pack.entries[index]
        choices = (
            Item(tr("Edit"), partial(self._edit, entry)),
            Item(tr("Rename"), partial(self._ask_name, entry)),
            Item(tr("Make a copy"), lambda: self._add(entry.level)),
            Item(tr("Delete"), lambda: self._deleted.append((entry.name, self.pack.delete(index)))),
        )
        self.app.push(Choices(self.app, entry.name, choices))

    def _shift(self, index: int, step: int) -> None:
        if 0 <= index + step < len(self.pack.entries):
            self.pack.swap(index, index + step)
            self.selected = index + step

    def _undo(self) -> None:
        self._deleted.pop()[1]()

    def _edit(self, entry: Entry | None) -> None:
        level = entry.level if entry else replace(blank_level(), name=self._free_name())
        self._editing = True
        self.app.push(
            EditorScreen(self.app, level, Home.within(self.pack, entry.path if entry else None))
        )

    def _free_name(self) -> str:
        taken = {entry.name for entry in self.pack.entries}
        names = (tr("Stage {number}", number=n) for n in range(len(taken) + 1, 2 * len(taken) + 2))
        return next(name for name in names if name not in taken)

    def _add(self, level: Level) -> None:
        self.pack.add(level)
        self.selected = len(self.pack.entries) - 1

    def _copy_in(self, source: Pack[Level], stage: int) -> None:
        self._add(source.level(stage))

    def _ask_name(self, entry: Entry) -> None:
        def accept(text: str) -> None:
            self.pack.replace(entry.path, replace(level, name=clean_name(text) or level.name))

        level = entry.level
        self.app.push(TextPrompt(self.app, tr("Name"), level.name, accept))

    def _ask_pack_name(self) -> None:
        def accept(name: str) -> None:
            self.pack, self._deleted = PackFolder(library.rename_pack(self.pack.folder, name)), []

        self.app.push(TextPrompt(self.app, tr("Name"), self.pack.folder.name, accept))

    def _rules_title(self) -> str:
        return tr("Its own") if self.pack.rules else tr("Any")

    def _ask_rules(self) -> None:
        def use(name: str) -> None:
            presets.read_preset(name)  # a broken file is refused here, with the reason
            self.pack.set_rules(presets.preset_text(name))

        choices = [Item(tr("Whichever the player chooses"), partial(self.pack.set_rules, None))]
        choices += [Item(rules_name(name), partial(use, name)) for name in presets.preset_names()]
        self.app.push(Choices(self.app, tr("Rules"), choices))

    def _export(self) -> None:
        pack = library.open_pack(self.pack.folder)
        path = unused_path(data_folder() / "exports", self.pack.folder.name, ".zip")
        sharing.export_pack(pack, path, pack.rules.data if pack.rules else None)
        show = Item(tr("Show it"), partial(reveal, path.parent))
        self.app.push(Question(self.app, tr("Exported"), str(path), show, safe=phrase("Done")))

    def _delete(self) -> None:
        self._delete_pack(self.pack.folder)
        self.app.pop()

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        for entry in self.pack.entries[self.selected : self.selected + 1]:
            if entry.levels:
                box = canvas.centred(320, 320)._replace(x=left)
                canvas.panel(box)
                number = self.pack.number_of(entry.path)
                paint_level(self.app, canvas, entry.levels[0], number, box.inset(12))
