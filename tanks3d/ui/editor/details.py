"""The screen for all of a level that is not painted: its name, size, theme, goal and enemies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final

from tanks3d.levels.ours.checks import (
    MAX_AT_ONCE,
    MAX_INTERVAL,
    MAX_ROSTER,
    MAX_SECONDS,
    clean_name,
)
from tanks3d.levels.ours.native import (
    describe_positions,
    parse_positions,
)
from tanks3d.levels.ours.rosters import describe_roster, parse_roster
from tanks3d.match.clock import clock_time
from tanks3d.rules.battle.data.catalogue import CONVOY
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.goals.table import LEVEL_GOALS, goal_of
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import MAX_SIDE, MIN_HEIGHT, MIN_WIDTH, THEMES, TILE_CELLS
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.editor.draft import Draft
from tanks3d.ui.editor.markers import with_goal
from tanks3d.ui.library.words import WORDS
from tanks3d.ui.scenes.goals import GOAL_ROWS, goal_title
from tanks3d.ui.scenes.kinds import kind_title

_INTERVAL_STEP: Final = 15
"""Ticks."""
_USUAL_INTERVAL: Final = -_INTERVAL_STEP
"""The step below an interval of 0, which stands for leaving it to the rules."""
_TIME_STEP: Final = 5
"""Seconds."""
_LONGEST_LIST: Final = 400
"""Letters, for a roster or its carriers."""
_MOST_WARNINGS: Final = 3
_MOST_ACTS: Final = 9


def _as_time(seconds: int) -> str:
    return clock_time(seconds * TICKS_PER_SECOND)


class DetailsScreen(MenuScreen):
    """Each change goes into the draft at once, except for the size."""

    title = phrase("Level details")
    width = 600
    row_height = 42

    def __init__(self, app: App, draft: Draft, rules: Rules, warn: Callable[[str], None]) -> None:
        """`warn` is told of whatever a change of size cuts off."""
        super().__init__(app)
        self._warn = warn
        self._draft = draft
        self._kinds = rules.enemies
        self._field_width = draft.level.width
        self._field_height = draft.level.height

    def on_close(self) -> None:
        """The size applies on leaving, so that stepping past a smaller one cuts nothing off."""
        level = self._draft.level
        if (self._field_width, self._field_height) == (level.width, level.height):
            return
        with self.app.reporting():
            warnings = self._draft.resize(self._field_width, self._field_height)
            for warning in warnings[:_MOST_WARNINGS]:
                self._warn(warning)

    def items(self) -> Sequence[Item]:
        level = self._draft.level
        goal = goal_of(level)
        items = [
            Item(tr("Name"), self._ask_name, level.name),
            self._theme_item(),
            self._goal_item(),
            *self._size_items(),
        ]
        if goal.is_timed and not goal.is_arena:
            items.append(self._holding_item())
        if not goal.is_arena:
            items += [self._act_item(), self._par_item(), *self._enemy_items()]
        items.append(Item(tr("Done"), self.app.pop))
        return items

    def _change(self, **changes: Any) -> None:
        self._draft.change(replace(self._draft.level, **changes))

    def _theme_item(self) -> Item:
        return option(
            tr("Theme"),
            choices=("", *THEMES),
            present=self._draft.level.theme,
            apply=lambda theme: self._change(theme=theme),
            name=lambda theme: tr(WORDS[theme]) if theme else tr("By stage"),
        )

    def _goal_item(self) -> Item:
        level = self._draft.level
        return option(
            tr("Goal"),
            choices=[goal.name for goal in LEVEL_GOALS],
            present=level.goal,
            apply=lambda goal: self._draft.change(with_goal(level, goal)),
            name=goal_title,
            help=tr(GOAL_ROWS[level.goal].about),
        )

    def _size_items(self) -> list[Item]:
        def set_width(width: int) -> None:
            self._field_width = width

        def set_height(height: int) -> None:
            self._field_height = height

        about = tr(
            "In cells; a tank is two. The field changes at its sides and top when you leave."
        )
        widths = range(MIN_WIDTH, MAX_SIDE + 1, TILE_CELLS)
        heights = range(MIN_HEIGHT, MAX_SIDE + 1, TILE_CELLS)
        return [
            option(tr("Width"), widths, self._field_width, set_width, help=about),
            option(tr("Height"), heights, self._field_height, set_height, help=about),
        ]

    def _holding_item(self) -> Item:
        return option(
            tr("Time to hold out"),
            choices=range(_TIME_STEP, MAX_SECONDS + 1, _TIME_STEP),
            present=self._draft.level.seconds,
            apply=lambda seconds: self._change(seconds=seconds),
            name=_as_time,
        )

    def _act_item(self) -> Item:
        present = self._draft.level.act
        return option(
            tr("Act"),
            choices=sorted({*range(_MOST_ACTS + 1), present}),
            present=present,
            apply=lambda act: self._change(act=act),
            name=lambda act: str(act) if act else tr("None"),
            help=tr("Once every stage of a pack has an act, Expedition draws its map from them."),
        )

    def _par_item(self) -> Item:
        return option(
            tr("Par time"),
            choices=range(0, MAX_SECONDS + 1, _TIME_STEP),
            present=self._draft.level.par or 0,
            apply=lambda seconds: self._change(par=seconds or None),
            name=lambda seconds: _as_time(seconds) if seconds else tr("Usual"),
        )

    def _enemy_items(self) -> list[Item]:
        level = self._draft.level
        order = describe_roster(level.roster) or tr("By stage")
        carriers = describe_positions(level.carriers, tr("None"))
        return [
            *(self._count_item(kind) for kind in self._kinds if kind != CONVOY),
            Item(tr("Order of entry"), self._ask_roster, order),
            self._at_once_item(),
            Item(tr("Carriers"), self._ask_carriers, carriers),
            self._interval_item(),
        ]

    def _count_item(self, kind: str) -> Item:
        roster = self._draft.level.roster
        return option(
            kind_title(kind),
            choices=range(MAX_ROSTER),
            present=roster.count(kind),
            apply=partial(self._set_count, kind),
            name=lambda count: str(count) if roster else tr("By stage"),
            help=tr("With none, the stage's number picks the original's roster."),
        )

    def _set_count(self, kind: str, count: int) -> None:
        """Add or remove one enemy, beside the last of its kind.

        The first of a kind goes at the end of the roster, or at its start if it is a boss.
        """
        roster = list(self._draft.level.roster)
        positions = [position for position, other in enumerate(roster) if other == kind]
        if count < len(positions):
            del roster[positions[-1]]
        elif count > len(positions):
            if positions:
                roster.insert(positions[-1], kind)
            elif self._kinds[kind].boss:
                roster.insert(0, kind)
            else:
                roster.append(kind)
        self._change(roster=tuple(roster))

    def _at_once_item(self) -> Item:
        return option(
            tr("Enemies at once"),
            choices=range(MAX_AT_ONCE + 1),
            present=self._draft.level.enemies_at_once or 0,
            apply=lambda count: self._change(enemies_at_once=count or None),
            name=lambda count: str(count) if count else tr("Usual"),
        )

    def _interval_item(self) -> Item:
        def apply(ticks: int) -> None:
            self._change(spawn_interval=None if ticks == _USUAL_INTERVAL else ticks)

        def name(ticks: int) -> str:
            return tr("Usual") if ticks == _USUAL_INTERVAL else f"{ticks / TICKS_PER_SECOND:.2f}"

        interval = self._draft.level.spawn_interval
        present = _USUAL_INTERVAL if interval is None else interval
        choices = range(_USUAL_INTERVAL, MAX_INTERVAL + 1, _INTERVAL_STEP)
        return option(tr("Seconds between enemies"), choices, present, apply, name)

    def _ask_name(self) -> None:
        def accept(text: str) -> None:
            self._change(name=clean_name(text) or tr("Untitled"))

        self.app.push(TextPrompt(self.app, tr("Name"), self._draft.level.name, accept))

    def _ask_carriers(self) -> None:
        def accept(text: str) -> None:
            self._change(carriers=parse_positions(text))

        hint = tr("Which enemies drop a power-up, by their order of entry, such as: 4, 11, 18")
        text = describe_positions(self._draft.level.carriers, "")
        self._ask_for_list(tr("Carriers"), text, accept, hint)

    def _ask_roster(self) -> None:
        def accept(text: str) -> None:
            self._change(roster=parse_roster(text, self._kinds))

        hint = tr("In order of entry, such as: 10 basic, 4 fast, 2 armor, 4 basic")
        text = describe_roster(self._draft.level.roster)
        self._ask_for_list(tr("Enemies"), text, accept, hint)

    def _ask_for_list(
        self, title: str, text: str, accept: Callable[[str], None], hint: str
    ) -> None:
        most = max(_LONGEST_LIST, len(text))
        self.app.push(TextPrompt(self.app, title, text, accept, hint, most, is_name=False))
