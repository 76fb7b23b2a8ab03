"""Onslaught's card, and the screen on which its field is made."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Final

from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes.battle import field_of_the_day
from tanks3d.rules.game import Setup
from tanks3d.text import grouped, phrase, tr
from tanks3d.ui.dialogs.menu import Item, option, switch
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.menus.battle_cards import CampaignCard
from tanks3d.ui.menus.cards import ModeCard, ModeRow
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.menus.setup import SetupScreen
from tanks3d.ui.scenes.fields import paint_level
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_LONGEST_SEED: Final = 18


class OnslaughtCard(ModeCard):
    difficulty_help = CampaignCard.difficulty_help

    def __init__(self, plan: Plan, row: ModeRow) -> None:
        super().__init__(plan, row)
        self.switches = {"upgrades": True}
        self._daily = False

    def levels(self) -> Pack[Any]:
        preset = self.plan.preset().values
        if self._daily:
            pack, self.seed = field_of_the_day(preset)
            return pack
        return self.mode.levels(None, NO_LEGEND, preset, self.seed)

    def setup(self) -> Setup:
        return Setup(seed=self.seed)

    def start(self) -> None:
        super().start()
        self.seed = random_seed()

    def _set_daily(self, daily: bool) -> None:
        self._daily = daily
        self.seed = random_seed()
        self.refresh()

    def items(self) -> Sequence[Item]:
        field = option(
            tr("Field"),
            (False, True),
            self._daily,
            self._set_daily,
            name=lambda daily: tr("Of the day") if daily else tr("Random"),
            help=tr("The field of the day is the same for everyone, and has its own scores."),
        )
        upgrades = switch(
            tr("Upgrades"),
            self.preset.values.onslaught.upgrades,
            partial(self.switch, "upgrades"),
            help=tr("One to pick after each wave. With and without are scored apart."),
        )
        return [
            field,
            upgrades,
            self.difficulty_item(),
            self.players_item(),
            self.rules_item(),
            Item(tr("Make a field"), lambda: self.app.push(OnslaughtSetup(self))),
            self.scores_item(),
        ]

    def paint(self, canvas: Canvas, room: Box) -> None:
        column = Layout(room)
        best_line = column.bottom(24)
        seed_line = column.bottom(32, gap=4)
        paint_level(self.app, canvas, self.pack.levels[0], 1, column.rest)
        canvas.label(tr("Seed {number}", number=self.seed), seed_line)
        if self.scores and self.scores[0].points:
            best = tr("Best: {points}", points=grouped(self.scores[0].points))
            canvas.label(best, best_line, palette.SMALL, palette.FAINT)


class OnslaughtSetup(SetupScreen):
    title = phrase("Onslaught")

    def game(self) -> Game:
        pack = self.mode.levels(None, NO_LEGEND, self.preset.values, self.seed)
        return self.card.plan.game(self.mode, pack, Setup(seed=self.seed), self.preset)

    def _ask_seed(self) -> None:
        def accept(text: str) -> None:
            if not (text.isascii() and text.isdigit()):
                raise ValueError(tr("A seed is a whole number."))
            self.seed = int(text)

        hint = tr("The same seed and numbers give a friend the same field.")
        prompt = TextPrompt(
            self.app, tr("Seed"), str(self.seed), accept, hint, most=_LONGEST_SEED, is_name=False
        )
        self.app.push(prompt)

    def _take_another_seed(self) -> None:
        self.seed = random_seed()

    def numbers(self) -> Sequence[Item]:
        return [
            Item(tr("Another field"), self._take_another_seed),
            Item(tr("Seed"), self._ask_seed, str(self.seed)),
            self.number(tr("Width"), "width"),
            self.number(tr("Height"), "height"),
            self.number(tr("Brick"), "brick", step=5),
            self.number(tr("Trees"), "trees", step=5),
            self.number(tr("Steel"), "steel", step=5),
            self.number(tr("Water"), "water", step=5),
            self.number(tr("Enemies"), "enemies", step=5),
        ]
