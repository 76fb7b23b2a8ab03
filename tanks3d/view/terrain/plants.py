"""What grows on the field: the woods, and the trim of banks, tufts and reeds along edges."""

from typing import Final

import numpy as np

from tanks3d.rules.level import BRICK, EMPTY, ICE, OUTSIDE, STEEL, TREES, WATER
from tanks3d.view.render.colours import blend
from tanks3d.view.render.mesh import Floats, Mesh, scramble
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import FAR, NEAR, Detail
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.layer import Layer
from tanks3d.view.terrain.measures import ANY_TURN, WATER_LEVEL
from tanks3d.view.terrain.outlines import Ledge, Mask, band, beside, reversed_lines, unpadded
from tanks3d.view.terrain.plot import Plot
from tanks3d.view.themes import Theme

_FOOT_OF_BANK: Final = Ledge(WATER_LEVEL, overhang=0.9)
_TOP_OF_BANK: Final = Ledge(0)
# The low ridge of snow around ice, from its outer side to its inner.
_OUTSIDE_OF_LIP: Final = Ledge(0, overhang=0.5)
_CREST_OF_LIP: Final = Ledge(0.55, overhang=-0.25)
_INSIDE_OF_LIP: Final = Ledge(0, overhang=-1)
_SNOW: Final = (0.92, 0.96, 1)


def leaf_colours(theme: Theme, lightness: Floats) -> Floats:
    """A colour for each number: the theme's dark leaf at 0, and its light leaf at 1."""
    dark, light = theme.leaves
    return np.asarray(np.outer(1 - lightness, dark) + np.outer(lightness, light), np.float32)


def _wood(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    """A bush on each cell. Chance shifts, turns, sizes and tints each a little."""
    places = plot.cell_centres(padded)
    if not len(places):
        return Mesh.joined([])
    tint, turn, size, tallness, east, north = (scramble(places, salt) for salt in range(6))
    places[:, 0] += east - 0.5
    places[:, 2] += north - 0.5
    stretch = np.ones_like(places)
    stretch[:, 1] = 0.88 + 0.2 * tallness
    return model("bush", detail, plot.theme.name).scattered(
        places,
        turns=ANY_TURN * turn,
        sizes=0.94 + 0.14 * size,
        paint=leaf_colours(plot.theme, tint),
        stretch=stretch,
        rooted=True,
    )


def _sprinkled(
    plot: Plot, name: str, padded: Mask, *, share: float, height: float = 0, size: float = 1
) -> Mesh:
    """Copies of a small model on about this share of the mask's pieces."""
    places = plot.centres(unpadded(padded))
    # Salted by the name, so that two models on the same mask do not take the same pieces.
    places = places[scramble(places, salt=len(name)) < share]
    if not len(places):
        return Mesh.joined([])
    tint, turn, largeness, east, north = (scramble(places, salt) for salt in range(7, 12))
    places[:, 0] += 2 * east - 1
    places[:, 1] += height
    places[:, 2] += 2 * north - 1
    lighter_half = np.maximum(tint, 1 - tint)
    return model(name).scattered(
        places,
        turns=ANY_TURN * turn,
        sizes=size * (0.6 + 0.5 * largeness),
        paint=leaf_colours(plot.theme, lighter_half),
        rooted=True,
    )


def _banks(plot: Plot, water: Mask) -> Mesh:
    facing_the_water = reversed_lines(plot.outline(water))
    colour = blend(plot.theme.soil, plot.theme.kerb, 0.3)
    return Mesh.of_quads(band(facing_the_water, _FOOT_OF_BANK, _TOP_OF_BANK), colour)


def _lip(plot: Plot, ice: Mask) -> Mesh:
    rim = plot.outline(ice)
    outer_slope = band(rim, _OUTSIDE_OF_LIP, _CREST_OF_LIP)
    inner_slope = band(rim, _CREST_OF_LIP, _INSIDE_OF_LIP)
    return Mesh.of_quads(np.concatenate([outer_slope, inner_slope]), _SNOW)


def _trim(plot: Plot, ground: Pixels, detail: Detail) -> Mesh:
    """Banks, the lip of the ice, and the small things that grow along edges."""
    if detail == FAR:
        return Mesh.joined([])
    water = ground == WATER
    if detail < NEAR:
        return _banks(plot, water)
    tuft = plot.theme.litter[0]
    verge = (ground == EMPTY) & beside(np.isin(ground, (BRICK, WATER, OUTSIDE)))
    shallows = water & beside(~water)
    parts = [
        _banks(plot, water),
        _lip(plot, ground == ICE),
        _sprinkled(plot, tuft, verge, share=0.3, size=0.7),
        _sprinkled(plot, tuft, ground == TREES, share=0.35),
        _sprinkled(plot, "pebbles", shallows, share=0.3, height=WATER_LEVEL, size=1.5),
    ]
    for name in plot.theme.shallows:
        parts.append(_sprinkled(plot, name, shallows, share=0.07, height=WATER_LEVEL + 0.1))
    return Mesh.joined(parts)


def _pick_ground(pieces: Pixels, original: Pixels, terrain: int) -> Pixels:
    """The field with steel counted as brick, so that a shovel's flickering rebuilds no trim."""
    return np.where(original == STEEL, BRICK, original).astype(np.uint8)


WOOD: Final = Layer(_wood, "wood", casts_shadows=True)
TRIM: Final = Layer(_trim, "plant", picker=_pick_ground)
