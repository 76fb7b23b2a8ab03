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
    row_height = 42
    at_the_side = True
    shows_screen_below = True
    freezes_scene = True

    def __init__(self, app: App, own_items: Callable[[], Sequence[Item]]) -> None:
        """`own_items` gives those that depend on the game. They come after Resume."""
        super().__init__(app)
        self._own_items = own_items
        app.mixer.play("pause")

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            Item(tr("Resume"), app.pop),
            *self._own_items(),
            Item(tr("Settings"), lambda: app.push(SettingsScreen(app))),
            Item(tr("Quit to title"), app.back_to_first_screen),
            Item(tr("Quit game"), app.close_screens),
        ]

    def on_press(self, control: str) -> bool:
        """What paused the game resumes it, unless that is a key which the menu itself needs."""
        settings = self.app.settings
        is_menu_key = menu_action(control, settings) and not pad_button(control)
        if play_action(control, settings).action == "pause" and not is_menu_key:
            self.app.pop()
            return True
        return super().on_press(control)
