"""The names and icons of the catalogue's kinds."""

from typing import Final

from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.game import Medal
from tanks3d.ui.scenes import lore
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.palette import PLAIN, tint
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.textures import icon_or

_SHADOW: Final = (0.34, 0.38, 0.55, 1.0)


def kind_title(name: str) -> str:
    return lore.title_of(lore.ENEMIES, name)


def paint_upgrade_icon(canvas: Canvas, name: str, x: float, y: float, size: float) -> None:
    canvas.icon(icon_or(f"upgrade_{name}", "star"), x, y, size)


def paint_medal(canvas: Canvas, medal: Medal, won: int, x: float, y: float, size: float) -> None:
    """It is only a shadow, unless it is among those `won`."""
    shading = PLAIN if medal & won else _SHADOW
    canvas.icon(f"medal_{medal.name}".lower(), x, y, size, shading)


def paint_enemy_icon(canvas: Canvas, kind: EnemyKind, x: float, y: float, size: float) -> None:
    canvas.icon(icon_or(kind.model, "basic"), x, y, size, tint(rgb(kind.paint)))
