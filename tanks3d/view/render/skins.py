"""Models' own textures. They share one atlas, so that models can still be merged into one mesh."""

from typing import Final

from panda3d.core import Texture
from PIL import Image

from tanks3d.assets import from_assets
from tanks3d.view.render.textures import blank_texture, premultiplied

TILES_A_SIDE: Final = 8
NO_TILE: Final = 0
"""The first tile is never used, so that its number can stand for no texture."""
_LAST_TILE: Final = TILES_A_SIDE**2 - 1
_TILE_SIDE: Final = 512
_ATLAS_SIDE: Final = TILES_A_SIDE * _TILE_SIDE


class Skins:
    """The atlas. It takes no room until a model has a texture."""

    def __init__(self) -> None:
        self.texture: Texture = blank_texture(1, 1)
        self._atlas: Image.Image | None = None
        self._numbers: dict[bytes, int] = {}
        """By the tile's pixels, so that models with the same picture share it."""

    def tile_for(self, image: Image.Image) -> int:
        """The number of the tile that shows this picture, or `NO_TILE` if the atlas is full."""
        tile = image.convert("RGB").resize((_TILE_SIDE, _TILE_SIDE), Image.Resampling.BILINEAR)
        pixels = tile.tobytes()
        if pixels not in self._numbers and len(self._numbers) < _LAST_TILE:
            self._numbers[pixels] = len(self._numbers) + 1
            self._paste(tile, self._numbers[pixels])
        return self._numbers.get(pixels, NO_TILE)

    def _paste(self, tile: Image.Image, number: int) -> None:
        if not self._atlas:
            self._atlas = Image.new("RGBA", (_ATLAS_SIDE, _ATLAS_SIDE), "white")
            self.texture.set_x_size(_ATLAS_SIDE)
            self.texture.set_y_size(_ATLAS_SIDE)
        row, column = divmod(number, TILES_A_SIDE)
        self._atlas.paste(tile, (column * _TILE_SIDE, row * _TILE_SIDE))
        self.texture.set_ram_image(premultiplied(self._atlas))


@from_assets
def skins() -> Skins:
    return Skins()
