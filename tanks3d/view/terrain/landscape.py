"""Laying out what stands around a board. The same board always gets the same."""

from collections import defaultdict
from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tanks3d.view.render.colours import Colour
from tanks3d.view.render.mesh import Floats, Mesh, flat_quads
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.textures import GRAIN_SIDE, grain
from tanks3d.view.terrain.layers import leaf_colours
from tanks3d.view.terrain.measures import KERB_WIDTH, LAND_LEVEL
from tanks3d.view.themes import Theme

_ZONE: Final = 104
OUTSKIRTS: Final = 2 * _ZONE
"""From this far beyond the board, zones are larger and plainer."""
_REACH: Final = 290
_HOMES: Final = (
    (-42, 0.56, 1.3), (-34, 0.82, 1.1), (-20, 0.97, 1), (-22, 0.33, 1),
    (44, 0.66, 1.35), (22, 0.93, 1.1), (20, 0.46, 1), (50, 0.9, 1.1),
)  # fmt: skip
"""For each landmark: how far it is beside the board, how far along it, and its size."""
_PLANTS: Final = ("oak", "pine", "snowy_pine", "palm", "shrub", "tuft", "flowers")


class Zone(NamedTuple):
    """A square whose props are drawn together, so that what is not in view costs nothing."""

    x: float
    z: float
    reach: float

    @property
    def outlying(self) -> bool:
        return self.reach > _ZONE


class Props(NamedTuple):
    """Copies of one model."""

    name: str
    rows: Floats
    """x, y, z, turn, size, red, green, blue."""
    small: bool
    """Too small for a shadow."""

    @property
    def rooted(self) -> bool:
        return self.name in _PLANTS


def loop_around(width: float, height: float, margin: float, level: float) -> Floats:
    return np.asarray(flat_quads([-margin, -margin, width + margin, height + margin], level)[0])


class Landscape:
    def __init__(
        self, size: tuple[int, int], theme: Theme, quality: Quality, edging: "Edging"
    ) -> None:
        self.width, self.height = size
        self.theme, self.quality = theme, quality
        self.zones: defaultdict[Zone, list[Props]] = defaultdict(list)
        self.masonry: list[Mesh] = []
        self.lamps: list[tuple[float, float, float]] = []
        self.hole = (-KERB_WIDTH, -KERB_WIDTH, self.width + KERB_WIDTH, self.height + KERB_WIDTH)
        """Where there is no land: left, top, right and bottom."""
        self.open_front = False
        """Whether nothing tall may stand between the board and a low camera."""
        self._taken: list[tuple[float, float, float]] = []
        self._dice = np.random.default_rng(7)
        edging(self)
        self._place_landmarks()
        self._grow()

    def put(
        self,
        name: str,
        places: ArrayLike,
        turns: ArrayLike = 0,
        sizes: ArrayLike = 1,
        paint: Colour | None = None,
        room: float = 0,
        small: bool = False,
    ) -> None:
        """Nothing else will stand within `room` of them."""
        spots = np.reshape(places, (-1, 3))
        rows = np.empty((len(spots), 8), np.float32)
        rows[:, :3], rows[:, 3], rows[:, 4] = spots, turns, sizes
        rows[:, 5:] = paint or leaf_colours(self.theme, self._dice.random(len(spots), np.float32))
        middle = np.array((self.width, -self.height)) / 2
        offsets = spots[:, ::2] - middle
        beyond = (np.abs(offsets) - np.abs(middle)).max(1, keepdims=True)
        sides = np.where(beyond < OUTSKIRTS, _ZONE, 4 * _ZONE)
        zones = np.column_stack([(offsets // sides + 0.5) * sides + middle, sides / 2])
        for zone in sorted(set(map(tuple, zones.tolist()))):
            self.zones[Zone(*zone)].append(Props(name, rows[(zones == zone).all(1)], small))
        self._taken += [(x, z, room) for x, _, z in spots.tolist() if room]
        if name == "lamp":
            self.lamps += [(x, y + 16 * size, z) for x, y, z, _, size in rows[:, :5].tolist()]

    def borders(self, zone: Zone) -> bool:
        """Whether it is next to the board, or is the backdrop of one that is seen from the side."""
        across, along = abs(zone.x - self.width / 2), abs(zone.z + self.height / 2)
        return (
            self.open_front or max(across - self.width / 2, along - self.height / 2) < 1.2 * _ZONE
        )

    def _is_free(
        self, x: ArrayLike, z: ArrayLike, radius: ArrayLike
    ) -> np.typing.NDArray[np.bool_]:
        free = np.ones(np.shape(x), bool)
        for other_x, other_z, room in self._taken:
            free &= np.hypot(np.subtract(x, other_x), np.subtract(z, other_z)) > np.add(
                radius, room
            )
        return free

    def _place_landmarks(self) -> None:
        names = self.theme.landmarks
        homes = [
            (beside + self.width * (beside > 0), -along * self.height, size)
            for beside, along, size in _HOMES * (not self.open_front)
        ]
        homes += [(50 + 84 * n, 38, 1.25) for n in range(self.width // 84 * self.open_front)]
        for index, (x, z, size) in enumerate(homes):
            name = names[index % len(names)]
            if self._is_free(x, z, 0):
                turn = (
                    1.57
                    if name == "fence"
                    else np.pi + self._dice.uniform(0.2, 0.6) * np.sign(x - 1)
                )
                self.put(name, (x, LAND_LEVEL, z), turn, size, room=13 * size if size > 1 else 8)

    def _spots(self, spacing: float, reach: float) -> tuple[Floats, Floats, Floats]:
        """A jittered grid around the board: x, z, and the distance from the board."""
        left, top, right, bottom = self.hole
        x, y = np.meshgrid(
            *(
                np.arange(a - reach, b + reach, spacing, dtype=np.float32)
                for a, b in ((left, right), (top, bottom))
            )
        )
        outside = np.maximum.reduce([left - x, x - right, top - y, y - bottom]) > 0
        x, y = (
            axis[outside] + spacing * (self._dice.random(outside.sum(), "f4") - 0.5)
            for axis in (x, y)
        )
        return x, -y, np.maximum.reduce([left - x, x - right, top - y, y - bottom])

    def _scatter(
        self, names: tuple[str, ...], x: Floats, z: Floats, sizes: Floats, small: bool
    ) -> None:
        lots = self._dice.integers(len(names), size=len(x))
        for name in dict.fromkeys(names):
            own = (np.array(names) == name)[lots]
            places = np.array([x[own], 0 * x[own] + LAND_LEVEL, z[own]]).T
            self.put(name, places, self._dice.uniform(0, 6.3, own.sum()), sizes[own], small=small)

    def _grow(self) -> None:
        """Thickets, which get denser and taller away from the board, and litter between them."""
        dice, theme, rich = self._dice, self.theme, self.quality.per_pixel
        spacing = 16 if self.quality.lavish else 22 if rich else 36
        x, z, gap = self._spots(spacing, _REACH)
        thicket = (
            grain()[(z // 4).astype(int) % GRAIN_SIDE, (x // 4).astype(int) % GRAIN_SIDE, 0] / 255
        )
        sizes = dice.uniform(0.75, 1.2, len(x)) * (0.85 + gap / 260)
        odds = (3 * thicket - 1.3 + gap.clip(0, 110) / 170) / np.maximum(sizes, 1) ** 2
        if self.open_front:
            odds *= z > 0
        # In front of the board, they keep far enough back never to cover it.
        in_front = -z - self.hole[3]
        clear = (gap > 12 * sizes) & (
            (in_front < 0) | (gap > in_front + 1) | (in_front > 30 * sizes)
        )
        kept = (dice.random(len(x)) < odds) & clear & self._is_free(x, z, 8 * sizes)
        self._scatter(theme.growth, x[kept], z[kept], sizes[kept], small=False)

        x, z, gap = self._spots(7.5 if self.quality.lavish else 12 if rich else 34, 120)
        kept = (
            (gap > 3)
            & (dice.random(len(x)) < 0.75 * len(set(theme.litter)) / 3 - gap / 260)
            & self._is_free(x, z, -2)
        )
        self._scatter(
            theme.litter, x[kept], z[kept], dice.uniform(0.7, 1.3, kept.sum()), small=True
        )


Edging = Callable[[Landscape], None]
"""Builds what borders the board."""
