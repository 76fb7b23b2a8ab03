"""The field guide: every enemy, power-up, upgrade, fusion and terrain, beside what it does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple, TypeVar

from tanks3d.assets import Mod
from tanks3d.levels.collection import packs
from tanks3d.rules.battle.data.catalogue import CONVOY
from tanks3d.rules.battle.data.scaling import at_difficulty, boss_hits
from tanks3d.rules.battle.data.tables import BEAT, Rules
from tanks3d.rules.battle.data.upgrades import StartingTank
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.convoy import convoy_hits
from tanks3d.rules.battle.systems.upgrades import fusions_with
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.storage import mods
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option
from tanks3d.ui.scenes import build_lore, lore, showcase
from tanks3d.ui.scenes.holdings import paint_build_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

K = TypeVar("K")
_SHOW_AFTER: Final = 0.08
"""Seconds on a row, so that running down the list does not build every scene."""
_FIRST_ENTRY: Final = 1
"""The row above it turns the chapters."""
_WIDEST_CARD: Final = 640
_CARD_HEIGHT: Final = 164
_ICON_SIZE: Final = 84


class _Page(NamedTuple):
    """What the guide says of one thing, in the player's language."""

    title: str
    about: str
    footnote: str = ""
    icon: str = ""


class _Chapter(NamedTuple):
    title: str
    names: Sequence[str]
    page: Callable[[Rules, str], _Page]
    stage: Callable[[Rules, str], Stage]
    """Makes the little stage on which the thing of that name is shown."""


def _plain_page(entries: dict[str, lore.Entry], rules: Rules, name: str) -> _Page:
    return _Page(lore.title_of(entries, name), lore.about(entries, name))


def _hits_in_play(rules: Rules, name: str) -> int:
    """The hits that a kind takes from one player, on the rules' own difficulty."""
    kind = rules.enemies[name]
    if name == CONVOY:
        return convoy_hits(at_difficulty(rules))
    if kind.boss:
        return boss_hits(rules, players=1, hits=kind.hits)
    return kind.hits


def _power_up_page(rules: Rules, name: str) -> _Page:
    page = _plain_page(lore.POWER_UPS, rules, name)
    beats = {"helmet": rules.helmet_beats, "clock": rules.clock_beats, "shovel": rules.shovel_beats}
    if name not in beats:
        return page
    seconds = round(beats[name] * BEAT / TICKS_PER_SECOND)
    return page._replace(footnote=tr("{seconds} s", seconds=seconds))


def _enemy_page(rules: Rules, name: str) -> _Page:
    kind = rules.enemies[name]
    figures = trn("{count} hit", "{count} hits", _hits_in_play(rules, name))
    if kind.points:
        figures += " · " + trn("{count} point", "{count} points", kind.points)
    return _plain_page(lore.ENEMIES, rules, name)._replace(footnote=figures)


def _kit_page(words: build_lore.Words, footnote: str, icon: str) -> _Page:
    about = words.about
    if words.price:
        about += " " + tr("Price: {price}", price=words.price)
    return _Page(words.title, about, footnote, icon)


def _recipe(rules: Rules, fusion: str) -> str:
    first, second = map(build_lore.upgrade_title, rules.fusions[fusion].parts)
    return f"{first} + {second} = {build_lore.fusion_title(fusion)}"


def _upgrade_page(rules: Rules, name: str) -> _Page:
    notes = [build_lore.rarity_title(rules.upgrades[name].rarity)]
    notes += [_recipe(rules, fusion) for fusion in fusions_with(rules, name)]
    return _kit_page(build_lore.upgrade_card(rules, name), " · ".join(notes), f"upgrade_{name}")


def _fusion_page(rules: Rules, name: str) -> _Page:
    return _kit_page(build_lore.fusion_card(rules, name), _recipe(rules, name), f"fusion_{name}")


def _starting_tank_page(tanks: Mapping[str, StartingTank], rules: Rules, name: str) -> _Page:
    return _kit_page(build_lore.tank_card(name, tanks[name], rules), "", f"tank_{name}")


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
            fusions=_with_new_entries(rules.fusions, modded.fusions),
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

    def __init__(self, app: App, rules: Rules, tanks: Mapping[str, StartingTank]) -> None:
        super().__init__(app)
        rules, self._art_of_kind = _with_the_mods_kinds(rules)
        self._rules = rules
        self.selected = _FIRST_ENTRY
        self._shown: tuple[str, str] | None = None
        """The chapter's title and the name of what the scene shows."""
        bosses = [name for name, kind in rules.enemies.items() if kind.boss]
        others = [name for name in rules.enemies if name not in bosses]
        terrain_page = partial(_plain_page, lore.TERRAIN)
        tank_page = partial(_starting_tank_page, tanks)
        self._chapters = [
            _Chapter(phrase("Tanks"), others, _enemy_page, showcase.with_enemy),
            _Chapter(phrase("Bosses"), bosses, _enemy_page, showcase.with_enemy),
            _Chapter(
                phrase("Power-ups"), [*rules.power_ups], _power_up_page, showcase.with_power_up
            ),
            _Chapter(phrase("Upgrades"), [*rules.upgrades], _upgrade_page, showcase.with_upgrade),
            _Chapter(phrase("Fusions"), [*rules.fusions], _fusion_page, showcase.with_fusion),
            _Chapter(phrase("Starting tanks"), [*tanks], tank_page, showcase.with_starting_tank),
            _Chapter(phrase("Terrain"), [*lore.TERRAIN], terrain_page, showcase.with_terrain),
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
                chapter.page(self._rules, name).title,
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

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        page = self._chapter.page(self._rules, self._name)
        free = Layout(canvas.box.inset(palette.MARGIN))
        free.left(left - palette.MARGIN)
        strip = free.bottom(_CARD_HEIGHT)
        card = strip.centred(min(strip.width, _WIDEST_CARD))
        widgets.card(canvas, card)
        if page.icon:  # it sits astride the card's top edge
            corner = Box(card.x, card.y - _ICON_SIZE / 2, _ICON_SIZE, _ICON_SIZE)
            paint_build_icon(canvas, page.icon, corner)

        room = Layout(card.inset(15, 8))
        canvas.label(page.title, room.top(44), size=26, tint=palette.GOLD)
        canvas.label(page.footnote, room.bottom(24), palette.SMALL, palette.FAINT)
        widgets.paragraph(canvas, page.about, room.rest.inset(5, 0), size=18, tint=palette.TEXT)
