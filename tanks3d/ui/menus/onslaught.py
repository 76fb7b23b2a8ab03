"""Onslaught's card, and the screen on which its field is made."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes import ONSLAUGHT
from tanks3d.match.modes.battle import field_of_the_day
from tanks3d.rules.game import Setup
from tanks3d.text import grouped, phrase, tr
from tanks3d.ui.dialogs.menu import Item, option, switch
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.library.stage_choice import paint_level
from tanks3d.ui.menus.battle_cards import CampaignCard
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.menus.setup import SetupScreen
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas


class OnslaughtCard(ModeCard):
    mode = ONSLAUGHT
    about = phrase("Forty tanks at once, wave after wave. How long can you last?")
    difficulty_help = CampaignCard.difficulty_help

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.switches, self._daily = {"upgrades": True}, False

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
        self._daily, self.seed = daily, random_seed()
        self.refresh()

    def items(self) -> Sequence[Item]:
        return [
            option(
                tr("Field"), (False, True), self._daily, self._set_daily,
                lambda daily: tr("Of the day") if daily else tr("Random"),
                tr("The field of the day is the same for everyone, and has its own scores."),
            ),
            switch(
                tr("Upgrades"), self.switches["upgrades"], partial(self.switch, "upgrades"),
                tr("One to pick after each wave. With and without are scored apart."),
            ),
            self.difficulty_item(),
            self.players_item(),
            self.rules_item(),
            Item(tr("Make a field"), lambda: self.app.push(OnslaughtSetup(self))),
            self.scores_item(),
        ]  # fmt: skip

    def paint(self, canvas: Canvas, room: Box) -> None:
        paint_level(
            self.app, canvas, self.pack.levels[0], 1, room._replace(height=room.height - 60)
        )
        x, best = room.middle[0], self.scores[0].points if self.scores else 0
        canvas.text(tr("Seed {number}", number=self.seed), x, room.bottom - 40, align=CENTRE)
        record = tr("Best: {points}", points=grouped(best)) * bool(best)
        canvas.text(record, x, room.bottom - 12, palette.SMALL, palette.FAINT, CENTRE)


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
        self.app.push(
            TextPrompt(self.app, tr("Seed"), str(self.seed), accept, hint, most=18, is_name=False)
        )

    def numbers(self) -> Sequence[Item]:
        return [
            Item(tr("Another field"), lambda: setattr(self, "seed", random_seed())),
            Item(tr("Seed"), self._ask_seed, str(self.seed)),
            self.number(tr("Width"), "width"),
            self.number(tr("Height"), "height"),
            self.number(tr("Brick"), "brick", 5),
            self.number(tr("Trees"), "trees", 5),
            self.number(tr("Steel"), "steel", 5),
            self.number(tr("Water"), "water", 5),
            self.number(tr("Enemies"), "enemies", 5),
        ]
