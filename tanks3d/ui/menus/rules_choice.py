"""Choosing a preset, or copying one to edit."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tanks3d.storage import presets
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.names import rules_name
from tanks3d.ui.toolkit.canvas import LEFT

_ABOUT: Final = {
    "1990": phrase("Tank 1990: pistols, ships and random enemies, who collect power-ups too."),
    "classic": phrase("The original's rules, to the tick."),
    "arcade": phrase("Stars make you faster and hit harder. Enemies dodge, take aim and hunt you."),
}


class RulesScreen(MenuScreen):
    title = phrase("Rules")
    width, value_width = 560, 110
    align = LEFT

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._names = presets.preset_names()

    def items(self) -> Sequence[Item]:
        own = tr("Your own rules. They have their own high scores.")
        choices = [
            Item(
                rules_name(name) if name in _ABOUT else name,
                partial(self._use, name),
                tr("in use") if name == self.app.settings.rules else "",
                help=tr(_ABOUT[name]) if name in _ABOUT else own,
            )
            for name in self._names
        ]
        copying = tr("Writes a file with every number of the classic rules, for any text editor.")
        return [
            *choices,
            Item(tr("Make a copy to edit"), self._copy, help=copying),
            Item(tr("Back"), self.app.pop),
        ]

    def _use(self, name: str) -> None:
        presets.read_preset(name)  # a broken file is refused here, with the reason
        self.app.change_settings(rules=name)
        self.app.pop()

    def _copy(self) -> None:
        self.app.notify(
            tr(
                "Edit this file, then choose it here: {path}",
                path=presets.copy_for_editing("classic"),
            ),
            good=True,
        )
        self._names = presets.preset_names()
