"""Choosing a preset, or copying one to edit."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import Any, Final

from tanks3d.levels.collection.packs import Pack
from tanks3d.storage import presets
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.names import rules_name
from tanks3d.ui.toolkit.canvas import LEFT

_ABOUT: Final = {
    "1990": phrase("Tank 1990: pistols, ships and random enemies, who collect power-ups too."),
    "classic": phrase("The original's rules, to the tick."),
    "arcade": phrase("Stars make you faster and hit harder. Enemies dodge, take aim and hunt you."),
}


class RulesScreen(MenuScreen):
    """The rules that a pack can be played by: its own if it has any, and every preset."""

    title = phrase("Rules")
    width = 560
    value_width = 110
    align = LEFT

    def __init__(self, plan: Plan, pack: Pack[Any]) -> None:
        super().__init__(plan.app)
        self._plan = plan
        self._pack = pack
        self._names = presets.preset_names()
        self._uses_packs_rules = bool(pack.rules) and plan.follows_packs_rules
        self._in_use = plan.preset(pack).name

    def items(self) -> Sequence[Item]:
        items = [self._preset_item(name) for name in self._names]
        if self._pack.rules:
            items.insert(0, self._packs_own_item())
        copying = tr("Writes a file with every number of the classic rules, for any text editor.")
        items.append(Item(tr("Make a copy to edit"), self._copy, help=copying))
        items.append(Item(tr("Back"), self.app.pop))
        return items

    def _packs_own_item(self) -> Item:
        mark = tr("in use") if self._uses_packs_rules else ""
        about = tr("The rules that these levels came with.")
        return Item(tr("The pack's own"), self._use_packs_rules, mark, help=about)

    def _preset_item(self, name: str) -> Item:
        is_in_use = PurePath(name).stem == self._in_use and not self._uses_packs_rules
        mark = tr("in use") if is_in_use else ""
        use = partial(self._use, name)
        if name in _ABOUT:
            return Item(rules_name(name), use, mark, help=tr(_ABOUT[name]))
        return Item(name, use, mark, help=tr("Your own rules. They have their own high scores."))

    def _use_packs_rules(self) -> None:
        self._plan.follows_packs_rules = True
        self.app.pop()

    def _use(self, name: str) -> None:
        presets.read_preset(name)  # a broken file is refused here, with the reason
        if self._pack.rules:
            self._plan.follows_packs_rules = False
        self.app.change_settings(rules=name)
        self.app.pop()

    def _copy(self) -> None:
        path = presets.copy_for_editing(presets.CLASSIC)
        self.app.notify(tr("Edit this file, then choose it here: {path}", path=path), good=True)
        self._names = presets.preset_names()
