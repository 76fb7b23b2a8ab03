"""The menu of Onslaught."""

from collections.abc import Sequence
from functools import partial

from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes import ONSLAUGHT
from tanks3d.rules.game import Setup
from tanks3d.storage.levels.legend import NO_LEGEND
from tanks3d.storage.presets import NamedPreset
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, option
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.menus.setup import TEAMS, SetupScreen
from tanks3d.ui.play.flow import start


class OnslaughtSetup(SetupScreen):
    title = phrase("Onslaught")
    mode = ONSLAUGHT

    def __init__(self, app: App, preset: NamedPreset) -> None:
        super().__init__(app, preset)
        self._seed, self._team = random_seed(), next(iter(TEAMS))

    def choices(self) -> object:
        return self.preset, self._seed

    def game(self) -> Game:
        players, bots = TEAMS[self._team]
        pack = self.mode.levels(None, NO_LEGEND, self.preset.values, self._seed)
        return Game(self.mode, pack, Setup(players=players, seed=self._seed), self.preset, bots)

    def _ask_seed(self) -> None:
        def accept(text: str) -> None:
            if not (text.isascii() and text.isdigit()):
                raise ValueError(tr("A seed is a whole number."))
            self._seed = int(text)

        hint = tr("The same seed and numbers give a friend the same field.")
        self.app.push(TextPrompt(self.app, tr("Seed"), str(self._seed), accept, hint, most=18))

    def items(self) -> Sequence[Item]:
        return [
            Item(tr("Start"), lambda: start(self.app, self.game())),
            option(
                tr("Team"),
                list(TEAMS),
                self._team,
                partial(setattr, self, "_team"),
                tr,
            ),
            Item(tr("Another field"), lambda: setattr(self, "_seed", random_seed())),
            Item(tr("Seed"), self._ask_seed, str(self._seed)),
            self.number(tr("Width"), "width"),
            self.number(tr("Height"), "height"),
            self.number(tr("Brick"), "brick", 5),
            self.number(tr("Trees"), "trees", 5),
            self.number(tr("Steel"), "steel", 5),
            self.number(tr("Water"), "water", 5),
            self.number(tr("Enemies"), "enemies", 5),
            Item(tr("Back"), self.app.pop),
        ]
