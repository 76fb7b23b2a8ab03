"""Icons and the logo: pictures of our own models, drawn by a tiny rasteriser."""

from random import Random

import numpy as np
from PIL import Image, ImageFilter

from tanks3d.view.render.quality import NEAR
from tools.assets.modelling.baking import bake
from tools.assets.modelling.kit import Kit
from tools.assets.modelling.outlines import Points, unit
from tools.assets.modelling.shapes import Finish, Shape, Triangles, group

_SUPERSAMPLING = 3
_LIGHT = unit((-0.45, 0.6, 0.66))
_OUTLINE = (20, 22, 34)
_AMBIENT = 0.56
_SUNLIGHT = 0.6
_GLEAM = 0.4
_GLEAM_SHARPNESS = 40
_BRICK_SHADES = ("#e2603a", "#cf4f30", "#f0774a")
_GOLD_SHADES = ("#ffc83a", "#f5b326", "#ffd95e")
_LETTERS_APART = 7
_NARROWER_SPACE = 4.5
_LETTERS = {
    "T": "######|######|..##..|..##..|..##..|..##..|..##..",
    "A": ".####.|######|##..##|##..##|######|######|##..##",
    "N": "##..##|###.##|######|######|##.###|##..##|##..##",
    "K": "##..##|##.###|#####.|####..|#####.|##.###|##..##",
    "S": ".#####|######|###...|.####.|...###|######|#####.",
    "3": "#####.|######|...###|.####.|...###|######|#####.",
    "D": "#####.|######|##..##|##..##|##..##|######|#####.",
}


def _nearest(
    points: Points, triangles: Triangles, width: int, height: int
) -> tuple[Triangles, Triangles, Points]:
    """For each pixel that is covered: its number, and its triangle's vertices with their shares."""
    corners = points[triangles]
    one = corners[:, 1, :2] - corners[:, 0, :2]
    two = corners[:, 2, :2] - corners[:, 0, :2]
    area = one[:, 0] * two[:, 1] - one[:, 1] * two[:, 0]
    low = np.clip(np.ceil(corners[..., :2].min(1)), 0, None).astype(np.intp)
    high = np.minimum(np.floor(corners[..., :2].max(1)), (width - 1, height - 1)).astype(np.intp)
    sides = np.maximum(high - low + 1, 0)
    faces_us = area < -1e-9
    counts = np.where(faces_us, sides.prod(1), 0)
    # An entry for each pixel in each triangle's box.
    which = np.repeat(np.arange(len(counts)), counts)
    down, across = np.divmod(
        np.arange(len(which)) - (np.cumsum(counts) - counts)[which], sides[which, 0]
    )
    x, y = low[which, 0] + across, low[which, 1] + down
    dx, dy = x - corners[which, 0, 0], y - corners[which, 0, 1]
    second = (dx * two[which, 1] - dy * two[which, 0]) / area[which]
    third = (dy * one[which, 0] - dx * one[which, 1]) / area[which]
    shares = np.array([1 - second - third, second, third]).T
    inside = np.flatnonzero(shares.min(1) > -1e-6)
    nearness = (corners[which[inside], :, 2] * shares[inside]).sum(1)
    inside = inside[np.argsort(-nearness, kind="stable")]
    pixels, first = np.unique((y * width + x)[inside], return_index=True)
    return pixels, triangles[which[inside[first]]], shares[inside[first]]


def render(shape: Shape, width: int, height: int, outline: int = 3) -> Image.Image:
    """The shape seen from +z and fitted to the picture, within a dark line this wide."""
    width, height, rim = (side * _SUPERSAMPLING for side in (width, height, outline))
    baked = bake(shape, occlusion=0.4)
    low = baked.points.min(0)
    high = baked.points.max(0)
    scale = (np.array((width - 3 * rim, height - 3 * rim)) / (high - low)[:2]).min()
    points = (baked.points - (low + high) / 2) * (scale, -scale, 1) + (width / 2, height / 2, 0)
    pixels, corners, shares = _nearest(points, baked.triangles, width, height)
    normals = unit(np.einsum("nc,nca->na", shares, baked.normals[corners]))
    colours = np.einsum("nc,nca->na", shares, baked.colours[corners])
    owners = baked.owners[corners[:, 0]]
    gloss = np.array([piece.finish.gloss for piece in baked.pieces])[owners]
    glows = np.array([piece.finish.material == "glow" for piece in baked.pieces])[owners]
    light = _AMBIENT + _SUNLIGHT * (normals @ _LIGHT).clip(0)
    between_light_and_eye = unit(_LIGHT + np.array((0, 0, 1)))
    gleam = _GLEAM * gloss * (normals @ between_light_and_eye).clip(0) ** _GLEAM_SHARPNESS

    canvas = np.zeros((height * width, 4), np.uint8)
    lit = colours * np.where(glows, 1, light)[:, None] + gleam[:, None]
    canvas[pixels] = np.insert(lit.clip(0, 1), 3, 1, 1) * 255
    body = Image.fromarray(canvas.reshape(height, width, 4))
    spread = body.getchannel("A").filter(ImageFilter.GaussianBlur(rim / 2))
    picture = Image.new("RGBA", body.size, _OUTLINE)
    picture.putalpha(spread.point(lambda alpha: min(alpha * 24, 255)))
    return Image.alpha_composite(picture, body).reduce(_SUPERSAMPLING)


def logo() -> Image.Image:
    dice = Random(3)
    kit = Kit(NEAR, 4)
    bricks = []
    for place, letter in enumerate("TANKS 3D"):
        shades = _BRICK_SHADES
        left: float = place * _LETTERS_APART
        if letter in "3D":
            shades = _GOLD_SHADES
            left -= _NARROWER_SPACE
        for row, line in enumerate(_LETTERS.get(letter, "").split("|")):
            column = 0
            while column < len(line):
                length = 2 if line[column : column + 2] == "##" and (column + row) % 2 == 0 else 1
                if line[column] == "#":
                    clay = Finish(dice.choice(shades), gloss=0.5)
                    depth = 1.6 + dice.random() * 0.2
                    brick = kit.box(length - 0.04, depth, 0.96, clay, 0.15)
                    bricks.append(brick.forwards().at(left + column + length / 2, -row))
                column += length
    wall = group(*bricks).scaled(1, 1.22, 1).turned("y", -9).turned("x", -24)
    return render(wall.turned("z", -3.68), 1280, 250)
