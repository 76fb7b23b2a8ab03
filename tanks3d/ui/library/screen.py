"""Load levels: the campaign, the player's packs, and importing more."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import library, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.rules.level import Level
from tanks3d.storage.files import file_name_for
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.browser import Browser
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen, Question
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.library.reading import read_levels, report_problems
from tanks3d.ui.library.stage_choice import StageChoice
from tanks3d.ui.names import pack_name
from tanks3d.ui.scenes.fields import paint_level
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import LEFT, Canvas
from tanks3d.ui.toolkit.layout import Layout, grid

_CAMPAIGN_ROW: Final = 1
_FIRST_PACK_ROW: Final = 2
_STAGES_PREVIEWED: Final = 4
_PREVIEW_SIZE: Final = (320, 356)
_PREVIEW_PADDING: Final = 11
_PICTURE_MARGIN: Final = 3
_CAPTION_HEIGHT: Final = 26


class LibraryScreen(MenuScreen):
    """A menu of the campaign and the player's packs, which calls `chosen` with one of them.

    With `imports`, a pack from a file first joins the library.
    """

    title = phrase("Load levels")
    width = 500
    preview_width = 330
    align = LEFT

    def __init__(
        self, app: App, chosen: Callable[[Pack[Level]], object], imports: bool = True
    ) -> None:
        super().__init__(app)
        self._chosen = chosen
        self._imports = imports
        self._screens_before = len(app.screens)
        self._folders = library.all_pack_folders()
        self._previews: dict[Path, tuple[Sequence[Level], int]] = {}

    def items(self) -> Sequence[Item]:
        label = tr("Import from a file…") if self._imports else tr("Open a file…")
        formats = tr("Your own .nes file, a level from another remake, or a folder or zip of them.")
        own_packs = [
            Item(pack_name(folder.name), partial(self._open, folder)) for folder in self._folders
        ]
        return [
            Item(label, self._browse, help=formats),
            Item(tr("Campaign"), lambda: self._finish(packs.campaign())),
            *own_packs,
            Item(tr("Back"), self.app.pop),
        ]

    def _browse(self) -> None:
        then = self._import if self._imports else self._finish
        read = partial(read_levels, self.app, then=then)
        self.app.push(Browser(self.app, tr("Load levels"), read))

    def _open(self, folder: Path) -> None:
        def done(pack: Pack[Level]) -> None:
            report_problems(self.app, pack)
            self._finish(pack)

        self.app.push(Busy(self.app, tr("Reading"), partial(library.open_pack, folder), done))

    def _finish(self, pack: Pack[Level]) -> None:
        self.app.close_screens(keep=self._screens_before)
        self._chosen(pack)

    def _import(self, pack: Pack[Level]) -> None:
        """Say what has been read, and ask what to call it."""
        hint = tr("Ready to import: {contents}.", contents=library.contents_of(pack))
        suggestion = file_name_for(pack.name)
        accept = partial(self._import_as, pack)
        self.app.push(TextPrompt(self.app, tr("Name the pack"), suggestion, accept, hint))

    def _import_as(self, pack: Pack[Level], name: str) -> None:
        def add(free_name: str) -> None:
            work = partial(library.add_pack, pack, free_name)
            self.app.push(Busy(self.app, tr("Importing"), work, self._open))

        def replace(old: Path) -> None:
            work = partial(library.replace_pack, old, pack, name)
            self.app.push(Busy(self.app, tr("Importing"), work, replaced))

        def replaced(replacement: library.Replacement) -> None:
            self.app.notify(replacement.about_scores, good=True)
            self._open(replacement.folder)

        namesake = library.find_pack(name)
        library.check_name(name, present_holder=namesake)
        if not namesake:
            add(name)
            return
        other = library.free_name(name)
        answers = [Item(tr("Keep both: call this {other}", other=other), partial(add, other))]
        old = library.find_own_pack(name)
        if old:
            answers.append(Item(tr("Replace it"), partial(replace, old)))
        text = tr("There is a pack named {name} already.", name=name)
        self.app.push(Question(self.app, tr("Import"), text, *answers))

    def _preview(self) -> tuple[Sequence[Level], int]:
        """The first levels of the selected pack, and how many it has."""
        if self.selected == _CAMPAIGN_ROW:
            levels = packs.campaign().levels
            return levels[:_STAGES_PREVIEWED], len(levels)
        index = self.selected - _FIRST_PACK_ROW
        if not 0 <= index < len(self._folders):
            return (), 0
        folder = self._folders[index]
        if folder not in self._previews:
            try:
                self._previews[folder] = library.glance(folder, _STAGES_PREVIEWED)
            except UserError:
                # Choosing the pack says what is wrong with it.
                self._previews[folder] = ((), 0)
        return self._previews[folder]

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        levels, count = self._preview()
        if not levels:
            return
        box = canvas.centred(*_PREVIEW_SIZE)._replace(x=left)
        canvas.panel(box)
        room = Layout(box.inset(_PREVIEW_PADDING))
        square = room.top(room.rest.width)
        across = 2 if len(levels) > 1 else 1
        cells = grid(square, across, across)
        for index, level in enumerate(levels):
            paint_level(self.app, canvas, level, index + 1, cells[index].inset(_PICTURE_MARGIN))
        caption = trn("{count} stage", "{count} stages", count)
        canvas.label(caption, room.bottom(_CAPTION_HEIGHT), tint=palette.FAINT)


def choose_level(app: App, then: Callable[[Pack[Level], int], object]) -> None:
    """Let the player choose one stage from any pack or file, and pass on its pack and number."""
    depth = len(app.screens)

    def use(pack: Pack[Level], stage: int) -> None:
        app.close_screens(keep=depth)
        then(pack, stage)

    def chosen(pack: Pack[Level]) -> None:
        if len(pack.levels) == 1:
            use(pack, 1)
        else:
            app.push(StageChoice(app, pack, partial(use, pack)))

    app.push(LibraryScreen(app, chosen, imports=False))
