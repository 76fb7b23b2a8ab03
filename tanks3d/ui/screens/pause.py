"""The pause menu, over the field."""

from collections.abc import Callable, Sequence

from tanks3d.ui.actions import play_action
from tanks3d.ui.app import App
from tanks3d.ui.menu import Item, MenuScreen
from tanks3d.ui.screens.settings import SettingsScreen


class PauseScreen(MenuScreen):
    title = "Paused"
    width = 232
    at_the_side = True
    row_height = 42
    shows_screen_below = freezes_scene = True

    def __init__(self, app: App, restart: Callable[[], None]) -> None:
        super().__init__(app)
        self._restart = restart

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            Item("Resume", app.pop),
            Item("Restart stage", self._restart_stage),
            Item("Settings", lambda: app.push(SettingsScreen(app))),
            Item("Quit to title", app.back_to_first_screen),
            Item("Quit game", app.close_screens),
        ]

    def _restart_stage(self) -> None:
        self._restart()
        self.app.pop()

    def on_press(self, control: str) -> bool:
        if resumes := play_action(control, self.app.settings.keys)[1] == "pause":
            self.app.pop()
        return resumes
