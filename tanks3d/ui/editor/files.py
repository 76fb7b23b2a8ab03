"""Saving, opening and recovering in the editor. Nothing is dropped or overwritten unasked."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.rules.level import Level
from tanks3d.storage.files import discard, set_aside, write_atomically
from tanks3d.storage.levels import drafts, library, native, packs
from tanks3d.storage.levels.packs import Pack
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, Question
from tanks3d.ui.editor.draft import Draft
from tanks3d.ui.menus.library import LibraryScreen
from tanks3d.ui.menus.stage_choice import StageChoice

_DRAFT_EVERY: Final = 1.0


class EditorFiles:
    def __init__(self, app: App, draft: Draft, say: Callable[[str], None]) -> None:
        self._app, self._draft, self._say = app, draft, say
        self._draft_path = drafts.new_draft_path()
        self._drafted: Level | None = None
        self._drafted_at = -_DRAFT_EVERY

    def keep_draft(self, at_once: bool = False) -> None:
        wanted = self._draft.level if self._draft.unsaved else None
        if wanted is self._drafted or not (
            at_once or self._app.now > self._drafted_at + _DRAFT_EVERY
        ):
            return
        self._drafted, self._drafted_at = wanted, self._app.now
        try:
            if wanted:
                drafts.keep_draft(self._draft_path, wanted)
            else:
                discard(self._draft_path)
        except UserError as error:
            self._app.notify(str(error))

    def offer_recovery(self) -> None:
        if not (path := drafts.latest_draft()):
            return
        try:
            level = packs.read_pack(path, {}).level(1)
        except UserError as error:
            self._app.notify(f"{error}. The draft was set aside as {set_aside(path)}")
            return

        def recover() -> None:
            self._draft.start(level, saved=False)
            self._draft_path = path

        answers = Item("Recover it", recover), Item("Discard it", partial(discard, path))
        text = f"{level.name} has changes that were never saved."
        self._app.push(Question(self._app, "Unsaved work", text, *answers, safe="Decide later"))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        level = self._draft.level
        path = library.place_for(level)

        def write() -> None:
            write_atomically(path, native.write(level).encode())
            self._draft.saved = level
            self.keep_draft(at_once=True)
            self._say(f"Saved in {library.OWN_PACK}")
            then()

        # Saving over the very level that is being edited needs no question; anything else does.
        if not os.path.lexists(path) or self._stored(path) in (level, self._draft.saved):
            write()
            return
        text = (
            f"{library.OWN_PACK} has a different level named {level.name}. "
            "To keep both, cancel and rename this one under Level details."
        )
        self._app.push(Question(self._app, "Overwrite?", text, Item("Overwrite it", write)))

    def _stored(self, path: Path) -> Level:
        try:
            return packs.read_pack(path, {}).level(1)
        except UserError as error:
            raise UserError(f"{error}. It was left alone; save under another name.") from error

    def export(self) -> None:
        self._app.notify(
            f"The terrain was exported to {library.export(self._draft.level)}", good=True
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
            Item("Save first", partial(self.save, go_on)),
            Item("Discard the changes", drop_changes),
        )
        text = f"{self._draft.level.name} has unsaved changes."
        self._app.push(Question(self._app, "Unsaved work", text, *answers))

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
