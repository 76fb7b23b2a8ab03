"""Laying out what stands around a board. The same board always gets the same landscape.

Places are in the world's coordinates: x to the right, y up, and z away from the usual camera.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tanks3d.view.render.mesh import Floats, Mesh
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.textures import GRAIN_SIDE, grain
from tanks3d.view.terrain.measures import ANY_TURN, KERB_WIDTH, LAND_LEVEL
from tanks3d.view.terrain.outlines import Integers, Mask
from tanks3d.view.terrain.plants import leaf_colours
from tanks3d.view.themes import Theme

_ZONE_SIDE: Final = 104
_OUTLYING_ZONE_SIDE: Final = 4 * _ZONE_SIDE
OUTSKIRTS: Final = 2 * _ZONE_SIDE
"""From this far beyond the board, zones are larger and plainer."""
_GROWTH_REACH: Final = 290
_LITTER_REACH: Final = 120
"""How far from the board each is scattered."""
_GROWTH_SPACING: Final = {"fast": 36, "medium": 22, "high": 16}
_LITTER_SPACING: Final = {"fast": 34, "medium": 12, "high": 7.5}
_LAMP_HEIGHT: Final = 16
_PLANTS: Final = ("oak", "pine", "snowy_pine", "palm", "shrub", "tuft", "flowers")


class _Home(NamedTuple):
    """Where a landmark stands."""

    beside: float
    """Pixels from the board: to its left if negative, and else to its right."""
    along: float
    """From 0 at the board's top to 1 at its bottom."""
    size: float


_HOMES: Final = (
    _Home(-42, 0.56, 1.3),
    _Home(-34, 0.82, 1.1),
    _Home(-20, 0.97, 1),
    _Home(-22, 0.33, 1),
    _Home(44, 0.66, 1.35),
    _Home(22, 0.93, 1.1),
    _Home(20, 0.46, 1),
    _Home(50, 0.9, 1.1),
)
_BACKDROP_SPACING: Final = 84
"""Pixels between landmarks, where they stand in a row behind the board."""
_FENCE_TURN: Final = 1.57
"""A quarter turn, so that a fence runs along the board's side."""


class Zone(NamedTuple):
    """A square whose props are drawn together, so that what is not in view costs nothing."""

    x: float
    z: float
    reach: float
    """From its middle to its sides."""

    @property
    def outlying(self) -> bool:
        return self.reach > _ZONE_SIDE


class Props(NamedTuple):
    """Copies of one model. Each array has a row for each copy."""

    name: str
    places: Floats
    turns: Floats
    sizes: Floats
    paints: Floats
    small: bool
    """Too small for a shadow."""

    @property
    def rooted(self) -> bool:
        return self.name in _PLANTS

    def only(self, wanted: Integers) -> "Props":
        """The copies that have these indices."""
        return self._replace(
            places=self.places[wanted],
            turns=self.turns[wanted],
            sizes=self.sizes[wanted],
            paints=self.paints[wanted],
        )


class Landscape:
    """A plan of the masonry and the props around one board. `Scenery` draws it."""

    def __init__(
        self, size: tuple[int, int], theme: Theme, quality: Quality, edging: "Edging"
    ) -> None:
        self.width, self.height = size
        self.theme = theme
        self.quality = quality
        self.zones: defaultdict[Zone, list[Props]] = defaultdict(list)
        self.masonry: list[Mesh] = []
        self.lamps: list[tuple[float, float, float]] = []
        self.hole = (-KERB_WIDTH, -KERB_WIDTH, self.width + KERB_WIDTH, self.height + KERB_WIDTH)
        """Where there is no land: left, top, right and bottom, in game pixels."""
        self.open_front = False
        """Whether nothing tall may stand between the board and a low camera."""
        self._taken: list[tuple[float, float, float]] = []
        """The x, z and radius of each circle that is kept free."""
        self._dice = np.random.default_rng(7)
        edging(self)
        self._place_landmarks()
        self._grow_thickets()
        self._strew_litter()

    def put(
        self,
        name: str,
        places: ArrayLike,
        turns: ArrayLike = 0,
        sizes: ArrayLike = 1,
        room: float = 0,
        small: bool = False,
    ) -> None:
        """Add copies of a model. Nothing that comes later will stand within `room` of them."""
        spots = np.reshape(places, (-1, 3))
        count = len(spots)
        props = Props(
            name,
            places=spots.astype(np.float32),
            turns=np.full(count, turns, np.float32),
            sizes=np.full(count, sizes, np.float32),
            paints=leaf_colours(self.theme, self._dice.random(count, np.float32)),
            small=small,
        )
        zones = self._zones_of(spots)
        for zone in sorted(set(map(tuple, zones.tolist()))):
            inside = np.flatnonzero((zones == zone).all(axis=1))
            self.zones[Zone(*zone)].append(props.only(inside))
        if room:
            self._taken += [(x, z, room) for x, _, z in spots.tolist()]
        if name == "lamp":
            for (x, y, z), size in zip(props.places.tolist(), props.sizes.tolist(), strict=True):
                self.lamps.append((x, y + _LAMP_HEIGHT * size, z))

    def _zones_of(self, places: Floats) -> Floats:
        """For each place, the x, z and reach of the zone that it lies in."""
        middle = np.array((self.width, -self.height)) / 2
        offsets = places[:, ::2] - middle
        beyond_the_board = (np.abs(offsets) - np.abs(middle)).max(axis=1, keepdims=True)
        sides = np.where(beyond_the_board < OUTSKIRTS, _ZONE_SIDE, _OUTLYING_ZONE_SIDE)
        zone_middles = (offsets // sides + 0.5) * sides + middle
        return np.column_stack([zone_middles, sides / 2])

    def borders(self, zone: Zone) -> bool:
        """Whether a zone is next to the board, or is the backdrop of one seen from the side."""
        if self.open_front:
            return True
        beyond_the_sides = abs(zone.x - self.width / 2) - self.width / 2
        beyond_the_ends = abs(zone.z + self.height / 2) - self.height / 2
        return max(beyond_the_sides, beyond_the_ends) < 1.2 * _ZONE_SIDE

    def _is_free(self, x: ArrayLike, z: ArrayLike, radius: ArrayLike) -> Mask:
        free = np.ones(np.shape(x), bool)
        for other_x, other_z, room in self._taken:
            distance = np.hypot(np.subtract(x, other_x), np.subtract(z, other_z))
            free &= distance > np.add(radius, room)
        return free

    def _landmark_places(self) -> list[tuple[float, float, float]]:
        """The x, z and size of each: beside the board, or with an open front, behind it."""
        if self.open_front:
            count = self.width // _BACKDROP_SPACING
            return [(50 + _BACKDROP_SPACING * number, 38, 1.25) for number in range(count)]
        places = []
        for home in _HOMES:
            x = home.beside if home.beside < 0 else self.width + home.beside
            places.append((x, -home.along * self.height, home.size))
        return places

    def _place_landmarks(self) -> None:
        names = self.theme.landmarks
        for index, (x, z, size) in enumerate(self._landmark_places()):
            if not self._is_free(x, z, radius=0):
                continue
            name = names[index % len(names)]
            if name == "fence":
                turn = _FENCE_TURN
            else:
                towards_the_board = self._dice.uniform(0.2, 0.6)
                turn = np.pi + towards_the_board if x > 0 else np.pi - towards_the_board
            room = 13 * size if size > 1 else 8
            self.put(name, (x, LAND_LEVEL, z), turn, size, room)

    def _gap_from_the_board(self, x: Floats, y: Floats) -> Floats:
        """For places in game pixels. It is negative on the board."""
        left, top, right, bottom = self.hole
        return np.asarray(np.maximum.reduce([left - x, x - right, top - y, y - bottom]))

    def _spots(self, spacing: float, reach: float) -> tuple[Floats, Floats, Floats]:
        """A jittered grid around the board: x, z, and the distance from the board."""
        left, top, right, bottom = self.hole
        xs = np.arange(left - reach, right + reach, spacing, dtype=np.float32)
        ys = np.arange(top - reach, bottom + reach, spacing, dtype=np.float32)
        x, y = np.meshgrid(xs, ys)
        outside = self._gap_from_the_board(x, y) > 0
        count = outside.sum()
        x = x[outside] + spacing * (self._dice.random(count, np.float32) - 0.5)
        y = y[outside] + spacing * (self._dice.random(count, np.float32) - 0.5)
        return x, -y, self._gap_from_the_board(x, y)

    def _scatter(
        self, names: tuple[str, ...], x: Floats, z: Floats, sizes: Floats, small: bool
    ) -> None:
        """At each spot, put one of the named models, facing any way."""
        drawn_names = np.array(names)[self._dice.integers(len(names), size=len(x))]
        places = np.array([x, np.full_like(x, LAND_LEVEL), z]).T
        for name in dict.fromkeys(names):
            own = drawn_names == name
            turns = self._dice.uniform(0, ANY_TURN, own.sum())
            self.put(name, places[own], turns, sizes[own], small=small)

    def _grow_thickets(self) -> None:
        """Trees and rocks in clumps, which get denser and taller away from the board."""
        x, z, gap = self._spots(_GROWTH_SPACING[self.quality.name], _GROWTH_REACH)
        pixels_per_texel = 4
        grain_x = (x // pixels_per_texel).astype(int) % GRAIN_SIDE
        grain_y = (z // pixels_per_texel).astype(int) % GRAIN_SIDE
        thicket = grain()[grain_y, grain_x, 0] / 255
        sizes = self._dice.uniform(0.75, 1.2, len(x)) * (0.85 + gap / 260)
        density = 3 * thicket - 1.3 + gap.clip(0, 110) / 170
        odds = density / np.maximum(sizes, 1) ** 2  # a large one takes the room of several
        if self.open_front:
            odds[z <= 0] = 0

        # In front of the board, they keep far enough back never to cover it.
        _, _, _, bottom = self.hole
        in_front = -z - bottom
        off_to_one_side = gap > in_front + 1
        covers_nothing = (in_front < 0) | off_to_one_side | (in_front > 30 * sizes)
        has_room = (gap > 12 * sizes) & self._is_free(x, z, radius=8 * sizes)
        kept = (self._dice.random(len(x)) < odds) & covers_nothing & has_room
        self._scatter(self.theme.growth, x[kept], z[kept], sizes[kept], small=False)

    def _strew_litter(self) -> None:
        """Tufts and pebbles: most near the board, and more in a theme that has more kinds."""
        x, z, gap = self._spots(_LITTER_SPACING[self.quality.name], _LITTER_REACH)
        kinds = len(set(self.theme.litter))
        odds = kinds / 4 - gap / 260
        has_room = (gap > 3) & self._is_free(x, z, radius=-2)  # it may creep under a landmark
        kept = (self._dice.random(len(x)) < odds) & has_room
        sizes = self._dice.uniform(0.7, 1.3, kept.sum())
        self._scatter(self.theme.litter, x[kept], z[kept], sizes, small=True)


Edging: TypeAlias = Callable[[Landscape], None]
"""Builds what borders the board."""
