"""What borders a board: a low stone wall, or an arena's rails with a pit at the open end."""

from typing import Final

import numpy as np

from tanks3d.view.render.colours import blend, rgb
from tanks3d.view.render.mesh import GLOW, Floats, Mesh, flat_quads, scramble, skirt
from tanks3d.view.render.models import is_modded, model
from tanks3d.view.render.quality import NEAR, USUAL, Detail
from tanks3d.view.terrain.landscape import Landscape
from tanks3d.view.terrain.measures import KERB_HEIGHT, KERB_WIDTH, LAND_LEVEL

_BLACK: Final = (0, 0, 0)
_KERBSTONE_LENGTH: Final = 8
_MORTAR_INSET: Final = 0.6
_MORTAR_HEIGHT: Final = 2.6
_POST_MARGIN: Final = 4.4
_POST_HEIGHT: Final = 7

_RAIL_WIDTH: Final = 5
_RAIL_LENGTH: Final = 16
_STAND_LENGTH: Final = 52
_STAND_MARGIN: Final = 24
_CHALK: Final = blend(rgb("#fff8ec"), rgb("#9a8262"), 0.45)
_CHALK_WIDTH: Final = 1.2
_CHALK_LEVEL: Final = 0.1

PIT_LENGTH: Final = 26
_PIT_DEPTH: Final = -20
_ROCK: Final = rgb("#2b2030")
_WARM_ROCK: Final = rgb("#51222a")
_HOT_ROCK: Final = rgb("#b03a1c")
_FIRE: Final = rgb("#ff7a1e")
_STRIPE_WIDTH: Final = 4
_STRIPE_LENGTH: Final = 3
_STRIPE_COLOURS: Final = (rgb("#ffc524"), rgb("#1c1c24"))


def _detail(land: Landscape) -> Detail:
    return NEAR if land.quality.per_pixel else USUAL


def _loop_around(width: float, height: float, margin: float, level: float) -> Floats:
    """The four corners of a rectangle that is `margin` larger than the board on every side."""
    return np.asarray(flat_quads([-margin, -margin, width + margin, height + margin], level)[0])


def _middles(length: int, step: int) -> list[float]:
    """The middles of the parts, when a length is cut into equal ones of about `step`."""
    cuts = np.linspace(0, length, round(length / step) + 1)
    return list((cuts[1:] + cuts[:-1]) / 2)


def _along_sides(land: Landscape, step: int, margin: float) -> tuple[Floats, Floats]:
    """Places along the top, left, right and bottom, and the turns that face them inwards."""
    xs = _middles(land.width, step)
    ys = _middles(land.height, step)
    top = [(x, 0, margin, np.pi) for x in xs]
    left = [(-margin, 0, -y, np.pi / 2) for y in ys]
    right = [(land.width + margin, 0, -y, -np.pi / 2) for y in ys]
    bottom = [(x, 0, -land.height - margin, 0) for x in xs]
    rows = np.array([*top, *left, *right, *bottom], np.float32)
    return rows[:, :3], rows[:, 3]


def _posts(land: Landscape, corners: Floats) -> None:
    """A post at each corner, with a lamp on it at night and a banner by day."""
    land.masonry.append(model("post", _detail(land)).scattered(corners, paint=land.theme.kerb))
    tops = corners + np.array((0, _POST_HEIGHT, 0))
    if land.theme.dark:
        land.put("lamp", tops, sizes=0.7, small=True)
    elif land.quality.per_pixel:
        on_the_right = corners[:, 0] > 0
        land.put("banner", tops, turns=np.where(on_the_right, np.pi, 0.2), small=True)


def _kerbstones(land: Landscape) -> Mesh:
    """Single stones, which chance shades, skews and stretches a little."""
    places, turns = _along_sides(land, _KERBSTONE_LENGTH, margin=KERB_WIDTH / 2)
    shade, skew, tallness = (scramble(places, salt) for salt in range(3))
    stretch = np.ones_like(places)
    stretch[:, 1] = 0.92 + 0.16 * tallness
    return model("kerbstone").scattered(
        places,
        turns=turns + 0.06 * (skew - 0.5),
        paint=np.multiply(land.theme.kerb, 0.84 + 0.18 * shade[:, None]),
        stretch=stretch,
    )


def _low_wall(land: Landscape, outer: float, inner: float, top: float, foot: float) -> Floats:
    """Quads of a wall between two margins around the board. Inside, it reaches down to `foot`."""
    profile = [(outer, LAND_LEVEL), (outer, top), (inner, top), (inner, foot)]
    loops = [_loop_around(land.width, land.height, margin, level) for margin, level in profile]
    return skirt(loops)


def walled(land: Landscape) -> None:
    """The battle's edging: a kerb, with a post at each corner."""
    if land.quality.per_pixel or is_modded("kerbstone"):
        outer = KERB_WIDTH - _MORTAR_INSET
        mortar = _low_wall(land, outer, inner=_MORTAR_INSET, top=_MORTAR_HEIGHT, foot=-3)
        land.masonry.append(_kerbstones(land))
        land.masonry.append(Mesh.of_quads(mortar, blend(land.theme.kerb, _BLACK, 0.55)))
    else:
        kerb = _low_wall(land, outer=KERB_WIDTH, inner=0, top=KERB_HEIGHT, foot=-2)
        land.masonry.append(Mesh.of_quads(kerb, land.theme.kerb))
    _posts(land, _loop_around(land.width, land.height, _POST_MARGIN, level=0))


def open_fronted(land: Landscape) -> None:
    """Dash's edging: the same kerb, with nothing tall between it and the camera."""
    land.open_front = True
    walled(land)


def _pit_walls(left: float, near: float, right: float, far: float) -> list[Mesh]:
    """Rock that glows more towards the bottom."""
    levels = (0, _PIT_DEPTH * 0.55, _PIT_DEPTH)
    top, middle, bottom = (flat_quads([left, near, right, far], level)[0] for level in levels)
    return [
        Mesh.of_quads(skirt([top, middle]), [_ROCK, _ROCK, _WARM_ROCK, _WARM_ROCK], GLOW),
        Mesh.of_quads(
            skirt([middle, bottom]), [_WARM_ROCK, _WARM_ROCK, _HOT_ROCK, _HOT_ROCK], GLOW
        ),
    ]


def _pit_fire(left: float, near: float, right: float, far: float) -> Mesh:
    """The pit's floor: a grid of quads, whose every corner is hotter or cooler by chance."""
    xs, ys = np.meshgrid(np.linspace(left, right, 20), np.linspace(near, far, 4))
    points = np.stack([xs, np.full_like(xs, _PIT_DEPTH), -ys], axis=2)
    corners = [points[1:, :-1], points[1:, 1:], points[:-1, 1:], points[:-1, :-1]]
    quads = np.stack(corners, axis=2).reshape(-1, 4, 3)
    heat = scramble(quads, salt=1)[..., None] ** 2
    colours = np.multiply(_HOT_ROCK, 1 - heat) + np.multiply(_FIRE, heat)
    return Mesh.of_quads(quads, colours, GLOW)


def _brink(width: int, y: float) -> Mesh:
    """Slanting warning stripes along the board's open end."""
    lefts = range(0, width - _STRIPE_WIDTH, _STRIPE_WIDTH)
    stripes = flat_quads([(x, y - _STRIPE_LENGTH, x + _STRIPE_WIDTH, y) for x in lefts], 0.2)
    stripes[:, 2:, 0] += _STRIPE_LENGTH  # the two far corners move to the right
    colours = [[_STRIPE_COLOURS[number % 2]] for number in range(len(stripes))]
    return Mesh.of_quads(stripes, colours)


def _court(width: float, height: float) -> Mesh:
    """Painted lines: a border, and a ring in the open half, where it crosses no pond."""
    inset = 6.0
    left = inset
    top = inset
    right = width - inset
    bottom = height - 32
    half = _CHALK_WIDTH / 2
    lines = [(left, y - half, right, y + half) for y in (top, bottom)]
    lines += [(x - half, top - half, x + half, bottom + half) for x in (left, right)]

    radius = 24
    centre = (width / 2, _CHALK_LEVEL, -(height - 68))
    angles = np.linspace(0, -2 * np.pi, 40, endpoint=False)
    circle = np.array([np.cos(angles), np.zeros_like(angles), -np.sin(angles)]).T
    ring = skirt([circle * radius + centre, circle * (radius - _CHALK_WIDTH) + centre])
    return Mesh.of_quads(np.concatenate([flat_quads(lines, _CHALK_LEVEL), ring]), _CHALK)


def _along_closed_sides(land: Landscape, step: int, margin: float) -> tuple[Floats, Floats]:
    """As `_along_sides`, without the bottom."""
    places, turns = _along_sides(land, step, margin)
    closed = places[:, 2] > -land.height
    return places[closed], turns[closed]


def arena(land: Landscape) -> None:
    """Ricochet's edging: rails and stands on three sides, and a pit of fire on the fourth."""
    left = -_RAIL_WIDTH
    right = land.width + _RAIL_WIDTH
    end_of_pit = land.height + PIT_LENGTH
    land.hole = (left, -_RAIL_WIDTH, right, end_of_pit)
    places, turns = _along_closed_sides(land, _RAIL_LENGTH, margin=_RAIL_WIDTH / 2)
    land.masonry += [
        model("bumper", _detail(land)).scattered(places, turns),
        _court(land.width, land.height),
        *_pit_walls(left, land.height, right, end_of_pit),
        _pit_fire(left, land.height, right, end_of_pit),
        _brink(land.width, land.height),
    ]
    short_of_the_pit = land.height - 8
    _posts(land, _loop_around(land.width, short_of_the_pit, _POST_MARGIN, level=0))
    places, turns = _along_closed_sides(land, _STAND_LENGTH, _STAND_MARGIN)
    land.put("stand", places + np.array((0, LAND_LEVEL, 0)), turns, room=27)
