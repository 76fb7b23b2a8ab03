"""Saving, opening and recovering in the editor. Nothing is dropped or overwritten unasked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import drafts, library, packs
from tanks3d.levels.collection.pack_folder import PackFolder
from tanks3d.rules.level import Level
from tanks3d.storage.files import set_aside
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, Question
from tanks3d.ui.editor.draft import Draft
from tanks3d.ui.editor.home import Home, opened
from tanks3d.ui.library.screen import choose_level
from tanks3d.ui.names import pack_name
from tanks3d.ui.platform.folders import reveal

_DRAFT_EVERY: Final = 1.0


class EditorFiles:
    def __init__(self, app: App, draft: Draft, home: Home, say: Callable[[str], None]) -> None:
        self.home = home
        self._app, self._draft, self._say = app, draft, say
        self._file, self._failing = drafts.DraftFile(), False
        self._offered: drafts.DraftFile | None = None
        self._drafted: Level | None = None
        self._drafted_at = -_DRAFT_EVERY

    def keep_draft(self, at_once: bool = False) -> None:
        wanted = self._draft.level if self._draft.unsaved else None
        if wanted is self._drafted or not (
            at_once or self._app.now > self._drafted_at + _DRAFT_EVERY
        ):
            return
        self._drafted_at = self._app.now
        try:
            if wanted:
                self._file.keep(wanted)
            else:
                self._file.discard()
            self._drafted, self._failing = wanted, False
        except UserError as error:  # it is tried again in a moment
            if not self._failing:
                self._app.notify(str(error))
            self._failing = True

    def close(self) -> None:
        self.keep_draft(at_once=True)
        self._file.close()
        if self._offered:
            self._offered.close()

    def offer_recovery(self) -> None:
        if not (old := drafts.abandoned_draft()):
            return
        self._offered = old
        try:
            level = packs.read_pack(old.path).level(1)
        except UserError as error:
            moved = set_aside(old.path)
            self._app.notify(tr("{fault}. It was set aside as {path}", fault=error, path=moved))
            return

        def recover() -> None:
            self._draft.start(level, saved=False)
            self.home = replace(self.home, file=None)
            self._file = old

        answers = Item(tr("Recover it"), recover), Item(tr("Discard it"), old.discard)
        text = tr("{name} has changes that were never saved.", name=level.name)
        self._app.push(
            Question(self._app, tr("Unsaved work"), text, *answers, safe=phrase("Decide later"))
        )

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        level, pack = self._draft.level, PackFolder(self.home.folder)

        def write(file: Path | None) -> None:
            if file:
                pack.write(file, level)
            self.home = Home.within(pack, file or pack.add(level))
            self._draft.saved = level
            self.keep_draft(at_once=True)
            self._say(tr("Saved in {pack}", pack=pack_name(pack.folder.name)))
            then()

        own = [entry for entry in pack.files if entry.path == self.home.file]
        namesakes = [
            entry for entry in pack.files if entry.name.casefold() == level.name.casefold()
        ]
        # Saving over the very level that is being edited needs no question; anything else does.
        other = next(iter(own or namesakes), None)
        if not other or other.levels == (level,) or (own and other.levels == (self._draft.saved,)):
            write(other.path if other else None)
            return
        names = {"pack": pack_name(pack.folder.name), "name": other.name}
        answers = [Item(tr("Keep both"), partial(write, None))]
        answers += [Item(tr("Overwrite it"), partial(write, other.path))] * (len(other.levels) == 1)
        text = tr("{pack} has a different level named {name}.", **names)
        self._app.push(Question(self._app, tr("Overwrite?"), text, *answers))

    def start(self, level: Level, home: Home) -> None:
        def go_on() -> None:
            self.home = home
            self._draft.start(level)

        self.unless_unsaved(go_on)

    def start_new(self, level: Level) -> None:
        self.start(level, Home.within(PackFolder(self.home.folder)))

    def reveal(self) -> None:
        self._app.notify(reveal(self.home.folder), good=True)

    def export(self) -> None:
        self._app.notify(
            tr("The terrain was exported to {path}", path=library.export(self._draft.level)),
            good=True,
        )

    def unless_unsaved(self, go_on: Callable[[], object]) -> None:
        def drop_changes() -> None:
            self._draft.start(self._draft.saved or self._draft.level)
            self.keep_draft(at_once=True)
            go_on()

        if not self._draft.unsaved:
            go_on()
            return
        answers = (
            Item(tr("Save first"), partial(self.save, go_on)),
            Item(tr("Discard the changes"), drop_changes),
        )
        text = tr("{name} has unsaved changes.", name=self._draft.level.name)
        self._app.push(Question(self._app, tr("Unsaved work"), text, *answers))

    def open(self) -> None:
        choose_level(self._app, lambda pack, stage: self.start(*opened(pack, stage)))
