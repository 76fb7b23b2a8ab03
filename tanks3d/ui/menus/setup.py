"""What the menus that set up a game have in common."""

from collections.abc import Callable
from dataclasses import fields
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.storage.merging import limits_of
from tanks3d.storage.presets import NamedPreset
from tanks3d.text import phrase
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.scenes.backdrops import preview
from tanks3d.ui.toolkit.palette import MARGIN

TEAMS: Final = {
    phrase("1 Player"): (1, ()),
    phrase("2 Players"): (2, ()),
    phrase("You + computer"): (2, (1,)),
}
"""By name: the number of players, and the seats that the computer takes."""


class SetupScreen(MenuScreen):
    """A panel of a game's numbers, with the field that they give shown beside it."""

    width = 400
    at_the_side = True
    value_width = 190
    row_height = 40
    freezes_scene = True
    mode: AnyMode
    preview_ticks = 0

    def __init__(self, app: App, preset: NamedPreset) -> None:
        super().__init__(app)
        self.preset = preset
        self._previewed: object = None

    def game(self) -> Game:
        raise NotImplementedError

    def choices(self) -> object:
        """Everything that the preview depends on."""
        return self.preset

    def number(
        self,
        label: str,
        name: str,
        step: int = 1,
        shown: Callable[[int], str] = str,
        help: str = "",
    ) -> Item:
        section = self.mode.sections[-1]
        table = getattr(self.preset.values, section)
        limits = limits_of(next(field.type for field in fields(table) if field.name == name))

        def adjust(way: int) -> None:
            value = min(max(getattr(table, name) + way * step, limits[0]), limits[-1])
            self.preset = self.preset.changed(section, **{name: value})

        return Item(label, value=shown(getattr(table, name)), adjust=adjust, help=help)

    def update(self, seconds: float) -> None:
        if (wanted := (self.choices(), self.app.overlay.size)) != self._previewed:
            self._previewed = wanted
            preview(self.app, self.game(), self.width + MARGIN, self.preview_ticks)
