"""The sprites of the effects. Most are white, and the game tints them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from tanks3d.view.render.sprite_sheet import COLUMNS, ROWS, Frame
from tools.assets.modelling.outlines import star
from tools.assets.surfaces import Field, noise, ramp

SIZE = 128
_LARGE = 4 * SIZE
_INK = "#141622"
Y, X = np.mgrid[-1 : 1 : SIZE * 1j, -1 : 1 : SIZE * 1j]
RADIUS = np.hypot(X, Y)
ANGLE = np.arctan2(Y, X)


def shaded(alpha: Field, grey: Field | float = 1.0) -> Image.Image:
    channels = np.dstack([*[grey * np.ones_like(alpha)] * 3, alpha])
    return Image.fromarray((np.clip(channels, 0, 1) * 255).astype(np.uint8))


def inside(distance: Field, softness: float = 0.03) -> Field:
    return np.asarray(np.clip(0.5 - distance / softness, 0, 1))


def drawn(draw: Callable[[ImageDraw.ImageDraw], object]) -> Image.Image:
    image = Image.new("RGBA", (_LARGE, _LARGE))
    draw(ImageDraw.Draw(image))
    return image.reduce(_LARGE // SIZE)


def polygons(*layers: tuple[ArrayLike, str]) -> Image.Image:
    """Outlines run from -1 to 1, with y up."""

    def draw(pen: ImageDraw.ImageDraw) -> None:
        for outline, colour in layers:
            pen.polygon(
                [((1 + x) * _LARGE / 2, (1 - y) * _LARGE / 2) for x, y in np.asarray(outline)],
                colour,
            )

    return drawn(draw)


def puff() -> Image.Image:
    """A heap of soft balls, each lit from above."""
    balls = [
        (0.44 * np.cos(n * 0.9), 0.44 * np.sin(n * 0.9), 0.36 + n % 3 * 0.06) for n in range(7)
    ]
    balls.append((0, 0, 0.62))
    depths = np.array([1 - np.hypot(X - x, Y - y) / r for x, y, r in balls])
    lit = np.average([(y - Y) / r for _, y, r in balls], 0, np.exp(7 * depths))
    alpha = ramp(depths.max(0) + 0.03 * noise(1, 5, SIZE), -0.04, 0.4)
    return shaded(alpha, 0.88 + 0.12 * lit - 0.05 * Y)


def shell() -> Image.Image:
    """A bright core in a dark rim, so that it shows on ice and on soil alike."""
    return shaded(inside(RADIUS - 0.92), 0.1 + inside(RADIUS - 0.7, 0.16))


def snowflake() -> Image.Image:
    fold = np.abs((ANGLE + np.pi / 6) % (np.pi / 3) - np.pi / 6)
    along = RADIUS * np.cos(fold)
    across = RADIUS * np.sin(fold)
    arms = np.maximum(across - 0.07, along - 0.86)
    twigs = np.maximum(np.abs(along - 0.45 - across) - 0.08, across - 0.24)
    edge = np.minimum(arms, twigs)
    return shaded(inside(edge - 0.08), 0.2 + inside(edge))


def sight() -> Image.Image:
    """Four arcs round a dot, edged in dark."""
    arcs = np.maximum(np.abs(RADIUS - 0.76) - 0.07, 0.2 - np.minimum(np.abs(X), np.abs(Y)))
    edge = np.minimum(arcs, RADIUS - 0.12)
    return shaded(inside(edge - 0.08), 0.12 + inside(edge))


def chevron() -> Image.Image:
    """It points up, and is edged in dark."""
    edge = np.maximum(np.abs(Y + 0.36 - 0.85 * np.abs(X)) * 0.76 - 0.19, np.abs(X) - 0.78)
    return shaded(inside(edge - 0.13), 0.1 + inside(edge))


def digit(value: int, font: Path) -> Image.Image:
    face = ImageFont.truetype(font, 430)
    return drawn(
        lambda pen: pen.text(
            (256, 410), str(value), "white", face, "ms", stroke_width=34, stroke_fill=_INK
        )
    )


def effect_sheet(font: Path) -> Image.Image:
    rounded_square = np.hypot(np.clip(np.abs(X) - 0.5, 0, 1), np.clip(np.abs(Y) - 0.5, 0, 1))
    shield = np.array([(-0.8, 0.9), (0.8, 0.9), (0.8, -0.2), (0, -0.98), (-0.8, -0.2)])
    diamond = star(2, 0.95, 0.95)
    frames: dict[int, Image.Image] = {value: digit(value, font) for value in range(10)}
    frames |= {
        Frame.GLOW: shaded(np.clip(1 - RADIUS, 0, 1) ** 1.6),
        Frame.PUFF: puff(),
        Frame.FLASH: polygons((star(8, 0.98, 0.42), "#ffc860"), (star(8, 0.62, 0.3), "white")),
        Frame.SPARKLE: polygons((star(4, 0.98, 0.24), "white")),
        Frame.RING: shaded(inside(np.abs(RADIUS - 0.88) - 0.06)),
        Frame.DASHED_RING: shaded(inside(np.abs(RADIUS - 0.86) - 0.09) * (np.cos(8 * ANGLE) > 0)),
        Frame.SHADOW: shaded(ramp(-rounded_square, -0.5, -0.08)),
        Frame.PIP: polygons((shield, _INK), (shield * 0.66, "white")),
        Frame.SHELL: shell(),
        Frame.STREAK: shaded(
            inside(np.abs(X) - 0.45 * (1 - Y), 0.4) * (1 - Y) / 2 * inside(-Y - 0.95)
        ),
        Frame.BUBBLE: shaded(
            inside(RADIUS - 0.95) * (0.04 + RADIUS**9 * (1 + 0.45 * np.cos(3 * ANGLE)))
        ),
        Frame.SNOWFLAKE: snowflake(),
        Frame.SIGHT: sight(),
        Frame.CHEVRON: chevron(),
        Frame.SHOCK: shaded(inside(RADIUS - 0.94, 0.04) * (RADIUS / 0.94) ** 13),
        Frame.GIFT: polygons(
            (diamond, _INK), (star(2, 0.76, 0.76), "white"), (star(4, 0.56, 0.2), _INK)
        ),
        Frame.BEAM: shaded(
            inside(np.abs(X) - 0.25 - 0.25 * (1 - Y), 0.45) * (Y + 1) / 2 * inside(Y - 0.9, 0.2)
        ),
        Frame.BADGE: shaded(inside(RADIUS - 0.96), 0.1 + inside(np.abs(RADIUS - 0.76) - 0.12)),
        Frame.SPLIT: polygons(
            *(
                ([(x + 0.3 * a, y + 0.4 * b) for a, b in diamond], _INK)
                for x, y in ((-0.62, 0.3), (0, 0.5), (0.62, 0.3), (0, -0.5))
            )
        ),
        Frame.BOLT: polygons(
            (
                [
                    (0.4, 0.95),
                    (-0.6, -0.15),
                    (-0.05, -0.15),
                    (-0.4, -0.95),
                    (0.6, 0.2),
                    (0.05, 0.2),
                ],
                _INK,
            )
        ),
        Frame.SQUARE: shaded(inside(np.maximum(np.abs(X), np.abs(Y)) - 0.96)),
    }
    sheet = Image.new("RGBA", (COLUMNS * SIZE, ROWS * SIZE))
    for index, frame in frames.items():
        sheet.paste(frame, (index % COLUMNS * SIZE, index // COLUMNS * SIZE))
    return sheet
