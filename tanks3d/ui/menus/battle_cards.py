"""The cards of the modes that are played on stages or arenas."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final

from tanks3d.errors import UserError
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import random_seed
from tanks3d.match.modes import VERSUS
from tanks3d.match.modes.battle import suited
from tanks3d.rules.battle.goals.arena import ArenaGoal
from tanks3d.rules.battle.goals.table import MATCH_GOALS
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, option
from tanks3d.ui.library.stage_choice import StageChoice, paint_feat
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.names import pack_name
from tanks3d.ui.play.seating.seats_screen import SeatsScreen
from tanks3d.ui.scenes.fields import paint_level
from tanks3d.ui.scenes.goals import GOAL_ROWS, goal_title
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_NAME_HEIGHT: Final = 32
_FOOT_HEIGHT: Final = 62
_FEWEST_RIVALS: Final = 2


class CampaignCard(ModeCard):
    """A card with a choice of stage and a picture of it. It can also play loaded levels."""

    difficulty_help = (
        phrase("More lives, armour, a sturdier eagle, and fewer, lazier enemies."),
        phrase("The rules as they are."),
        phrase("More enemies at once. They fire more, take aim and hunt you."),
    )
    uses_loaded_levels = False

    def loaded(self) -> Pack[Level] | None:
        """Those of the player's loaded levels that this mode can play, if there are any."""
        if not self.plan.pack:
            return None
        try:
            return suited(self.plan.pack, arenas=self.mode is VERSUS)
        except UserError:
            return None

    def levels(self) -> Pack[Any]:
        loaded = self.loaded() if self.uses_loaded_levels else None
        return loaded or super().levels()

    def use_loaded_levels(self, wanted: bool) -> None:
        self.uses_loaded_levels = wanted
        self.refresh()

    def pick_stage(self) -> None:
        """Show pictures of all the stages, and start at the one that is chosen."""

        def chosen(number: int) -> None:
            self.choose_stage(number)
            self.start()

        choice = StageChoice(
            self.app,
            self.pack,
            chosen,
            first=self.stage,
            feats=lambda: self.feats,
            difficulty=self.difficulty_item if self.mode.is_ranked else None,
        )
        self.app.push(choice)

    def stage_items(self) -> list[Item]:
        help = tr("Choose it to see them all.")
        stage = replace(self.stage_item(), choose=self.pick_stage, help=help)
        return [stage, *self.levels_items()]

    def levels_items(self) -> list[Item]:
        """If levels are loaded, a row that changes between them and the mode's own."""
        if not self.loaded():
            return []
        pack = option(
            tr("Levels"),
            (False, True),
            self.uses_loaded_levels,
            self.use_loaded_levels,
            name=lambda _: pack_name(self.pack.name),
        )
        return [pack]

    def items(self) -> Sequence[Item]:
        return [
            *self.stage_items(),
            self.difficulty_item(),
            self.players_item(),
            self.rules_item(),
            self.scores_item(),
        ]

    def paint(self, canvas: Canvas, room: Box) -> None:
        level = self.pack.levels[self.stage - 1]
        column = Layout(room)
        self.paint_foot(canvas, column.bottom(_FOOT_HEIGHT), level)
        canvas.label(widgets.name_to_show(level), column.bottom(_NAME_HEIGHT, gap=6))
        paint_level(self.app, canvas, level, self.stage, column.rest)

    def paint_foot(self, canvas: Canvas, box: Box, level: Level) -> None:
        """Paint what goes under the stage's name: its goal, and the player's records on it."""
        lines = Layout(box)
        canvas.label(goal_title(level.goal), lines.top(16), palette.SMALL, palette.FAINT)
        paint_feat(canvas, self.feats.get(self.stage), *lines.bottom(40).middle)


class VersusCard(CampaignCard):
    """The card of a match. Starting alone leads to the seat screen first, to find a rival."""

    stage_label = phrase("First arena")
    difficulty_help = (
        phrase("The computer is slow to notice things."),
        phrase("The computer reacts as fast as a person."),
        phrase("The computer reacts at once."),
    )

    @property
    def goal(self) -> ArenaGoal:
        return MATCH_GOALS[self.preset.values.versus.goal]

    def setup(self) -> Setup:
        seating = self.plan.seating
        teams = tuple(map(seating.team_of, seating.taken)) if self.goal.has_teams else ()
        return Setup(self.stage, seed=random_seed(), teams=teams)

    def seat_screen(self) -> SeatsScreen:
        seating = self.plan.seating
        if len(seating.taken) < _FEWEST_RIVALS:
            seating.add_filler()
        done = Item(tr("Start"), super().start)
        return SeatsScreen(self.app, seating, done, rivals=True, teams=self.goal.has_teams)

    def start(self) -> None:
        if len(self.plan.seating.taken) < _FEWEST_RIVALS:
            self.app.push(self.seat_screen())
        else:
            super().start()

    def _match_item(self) -> Item:
        return option(
            tr("Match"),
            list(MATCH_GOALS),
            self.preset.values.versus.goal,
            partial(self.switch, "goal"),
            lambda name: goal_title(MATCH_GOALS[name].name),
        )

    def items(self) -> Sequence[Item]:
        return [
            self._match_item(),
            self.players_item(),
            *self.stage_items(),
            self.difficulty_item(phrase("Computer")),
            self.rules_item(),
        ]

    def paint_foot(self, canvas: Canvas, box: Box, level: Level) -> None:
        widgets.paragraph(canvas, tr(GOAL_ROWS[self.goal.name].about), box)
