"""The base of every screen: it has the app, reads menu actions, and goes back."""

from typing import Final

from tanks3d.ui.app import App
from tanks3d.ui.layer import Layer
from tanks3d.ui.platform.actions import menu_action

REST_SECONDS: Final = 0.5
"""Longer than the gap between two presses of someone who is tapping fire."""


class Screen(Layer):
    def __init__(self, app: App) -> None:
        self.app = app

    def wait_for_rest(self) -> None:
        """Drop all presses until there has been none for a moment.

        A screen that opens by itself calls this, so that fire meant for the game chooses nothing.
        """
        self.deaf_until = self.app.now + REST_SECONDS

    def action_of(self, control: str) -> str:
        return menu_action(control, self.app.settings)

    def on_action(self, action: str) -> None:
        if action == "back":
            self.app.mixer.play("menu_back")
            self.app.pop()
