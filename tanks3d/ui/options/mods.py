"""Switching the player's mods on and off."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tanks3d.storage import mods
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, switch
from tanks3d.ui.platform.folders import reveal

_LOOK_EVERY: Final = 1.0
"""Seconds between looks at the folder, into which a mod may just have been dropped."""


class ModsScreen(MenuScreen):
    title = phrase("Mods")
    width = 480
    value_width = 160
    at_the_side = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._look_for_mods()

    def _look_for_mods(self) -> None:
        self._installed = mods.installed()
        self._looked_at = self.app.now

    def update(self, seconds: float) -> None:
        if self.app.now > self._looked_at + _LOOK_EVERY:
            self._look_for_mods()

    def facts(self) -> object:
        return self._installed

    def intro(self) -> str:
        return tr("A mod is a folder or zip of models, textures, sounds, presets and packs.")

    def _switch_mod(self, name: str, on: bool) -> None:
        names = [other for other in self.app.settings.mods if other != name]
        if on:
            mods.open_mod(mods.folder() / name, lambda fault: None)  # refuses one that is no mod
            names.append(name)
        self.app.use_mods(names)

    def _open_folder(self) -> None:
        self.app.notify(reveal(mods.folder()), good=True)

    def items(self) -> Sequence[Item]:
        items = []
        for path in self._installed:
            is_on = path.name in self.app.settings.mods
            items.append(switch(path.name, is_on, partial(self._switch_mod, path.name)))
        items.append(Item(tr("Open the mods folder"), self._open_folder))
        items.append(Item(tr("Back"), self.app.pop))
        return items
