"""Flat outlines, from which the kit makes solids."""

from math import cos, pi, sin

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]


def unit(vectors: ArrayLike) -> Points:
    array = np.asarray(vectors, float)
    return np.asarray(array / np.maximum(np.linalg.norm(array, axis=-1, keepdims=True), 1e-12))


def polygon(sides: int, radius: float = 1) -> Points:
    angles = (np.arange(sides) + 0.5) * 2 * pi / sides
    return np.asarray(radius * np.array([np.sin(angles), np.cos(angles)]).T)


def rectangle(width: float, depth: float) -> Points:
    return np.array(
        [(x * width / 2, z * depth / 2) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    )


def star(points: int, outer: float, inner: float) -> Points:
    radii = enumerate([outer, inner] * points)
    return np.array([(r * sin(n * pi / points), r * cos(n * pi / points)) for n, r in radii])


def symmetric(*half: tuple[float, float]) -> Points:
    """From its right half."""
    return np.array([*half, *((-x, y) for x, y in reversed(half) if x)])


def arc(radius: float, start: float, end: float, steps: int) -> Points:
    """Degrees run clockwise from the second axis."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return np.asarray(radius * np.array([np.sin(angles), np.cos(angles)]).T)


def turning(outline: Points) -> Points:
    """At each corner: positive where it turns the way that the whole outline does."""
    before = outline - np.roll(outline, 1, 0)
    after = np.roll(outline, -1, 0) - outline
    return np.asarray((before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) * _sense(outline))


def _sense(outline: Points) -> float:
    x, y = outline.T
    return float(np.sign((x * np.roll(y, -1) - y * np.roll(x, -1)).sum()))


def inset(outline: Points, by: float) -> Points:
    inward = unit(np.roll(outline, -1, 0) - outline)[:, ::-1] * (-1, 1) * _sense(outline)
    before = np.roll(inward, 1, 0)
    reach = np.maximum(1 + (inward * before).sum(1, keepdims=True), 0.4)
    return np.asarray(outline + (inward + before) / reach * by)


def rounded(line: ArrayLike, radius: float, steps: int, closed: bool = True) -> Points:
    """Each corner cut back by up to `radius` and bridged in `steps`. It may be in space, too."""
    points = np.asarray(line, float)
    if not steps or not radius:
        return points
    ends = []
    for shift in (1, -1):
        away = np.roll(points, shift, 0) - points
        length = np.linalg.norm(away, axis=1, keepdims=True)
        ends.append(points + unit(away) * np.minimum(radius, 0.45 * length))
    t = np.linspace(0, 1, steps + 1)[:, None, None]
    curves = ((1 - t) ** 2 * ends[0] + 2 * t * (1 - t) * points + t**2 * ends[1]).swapaxes(0, 1)
    if closed:
        return np.concatenate(curves)
    return np.concatenate([points[:1], *curves[1:-1], points[-1:]])
