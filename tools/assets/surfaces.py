"""The tiling textures of the terrain. Soil is grey, because each theme tints it."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
SIZE = 128


def noise(seed: int, blur: float, size: int = SIZE) -> Field:
    """Smooth noise that tiles, with mean 0 and deviation 1."""
    waves = np.fft.fftfreq(size)
    keep = np.exp(-2 * (np.pi * blur) ** 2 * (waves[:, None] ** 2 + waves**2))
    field = np.fft.ifft2(np.fft.fft2(np.random.RandomState(seed).randn(size, size)) * keep).real
    return np.asarray((field - field.mean()) / field.std())


def picture(rgb: Field) -> Image.Image:
    return Image.fromarray(np.clip(rgb, 0, 255).astype(np.uint8))


def brick() -> Image.Image:
    """32 game pixels across. A brick is two pieces, so walls break along the joints."""
    y, x = np.mgrid[:SIZE, :SIZE]
    course, down = divmod(y, 16)
    column, along = divmod((x + course % 2 * 16) % SIZE, 32)
    clays = np.array([(214, 92, 56), (226, 108, 64), (200, 80, 52), (232, 122, 76), (210, 98, 66)])
    rgb = clays[np.random.RandomState(5).randint(len(clays), size=(8, 4))[course, column]]
    shade = 1 + 0.018 * noise(1, 1.2)
    shade[(down < 4) | (along < 4)] *= 1.13
    shade[(down > 12) | (along > 28)] *= 0.86
    rgb = rgb * shade[..., None]
    rgb[(down < 1) | (down > 14) | (along < 1) | (along > 30)] = (118, 52, 42)
    return picture(rgb)


def soil() -> Image.Image:
    """64 game pixels across, with faint flagstones that show the lanes."""
    y, x = np.mgrid[:SIZE, :SIZE]
    slabs = np.random.RandomState(2).uniform(-4, 4, (4, 4))[y // 32, x // 32]
    grey = 228 + slabs + 5 * ((y // 32 + x // 32) % 2) + 2.6 * noise(3, 5) + 2.2 * noise(4, 0.8)
    grey[(y % 32 == 0) | (x % 32 == 0)] -= 20
    grey[(y % 32 == 1) | (x % 32 == 1)] += 7
    grey[noise(6, 0.9) > 2.7] += 18
    return picture(np.dstack([grey] * 3))


def land() -> Image.Image:
    grey = 240 + 4 * noise(12, 7) + 3.5 * noise(13, 1)
    return picture(np.dstack([grey] * 3))


def ice() -> Image.Image:
    y, x = np.mgrid[:SIZE, :SIZE]
    glints = np.sin((x + y) * np.pi / 32) + 0.7 * np.sin((x + y) * np.pi * 5 / 64) > 1.15
    cracks = np.exp(-((noise(7, 11) / 0.06) ** 2))
    frost = np.clip(0.3 + 0.1 * noise(8, 8) + 0.32 * glints + 0.25 * cracks, 0, 1)[..., None]
    return picture(np.array((138, 202, 232)) * (1 - frost) + np.array((236, 250, 255)) * frost)


def water() -> Image.Image:
    swell = noise(9, 4.5)
    crests = np.exp(-((swell / 0.22) ** 2)) * np.clip(0.6 + 0.5 * noise(10, 9), 0, 1)
    deep = np.array((26, 112, 196)) + swell[..., None] * (2, 7, 6)
    return picture(deep + crests[..., None] * (120, 100, 55))


def surfaces() -> dict[str, Image.Image]:
    return {make.__name__: make() for make in (brick, soil, land, ice, water)}
