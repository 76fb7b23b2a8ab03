"""The editor's menu, and the level's name, size, theme and roster."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tanks3d.levels.ours.checks import (
    MAX_AT_ONCE,
    MAX_INTERVAL,
    MAX_ROSTER,
    MAX_SECONDS,
    clean_name,
)
from tanks3d.levels.ours.native import (
    describe_positions,
    describe_roster,
    parse_positions,
    parse_roster,
)
from tanks3d.match.clock import clock_time
from tanks3d.rules.battle.data.catalogue import CONVOY
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.goals.table import LEVEL_GOALS, goal_of
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import MAX_SIDE, MIN_HEIGHT, MIN_WIDTH, THEMES
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, closing, option
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.editor.draft import Draft, with_goal
from tanks3d.ui.library.words import WORDS
from tanks3d.ui.scenes.goals import GOAL_ROWS, goal_title
from tanks3d.ui.scenes.kinds import kind_title

_INTERVAL_STEP = 15
_TIME_STEP = 5


class EditorMenu(MenuScreen):
    title = phrase("Editor")
    row_height = 42

    def __init__(self, app: App, entries: Sequence[Item]) -> None:
        super().__init__(app)
        self._entries = entries

    def items(self) -> Sequence[Item]:
        return [Item(tr("Back to the level"), self.app.pop), *closing(self.app, self._entries)]


class DetailsScreen(MenuScreen):
    title = phrase("Level details")
    width = 600
    row_height = 42

    def __init__(self, app: App, draft: Draft, rules: Rules) -> None:
        super().__init__(app)
        self._draft, self._kinds = draft, rules.enemies
        self._size = [draft.level.width, draft.level.height]

    def on_close(self) -> None:
        """The size applies on leaving, so that stepping past a smaller one cuts nothing off."""
        if self._size != [self._draft.level.width, self._draft.level.height]:
            with self.app.reporting():
                self._draft.resize(*self._size)

    def _set(self, **changes: Any) -> None:
        self._draft.change(replace(self._draft.level, **changes))

    def _set_count(self, kind: str, count: int) -> None:
        """One more joins the last of its kind; one fewer takes that last one away."""
        roster = list(self._draft.level.roster)
        last = max((at for at, other in enumerate(roster) if other == kind), default=len(roster))
        last = 0 if self._kinds[kind].boss and kind not in roster else last
        if count > roster.count(kind):
            roster.insert(last, kind)
        elif count < roster.count(kind):
            del roster[last]
        self._set(roster=tuple(roster))

    def _ask_name(self) -> None:
        def accept(text: str) -> None:
            self._set(name=clean_name(text) or tr("Untitled"))

        self.app.push(TextPrompt(self.app, tr("Name"), self._draft.level.name, accept))

    def _ask_carriers(self) -> None:
        def accept(text: str) -> None:
            self._set(carriers=parse_positions(text))

        hint = tr("Which enemies drop a power-up, by their order of entry, such as: 4, 11, 18")
        text = describe_positions(self._draft.level.carriers, "")
        self._ask_for_list(tr("Carriers"), text, accept, hint)

    def _ask_roster(self) -> None:
        def accept(text: str) -> None:
            self._set(roster=parse_roster(text, self._kinds))

        hint = tr("In order of entry, such as: 10 basic, 4 fast, 2 armor, 4 basic")
        text = describe_roster(self._draft.level.roster)
        self._ask_for_list(tr("Enemies"), text, accept, hint)

    def _ask_for_list(
        self, title: str, text: str, accept: Callable[[str], None], hint: str
    ) -> None:
        most = max(400, len(text))
        self.app.push(TextPrompt(self.app, title, text, accept, hint, most, is_name=False))

    def items(self) -> Sequence[Item]:
        level, size = self._draft.level, self._size
        sizing = tr(
            "In cells; a tank is two. The field changes at its sides and top when you leave."
        )
        unset = tr("With none, the stage's number picks the original's roster.")
        counts = [
            option(
                kind_title(kind),
                range(MAX_ROSTER),
                level.roster.count(kind),
                partial(self._set_count, kind),
                lambda count: str(count) if level.roster else tr("By stage"),
                help=unset,
            )
            for kind in self._kinds
            if kind != CONVOY
        ]
        of_the_field = [
            Item(tr("Name"), self._ask_name, level.name),
            option(
                tr("Theme"),
                ("", *THEMES),
                level.theme,
                lambda theme: self._set(theme=theme),
                lambda theme: tr(WORDS[theme]) if theme else tr("By stage"),
            ),
            option(
                tr("Goal"),
                [goal.name for goal in LEVEL_GOALS],
                level.goal,
                lambda goal: self._draft.change(with_goal(level, goal)),
                goal_title,
                tr(GOAL_ROWS[level.goal].about),
            ),
            option(
                tr("Width"),
                range(MIN_WIDTH, MAX_SIDE + 1, 2),
                size[0],
                partial(size.__setitem__, 0),
                help=sizing,
            ),
            option(
                tr("Height"),
                range(MIN_HEIGHT, MAX_SIDE + 1, 2),
                size[1],
                partial(size.__setitem__, 1),
                help=sizing,
            ),
        ]
        holding = option(
            tr("Time to hold out"),
            range(_TIME_STEP, MAX_SECONDS + 1, _TIME_STEP),
            level.seconds,
            lambda seconds: self._set(seconds=seconds),
            lambda seconds: clock_time(seconds * TICKS_PER_SECOND),
        )
        of_the_enemies = [
            *([holding] if goal_of(level).is_timed else []),
            option(
                tr("Par time"),
                range(0, MAX_SECONDS + 1, _TIME_STEP),
                level.par or 0,
                lambda seconds: self._set(par=seconds or None),
                lambda seconds: clock_time(seconds * TICKS_PER_SECOND) if seconds else tr("Usual"),
            ),
            *counts,
            Item(
                tr("Order of entry"),
                self._ask_roster,
                describe_roster(level.roster) or tr("By stage"),
            ),
            option(
                tr("Enemies at once"),
                range(MAX_AT_ONCE + 1),
                level.enemies_at_once or 0,
                lambda count: self._set(enemies_at_once=count or None),
                lambda count: str(count or tr("Usual")),
            ),
            Item(
                tr("Carriers"), self._ask_carriers, describe_positions(level.carriers, tr("None"))
            ),
            option(
                tr("Seconds between enemies"),
                range(-_INTERVAL_STEP, MAX_INTERVAL + 1, _INTERVAL_STEP),
                -_INTERVAL_STEP if level.spawn_interval is None else level.spawn_interval,
                lambda ticks: self._set(spawn_interval=None if ticks < 0 else ticks),
                lambda ticks: tr("Usual") if ticks < 0 else f"{ticks / TICKS_PER_SECOND:.2f}",
            ),
        ]
        return [
            *of_the_field,
            *([] if goal_of(level).is_arena else of_the_enemies),
            Item(tr("Done"), self.app.pop),
        ]
