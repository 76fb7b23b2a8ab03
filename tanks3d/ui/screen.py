"""The base of every screen: it has the app, reads menu actions, and goes back."""

from tanks3d.ui.app import App
from tanks3d.ui.layer import Layer
from tanks3d.ui.platform.actions import menu_action


class Screen(Layer):
    def __init__(self, app: App) -> None:
        self.app = app

    def action_of(self, control: str) -> str:
        return menu_action(control, self.app.settings)

    def on_action(self, action: str) -> None:
        if action == "back":
            self.app.mixer.play("menu_back")
            self.app.pop()
