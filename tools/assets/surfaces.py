"""The tiling textures. Soil and land are nearly grey, because each theme tints them.

Where a picture is lighter, `high` takes it to be higher.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from tanks3d.view.render.quality import CLOSE
from tools.assets.icons import render
from tools.assets.models.board_models import BOARD

Field = NDArray[np.float64]
SIZE = 512


def noise(seed: int, blur: float, size: int = SIZE, stretch: float = 1) -> Field:
    """Smooth noise that tiles, with mean 0 and deviation 1."""
    down = np.fft.fftfreq(size)[:, None]
    across = np.fft.rfftfreq(size) * stretch
    keep = np.exp(-2 * (np.pi * blur) ** 2 * (down**2 + across**2))
    field = np.fft.irfft2(np.fft.rfft2(np.random.RandomState(seed).randn(size, size)) * keep)
    return np.asarray((field - field.mean()) / field.std())


def ramp(values: Field, low: ArrayLike, high: ArrayLike) -> Field:
    share = np.clip(np.subtract(values, low) / np.subtract(high, low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def cells(
    seed: int, count: int, jitter: float = 0.4, size: int = SIZE, warp: float = 0.05
) -> tuple[Field, Field, Field]:
    """Tiling cells: how far each point is from its cell's middle and edge, and the cell's lot."""
    dice = np.random.RandomState(seed)
    offsets = 0.5 + dice.uniform(-jitter, jitter, (2, count, count))
    lots = dice.rand(count, count)
    places = np.mgrid[:size, :size] * count / size
    places += warp * np.array([noise(seed + n, size / count / 5, size) for n in (1, 2)])
    distances = []
    owners = []
    for step in np.ndindex(3, 3):
        cell = np.floor(places).astype(int) + np.reshape(step, (2, 1, 1)) - 1
        row, column = cell % count
        distances.append(np.hypot(*(cell + offsets[:, row, column] - places)))
        owners.append(lots[row, column])
    nearest, second = np.sort(distances, 0)[:2]
    # A smooth minimum over the neighbours rounds the cell's corners.
    edge = -np.log(np.maximum(np.exp(-9 * (distances - nearest)).sum(0) - 1, 1e-9)) / 9
    return nearest, np.minimum(edge, second - nearest), np.choose(np.argmin(distances, 0), owners)


def picture(rgb: Field, colours: int = 48) -> Image.Image:
    """With a palette, which makes the file a fifth of the size."""
    image = Image.fromarray((np.clip(rgb, 0, 1) * 255).astype(np.uint8))
    return image.quantize(colours, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def tinged(grey: Field, tinge: Field, colour: ArrayLike) -> Field:
    return np.asarray(grey[..., None] * (1 + tinge[..., None] * np.subtract(colour, 1)))


def brick(
    clays: list[tuple[int, int, int]], mortar: tuple[int, int, int], strata: float = 0
) -> Image.Image:
    """32 game pixels across. A brick is two pieces, so walls break along the joints."""
    size = SIZE // 2
    y, x = np.mgrid[:size, :size]
    course, down = divmod(y, 32)
    column, along = divmod((x + course % 2 * 32) % size, 64)
    lots = np.random.RandomState(5).permutation(32).reshape(8, 4) % len(clays)
    shade = (
        1 + 0.014 * noise(1, 1.3, size) + 0.02 * noise(2, 7, size) + strata * noise(4, 1.2, size, 9)
    )
    shade -= 0.1 * ramp(noise(3, 1.5, size), 2.1, 2.8)
    shade *= (
        1
        + 0.14 * (1 - ramp(np.minimum(31 - down, along), 3, 6))
        - 0.16 * (1 - ramp(np.minimum(down, 63 - along), 3, 6))
    )
    joint = 1 - ramp(
        np.minimum(np.minimum(down, 31 - down), np.minimum(along, 63 - along)), 0.5, 2.5
    )
    rgb = np.array(clays)[lots[course, column]] * shade[..., None]
    return picture((rgb + joint[..., None] * (mortar - rgb))[::-1] / 255, 128)


def _stones(seed: int, count: int, share: float) -> Field:
    """Rounded, and scattered over this share of the cells."""
    _, edge, lot = cells(seed, count)
    return ramp(edge, 0.22 + 0.25 * lot / share, 0.4 + 0.25 * lot / share) * (lot < share)


def earth() -> Image.Image:
    """64 game pixels across, like all that follow. Old paving shows through it here and there."""
    _, edge, lot = cells(2, 8, 0.22)
    paving = ramp(edge, 0.05, 0.2) * ramp(noise(9, 34) + 2 * lot, 1.5, 1.9)
    grit = _stones(7, 36, 0.1)
    grey = (
        0.84
        + 0.012 * noise(3, 16)
        + 0.008 * noise(4, 2)
        + (0.04 + 0.04 * lot) * paving
        + 0.07 * grit
    )
    return picture(tinged(grey, np.maximum(paving, grit), (0.97, 1, 1.07)), 32)


def baked_clay() -> Image.Image:
    _, edge, lot = cells(12, 9, 0.42, warp=0.04)
    bare = ramp(noise(14, 40), -0.3, 0.7)
    y = np.mgrid[:SIZE, :SIZE].T @ (1, 0.5)
    ripples = np.sin(y * np.pi / 16 + 2.2 * noise(15, 22))
    plates = 0.04 * lot - 0.16 * (1 - ramp(edge, -0.02, 0.07)) - 0.03
    grey = 0.87 + bare * plates + (1 - bare) * 0.022 * ripples + 0.005 * noise(4, 1.6)
    return picture(tinged(grey, 1 - bare, (1.02, 1.04, 1.02)), 32)


def cobbles(joint: float) -> Image.Image:
    """`joint` is how much lighter the gaps are than the stones."""
    _, edge, lot = cells(21, 12, 0.27)
    stone = ramp(edge, -0.02, 0.2)
    grey = 0.8 + stone * (0.07 * lot + 0.04 * ramp(edge, 0.1, 0.7)) + 0.006 * noise(4, 2)
    if joint > 0:  # snow, lying in the gaps and over some of the stones
        snow = ramp(noise(23, 26) * 0.22 + 0.2 - edge, -0.1, 0.12)
        return picture(tinged(grey + snow * (0.8 + joint - grey), snow, (1.04, 1.02, 1)), 32)
    return picture(tinged(grey + joint * (1 - stone), lot, (1.04, 1, 0.96)), 32)


def grass() -> Image.Image:
    """Thousands of short strokes."""
    dice = np.random.RandomState(3)
    image = Image.new("L", (3 * SIZE, 3 * SIZE), 205)
    pen = ImageDraw.Draw(image)
    lie = noise(12, 22)
    for x, y, lean, length, shade in dice.rand(5200, 5) * (SIZE, SIZE, 1, 1, 1):
        tip = np.array((9 * lean - 4.5 + 2 * lie[int(y), int(x)], -9 - 7 * length))
        for left, top in np.ndindex(3, 3):
            root = np.array((x + left * SIZE, y + top * SIZE))
            corners = [tuple(root - (2.6, 0)), tuple(root + tip), tuple(root + np.array((2.6, 0)))]
            pen.polygon(corners, int(200 + 30 * shade))
    grey = np.asarray(image.crop((SIZE, SIZE, 2 * SIZE, 2 * SIZE)), float) / 245
    grey = (grey + np.roll(grey, 1, 0) + np.roll(grey, 1, 1)) / 3
    return picture(tinged(grey, ramp(grey, 0.8, 0.95), (1.04, 1, 0.94)), 12)


def dunes(ripple: float) -> Image.Image:
    y = np.mgrid[:SIZE, :SIZE].T @ (0.25, 1)
    waves = np.sin(y * np.pi / 16 + 2 * noise(31, 26)) * ramp(noise(32, 50), -1.2, 0.8)
    grey = 0.88 + ripple * waves + 0.012 * noise(33, 20) + 0.003 * noise(34, 1.5)
    return picture(np.dstack([grey] * 3), 24)


def ice() -> Image.Image:
    size = SIZE // 2
    y, x = np.mgrid[:size, :size]
    glints = ramp(np.sin((x + y) * np.pi / 64) + 0.7 * np.sin((x + y) * np.pi * 5 / 128), 1, 1.3)
    _, edge, lot = cells(41, 4, 0.45, size, 0.012)
    cracks = (1 - ramp(edge, -0.02, 0.03)) * ramp(noise(7, 20, size), -0.8, 0.4)
    frost = (0.14 + 0.14 * lot + 0.04 * noise(8, 12, size) + 0.2 * glints + 0.5 * cracks)[..., None]
    return picture(
        (np.array((92, 198, 240)) * (1 - frost) + np.array((240, 252, 255)) * frost) / 255, 32
    )


def water() -> Image.Image:
    size = SIZE // 2
    _, edge, _ = cells(51, 6, 0.4, size, 0.12)
    crests = (1 - ramp(edge, -0.06, 0.14)) * ramp(noise(10, 16, size), -1.6, 1.2)
    deep = np.array((34, 140, 214)) + noise(9, 12, size)[..., None] * (2, 5, 4)
    return picture((deep + crests[..., None] * (80, 70, 36)) / 255, 32)


def steel() -> Image.Image:
    """One cell: the model, for where it is too small to be worth its triangles."""
    top = render(BOARD["steel"].at(CLOSE).forwards(), 32, 32, outline=0)
    return Image.alpha_composite(Image.new("RGBA", top.size, "#232c40"), top).convert("RGB")


def grain() -> Image.Image:
    """Three noises, coarse to fine, from which the shaders make patches, waves and clouds."""
    size = SIZE // 4
    layers = [
        noise(61 + n, blur, size) + 0.3 * noise(71 + n, blur / 2.5, size)
        for n, blur in enumerate((7, 3.4, 1.6))
    ]
    return Image.fromarray((np.clip(0.5 + 0.16 * np.dstack(layers), 0, 1) * 255).astype(np.uint8))


SURFACES: dict[str, Callable[[], Image.Image]] = {
    "brick": partial(
        brick,
        [(214, 88, 54), (228, 108, 62), (198, 76, 52), (234, 124, 76), (208, 96, 66)],
        (112, 50, 42),
    ),
    "brick.desert": partial(
        brick,
        [(240, 190, 118), (232, 172, 100), (246, 204, 138), (224, 160, 92)],
        (140, 88, 54),
        0.022,
    ),
    "brick.snow": partial(
        brick, [(186, 74, 60), (204, 92, 70), (170, 64, 58), (196, 102, 84)], (84, 44, 50)
    ),
    "brick.night": partial(
        brick, [(238, 126, 86), (222, 110, 80), (246, 148, 100), (212, 120, 94)], (74, 52, 46)
    ),
    "soil": earth,
    "soil.desert": baked_clay,
    "soil.snow": partial(cobbles, 0.14),
    "soil.night": partial(cobbles, -0.12),
    "land": grass,
    "land.desert": partial(dunes, 0.022),
    "land.snow": partial(dunes, 0.006),
    **{make.__name__: make for make in (ice, water, steel, grain)},
}
