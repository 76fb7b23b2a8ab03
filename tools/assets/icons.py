"""Icons and the logo: pictures of our own models, drawn by a tiny rasteriser."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tools.assets.shapes import Finish, Shape, box, group

_SUPERSAMPLING = 4
_LIGHT = np.array((-0.4, 0.6, 0.7))
_OUTLINE = (20, 22, 34)
_LETTERS = {
    "T": "######|######|..##..|..##..|..##..|..##..|..##..",
    "A": ".####.|######|##..##|##..##|######|######|##..##",
    "N": "##..##|###.##|######|######|##.###|##..##|##..##",
    "K": "##..##|##.###|#####.|####..|#####.|##.###|##..##",
    "S": ".#####|######|###...|.####.|...###|######|#####.",
    "3": "#####.|######|...###|.####.|...###|######|#####.",
    "D": "#####.|######|##..##|##..##|##..##|######|#####.",
}


def render(shape: Shape, width: int, height: int, paint: str = "#ffffff") -> Image.Image:
    """The shape seen from +z, fitted to the picture, with a dark outline."""
    width, height, rim = width * _SUPERSAMPLING, height * _SUPERSAMPLING, 3 * _SUPERSAMPLING
    points = np.concatenate([face.points for face in shape.faces])[:, :2]
    low, high = points.min(0), points.max(0)
    scale = (np.array((width - 3 * rim, height - 3 * rim)) / (high - low)).min()
    colour = np.zeros((height, width, 4), np.uint8)
    nearest = np.full((height, width), -np.inf)
    for face in shape.faces:
        normal = face.normal
        if normal[2] < 1e-3:
            continue
        flat = (face.points[:, :2] - (low + high) / 2) * (scale, -scale) + (width / 2, height / 2)
        (left, top), (right, bottom) = flat.min(0).astype(int), flat.max(0).astype(int) + 2
        mask = Image.new("1", (right - left, bottom - top))
        ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in flat], 1)
        ys, xs = np.mgrid[top:bottom, left:right]
        slope = (normal[0] * (xs - flat[0, 0]) - normal[1] * (ys - flat[0, 1])) / normal[2]
        depth = face.points[0, 2] - slope / scale
        window = np.s_[top:bottom, left:right]
        shown = np.array(mask) & (depth > nearest[window])
        rgb = face.finish.rgb * (Finish(paint).rgb if face.finish.material == "paint" else 1)
        if face.finish.material != "glow":
            rgb = rgb * (0.55 + 0.6 * max(normal @ _LIGHT, 0))
        colour[window][shown] = (*(np.clip(rgb, 0, 1) * 255), 255)
        nearest[window][shown] = depth[shown]
    body = Image.fromarray(colour)
    spread = body.getchannel("A").filter(ImageFilter.GaussianBlur(rim / 2))
    picture = Image.new("RGBA", body.size, _OUTLINE)
    picture.putalpha(spread.point(lambda alpha: min(alpha * 24, 255)))
    return Image.alpha_composite(picture, body).reduce(_SUPERSAMPLING)


def logo() -> Image.Image:
    dice = Random(3)
    bricks = []
    for place, letter in enumerate("TANKS 3D"):
        shades = (
            ("#ffc83a", "#f5b326", "#ffd95e")
            if letter in "3D"
            else ("#e2603a", "#cf4f30", "#f0774a")
        )
        left = place * 7 - 4.5 * (letter in "3D")
        for row, line in enumerate(_LETTERS.get(letter, "").split("|")):
            column = 0
            while column < len(line):
                length = 2 if line[column : column + 2] == "##" and (column + row) % 2 == 0 else 1
                if line[column] == "#":
                    depth = 1.6 + dice.random() * 0.2
                    brick = box(length - 0.06, depth, 0.94, Finish(dice.choice(shades)), bevel=0.14)
                    bricks.append(brick.turned("x", 90).at(left + column + length / 2, -row))
                column += length
    wall = group(*bricks).scaled(1, 1.22, 1).turned("y", -9).turned("x", -24)
    return render(wall.turned("z", -3.68), 1280, 250)
