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
_SPARKLING_SIDE: Final = 256
"""Without mipmaps, the fine grain of a surface this large sparkles."""


def decoded(stream: IO[bytes] | Path, place: object) -> Image.Image:
    """A PNG or a JPEG as RGBA. `place` names it in the message if it cannot be read."""
    try:
        with Image.open(stream, formats=("PNG", "JPEG")) as image:
            if max(image.size) > LARGEST_SIDE:
                raise ValueError(tr("a side is longer than {most} pixels", most=LARGEST_SIDE))
            return image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = tr("{path}: not a readable picture ({fault})", path=place, fault=error)
        raise UserError(cause) from error


def picture(name: str, theme: str = "") -> Image.Image:
    """A picture in textures/: the theme's own version if there is one."""
    names = (f"{name}.{theme}", name) if theme else (name,)
    files = [f"textures/{each}.png" for each in names]
    return load(lambda path: decoded(path, place=path), *files)


@from_assets
def icon_or(name: str, stand_in: str) -> str:
    """The name if there is such an icon. A preset can add kinds that have none."""
    with suppress(UserError):
        picture(f"icons/{name}")
        return name
    return stand_in


def blank_texture(width: int, height: int, smooth: bool = True) -> Texture:
    texture = Texture()
    # Not F_rgba8. Left to choose, Mesa keeps Panda's order of bytes, and uploads ten times as fast.
    texture.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba)
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.anisotropic_degree = 1
    if smooth:
        texture.minfilter = texture.magfilter = SamplerState.FT_linear
    else:
        texture.minfilter = texture.magfilter = SamplerState.FT_nearest
    return texture


def texels_of(texture: Texture) -> Pixels:
    """A blank texture's own memory, by row, column and channel, to be changed in place."""
    memory = np.frombuffer(texture.modify_ram_image(), np.uint8)  # type: ignore[call-overload]
    return np.asarray(memory.reshape(texture.get_y_size(), texture.get_x_size(), -1))


def premultiplied(image: Image.Image) -> bytes:
    """The pixels with their alpha multiplied in, in Panda's byte order, first row first."""
    return image.convert("RGBa").tobytes("raw", "BGRa")


@from_assets
def grain() -> Pixels:
    """Three tiling noises, from coarse to fine."""
    return np.asarray(picture("grain").resize((GRAIN_SIDE, GRAIN_SIDE)))[..., :3].copy()


def tiling(image: Image.Image, quality: Quality) -> Texture:
    """A texture that repeats, filtered as finely as the quality can afford."""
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
    """A texture for sprites, with its alpha multiplied in."""
    image = picture(name).convert("RGBa")
    relabelled = Image.frombytes("RGBA", image.size, image.tobytes())  # converting would undo it
    return tiling(relabelled, quality)


@from_assets
def surface(name: str, quality: Quality, theme: str = "") -> Texture:
    """A texture for the ground or a wall.

    Its alpha says where snow or moss settles first, which saves `fast` a second look-up.
    """
    image = picture(name, theme)
    if not quality.per_pixel and min(image.size) >= _SPARKLING_SIDE:
        image = image.reduce(2)
    noise = Image.fromarray(grain()[..., 0])
    image.putalpha(noise.resize(image.size, Image.Resampling.BILINEAR))
    return tiling(image, quality)
