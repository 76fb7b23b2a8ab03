"""One of the player's packs: its stages in order, and sharing it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Final

from tanks3d.levels.collection import library, sharing
from tanks3d.levels.collection.pack_folder import PackFolder, StageFile
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours.checks import clean_name
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.level import Level
from tanks3d.storage import presets
from tanks3d.storage.files import data_folder, unused_path
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Choices, Item, MenuScreen, Question
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.editor.deletions import Deletions
from tanks3d.ui.editor.draft import blank_level
from tanks3d.ui.editor.home import Home
from tanks3d.ui.editor.screen import EditorScreen
from tanks3d.ui.library.screen import choose_level
from tanks3d.ui.names import pack_name, rules_name
from tanks3d.ui.platform.folders import reveal
from tanks3d.ui.scenes.fields import paint_level
from tanks3d.ui.toolkit.canvas import LEFT, Canvas

_PREVIEW_SIDE: Final = 320
_PREVIEW_BORDER: Final = 12


class StagesScreen(MenuScreen):
    """A row for each stage of a pack, and under them what can be done to the whole pack."""

    width = 520
    preview_width = 330
    value_width = 150
    row_height = 38
    align = LEFT

    def __init__(self, app: App, pack: PackFolder, delete_pack: Callable[[Path], None]) -> None:
        super().__init__(app)
        self.pack = pack
        self._delete_pack = delete_pack
        self._deletions = Deletions()
        self._editing = False

    def heading(self) -> str:
        return pack_name(self.pack.folder.name)

    def on_uncovered(self) -> None:
        self.pack.reload()
        if self._editing:
            self._editing = False
            self.app.screens[0].on_uncovered()  # for the title's backdrop, in place of the editor's

    def items(self) -> Sequence[Item]:
        stages = [self._stage_item(file, number) for number, file in enumerate(self.pack.files, 1)]
        whose_rules = tr("Its own") if self.pack.rules else tr("Any")
        exporting = tr(
            "One file with every stage, the pack's rules, and the models that those need."
        )
        return [
            *stages,
            *self._deletions.items(),
            Item(tr("New stage"), self._edit_new_stage),
            Item(tr("Copy a stage from…"), partial(choose_level, self.app, self._copy_in)),
            Item(tr("Rules"), self._ask_rules, whose_rules),
            Item(tr("Export"), self._export, help=exporting),
            Item(tr("Rename the pack"), self._ask_pack_name),
            Item(tr("Open the pack's folder"), self._reveal),
            Item(tr("Delete the pack"), self._delete),
            Item(tr("Back"), self.app.pop),
        ]

    def _stage_item(self, file: StageFile, number: int) -> Item:
        return Item(
            file.name,
            choose=partial(self._offer, file),
            value=str(number),
            adjust=partial(self._shift, file.path),
            help=file.fault or tr("Left and right move it earlier or later."),
        )

    def _offer(self, file: StageFile) -> None:
        """Each choice reads the file afresh, since another program may have changed it."""
        choices = (
            Item(tr("Edit"), partial(self._edit, file.path)),
            Item(tr("Rename"), partial(self._ask_name, file.path)),
            Item(tr("Make a copy"), lambda: self._add(StageFile.read(file.path).level)),
            Item(tr("Delete"), lambda: self._deletions.add(file.name, self.pack.delete(file.path))),
        )
        self.app.push(Choices(self.app, file.name, choices))

    def _shift(self, path: Path, step: int) -> None:
        self.selected = self.pack.shift(path, step)

    def _edit(self, path: Path) -> None:
        self._open_editor(StageFile.read(path).level, Home.within(self.pack, path))

    def _edit_new_stage(self) -> None:
        taken = {file.name for file in self.pack.files}
        names = (tr("Stage {number}", number=number) for number in count(len(taken) + 1))
        name = next(name for name in names if name not in taken)
        self._open_editor(replace(blank_level(), name=name), Home.within(self.pack))

    def _open_editor(self, level: Level, home: Home) -> None:
        self._editing = True
        self.app.push(EditorScreen(self.app, level, home))

    def _add(self, level: Level) -> None:
        self.pack.add(level)
        self.selected = len(self.pack.files) - 1

    def _copy_in(self, source: Pack[Level], stage: int) -> None:
        self._add(source.level(stage))

    def _ask_name(self, path: Path) -> None:
        def accept(text: str) -> None:
            if name := clean_name(text):
                self.pack.rename(path, name)

        present_name = StageFile.read(path).level.name
        self.app.push(TextPrompt(self.app, tr("Name"), present_name, accept))

    def _ask_pack_name(self) -> None:
        def accept(name: str) -> None:
            self.pack = PackFolder(library.rename_pack(self.pack.folder, name))
            self._deletions = Deletions()  # they would come back to the old folder

        self.app.push(TextPrompt(self.app, tr("Name"), self.pack.folder.name, accept))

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
        rules = pack.rules.data if pack.rules else None
        if not rules and self._needs_the_chosen_rules(pack):
            chosen = self.app.settings.rules
            rules = presets.preset_text(chosen)
            note = tr("The rules {name} go with it, for their enemies.", name=rules_name(chosen))
            self.app.notify(note, good=True)
        for warning in sharing.export_pack(pack, path, rules):
            self.app.notify(warning)
        show = Item(tr("Show it"), partial(reveal, path.parent))
        self.app.push(Question(self.app, tr("Exported"), str(path), show, safe=phrase("Done")))

    def _needs_the_chosen_rules(self, pack: Pack[Level]) -> bool:
        """Whether stages were made with enemies that only the player's chosen rules have."""
        by_classic = sharing.unplayable_stages(pack, CLASSIC)
        by_chosen = sharing.unplayable_stages(pack, self._rules().values.battle)
        return len(by_chosen) < len(by_classic)

    def _rules(self) -> presets.NamedPreset:
        chosen = self.app.settings.rules
        return presets.usable_preset_for("", self.pack.rules, chosen, self.app.notify)

    def _reveal(self) -> None:
        self.app.notify(reveal(self.pack.folder), good=True)

    def _delete(self) -> None:
        self._delete_pack(self.pack.folder)
        self.app.pop()

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        if self.selected >= len(self.pack.files):
            return
        file = self.pack.files[self.selected]
        if file.levels:
            box = canvas.centred(_PREVIEW_SIDE, _PREVIEW_SIDE)._replace(x=left)
            canvas.panel(box)
            number = self.pack.number_of(file.path)
            paint_level(self.app, canvas, file.levels[0], number, box.inset(_PREVIEW_BORDER))
