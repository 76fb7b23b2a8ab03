"""Switching the player's mods on and off."""

from collections.abc import Sequence
from functools import partial

from tanks3d.storage import mods
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, switch
from tanks3d.ui.platform.folders import reveal


class ModsScreen(MenuScreen):
    title = phrase("Mods")
    width, value_width = 480, 160
    at_the_side = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._installed, self._looked_at = mods.installed(), app.now

    def update(self, seconds: float) -> None:
        if self.app.now > self._looked_at + 1:  # one may just have been dropped into the folder
            self._installed, self._looked_at = mods.installed(), self.app.now

    def facts(self) -> object:
        return self._installed

    def intro(self) -> str:
        return tr("A mod is a folder or zip of models, textures, sounds, presets and packs.")

    def _set(self, name: str, on: bool) -> None:
        if on:
            mods.open_mod(mods.folder() / name, lambda fault: None)  # refuses one that is no mod
        others = [other for other in self.app.settings.mods if other != name]
        self.app.use_mods([*others, name] if on else others)

    def items(self) -> Sequence[Item]:
        app, names = self.app, [path.name for path in self._installed]
        return [
            *(switch(name, name in app.settings.mods, partial(self._set, name)) for name in names),
            Item(tr("Open the mods folder"), lambda: app.notify(reveal(mods.folder()), good=True)),
            Item(tr("Back"), app.pop),
        ]
