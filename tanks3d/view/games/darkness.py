"""The darkness of a dark stage, as a picture that the shaders and the minimap lay over it."""

from typing import Final

import numpy as np

from tanks3d.rules.battle import darkness
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.level import PIECE
from tanks3d.view.diorama import Diorama
from tanks3d.view.render.textures import blank_texture

_SOFT_EDGE: Final = 16
"""Pixels. A light fades over this distance, half of it on each side of its reach."""
_OPAQUE: Final = 255
_ALPHA: Final = 3


class DarknessView:
    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        self._diorama = diorama
        self._stage = stage
        width, height = diorama.size
        self._xs = np.arange(PIECE / 2, width, PIECE, dtype=np.float32)
        self._ys = np.arange(PIECE / 2, height, PIECE, dtype=np.float32)
        self._pixels = np.zeros((len(self._ys), len(self._xs), 4), np.uint8)
        self.texture = blank_texture(len(self._xs), len(self._ys))
        """Black, with a texel for each piece. Its alpha is how dark it is there."""
        self._drawn_at: int | None = None
        self._flare: float | None = None

    def draw(self) -> None:
        stage = self._stage
        if stage.tick == self._drawn_at:
            return
        self._drawn_at = stage.tick
        flare = darkness.flare(stage)
        if flare != self._flare:  # each change makes a new render state
            self._flare = flare
            self._diorama.darken(self.texture, 1 - flare)
        lit = np.full(self._pixels.shape[:2], flare, np.float32)
        for light in darkness.lights(stage):
            outer_reach = light.reach + _SOFT_EDGE / 2
            rows = _pieces_within(light.y, outer_reach)
            columns = _pieces_within(light.x, outer_reach)
            distances = np.hypot(self._xs[columns] - light.x, self._ys[rows, None] - light.y)
            brightness = np.minimum((outer_reach - distances) / _SOFT_EDGE, 1)
            lit[rows, columns] = np.maximum(lit[rows, columns], brightness)
        self._pixels[..., _ALPHA] = (1 - lit) * _OPAQUE
        self.texture.set_ram_image(self._pixels.tobytes())


def _pieces_within(middle: float, reach: float) -> slice:
    first = max(int((middle - reach) // PIECE), 0)
    return slice(first, int((middle + reach) // PIECE) + 1)
