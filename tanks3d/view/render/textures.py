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

Pixels: TypeAlias = NDArray[np.uint8]
LARGEST_SIDE: Final = 4096


def decoded(stream: IO[bytes] | Path, place: object) -> Image.Image:
    try:
        with Image.open(stream, formats=("PNG", "JPEG")) as image:
            if max(image.size) > LARGEST_SIDE:
                raise ValueError(tr("a side is longer than {most} pixels", most=LARGEST_SIDE))
            return image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = tr("{path}: not a readable picture ({fault})", path=place, fault=error)
        raise UserError(cause) from error


def picture(name: str) -> Image.Image:
    return load(lambda path: decoded(path, path), f"textures/{name}.png")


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
    texture.minfilter = texture.magfilter = (
        SamplerState.FT_linear if smooth else SamplerState.FT_nearest
    )
    return texture


def premultiplied(image: Image.Image) -> bytes:
    """In Panda's byte order, first row first."""
    return image.convert("RGBa").tobytes("raw", "BGRa")


@from_assets
def surface(name: str, high: bool) -> Texture:
    image = picture(name).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    texture = blank_texture(*image.size)
    texture.set_ram_image(premultiplied(image))
    texture.wrap_u = texture.wrap_v = SamplerState.WM_repeat
    if high:
        texture.minfilter, texture.anisotropic_degree = SamplerState.FT_linear_mipmap_linear, 8
    return texture
