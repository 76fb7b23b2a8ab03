"""A menu that a stray press cannot work, for those that open while fire is still being tapped."""

from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import MenuScreen


class GuardedMenu(MenuScreen):
    """A menu that first waits for the buttons to rest, and that "back" does not close.

    Its last item is the way out, which may end a game for good. "Back" only points at that.
    """

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.wait_for_rest()

    def on_action(self, action: str) -> None:
        if action == "back":
            self.selected = len(self.items()) - 1
        else:
            super().on_action(action)
