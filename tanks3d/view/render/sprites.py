"""Every shadow, glow, shell and particle of a frame, in one draw call."""

from typing import Final

import numpy as np
from panda3d.core import NodePath

from tanks3d.view.mirror import Mirror
from tanks3d.view.render import sprite_columns as column
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.detail import SEEN_BY_SUN
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import Floats, Layout
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.shading import SPRITE_ORDER, blend_premultiplied, defines_of, shader
from tanks3d.view.render.sprite_sheet import COLUMNS, ROWS
from tanks3d.view.render.textures import sheet

# A sprite's stance is how it stands in the scene.
UPRIGHT: Final = 0
"""It faces the camera."""
LYING: Final = 1
"""It lies level, like a mark on the floor."""
ON_TOP: Final = 2
"""Add this to either, and no wall or tree covers the sprite."""
LIGHT: Final = 5
"""It shines on what is around it. Where light is baked, it lies on the floor instead."""
Point = tuple[float, float, float]

_LAYOUT: Final[Layout] = (("vertex", 3), ("shape", 4), ("tint", 4), ("style", 4), ("corner", 2))
"""A sprite's row is the first four of these."""
_CORNERS: Final = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_STANCES_IN_DRAWING_ORDER: Final = (LYING, LIGHT, UPRIGHT, LYING + ON_TOP, UPRIGHT + ON_TOP)
_TURN_OF_STANCE: Final = np.zeros(max(_STANCES_IN_DRAWING_ORDER) + 1, np.uint8)
_TURN_OF_STANCE[list(_STANCES_IN_DRAWING_ORDER)] = range(len(_STANCES_IN_DRAWING_ORDER))


class SpriteBatch:
    """One draw call of sprites."""

    def __init__(self, parent: NodePath, quality: Quality, *options: str) -> None:
        entity = Mirror(parent, "sprites")
        entity.set_shader(shader("sprite", "sprite", *defines_of(quality), *options))
        entity.set_shader_inputs(surface=sheet("effects", quality), sheet_size=(COLUMNS, ROWS))
        entity.set_bin("fixed", SPRITE_ORDER)
        entity.set_two_sided(True)
        entity.hide(SEEN_BY_SUN)
        blend_premultiplied(entity)
        self.entity = entity
        self._drawable = Drawable(entity, _LAYOUT)

    def show(self, rows: Floats) -> None:
        """Draw a sprite for each row. Its four vertices differ only in which corner they are."""
        corners = np.empty((len(rows), 4, column.COUNT + 2), np.float32)
        corners[..., : column.COUNT] = rows[:, None]
        corners[..., column.COUNT :] = _CORNERS
        self._drawable.show_quads(corners)


class Sprites:
    """Gathers a frame's sprites, and then draws them in the scene or, if lights, in `glows`."""

    def __init__(self, parent: NodePath, glows: NodePath, quality: Quality) -> None:
        self._seen = SpriteBatch(parent, quality)
        self._lights = SpriteBatch(glows, quality, "LIGHTS") if quality.per_pixel else None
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
        unseen: int = 0,
    ) -> None:
        """Show a picture of the sprite sheet, in this frame of the game only.

        `glow` runs from 0, which covers what is behind, to 1, which only adds light.
        `turn` is in radians. `length` is its height, if that differs from its `size`.
        `shift` moves it sideways in the picture.
        `unseen` has a bit for each camera that is not to see it.
        """
        self._numbers += (
            *at, size, length or size, turn, shift, *colour, alpha, frame, stance, glow, unseen,
        )  # fmt: skip

    def flush(self, *others: Floats) -> None:
        """Draw those that were added, and these arrays of rows, in place of the last frame's."""
        added = np.array(self._numbers, np.float32).reshape(-1, column.COUNT)
        rows = np.concatenate([added, *others])
        self._numbers.clear()
        if self._lights:
            shining = rows[:, column.STANCE] == LIGHT
            self._lights.show(rows[shining])
            rows = rows[~shining]
        stances = rows[:, column.STANCE].astype(np.uint8)
        order = _TURN_OF_STANCE[stances].argsort(kind="stable")
        self._seen.show(rows[order])
