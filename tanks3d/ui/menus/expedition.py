"""Expedition's card: the starting tank, the run of the day, and the two tables of scores."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import random_seed
from tanks3d.match.modes.battle import run_of_the_day
from tanks3d.match.tank_feats import TANK_FEATS, is_available
from tanks3d.rules.game import Setup
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, option
from tanks3d.ui.library.stage_choice import StageChoice
from tanks3d.ui.menus.battle_cards import CampaignCard
from tanks3d.ui.menus.cards import ModeRow
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.play.results.scores import ScoresScreen, table_name
from tanks3d.ui.scenes.build_lore import tank_card, tank_title
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, rows
from tanks3d.view.render.textures import icon_or

_MOST_TANKS_SHOWN: Final = 4
_SILHOUETTE: Final = (0.34, 0.38, 0.55, 1.0)


class ExpeditionCard(CampaignCard):
    """Loaded levels that have no route are offered as a campaign's are."""

    def __init__(self, plan: Plan, row: ModeRow) -> None:
        super().__init__(plan, row)
        self._daily = False
        self._tank = ""
        self._tanks: list[str] = []
        """Those that can be chosen."""
        self._first_stage = 1
        self._run_length = 0
        """It is 0 for levels that have no route."""

    def levels(self) -> Pack[Any]:
        if self._daily:
            pack, self.seed = run_of_the_day(self.preset.values)
            return pack
        return super().levels()

    def use_loaded_levels(self, wanted: bool) -> None:
        self._daily = False
        super().use_loaded_levels(wanted)

    def refresh(self) -> None:
        super().refresh()
        rules = self.preset.values
        self._run_length = self.mode.run_length(self.pack.levels, Setup(), rules) or 0
        earned = self.app.records.earned_tanks()
        self._tanks = [tank for tank in rules.expedition.tanks if is_available(tank, earned)]
        if self._tank not in self._tanks:
            self._tank = next(iter(self._tanks), "")

    @property
    def stage(self) -> int:
        """A run starts at stage 1 unless the player says otherwise, however far they got."""
        if not self._run_length:
            return super().stage
        return 1 if self._daily else min(self._first_stage, self._run_length)

    def setup(self) -> Setup:
        seed = self.seed if self._daily else random_seed()
        return Setup(self.stage, seed=seed, tank=self._tank)

    # The rows.

    def items(self) -> Sequence[Item]:
        items = list(super().items())
        if self._run_length and not self.uses_loaded_levels:
            items.insert(0, self._run_item())
        if self._tanks:
            items.insert(0, self._tank_item())
        return items

    def _choose_tank(self, tank: str) -> None:
        self._tank = tank

    def _tank_item(self) -> Item:
        help = tr("Feats earn more tanks, in a run from stage 1 that is never tried again.")
        return option(tr("Tank"), self._tanks, self._tank, self._choose_tank, tank_title, help)

    def _set_daily(self, daily: bool) -> None:
        self._daily = daily
        self.refresh()

    def _run_item(self) -> Item:
        return option(
            tr("Route"),
            (False, True),
            self._daily,
            self._set_daily,
            name=lambda daily: tr("Run of the day") if daily else tr("New each time"),
            help=tr("The run of the day is the same for everyone, and has its own scores."),
        )

    def _set_first_stage(self, number: int) -> None:
        self._first_stage = number

    def stage_items(self) -> list[Item]:
        if not self._run_length:
            return super().stage_items()
        if self._daily:
            return []
        stage = option(
            tr("Stage"),
            range(1, self._run_length + 1),
            self.stage,
            self._set_first_stage,
            help=tr("A later start gets upgrades by lot, no tanks, and the second table."),
        )
        return [stage, *self.levels_items()]

    def scores_item(self) -> Item:
        item = super().scores_item()
        if not self._run_length:
            return item
        return replace(item, choose=lambda: self.app.push(RunScoresScreen(self)))

    # The picture.

    def paint(self, canvas: Canvas, room: Box) -> None:
        if not self._run_length:
            super().paint(canvas, room)
            return
        tanks = list(self.preset.values.expedition.tanks)
        position = tanks.index(self._tank) if self._tank else 0
        first = position - position % _MOST_TANKS_SHOWN
        for tank, box in zip(tanks[first:], rows(room, _MOST_TANKS_SHOWN, gap=4), strict=False):
            self._paint_tank(canvas, box, tank)

    def _paint_tank(self, canvas: Canvas, box: Box, tank: str) -> None:
        """Its picture and name, with what it does or else the feat that earns it."""
        rules = self.preset.values
        words = tank_card(tank, rules.expedition.tanks[tank], rules.battle)
        is_chosen = tank == self._tank
        canvas.panel(box, palette.GOLD if is_chosen else palette.BUTTON, cut=6)
        canvas.panel(box.inset(2), palette.BUTTON if is_chosen else palette.INK, cut=5)
        room = Layout(box.inset(6, 4))
        picture = room.left(room.rest.height, gap=6)
        icon = icon_or(f"tank_{tank}", "tank")
        name_box = room.top(24)
        if tank in self._tanks:
            canvas.hotspot(box, partial(self._choose_tank, tank))
            canvas.icon(icon, *picture.middle, picture.height)
            canvas.label(words.title, name_box, tint=palette.GOLD if is_chosen else palette.TEXT)
            widgets.paragraph(canvas, f"{words.about} {words.price}", room.rest, tint=palette.TEXT)
        else:
            canvas.icon(icon, *picture.middle, picture.height, _SILHOUETTE)
            canvas.label(words.title, name_box, tint=palette.FAINT)
            feat = tr("To earn it: {feat}", feat=tr(TANK_FEATS[tank].words))
            widgets.paragraph(canvas, feat, room.rest, tint=palette.GOOD)


class RunScoresScreen(ScoresScreen):
    """Either table of scores, and the way to each stage's medals."""

    def __init__(self, card: ExpeditionCard) -> None:
        heading = card.scene_type.heading
        super().__init__(card.app, card.board, card.scores_caption, heading, retried=False)
        self._card = card

    def _show_table(self, retried: bool) -> None:
        self.retried = retried
        self.read_scores()

    def _show_medals(self) -> None:
        card = self._card
        gallery = StageChoice(
            self.app,
            card.pack,
            chosen=lambda number: None,
            feats=lambda: card.feats,
            difficulty=card.difficulty_item,
            is_numbered=False,
        )
        self.app.push(gallery)

    def on_uncovered(self) -> None:
        """The difficulty can be changed among the medals."""
        self.board = self._card.board
        self.caption = self._card.scores_caption
        self.read_scores()

    def items(self) -> Sequence[Item]:
        table = option(tr("Table"), (False, True), bool(self.retried), self._show_table, table_name)
        return [table, Item(tr("Medals"), self._show_medals), *super().items()]
