"""Saving, opening and recovering in the editor. Nothing is dropped or overwritten unasked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import drafts, library, packs
from tanks3d.levels.collection.pack_folder import PackFolder, StageFile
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

_SECONDS_BETWEEN_DRAFTS: Final = 1.0


class EditorFiles:
    """All that the editor does with files: the level's own, and the draft of unsaved work."""

    def __init__(self, app: App, draft: Draft, home: Home, say: Callable[[str], None]) -> None:
        """`say` shows a short message in the editor's heading."""
        self.home = home
        self._app = app
        self._draft = draft
        self._say = say
        self._draft_file = drafts.DraftFile()
        self._offered_file: drafts.DraftFile | None = None
        """An abandoned draft, which is kept from other editors once it has been offered here."""
        self._level_in_draft_file: Level | None = None
        self._next_draft_at = 0.0
        self._drafts_are_failing = False

    def keep_draft(self, at_once: bool = False) -> None:
        """Bring the draft's file up to date, but no more than once a second unless `at_once`."""
        unsaved_level = self._draft.level if self._draft.unsaved else None
        is_due = at_once or self._app.now > self._next_draft_at
        if unsaved_level is self._level_in_draft_file or not is_due:
            return
        self._next_draft_at = self._app.now + _SECONDS_BETWEEN_DRAFTS
        try:
            if unsaved_level:
                self._draft_file.keep(unsaved_level)
            else:
                self._draft_file.discard()
        except UserError as error:  # it is tried again in a moment, but reported only once
            if not self._drafts_are_failing:
                self._app.notify(str(error))
            self._drafts_are_failing = True
        else:
            self._level_in_draft_file = unsaved_level
            self._drafts_are_failing = False

    def close(self) -> None:
        self.keep_draft(at_once=True)
        self._draft_file.close()
        if self._offered_file:
            self._offered_file.close()

    def offer_recovery(self) -> None:
        """Ask what to do with the unsaved work of an earlier editor, if there is any."""
        abandoned = drafts.abandoned_draft()
        if not abandoned:
            return
        self._offered_file = abandoned
        try:
            level = packs.read_pack(abandoned.path).level(1)
        except UserError as error:
            moved = set_aside(abandoned.path)
            self._app.notify(tr("{fault}. It was set aside as {path}", fault=error, path=moved))
            return

        def recover() -> None:
            self._draft.start(level, saved=False)
            self.home = replace(self.home, file=None)
            self._draft_file = abandoned

        answers = [Item(tr("Recover it"), recover), Item(tr("Discard it"), abandoned.discard)]
        text = tr("{name} has changes that were never saved.", name=level.name)
        later = phrase("Decide later")
        self._app.push(Question(self._app, tr("Unsaved work"), text, *answers, safe=later))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save the level in its pack, asking before other work is lost. `then` follows a save."""
        level = self._draft.level
        pack = PackFolder(self.home.folder)

        def write(path: Path | None) -> None:
            if path:
                pack.write(path, level)
            else:
                path = pack.add(level)
            self.home = Home.within(pack, path)
            self._draft.saved = level
            self.keep_draft(at_once=True)
            self._say(tr("Saved in {pack}", pack=pack_name(pack.folder.name)))
            then()

        target = self._file_to_replace(pack)
        if not target:
            write(None)
        elif self._can_be_replaced_unasked(target):
            write(target.path)
        else:
            answers = [Item(tr("Keep both"), partial(write, None))]
            if len(target.levels) == 1:
                answers.append(Item(tr("Overwrite it"), partial(write, target.path)))
            names = {"pack": pack_name(pack.folder.name), "name": target.name}
            text = tr("{pack} has a different level named {name}.", **names)
            self._app.push(Question(self._app, tr("Overwrite?"), text, *answers))

    def _file_to_replace(self, pack: PackFolder) -> StageFile | None:
        """The level's own file, or else that of a level with the same name."""
        for file in pack.files:
            if file.path == self.home.file:
                return file
        for file in pack.files:
            if file.name.casefold() == self._draft.level.name.casefold():
                return file
        return None

    def _can_be_replaced_unasked(self, file: StageFile) -> bool:
        """Whether the file holds this very level, as it is now or as it was last saved there."""
        if file.levels == (self._draft.level,):
            return True
        return file.path == self.home.file and file.levels == (self._draft.saved,)

    def start(self, level: Level, home: Home) -> None:
        """Go on to another level."""

        def go_on() -> None:
            self.home = home
            self._draft.start(level)

        self.unless_unsaved(go_on)

    def start_new(self, level: Level) -> None:
        """Go on to a new level, which will come last in the present pack."""
        self.start(level, Home.within(PackFolder(self.home.folder)))

    def open(self) -> None:
        choose_level(self._app, lambda pack, stage: self.start(*opened(pack, stage)))

    def reveal(self) -> None:
        self._app.notify(reveal(self.home.folder), good=True)

    def export(self) -> None:
        path = library.export(self._draft.level)
        self._app.notify(tr("The terrain was exported to {path}", path=path), good=True)

    def unless_unsaved(self, go_on: Callable[[], object]) -> None:
        """Call `go_on`, once any unsaved changes have been saved or given up."""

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
