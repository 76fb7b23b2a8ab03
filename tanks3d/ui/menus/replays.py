"""Choosing a replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tanks3d.match.playback import Playback
from tanks3d.storage.recordings import replays
from tanks3d.storage.shelves import KEPT
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.browser import Browser
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.recorded_games import describe
from tanks3d.ui.menus.starting import replay_screen
from tanks3d.ui.toolkit.canvas import LEFT


def watch(app: App, path: Path) -> None:
    """Check a replay, which may take a while, and then show it."""

    def show(playback: Playback) -> None:
        app.push(replay_screen(app, playback))

    app.push(Busy(app, tr("Checking the replay"), partial(Playback, path), show))


class ReplaysScreen(MenuScreen):
    title = phrase("Replays")
    width = 720
    row_height = 40
    align = LEFT

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self._items = [
            *map(self._item_for, replays.listed()),
            Item(tr("Open a file…"), self._browse),
            Item(tr("Back"), self.app.pop),
        ]

    def _item_for(self, path: Path) -> Item:
        about = describe(path)
        label = about.what
        if about.progress:
            label += f" · {about.progress}"
        when = about.when
        if path.parent == KEPT.folder:
            when = tr("kept · {when}", when=when)
        return Item(label, partial(watch, self.app, path), when, help=about.players)

    def _browse(self) -> None:
        app = self.app
        app.push(Browser(app, tr("Open a replay"), partial(watch, app), folders=False))

    def intro(self) -> str:
        return trn(
            "The last game is here, and those that you keep.",
            "The last {count} games are here, and those that you keep.",
            replays.MOST_RECENT,
        )

    def items(self) -> Sequence[Item]:
        return self._items
