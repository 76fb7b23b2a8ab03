"""The pause menu, over the field."""

from collections.abc import Callable, Sequence

from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.options.settings import SettingsScreen
from tanks3d.ui.platform.actions import menu_action, pad_button, play_action


class PauseScreen(MenuScreen):
    title = phrase("Paused")
    width = 232
    at_the_side = True
    row_height = 42
    shows_screen_below = freezes_scene = True

    def __init__(self, app: App, own: Callable[[], Sequence[Item]] = tuple) -> None:
        super().__init__(app)
        self._own = own
        app.mixer.play("pause")

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            Item(tr("Resume"), app.pop),
            *self._own(),
            Item(tr("Settings"), lambda: app.push(SettingsScreen(app))),
            Item(tr("Quit to title"), app.back_to_first_screen),
            Item(tr("Quit game"), app.close_screens),
        ]

    def on_press(self, control: str) -> bool:
        settings = self.app.settings
        needed_here = menu_action(control, settings) and not pad_button(control)
        if resumes := play_action(control, settings).action == "pause" and not needed_here:
            self.app.pop()
        return resumes or super().on_press(control)
