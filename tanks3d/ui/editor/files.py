"""Saving, opening and recovering in the editor. Nothing is dropped or overwritten unasked."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.rules.level import Level
from tanks3d.storage.files import set_aside, write_atomically
from tanks3d.storage.levels import drafts, library, native, packs
from tanks3d.storage.levels.packs import Pack
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, Question
from tanks3d.ui.editor.draft import Draft
from tanks3d.ui.library.screen import LibraryScreen
from tanks3d.ui.library.stage_choice import StageChoice

_DRAFT_EVERY: Final = 1.0


class EditorFiles:
    def __init__(self, app: App, draft: Draft, say: Callable[[str], None]) -> None:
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
            self._file = old

        answers = Item(tr("Recover it"), recover), Item(tr("Discard it"), old.discard)
        text = tr("{name} has changes that were never saved.", name=level.name)
        self._app.push(
            Question(self._app, tr("Unsaved work"), text, *answers, safe=phrase("Decide later"))
        )

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        level = self._draft.level
        path = library.place_for(level)

        def write() -> None:
            write_atomically(path, native.write(level).encode())
            self._draft.saved = level
            self.keep_draft(at_once=True)
            self._say(tr("Saved in {pack}", pack=tr(library.OWN_PACK)))
            then()

        # Saving over the very level that is being edited needs no question; anything else does.
        if not os.path.lexists(path) or self._stored(path) in (level, self._draft.saved):
            write()
            return
        text = tr(
            "{pack} has a different level named {name}. To keep both, cancel and rename this "
            "one under Level details.",
            pack=tr(library.OWN_PACK),
            name=level.name,
        )
        self._app.push(Question(self._app, tr("Overwrite?"), text, Item(tr("Overwrite it"), write)))

    def _stored(self, path: Path) -> Level:
        try:
            return packs.read_pack(path).level(1)
        except UserError as error:
            raise UserError(
                tr("{fault}. It was left alone; save under another name.", fault=error)
            ) from error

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
        app, depth = self._app, len(self._app.screens)

        def use(pack: Pack[Level], stage: int) -> None:
            app.close_screens(keep=depth)
            self.unless_unsaved(partial(self._draft.start, pack.level(stage)))

        def chosen(pack: Pack[Level]) -> None:
            if len(pack.levels) == 1:
                use(pack, 1)
            else:
                app.push(StageChoice(app, pack, partial(use, pack)))

        app.push(LibraryScreen(app, chosen, imports=False))
