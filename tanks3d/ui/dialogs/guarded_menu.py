"""A menu that a stray press cannot work, for those that open while fire is still being tapped."""

from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import MenuScreen


class GuardedMenu(MenuScreen):
    """A menu that first waits for the buttons to rest, and that "back" does not close.

    Its last item is the way out, which may end a game for good. "Back" only points at that.
    """

    back_selects_last_item = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.wait_for_rest()
