"""Models' own textures. They share one atlas, so that models can still be merged into one mesh."""

from typing import Final

from panda3d.core import Texture
from PIL import Image

from tanks3d.assets import from_assets
from tanks3d.view.render.textures import blank_texture, premultiplied

TILES_A_SIDE: Final = 8
_TILE: Final = 512


class Skins:
    """Tile 0 is never used: it stands for none."""

    def __init__(self) -> None:
        self.texture: Texture = blank_texture(1, 1)
        self._atlas: Image.Image | None = None
        self._tiles: dict[bytes, int] = {}

    def tile_for(self, image: Image.Image) -> int:
        """0 once the atlas is full."""
        tile = image.convert("RGB").resize((_TILE, _TILE), Image.Resampling.BILINEAR)
        if (key := tile.tobytes()) not in self._tiles and len(self._tiles) + 1 < TILES_A_SIDE**2:
            self._tiles[key] = number = len(self._tiles) + 1
            row, column = divmod(number, TILES_A_SIDE)
            self._atlas = self._atlas or Image.new("RGBA", (TILES_A_SIDE * _TILE,) * 2, "white")
            self._atlas.paste(tile, (column * _TILE, row * _TILE))
            self.texture.set_x_size(self._atlas.width)
            self.texture.set_y_size(self._atlas.height)
            self.texture.set_ram_image(premultiplied(self._atlas))
        return self._tiles.get(key, 0)


@from_assets
def skins() -> Skins:
    return Skins()
