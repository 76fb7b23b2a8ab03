"""Choosing a replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tanks3d.match.playback import Playback
from tanks3d.storage import recordings
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.browser import Browser
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.play.replay_viewer import ReplayScreen
from tanks3d.ui.toolkit.canvas import LEFT


def watch(app: App, path: Path) -> None:
    def show(playback: Playback) -> None:
        app.push(ReplayScreen(app, playback))

    app.push(Busy(app, "Checking the replay", partial(Playback, path), show))


class ReplaysScreen(MenuScreen):
    title = "Replays"
    width = 720
    row_height = 40
    align = LEFT

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.on_uncovered()

    def on_uncovered(self) -> None:
        recent, kept = (
            {path.name: path for path in recordings.shelved(shelf)}
            for shelf in ("replays/recent", "replays/kept")
        )
        app, self._items = self.app, []
        for name, path in (recent | kept).items():
            what, when = recordings.describe(path)
            note = f"kept · {when}" if name in kept else when
            self._items.append(Item(what, partial(watch, app, path), note))
        browser = partial(Browser, app, "Open a replay", partial(watch, app), folders=False)
        self._items += [Item("Open a file…", lambda: app.push(browser())), Item("Back", app.pop)]

    def intro(self) -> str:
        return f"The last {recordings.MOST_RECENT} games are here, and those that you keep."

    def items(self) -> Sequence[Item]:
        return self._items
