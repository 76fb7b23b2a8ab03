"""The field guide: every enemy, power-up, upgrade and terrain, turning beside what it does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final, NamedTuple, TypeVar

from tanks3d.assets import Mod
from tanks3d.levels.collection import packs
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.stage import Stage
from tanks3d.storage import mods
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option
from tanks3d.ui.scenes import lore, showcase
from tanks3d.ui.scenes.kinds import paint_upgrade_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.layout import Layout

K = TypeVar("K")
_SHOW_AFTER: Final = 0.08
"""Seconds on a row, so that running down the list does not build every scene."""
_FIRST_ENTRY: Final = 1
"""The row above it turns the chapters."""
_WIDEST_CARD: Final = 640
_CARD_HEIGHT: Final = 140
_ICON_SIZE: Final = 84


class _Chapter(NamedTuple):
    title: str
    names: Sequence[str]
    entries: dict[str, lore.Entry]
    stage: Callable[[Rules, str], Stage]
    """Makes the little stage on which the thing of that name is shown."""


def _with_the_mods_kinds(rules: Rules) -> tuple[Rules, dict[str, Mod | None]]:
    """These rules with every kind that a mod adds, so that its maker can look at them all.

    A kind from a pack in a mod may need that pack's art, which is returned by the kind's name.
    """
    art_of_kind: dict[str, Mod | None] = {}
    for path, modded in mods.rules_in_mods().items():
        known = {*rules.enemies, *rules.power_ups, *rules.upgrades}
        added = {*modded.enemies, *modded.power_ups, *modded.upgrades} - known
        art_of_kind |= dict.fromkeys(added, packs.art_at(path.parent, path.parent))
        rules = replace(
            rules,
            enemies=_with_new_entries(rules.enemies, modded.enemies),
            power_ups=_with_new_entries(rules.power_ups, modded.power_ups),
            upgrades=_with_new_entries(rules.upgrades, modded.upgrades),
        )
    return rules, art_of_kind


def _with_new_entries(catalogue: dict[str, K], other: dict[str, K]) -> dict[str, K]:
    return catalogue | {name: kind for name, kind in other.items() if name not in catalogue}


class FieldGuide(MenuScreen):
    title = phrase("Field guide")
    width = 320
    value_width = 272
    row_height = 36
    at_the_side = True
    least_rows = 16

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app)
        rules, self._art_of_kind = _with_the_mods_kinds(rules)
        self._rules = rules
        self.selected = _FIRST_ENTRY
        self._shown: tuple[str, str] | None = None
        """The chapter's title and the name of what the scene shows."""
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
        """The selected entry, or the nearest one while the cursor is above or below them."""
        names = self._chapter.names
        index = min(max(self.selected - _FIRST_ENTRY, 0), len(names) - 1)
        return names[index]

    def _open(self, chapter: _Chapter) -> None:
        self._chapter = chapter
        self.selected = min(self.selected, _FIRST_ENTRY)

    def items(self) -> Sequence[Item]:
        chapter = self._chapter
        turning = option("", self._chapters, chapter, self._open, lambda each: tr(each.title))
        # Left and right turn the chapter from an entry too, but choosing one must not.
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
        wanted = self._chapter.title, self._name
        if wanted == self._shown:
            return
        has_rested = self.app.now > self.app.last_stirred + _SHOW_AFTER
        if has_rested or not self._shown:
            self._shown = wanted
            stage = self._chapter.stage(self._rules, self._name)
            art = self._art_of_kind.get(self._name)
            self.app.show_scene(showcase.Showcase(self.app, stage, self.width, art))

    def _figures(self) -> str:
        """The hits that an enemy takes, and the points that it gives."""
        if self._chapter.entries is not lore.ENEMIES:
            return ""
        kind = self._rules.enemies[self._name]
        figures = trn("{count} hit", "{count} hits", kind.hits)
        if kind.points:
            figures += " · " + trn("{count} point", "{count} points", kind.points)
        return figures

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        entries = self._chapter.entries
        free = Layout(canvas.box.inset(palette.MARGIN))
        free.left(left - palette.MARGIN)
        strip = free.bottom(_CARD_HEIGHT)
        card = strip.centred(min(strip.width, _WIDEST_CARD))
        widgets.card(canvas, card)
        if entries is lore.UPGRADES:  # it sits astride the card's top edge
            paint_upgrade_icon(canvas, self._name, card.x + 46, card.y - 4, _ICON_SIZE)

        room = Layout(card.inset(15, 8))
        canvas.label(lore.title_of(entries, self._name), room.top(44), size=26, tint=palette.GOLD)
        about = lore.about(entries, self._name)
        widgets.paragraph(canvas, about, room.top(50).inset(5, 0), size=18, tint=palette.TEXT)
        canvas.label(self._figures(), room.bottom(24), palette.SMALL, palette.FAINT)
