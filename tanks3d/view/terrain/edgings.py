"""What borders a board: a low stone wall, or an arena's rails with a pit at the open end."""

from typing import Final

import numpy as np

from tanks3d.view.render.colours import blend, rgb
from tanks3d.view.render.mesh import GLOW, Floats, Mesh, flat_quads, scramble, skirt
from tanks3d.view.render.models import is_modded, model
from tanks3d.view.render.quality import NEAR, USUAL
from tanks3d.view.terrain.landscape import Landscape, loop_around
from tanks3d.view.terrain.measures import KERB_HEIGHT, KERB_WIDTH, LAND_LEVEL

PIT_LENGTH: Final = 26
_PIT_DEPTH: Final = -20


def _along_sides(land: Landscape, step: int, margin: float) -> tuple[Floats, Floats]:
    """Places along the top, left, right and bottom, and the turns that face them inwards."""
    xs, ys = (np.linspace(0, side, round(side / step) + 1) for side in (land.width, land.height))
    xs, ys = (xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2
    rows = [(x, 0, margin, np.pi) for x in xs]
    rows += [
        (x, 0, -y, turn)
        for x, turn in ((-margin, np.pi / 2), (land.width + margin, -np.pi / 2))
        for y in ys
    ]
    rows += [(x, 0, -land.height - margin, 0) for x in xs]
    table = np.array(rows, np.float32)
    return table[:, :3], table[:, 3]


def _posts(land: Landscape, corners: Floats) -> None:
    detail, theme = NEAR if land.quality.per_pixel else USUAL, land.theme
    land.masonry.append(model("post", detail).scattered(corners, paint=theme.kerb))
    tops = corners + np.array((0, 7, 0))
    if theme.dark:
        land.put("lamp", tops, sizes=0.7, small=True)
    elif land.quality.per_pixel:
        land.put("banner", tops, np.where(corners[:, 0] > 0, np.pi, 0.2), small=True)


def walled(land: Landscape) -> None:
    width, height, kerb = land.width, land.height, land.theme.kerb
    if land.quality.per_pixel or is_modded("kerbstone"):
        places, turns = _along_sides(land, 8, KERB_WIDTH / 2)
        shades, askew, tall = (scramble(places, salt) for salt in range(3))
        stretch = np.array([1 + 0 * tall, 0.92 + 0.16 * tall, 1 + 0 * tall]).T
        paint = np.multiply(kerb, 0.84 + 0.18 * shades[:, None])
        land.masonry.append(
            model("kerbstone").scattered(
                places, turns + 0.06 * (askew - 0.5), 1, paint, stretch=stretch
            )
        )
        profile = [(KERB_WIDTH - 0.6, LAND_LEVEL), (KERB_WIDTH - 0.6, 2.6), (0.6, 2.6), (0.6, -3)]
        kerb = blend(kerb, (0, 0, 0), 0.55)
    else:
        profile = [(KERB_WIDTH, LAND_LEVEL), (KERB_WIDTH, KERB_HEIGHT), (0, KERB_HEIGHT), (0, -2)]
    land.masonry.append(
        Mesh.of_quads(skirt([loop_around(width, height, *step) for step in profile]), kerb)
    )
    _posts(land, loop_around(width, height, 4.4, 0))


def open_fronted(land: Landscape) -> None:
    land.open_front = True
    walled(land)


def _pit(left: float, near: float, right: float, far: float) -> list[Mesh]:
    """Rock that glows more towards the fire at the bottom, and a striped brink."""
    rock, lit_rock, fire = rgb("#2b2030"), rgb("#b03a1c"), rgb("#ff7a1e")
    rings = [flat_quads([left, near, right, far], y)[0] for y in (0, _PIT_DEPTH * 0.55, _PIT_DEPTH)]
    walls = skirt(rings).reshape(2, 4, 4, 3)
    parts = [
        Mesh.of_quads(quads, [upper, upper, lower, lower], GLOW)
        for quads, upper, lower in zip(
            walls, (rock, rgb("#51222a")), (rgb("#51222a"), lit_rock), strict=True
        )
    ]
    xs, ys = np.meshgrid(np.linspace(left, right, 20), np.linspace(near, far, 4))
    grid = np.stack([xs, 0 * xs + _PIT_DEPTH, -ys], 2)
    cells = np.stack([grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:], grid[:-1, :-1]], 2).reshape(
        -1, 4, 3
    )
    heat = scramble(cells, 1)[..., None] ** 2
    parts.append(
        Mesh.of_quads(cells, np.multiply(lit_rock, 1 - heat) + np.multiply(fire, heat), GLOW)
    )
    starts = np.arange(0, right + left - 4, 4)
    stripes = flat_quads(
        np.array([starts, 0 * starts + near - 3, starts + 4, 0 * starts + near]).T, 0.2
    )
    stripes[:, 2:, 0] += 3
    colours = np.where(np.arange(len(starts))[:, None, None] % 2, rgb("#1c1c24"), rgb("#ffc524"))
    return [*parts, Mesh.of_quads(stripes, colours)]


def _court(width: float, height: float) -> Mesh:
    """Painted lines: a border, and a ring in the open half, where it crosses no pond."""
    left, top, right, bottom, middle = 6.0, 6.0, width - 6, height - 32, height - 68
    lines = [(left, y - 0.6, right, y + 0.6) for y in (top, bottom)]
    lines += [(x - 0.6, top - 0.6, x + 0.6, bottom + 0.6) for x in (left, right)]
    angles = np.linspace(0, -2 * np.pi, 40, endpoint=False)
    circle = np.array([np.cos(angles), 0 * angles, -np.sin(angles)]).T
    ring = skirt([circle * radius + (width / 2, 0.1, -middle) for radius in (24, 22.8)])
    chalk = blend(rgb("#fff8ec"), rgb("#9a8262"), 0.45)
    return Mesh.of_quads(np.concatenate([flat_quads(lines, 0.1), ring]), chalk)


def arena(land: Landscape) -> None:
    width, height, far = land.width, land.height, land.height + PIT_LENGTH
    land.hole = (-5, -5, width + 5, far)
    detail = NEAR if land.quality.per_pixel else USUAL
    places, turns = _along_sides(land, 16, 2.5)
    shut = places[:, 2] > -height
    land.masonry += [
        model("bumper", detail).scattered(places[shut], turns[shut]),
        _court(width, height),
        *_pit(-5, height, width + 5, far),
    ]
    _posts(land, loop_around(width, height - 8, 4.4, 0))
    places, turns = _along_sides(land, 52, 24)
    shut = places[:, 2] > -height
    land.put("stand", places[shut] + np.array((0, LAND_LEVEL, 0)), turns[shut], room=27)
