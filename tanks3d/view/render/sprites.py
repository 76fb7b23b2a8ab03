"""Every shadow, glow, shell and particle of a frame, in one draw call."""

from typing import Final

import numpy as np
from panda3d.core import NodePath

from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import Floats, Layout
from tanks3d.view.render.shading import SPRITE_ORDER, blend_premultiplied, shader
from tanks3d.view.render.sprite_sheet import COLUMNS, ROWS
from tanks3d.view.render.textures import surface

UPRIGHT: Final = 0
LYING: Final = 1
ON_TOP: Final = 2
"""Add this to either, and no wall or tree covers the sprite."""
WIDTH: Final = 14
"""Numbers in a sprite's row: the first four attributes of `_LAYOUT`."""
Point = tuple[float, float, float]

_LAYOUT: Final[Layout] = (("vertex", 3), ("shape", 4), ("tint", 4), ("style", 3), ("corner", 2))
_CORNERS: Final = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_STANCE: Final = 12
_DRAWING_ORDER: Final = np.array([1, 0, 3, 2], np.uint8)


class Sprites:
    def __init__(self, parent: NodePath, high: bool) -> None:
        self.entity = Mirror(parent, "sprites")
        self.entity.set_shader(shader("sprite", "sprite"))
        self.entity.set_shader_input("surface", surface("effects", high))
        self.entity.set_shader_input("sheet_size", (COLUMNS, ROWS))
        self.entity.set_bin("fixed", SPRITE_ORDER)
        blend_premultiplied(self.entity)
        self._drawable = Drawable(self.entity, _LAYOUT)
        self._numbers: list[float] = []

    def add(
        self,
        frame: int,
        at: Point,
        size: float,
        colour: Colour = WHITE,
        alpha: float = 1.0,
        stance: int = UPRIGHT,
        *,
        glow: float = 0.0,
        turn: float = 0.0,
        length: float = 0.0,
        shift: float = 0.0,
    ) -> None:
        """For this frame only. `glow` runs from covering what is behind, at 0, to adding light."""
        self._numbers += (
            *at,
            size,
            length or size,
            turn,
            shift,
            *colour,
            alpha,
            frame,
            stance,
            glow,
        )

    def flush(self, particles: Floats) -> None:
        rows = np.concatenate([np.array(self._numbers, np.float32).reshape(-1, WIDTH), particles])
        self._numbers.clear()
        order = _DRAWING_ORDER[rows[:, _STANCE].astype(np.uint8)].argsort(kind="stable")
        corners = np.empty((len(rows), 4, WIDTH + 2), np.float32)
        corners[..., :WIDTH], corners[..., WIDTH:] = rows[order, None], _CORNERS
        self._drawable.show_quads(corners)
