"""The screens on which a mode's numbers are changed one by one."""

from collections.abc import Callable, Sequence
from dataclasses import fields

from tanks3d.match.game import Game
from tanks3d.storage.merging import limits_of
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.play.results.scores import ScoresScreen
from tanks3d.ui.scenes.backdrops import preview
from tanks3d.ui.toolkit.palette import MARGIN


class SetupScreen(MenuScreen):
    """A panel of a game's numbers, with the field that they give shown beside it."""

    width = 400
    at_the_side = True
    value_width = 190
    row_height = 40
    freezes_scene = True

    def __init__(self, card: ModeCard) -> None:
        super().__init__(card.app)
        self.card = card
        self.mode = card.mode
        self.preset = card.preset
        self.seed = card.seed
        self._previewed: object = None
        """All that the scene was last built from."""

    def game(self) -> Game:
        """A new game with the numbers as they stand."""
        raise NotImplementedError

    def numbers(self) -> Sequence[Item]:
        """The rows between Start and High scores."""
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        return [
            Item(tr("Start"), self._start),
            *self.numbers(),
            Item(tr("High scores"), self._show_scores),
            Item(tr("Back"), self.app.pop),
        ]

    def _start(self) -> None:
        self.card.plan.start(self.game)

    def _show_scores(self) -> None:
        caption = tr("{game}, with these numbers", game=tr(self.mode.title))
        heading = self.card.scene_type.heading
        self.app.push(ScoresScreen(self.app, self.game().board, caption, heading))

    def on_uncovered(self) -> None:
        self._previewed = None

    def number(
        self,
        label: str,
        name: str,
        step: int = 1,
        shown: Callable[[int], str] = str,
        help: str = "",
    ) -> Item:
        """A row for the number called `name` in the mode's own section of the rules."""
        section = self.mode.sections[-1]
        table = getattr(self.preset.values, section)
        value = getattr(table, name)
        annotations = {field.name: field.type for field in fields(table)}
        allowed = limits_of(annotations[name])

        def adjust(direction: int) -> None:
            new_value = min(max(value + direction * step, allowed[0]), allowed[-1])
            self.preset = self.preset.changed(section, **{name: new_value})

        return Item(label, value=shown(value), adjust=adjust, help=help)

    def update(self, seconds: float) -> None:
        wanted = (self.preset, self.seed, self.app.overlay.size)
        if wanted != self._previewed:
            self._previewed = wanted
            preview(self.app, self.game(), self.card.scene_type, self.width + MARGIN)
