"""The cards of the modes that are played on stages or arenas."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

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
from tanks3d.ui.library.stage_choice import StageChoice, paint_feat, paint_level
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.names import pack_name
from tanks3d.ui.play.seating.seats_screen import SeatsScreen
from tanks3d.ui.scenes.goals import GOAL_ROWS, goal_title
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas


class CampaignCard(ModeCard):
    difficulty_help = (
        phrase("More lives, armour, a sturdier eagle, and fewer, lazier enemies."),
        phrase("The rules as they are."),
        phrase("More enemies at once. They fire more, take aim and hunt you."),
    )
    uses_loaded_levels = False

    def loaded(self) -> Pack[Level] | None:
        with suppress(UserError):
            return self.plan.pack and suited(self.plan.pack, arenas=self.mode is VERSUS)
        return None

    def levels(self) -> Pack[Any]:
        return (self.uses_loaded_levels and self.loaded()) or super().levels()

    def use_loaded_levels(self, wanted: bool) -> None:
        self.uses_loaded_levels = wanted
        self.refresh()

    def pick_stage(self) -> None:
        def chosen(number: int) -> None:
            self.choose_stage(number)
            self.start()

        ranked = self.mode.is_ranked
        self.app.push(
            StageChoice(
                self.app, self.pack, chosen, self.stage, lambda: self.feats,
                self.difficulty_item if ranked else None,
            )
        )  # fmt: skip

    def stage_items(self) -> list[Item]:
        items = [
            replace(
                self.stage_item(), choose=self.pick_stage, help=tr("Choose it to see them all.")
            )
        ]
        if self.loaded():
            name = pack_name(self.pack.name)
            items.append(
                option(
                    tr("Levels"),
                    (False, True),
                    self.uses_loaded_levels,
                    self.use_loaded_levels,
                    lambda _: name,
                )
            )
        return items

    def items(self) -> Sequence[Item]:
        return [
            *self.stage_items(),
            self.difficulty_item(),
            self.players_item(),
            self.rules_item(),
            self.scores_item(),
        ]

    def paint(self, canvas: Canvas, room: Box) -> None:
        level, x = self.pack.levels[self.stage - 1], room.middle[0]
        paint_level(self.app, canvas, level, self.stage, room._replace(height=room.height - 100))
        canvas.text(
            widgets.name_to_show(level), x, room.bottom - 78, align=CENTRE, width=room.width
        )
        self.paint_foot(canvas, Box(room.x, room.bottom - 62, room.width, 62), level)

    def paint_foot(self, canvas: Canvas, box: Box, level: Level) -> None:
        goal = goal_title(level.goal)
        canvas.text(goal, box.middle[0], box.y + 8, palette.SMALL, palette.FAINT, CENTRE, box.width)
        paint_feat(canvas, self.feats.get(self.stage), box.middle[0], box.bottom - 20)


class VersusCard(CampaignCard):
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
        if len(seating.taken) < 2:
            seating.add_filler()
        done = Item(tr("Start"), super().start)
        return SeatsScreen(self.app, seating, done, rivals=True, teams=self.goal.has_teams)

    def start(self) -> None:
        if len(self.plan.seating.taken) < 2:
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
