"""The editor's menu."""

from collections.abc import Sequence

from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, closing


class EditorMenu(MenuScreen):
    """Each of its entries closes it."""

    title = phrase("Editor")
    row_height = 42

    def __init__(self, app: App, entries: Sequence[Item]) -> None:
        super().__init__(app)
        self._entries = entries

    def items(self) -> Sequence[Item]:
        return [Item(tr("Back to the level"), self.app.pop), *closing(self.app, self._entries)]
