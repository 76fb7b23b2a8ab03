"""Laying out what stands and lies around a board. The same board always gets the same."""

from collections import defaultdict
from math import cos, sin, tau
from random import Random
from typing import Final

import numpy as np

from tanks3d.view.render.colours import Colour, blend
from tanks3d.view.render.mesh import GLOW, POSITION, Floats, Mesh, flat_quads, skirt
from tanks3d.view.render.models import model
from tanks3d.view.themes import Theme

LAND_LEVEL: Final = -3.0
KERB_WIDTH: Final = 5
_KERB_HEIGHT: Final = 4
_LANDMARK_SIZE: Final = 1.25
Place = tuple[float, float]


def loop_around(width: float, height: float, margin: float, level: float) -> Floats:
    return np.asarray(flat_quads([-margin, -margin, width + margin, height + margin], level)[0])


def _kerb(width: int, height: int, theme: Theme) -> Mesh:
    profile = [
        (KERB_WIDTH + 0.5, LAND_LEVEL),
        (KERB_WIDTH, 3),
        (4, _KERB_HEIGHT),
        (0, _KERB_HEIGHT),
        (0, -3),
    ]
    parts = [
        Mesh.of_quads(skirt([loop_around(width, height, *step) for step in profile]), theme.kerb)
    ]
    tiers = [(5, LAND_LEVEL), (4, 6), (2.6, 7.6), (0.01, 7.6)]
    post = Mesh.of_quads(
        skirt([loop_around(0, 0, *tier) for tier in tiers]), blend(theme.kerb, (1, 1, 1), 0.2)
    )
    parts.append(post.scattered(loop_around(width, height, 4.2, 0)))
    return Mesh.joined(parts)


def _blob(colour: Colour, stretch: float = 1.0) -> Mesh:
    """A level octagon of radius 1, in a colour that the light leaves alone."""
    ring = [(stretch * cos(n * tau / 8), 0, sin(n * tau / 8)) for n in range(8)]
    quads = [[ring[n] for n in corners] for corners in ((0, 1, 2, 3), (0, 3, 4, 7), (4, 5, 6, 7))]
    return Mesh.of_quads(quads, colour, GLOW)


class Landscape:
    def __init__(self, width: int, height: int, theme: Theme, high: bool, open_front: bool) -> None:
        """With an `open_front`, nothing tall stands between the board and a low camera."""
        self._open_front = open_front
        self._width, self._height, self._theme, self._high = width, height, theme, high
        self._dice = Random(7)
        self._taken: defaultdict[tuple[int, int], list[tuple[float, float, float]]] = defaultdict(
            list
        )
        self._props: defaultdict[str, list[tuple[float, float, float]]] = defaultdict(list)
        posts = loop_around(width, height, 4.2, 0).tolist()
        self.lamps: list[Place] = [(x, z) for x, _, z in posts] if theme.dark else []
        self._plan()

        self.kerb = _kerb(width, height, theme)
        # In zones, so that what is outside the picture costs nothing: most of it, from above.
        xs, zs = (-135, width / 2, width + 135), (-height - 36, 56)
        self.zones = Mesh.joined([*self._standing(), *self._lying()]).zones(xs, zs)

    def _beside_board(self, near: float, far: float) -> Place:
        """A random world x and z between these distances from the field."""
        dice, width, height = self._dice, self._width, self._height
        while True:
            x, y = dice.uniform(-far, width + far), dice.uniform(-far, height + far)
            if max(-x, x - width, -y, y - height) > near:
                return x, -y

    def _claim(self, name: str, x: float, z: float, size: float) -> None:
        """Add a prop, unless it would crowd another, the board, or the view from the front."""
        points = model(name).vertices[:, POSITION]
        radius = size * float(np.abs(points[:, ::2]).max())
        tallness = size * float(points[:, 1].max())
        gap = max(-x, x - self._width, z, -z - self._height - 0.6 * tallness) - radius
        column, row = int(x // 48), int(z // 48)
        near = (self._taken[column + i, row + j] for i in (-1, 0, 1) for j in (-1, 0, 1))
        crowded = any(
            (x - a) ** 2 + (z - b) ** 2 < (radius + r) ** 2 * 0.6 for t in near for a, b, r in t
        )
        in_the_way = self._open_front and z < 0 and tallness > 7
        if gap > KERB_WIDTH + 4 and not crowded and not in_the_way:
            self._taken[column, row].append((x, z, radius))
            self._props[name].append((x, z, size))

    def _plan(self) -> None:
        dice, theme = self._dice, self._theme
        homes = [(-36, 0.6), (-30, 0.82), (-24, 0.98), (20, 0.5), (34, 0.72), (26, 0.94)]
        for index in range(self._width // 110 * self._open_front):
            self._claim(theme.landmarks[index % 6], 50 + 110 * index, 34, _LANDMARK_SIZE)
        for name, (beside, along) in zip(theme.landmarks, homes, strict=True):
            self._claim(
                name, beside + self._width * (beside > 0), -along * self._height, _LANDMARK_SIZE
            )
        self.lamps += [(x, z) for x, z, _ in self._props.get("lamp", ())]
        plenty = min(((self._width + self._height) / 416) ** 0.5, 2) * (2.4 if self._high else 1)
        # Clumps go evenly round the board in rings, so that no side of any picture is bare.
        for margin, clumps, size in ((34, 8, 0.9), (76, 11, 0.92), (135, 7, 1.5), (250, 7, 2.0)):
            corners = loop_around(self._width, self._height, margin, 0)[:, ::2].tolist()
            for along in np.linspace(0, 4, round(clumps * plenty), endpoint=False) + dice.random():
                (x1, z1), (x2, z2) = corners[int(along) % 4], corners[int(along + 1) % 4]
                x, z = x1 + (x2 - x1) * (along % 1), z1 + (z2 - z1) * (along % 1)
                for _ in range(4):
                    at = dice.gauss(x, 12 * size), dice.gauss(z, 12 * size)
                    self._claim(dice.choice(theme.growth), *at, size * dice.uniform(0.75, 1.25))
        for _ in range(round(56 * plenty)):
            self._claim(
                dice.choice(theme.litter), *self._beside_board(12, 84), dice.uniform(0.8, 1.3)
            )

    def _standing(self) -> list[Mesh]:
        dice, meshes = self._dice, []
        for name, props in self._props.items():
            spread = 0.5 if name in self._theme.landmarks else 3.2
            meshes.append(
                model(name).scattered(
                    [(x, LAND_LEVEL, z) for x, z, _ in props],
                    [tau / 2 + dice.uniform(-spread, spread) for _ in props],
                    [size for *_, size in props],
                    [self._theme.leaf(dice.random()) for _ in props],
                )
            )
        if self._theme.dark:
            meshes.append(
                model("lamp").scattered(loop_around(self._width, self._height, 4.2, 2), sizes=0.8)
            )
        return meshes

    def _lying(self) -> list[Mesh]:
        """Painted shadows and patches, which `high` gets from its shadow map and texture."""
        if self._high:
            return []
        theme, dice, meshes = self._theme, self._dice, []
        in_shade = theme.lit(theme.land, sunshine=0.25)
        for name, props in self._props.items():
            points = model(name).vertices[:, POSITION]
            radius, tallness = float(np.abs(points[:, ::2]).max()), float(points[:, 1].max())
            if name not in theme.litter:
                places = [
                    (x + tallness * s * 0.36, -2.6, z - tallness * s * 0.17) for x, z, s in props
                ]
                sizes = [radius * size * 0.8 for *_, size in props]
                meshes.append(_blob(in_shade, 1.15 + tallness / 60).scattered(places, 0.45, sizes))
        right, bottom = self._width + KERB_WIDTH + 0.5, self._height + KERB_WIDTH + 0.5
        board = flat_quads(
            [[right, -5, right + 4, bottom + 2], [-4, bottom, right, bottom + 2]], -2.6
        )
        meshes.append(Mesh.of_quads(board, in_shade, GLOW))
        spots = [self._beside_board(34, 120) for _ in range(14)]
        places = [(x, LAND_LEVEL, z) for x, z in spots]
        turns, sizes = ([dice.uniform(*span) for _ in spots] for span in ((-0.4, 0.4), (6, 12)))
        meshes.append(_blob(theme.lit(theme.patches), 1.5).scattered(places, turns, sizes))
        return meshes
