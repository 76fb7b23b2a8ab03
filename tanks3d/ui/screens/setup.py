"""Choosing the rules, and setting up an Onslaught."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from typing import Final

from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes import ONSLAUGHT, Mode
from tanks3d.rules.game import Setup
from tanks3d.storage import presets
from tanks3d.storage.presets import NamedPreset
from tanks3d.ui.app import App
from tanks3d.ui.menu import Item, MenuScreen, option
from tanks3d.ui.palette import MARGIN
from tanks3d.ui.prompts import TextPrompt
from tanks3d.ui.scenes.backdrops import preview
from tanks3d.ui.screens.flow import start

TEAMS: Final = {"1 Player": (1, ()), "2 Players": (2, ()), "You + computer": (2, (1,))}
"""By name: the number of players, and the slots that the computer takes."""
_ABOUT: Final = {
    "classic": "The original's rules, to the tick.",
    "arcade": "Stars make you faster and hit harder. Enemies dodge, take aim and hunt you.",
}


class RulesScreen(MenuScreen):
    title = "Rules"
    width = 560

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._names = presets.preset_names()

    def items(self) -> Sequence[Item]:
        own = "Your own rules. They have their own high scores."
        choices = [
            Item(
                name.capitalize() if name in _ABOUT else name,
                partial(self._use, name),
                help=_ABOUT.get(name, own),
            )
            for name in self._names
        ]
        copying = "Writes a file with every number of the classic rules, for any text editor."
        return [
            *choices,
            Item("Make a copy to edit", self._copy, help=copying),
            Item("Back", self.app.pop),
        ]

    def _use(self, name: str) -> None:
        presets.read_preset(name)  # a broken file is refused here, with the reason
        self.app.change_settings(rules=name)
        self.app.pop()

    def _copy(self) -> None:
        self.app.notify(
            f"Edit this file, then choose it here: {presets.copy_for_editing('classic')}", good=True
        )
        self._names = presets.preset_names()


class SetupScreen(MenuScreen):
    """A panel of a game's numbers, with the field that they give shown beside it."""

    width = 400
    at_the_side = True
    value_width = 190
    row_height = 40
    freezes_scene = True
    mode: Mode
    preview_ticks = 0

    def __init__(self, app: App, preset: NamedPreset) -> None:
        super().__init__(app)
        self.preset = preset
        self._previewed: object = None

    def game(self) -> Game:
        raise NotImplementedError

    def choices(self) -> object:
        """Everything that the preview depends on."""
        return self.preset

    def number(
        self,
        label: str,
        name: str,
        step: int = 1,
        shown: Callable[[int], str] = str,
        help: str = "",
    ) -> Item:
        section = self.mode.sections[-1]
        table = getattr(self.preset.values, section)
        limits = presets.limits_of(
            next(field.type for field in fields(table) if field.name == name)
        )

        def adjust(way: int) -> None:
            value = min(max(getattr(table, name) + way * step, limits[0]), limits[-1])
            self.preset = self.preset.changed(section, **{name: value})

        return Item(label, value=shown(getattr(table, name)), adjust=adjust, help=help)

    def update(self, seconds: float) -> None:
        if (wanted := (self.choices(), self.app.overlay.size)) != self._previewed:
            self._previewed = wanted
            preview(self.app, self.game(), self.width + MARGIN, self.preview_ticks)


class OnslaughtSetup(SetupScreen):
    title = "Onslaught"
    mode = ONSLAUGHT

    def __init__(self, app: App, preset: NamedPreset) -> None:
        super().__init__(app, preset)
        self._seed, self._team = random_seed(), next(iter(TEAMS))

    def choices(self) -> object:
        return self.preset, self._seed

    def game(self) -> Game:
        players, bots = TEAMS[self._team]
        pack = self.mode.levels(None, {}, self.preset.values, self._seed)
        return Game(pack, Setup(players=players, seed=self._seed), self.mode, self.preset, bots)

    def _ask_seed(self) -> None:
        def accept(text: str) -> None:
            if not (text.isascii() and text.isdigit()):
                raise ValueError("A seed is a whole number.")
            self._seed = int(text)

        hint = "The same seed and numbers give a friend the same field."
        self.app.push(TextPrompt(self.app, "Seed", str(self._seed), accept, hint, most=18))

    def items(self) -> Sequence[Item]:
        return [
            Item("Start", lambda: start(self.app, self.game())),
            option(
                "Team",
                list(TEAMS),
                self._team,
                partial(setattr, self, "_team"),
                lambda name: name.replace("computer", "bot"),
            ),
            Item("Another field", lambda: setattr(self, "_seed", random_seed())),
            Item("Seed", self._ask_seed, str(self._seed)),
            self.number("Width", "width"),
            self.number("Height", "height"),
            *(
                self.number(name.capitalize(), name, 5)
                for name in ("brick", "trees", "steel", "water", "enemies")
            ),
            Item("Back", self.app.pop),
        ]
