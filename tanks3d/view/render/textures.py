"""Textures, from the shipped pictures or from arrays."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture
from PIL import Image

from tanks3d.assets import asset
from tanks3d.errors import UserError
from tanks3d.text import tr

Pixels: TypeAlias = NDArray[np.uint8]


def picture(name: str) -> Image.Image:
    path = asset(f"textures/{name}.png")
    try:
        with Image.open(path) as image:
            return image.convert("RGBA")
    except OSError as error:
        raise UserError(
            tr("{path}: not a readable picture ({fault})", path=path, fault=error)
        ) from error


@cache
def icon_or(name: str, stand_in: str) -> str:
    return name if asset(f"textures/icons/{name}.png").is_file() else stand_in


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


@cache
def surface(name: str, high: bool) -> Texture:
    image = picture(name).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    texture = blank_texture(*image.size)
    texture.set_ram_image(premultiplied(image))
    texture.wrap_u = texture.wrap_v = SamplerState.WM_repeat
    if high:
        texture.minfilter, texture.anisotropic_degree = SamplerState.FT_linear_mipmap_linear, 8
    return texture
