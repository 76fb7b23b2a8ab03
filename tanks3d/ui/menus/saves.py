"""Continuing an unfinished game."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tanks3d.errors import UserError
from tanks3d.match.playback import restore
from tanks3d.storage import recordings
from tanks3d.storage.files import discard, set_aside
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen, Question
from tanks3d.ui.play.flow import enter
from tanks3d.ui.toolkit.canvas import LEFT


def resume(app: App, path: Path) -> None:
    def failed(error: UserError) -> None:
        app.notify(str(error))
        if isinstance(error, recordings.Damaged):
            app.notify(f"It was set aside as {set_aside(path)}")
            app.back_to_first_screen()

    app.push(Busy(app, "Continuing", partial(restore, path), partial(enter, app), failed))


class SavesScreen(MenuScreen):
    title = "Continue"
    width = 700
    align = LEFT

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saves = {path: recordings.describe(path) for path in recordings.shelved("saves")}

    def items(self) -> Sequence[Item]:
        games = [
            Item(what, partial(self._ask, path), when) for path, (what, when) in self._saves.items()
        ]
        return [*games, Item("Back", self.app.pop)]

    def _ask(self, path: Path) -> None:
        def drop() -> None:
            discard(path)
            del self._saves[path]

        answers = Item("Continue it", partial(resume, self.app, path)), Item("Drop it", drop)
        question = Question(self.app, "Continue", self._saves[path][0], *answers)
        question.selected = 1  # continuing is as safe as cancelling
        self.app.push(question)
