"""The Levels menu, which leads to loading, editing and packing levels, and to mods."""

from collections.abc import Callable, Sequence

from tanks3d.levels.collection.packs import Pack
from tanks3d.rules.level import Level
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.editor.packs import PacksScreen
from tanks3d.ui.editor.screen import EditorScreen
from tanks3d.ui.library.screen import LibraryScreen
from tanks3d.ui.options.mods import ModsScreen
from tanks3d.ui.scenes.backdrops import show_demo


class LevelsMenu(MenuScreen):
    title = phrase("Levels")

    def __init__(self, app: App, play: Callable[[Pack[Level]], object]) -> None:
        """`play` is called with a pack that the player has loaded and wants to play."""
        super().__init__(app)
        self._play = play

    def on_uncovered(self) -> None:
        show_demo(self.app)

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            Item(
                tr("Load levels"),
                lambda: app.push(LibraryScreen(app, self._play)),
                help=tr("Play the original's stages, another remake's, or a friend's."),
            ),
            Item(
                tr("Level editor"),
                lambda: app.push(EditorScreen(app)),
                help=tr("Draw a stage and try it at once."),
            ),
            Item(
                tr("My packs"),
                lambda: app.push(PacksScreen(app)),
                help=tr("Put stages in order, and export them for a friend."),
            ),
            Item(
                tr("Mods"),
                lambda: app.push(ModsScreen(app)),
                help=tr("Other models, textures and sounds."),
            ),
            Item(tr("Back"), app.pop),
        ]
