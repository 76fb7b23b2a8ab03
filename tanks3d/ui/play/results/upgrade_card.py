"""The card of an upgrade that is on offer."""

from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.data.upgrades import StartingTank
from tanks3d.rules.battle.systems import upgrades
from tanks3d.text import tr
from tanks3d.ui.scenes import build_lore
from tanks3d.ui.scenes.holdings import FUSION_TINT, RARITY_TINTS, paint_build_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import Tint

CARD_HEIGHT: Final = 404
_BORDER: Final = 4
_PADDING: Final = 8
_RIBBON_HEIGHT: Final = 26
_ICON_HEIGHT: Final = 112
_TITLE_HEIGHT: Final = 38
_TITLE_SIZE: Final = 24
_PRICE_HEIGHT: Final = 42
_FUSION_HEIGHT: Final = 64
_FUSION_ICON_WIDTH: Final = 36
_FUSION_LINE_HEIGHT: Final = 24


class Buyer(NamedTuple):
    """The tank that a card is offered to."""

    rules: Rules
    career: Career
    tank: StartingTank


def paint_upgrade_card(canvas: Canvas, box: Box, name: str, buyer: Buyer, lit: Tint | None) -> None:
    """`lit` is the chooser's colour, if the cursor is on this card."""
    rules, career, tank = buyer
    rarity = rules.upgrades[name].rarity
    words = build_lore.upgrade_card(rules, name, career.upgrades, tank)
    canvas.panel(box, lit or palette.BUTTON, cut=10)
    canvas.panel(box.inset(_BORDER), palette.BUTTON if lit else palette.INK, cut=8)

    room = Layout(box.inset(_BORDER + _PADDING))
    ribbon = room.top(_RIBBON_HEIGHT, gap=_PADDING)
    canvas.panel(ribbon, RARITY_TINTS[rarity], cut=5)
    canvas.label(build_lore.rarity_title(rarity).upper(), ribbon, palette.SMALL, palette.INK)
    paint_build_icon(canvas, f"upgrade_{name}", room.top(_ICON_HEIGHT))
    copies = career.upgrades.count(name) + 1
    title = f"{words.title} ×{copies}" if copies > 1 else words.title
    canvas.label(title, room.top(_TITLE_HEIGHT), _TITLE_SIZE, lit or palette.TEXT)

    fusions = upgrades.completed_by(rules, career.upgrades, name)
    if fusions:
        _paint_completion(canvas, room.bottom(_FUSION_HEIGHT), fusions[0])
    elif name not in career.upgrades and upgrades.has_room_to_fuse(rules, career.upgrades):
        for fusion in upgrades.fusions_with(rules, name)[:1]:
            _paint_recipe(canvas, room.bottom(_FUSION_HEIGHT), rules, fusion, name)
    if words.price:
        price = tr("Price: {price}", price=words.price)
        widgets.paragraph(canvas, price, room.bottom(_PRICE_HEIGHT), tint=palette.DANGER)
    widgets.paragraph(canvas, words.about, room.rest, palette.BODY, palette.TEXT)


def _paint_completion(canvas: Canvas, box: Box, fusion: str) -> None:
    canvas.panel(box, FUSION_TINT, cut=6)
    _paint_fusion(canvas, box, fusion, tr("Completes"), palette.INK)


def _paint_recipe(canvas: Canvas, box: Box, rules: Rules, fusion: str, offered: str) -> None:
    first, second = rules.fusions[fusion].parts
    other = second if offered == first else first
    canvas.panel(box, palette.PANEL, cut=6)
    recipe = f"+ {build_lore.upgrade_title(other)} ="
    _paint_fusion(canvas, box, fusion, recipe, palette.FAINT)


def _paint_fusion(canvas: Canvas, box: Box, fusion: str, lead_in: str, ink: Tint) -> None:
    room = Layout(box.inset(_BORDER))
    canvas.label(lead_in, room.top(_FUSION_LINE_HEIGHT), palette.SMALL, ink)
    title = build_lore.fusion_title(fusion)
    width = canvas.text_width(title, palette.BODY) + _FUSION_ICON_WIDTH
    line = Layout(room.rest.centred(min(width, room.rest.width)))
    paint_build_icon(canvas, f"fusion_{fusion}", line.left(_FUSION_ICON_WIDTH))
    canvas.label(title, line.rest, palette.BODY, ink)
