"""The field guide: every enemy, power-up, upgrade and terrain, turning beside what it does."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.stage import Stage
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option
from tanks3d.ui.scenes import lore, showcase
from tanks3d.ui.scenes.kinds import paint_upgrade_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas

_SHOW_AFTER: Final = 0.08
"""Seconds on a row, so that running down the list does not build every scene."""


class _Chapter(NamedTuple):
    title: str
    names: Sequence[str]
    entries: dict[str, lore.Entry]
    stage: Callable[[Rules, str], Stage]


class FieldGuide(MenuScreen):
    title = phrase("Field guide")
    width, value_width, row_height = 320, 272, 36
    at_the_side, least_rows = True, 16

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app)
        self._rules, self.selected = rules, 1
        self._shown: tuple[int, str] | None = None
        bosses = [name for name, kind in rules.enemies.items() if kind.boss]
        others = [name for name in rules.enemies if name not in bosses]
        self._chapters = [
            _Chapter(phrase("Tanks"), others, lore.ENEMIES, showcase.with_enemy),
            _Chapter(phrase("Bosses"), bosses, lore.ENEMIES, showcase.with_enemy),
            _Chapter(
                phrase("Power-ups"), [*rules.power_ups], lore.POWER_UPS, showcase.with_power_up
            ),
            _Chapter(phrase("Upgrades"), [*rules.upgrades], lore.UPGRADES, showcase.with_upgrade),
            _Chapter(phrase("Terrain"), [*lore.TERRAIN], lore.TERRAIN, showcase.with_terrain),
        ]
        self._chapters = [chapter for chapter in self._chapters if chapter.names]
        self._chapter = self._chapters[0]

    @property
    def _name(self) -> str:
        names = self._chapter.names
        return names[min(max(self.selected - 1, 0), len(names) - 1)]

    def _open(self, chapter: _Chapter) -> None:
        self._chapter, self.selected = chapter, min(self.selected, 1)

    def items(self) -> Sequence[Item]:
        chapter = self._chapter
        turning = option("", self._chapters, chapter, self._open, lambda each: tr(each.title))
        entries = [
            Item(
                lore.title_of(chapter.entries, name),
                lambda: None,
                adjust=turning.adjust,
                repeats=False,
            )
            for name in chapter.names
        ]
        return [turning, *entries, Item(tr("Back"), self.app.pop)]

    def update(self, seconds: float) -> None:
        wanted = self._chapters.index(self._chapter), self._name
        rested = not self._shown or self.app.now > self.app.last_stirred + _SHOW_AFTER
        if wanted != self._shown and rested:
            self._shown, stage = wanted, self._chapter.stage(self._rules, self._name)
            self.app.show_scene(showcase.Showcase(self.app, stage, self.width))

    def _figures(self) -> str:
        if self._chapter.entries is not lore.ENEMIES:
            return ""
        kind = self._rules.enemies[self._name]
        points = [trn("{count} point", "{count} points", kind.points)] * bool(kind.points)
        return " · ".join([trn("{count} hit", "{count} hits", kind.hits), *points])

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        entries, name = self._chapter.entries, self._name
        width = min(canvas.width - left - palette.MARGIN, 640)
        box = Box(
            (left + canvas.width - palette.MARGIN - width) / 2, canvas.height - 156, width, 140
        )
        widgets.card(canvas, box)
        x = box.middle[0]
        if entries is lore.UPGRADES:
            paint_upgrade_icon(canvas, name, box.x + 46, box.y - 4, 84)
        canvas.text(
            lore.title_of(entries, name), x, box.y + 30, 26, palette.GOLD, CENTRE, width - 30
        )
        words = Box(box.x + 20, box.y + 52, width - 40, 50)
        widgets.paragraph(canvas, lore.about(entries, name), words, 18, palette.TEXT)
        canvas.text(self._figures(), x, box.bottom - 20, palette.SMALL, palette.FAINT, CENTRE)
