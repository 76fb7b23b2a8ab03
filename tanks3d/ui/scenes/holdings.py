"""The widget that lists what a player holds: the starting tank, the fusions and the upgrades."""

from collections import Counter
from math import ceil
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.data.upgrades import Rarity
from tanks3d.rules.battle.systems.upgrades import fusions_of
from tanks3d.ui.scenes import build_lore
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import LEFT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, grid
from tanks3d.ui.toolkit.palette import Tint, tint
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.textures import icon_or

RARITY_TINTS: Final[dict[Rarity, Tint]] = {
    "common": palette.FAINT,
    "rare": tint(rgb("#62b4ff")),
    "epic": tint(rgb("#d08cff")),
}
FUSION_TINT: Final = tint(rgb("#ff9a4d"))

_NAMED_WIDTH: Final = 176
_NAMED_HEIGHT: Final = 36
"""The room that a thing needs, to have its name beside its icon."""
_NAME_GAP: Final = 6
_LARGEST_ICON: Final = 52
_ICON_SHARE: Final = 0.9
"""Of its cell."""


class _Held(NamedTuple):
    icon: str
    title: str
    tint: Tint
    copies: int = 1


def _holdings(rules: Rules, career: Career) -> list[_Held]:
    held = []
    if career.tank:
        held.append(_Held(f"tank_{career.tank}", build_lore.tank_title(career.tank), palette.GOLD))
    for name in fusions_of(rules, career.upgrades):
        held.append(_Held(f"fusion_{name}", build_lore.fusion_title(name), FUSION_TINT))
    for name, copies in Counter(career.upgrades).items():
        rarity = RARITY_TINTS[rules.upgrades[name].rarity]
        held.append(_Held(f"upgrade_{name}", build_lore.upgrade_title(name), rarity, copies))
    return held


def _named_columns(width: float) -> int:
    return max(int(width / _NAMED_WIDTH), 1)


def height_with_names(rules: Rules, career: Career, width: float) -> float:
    """How tall a box of this width must be for `paint_holdings` to name everything."""
    return ceil(len(_holdings(rules, career)) / _named_columns(width)) * _NAMED_HEIGHT


def paint_holdings(canvas: Canvas, box: Box, rules: Rules, career: Career) -> None:
    """Paint each thing with its name if the box has room for that, and otherwise as an icon."""
    held = _holdings(rules, career)
    if not held:
        return
    height = height_with_names(rules, career, box.width)
    if height <= box.height:
        _paint_list(canvas, box.centred(height=height), held)
    else:
        _paint_icons(canvas, box, held)


def paint_build_icon(canvas: Canvas, name: str, box: Box) -> None:
    """Paint an icon such as `fusion_halo`, as large as the box's shorter side."""
    canvas.icon(icon_or(name, "star"), *box.middle, min(box.width, box.height))


def _paint_list(canvas: Canvas, box: Box, held: list[_Held]) -> None:
    across = min(_named_columns(box.width), len(held))
    if len(held) < _named_columns(box.width):
        box = box.centred(width=across * _NAMED_WIDTH)
    for cell, thing in zip(grid(box, across, ceil(len(held) / across)), held, strict=False):
        room = Layout(cell)
        _paint_icon(canvas, room.left(_NAMED_HEIGHT, _NAME_GAP), thing)
        room.right(_NAME_GAP)
        canvas.label(thing.title, room.rest, palette.SMALL, thing.tint, LEFT)


def _paint_icons(canvas: Canvas, box: Box, held: list[_Held]) -> None:
    def side_in(rows: int) -> float:
        return min(box.width / ceil(len(held) / rows), box.height / rows, _LARGEST_ICON)

    down = max(range(1, len(held) + 1), key=side_in)
    across = ceil(len(held) / down)
    side = side_in(down)
    cells = grid(box.centred(across * side, down * side), across, down)
    for cell, thing in zip(cells, held, strict=False):
        _paint_icon(canvas, cell, thing)


def _paint_icon(canvas: Canvas, cell: Box, thing: _Held) -> None:
    side = cell.height * _ICON_SHARE
    paint_build_icon(canvas, thing.icon, cell.centred(side, side))
    if thing.copies > 1:
        corner = cell.moved(right=side / 3, down=side / 3)
        canvas.label(f"×{thing.copies}", corner, palette.SMALL)
