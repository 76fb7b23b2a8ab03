"""The names and icons of the catalogue's kinds."""

from typing import Final

from tanks3d.rules.battle.catalogue import EnemyKind
from tanks3d.text import phrase, tr
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.palette import tint
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.textures import icon_or

_TITLES: Final = {
    "basic": phrase("Basic"),
    "fast": phrase("Fast"),
    "power": phrase("Power"),
    "armor": phrase("Armor"),
    "ram": phrase("Ram"),
    "sapper": phrase("Sapper"),
    "mortar": phrase("Mortar"),
    "bulwark": phrase("Bulwark"),
    "sprinter": phrase("Sprinter"),
    "bull": phrase("The Bull"),
    "scorpion": phrase("The Scorpion"),
    "mammoth": phrase("The Mammoth"),
    "eclipse": phrase("The Eclipse"),
    "convoy": phrase("Convoy"),
}


def kind_title(name: str) -> str:
    """One that a preset adds goes by the name that it has there."""
    return tr(_TITLES[name]) if name in _TITLES else name.replace("_", " ")


def paint_enemy_icon(canvas: Canvas, kind: EnemyKind, x: float, y: float, size: float) -> None:
    canvas.icon(icon_or(kind.model, "basic"), x, y, size, tint(rgb(kind.paint)))
