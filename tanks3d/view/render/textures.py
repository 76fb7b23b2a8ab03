"""Textures, from the shipped pictures or from arrays."""

from contextlib import suppress
from pathlib import Path
from typing import IO, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture
from PIL import Image

from tanks3d.assets import from_assets, load
from tanks3d.errors import UserError
from tanks3d.text import tr
from tanks3d.view.render.quality import Quality

Pixels: TypeAlias = NDArray[np.uint8]
LARGEST_SIDE: Final = 4096
GRAIN_SIDE: Final = 128


def decoded(stream: IO[bytes] | Path, place: object) -> Image.Image:
    try:
        with Image.open(stream, formats=("PNG", "JPEG")) as image:
            if max(image.size) > LARGEST_SIDE:
                raise ValueError(tr("a side is longer than {most} pixels", most=LARGEST_SIDE))
            return image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = tr("{path}: not a readable picture ({fault})", path=place, fault=error)
        raise UserError(cause) from error


def picture(name: str, theme: str = "") -> Image.Image:
    names = (f"{name}.{theme}", name) if theme else (name,)
    return load(lambda path: decoded(path, path), *(f"textures/{each}.png" for each in names))


@from_assets
def icon_or(name: str, stand_in: str) -> str:
    with suppress(UserError):
        picture(f"icons/{name}")
        return name
    return stand_in


def blank_texture(width: int, height: int, smooth: bool = True) -> Texture:
    texture = Texture()
    texture.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.anisotropic_degree = 1
    texture.minfilter = texture.magfilter = (
        SamplerState.FT_linear if smooth else SamplerState.FT_nearest
    )
    return texture


def premultiplied(image: Image.Image) -> bytes:
    """In Panda's byte order, first row first."""
    return image.convert("RGBa").tobytes("raw", "BGRa")


@from_assets
def grain() -> Pixels:
    """Three tiling noises, from coarse to fine."""
    return np.asarray(picture("grain").resize((GRAIN_SIDE, GRAIN_SIDE)))[..., :3]


def tiling(image: Image.Image, quality: Quality) -> Texture:
    texture = blank_texture(*image.size)
    texture.set_ram_image(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes("raw", "BGRA"))
    texture.wrap_u = texture.wrap_v = SamplerState.WM_repeat
    if quality.lavish:
        texture.minfilter = SamplerState.FT_linear_mipmap_linear
        texture.anisotropic_degree = 0  # whatever the engine was started with
    elif quality.per_pixel:
        texture.minfilter = SamplerState.FT_linear_mipmap_nearest
    return texture


@from_assets
def sheet(name: str, quality: Quality) -> Texture:
    """With its alpha multiplied in."""
    image = picture(name).convert("RGBa")
    return tiling(Image.frombytes("RGBA", image.size, image.tobytes()), quality)


@from_assets
def surface(name: str, quality: Quality, theme: str = "") -> Texture:
    """Its alpha says where snow or moss settles first, which saves `fast` a second look-up."""
    image = picture(name, theme)
    if not quality.per_pixel and min(image.size) >= 256:
        image = image.reduce(2)  # it has no mipmaps, so fine grain would sparkle
    noise = Image.fromarray(grain()[..., 0])
    image.putalpha(noise.resize(image.size, Image.Resampling.BILINEAR))
    return tiling(image, quality)
