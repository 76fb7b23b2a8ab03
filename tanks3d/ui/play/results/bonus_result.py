"""How a stage of a bonus game went, shown beside its field."""

from collections.abc import Sequence

from tanks3d.ui.app import App
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.toolkit.palette import Tint


class BonusResult(GuardedMenu):
    """A line of text and some choices, of which the first is what comes naturally."""

    shows_screen_below = True
    at_the_side = True
    width = 340

    def __init__(
        self, app: App, title: str, text: str, accent: Tint, choices: Sequence[Item]
    ) -> None:
        super().__init__(app)
        self.title = title
        self.accent = accent
        self._text = text
        self._choices = choices

    def intro(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return closing(self.app, self._choices)


class QuickRetry(BonusResult):
    """The result of a loss that costs nothing, where the jump key also tries again."""

    def wait_for_rest(self) -> None:
        """Take presses at once: there is nothing to read, and nothing to lose by a stray one."""

    def on_action(self, action: str) -> None:
        if action == "up" and self.selected == 0:
            action = "choose"
        super().on_action(action)
