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
from tanks3d.ui.play.replay_viewer import ReplayScreen
from tanks3d.ui.toolkit.canvas import LEFT


def watch(app: App, path: Path) -> None:
    def show(playback: Playback) -> None:
        app.push(ReplayScreen(app, playback))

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
        app, self._items = self.app, []
        for path in replays.listed():
            about = describe(path)
            kept = path.parent == KEPT.folder
            note = tr("kept · {when}", when=about.when) if kept else about.when
            label = " · ".join(filter(None, (about.what, about.progress)))
            self._items.append(Item(label, partial(watch, app, path), note, help=about.company))
        browser = partial(Browser, app, tr("Open a replay"), partial(watch, app), folders=False)
        self._items += [
            Item(tr("Open a file…"), lambda: app.push(browser())),
            Item(tr("Back"), app.pop),
        ]

    def intro(self) -> str:
        return trn(
            "The last game is here, and those that you keep.",
            "The last {count} games are here, and those that you keep.",
            replays.MOST_RECENT,
        )

    def items(self) -> Sequence[Item]:
        return self._items
