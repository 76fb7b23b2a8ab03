"""How every kind of terrain looks, one row each. `rules/terrain_table.py` says what each does.

The field, its ground map, thumbnails, the editor's palette and the field guide follow these rows.
"""

from typing import Final, NamedTuple

import numpy as np

from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import BRICK, STEEL
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.text import phrase
from tanks3d.view.render.colours import Colour, rgb
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain import floors, machinery, plants, walls
from tanks3d.view.terrain.floors import Surface
from tanks3d.view.terrain.layer import Layer
from tanks3d.view.terrain.measures import KERB_HEIGHT, TREE_HEIGHT, WALL_HEIGHT
from tanks3d.view.terrain.outlines import Mask


class Look(NamedTuple):
    colour: Colour
    """Its colour in thumbnails, the minimap and palettes."""
    title: str = ""
    """What players call it."""
    about: str = ""
    """Its line in the field guide. If tanks can drive on it, that is also its hint."""
    layers: tuple[Layer, ...] = ()
    """The meshes that draw it."""
    height: float = 0
    """Pixels. A power-up hovers above this."""
    shadow_height: int = 0
    """Pixels. How tall it counts as, for the shade that the ground map holds."""
    has_verge: bool = False
    """Grass, snow or sand gathers on the soil beside it."""
    overgrown: bool = False
    """That cover also lies on all the soil under it."""
    surface: Surface | None = None
    """Given if its layers replace the soil, as water does."""
    family: str = ""
    """One title for kinds that differ only in how they are turned. Lists show them once."""


def _belt(title: str, way: Facing) -> Look:
    about = phrase("It carries tanks along. Drive with it to go faster.")
    return Look(
        rgb("#e0b42c"), title, about, layers=(machinery.belt(way),), family=phrase("Conveyor")
    )


def _reflector(title: str, rising: bool) -> Look:
    return Look(
        rgb("#62f0e0"),
        title,
        phrase("It stops tanks, and sends a shell that hits its middle round the corner."),
        layers=(machinery.reflector(rising),),
        height=WALL_HEIGHT,
        shadow_height=2,
        family=phrase("Reflector"),
    )


_BY_NAME: Final = {
    "empty": Look(rgb("#8a7d66"), phrase("Empty")),
    "brick": Look(
        rgb("#dc6038"),
        phrase("Brick"),
        phrase("Stops tanks and shells, and crumbles a little with each hit."),
        layers=(walls.BRICKS, walls.RUBBLE),
        height=WALL_HEIGHT,
        shadow_height=8,
        has_verge=True,
    ),
    "steel": Look(
        rgb("#aab0bb"),
        phrase("Steel"),
        phrase("Only a tank with three stars can break it."),
        layers=(walls.STEEL_SLABS, walls.STEEL_BLOCKS),
        height=WALL_HEIGHT,
        shadow_height=8,
        has_verge=True,
    ),
    "water": Look(
        rgb("#2a7fd4"),
        phrase("Water"),
        phrase("Stops tanks, but shells fly over it."),
        layers=(floors.WATER,),
        has_verge=True,
        surface=Surface(middle=(0.6, 0.8, 0.94), rim=(1.4, 1.36, 1.1), start=0, step=64),
    ),
    "trees": Look(
        rgb("#3fa346"),
        phrase("Trees"),
        phrase("They hide whoever is under them."),
        layers=(plants.WOOD,),
        height=TREE_HEIGHT,
        shadow_height=14,
        has_verge=True,
        overgrown=True,
    ),
    "ice": Look(
        rgb("#b6e2f4"),
        phrase("Ice"),
        phrase("You slide on for a moment after you let go."),
        layers=(floors.ICE,),
        surface=Surface(middle=(0.9, 0.9, 0.9), rim=(1.4, 1.15, 1.05), start=100, step=36),
    ),
    "belt_up": _belt(phrase("Belt up"), UP),
    "belt_right": _belt(phrase("Belt right"), RIGHT),
    "belt_down": _belt(phrase("Belt down"), DOWN),
    "belt_left": _belt(phrase("Belt left"), LEFT),
    "barrel": Look(
        rgb("#f0203c"),
        phrase("Fuel barrel"),
        phrase("Shoot it from afar. Its blast hurts both sides, and lights the barrels near it."),
        layers=(machinery.BARRELS,),
        height=WALL_HEIGHT,
        shadow_height=6,
    ),
    "reflector_rising": _reflector(phrase("Reflector /"), rising=True),
    "reflector_falling": _reflector(phrase("Reflector \\"), rising=False),
    # These have no layers: the eagle is an entity, and the board's edging is scenery.
    "base": Look(rgb("#ffc83a"), height=TREE_HEIGHT, shadow_height=4),
    "wreck": Look(rgb("#3a3538"), shadow_height=2),
    "outside": Look(rgb("#000000"), shadow_height=int(KERB_HEIGHT), has_verge=True),
}
LOOKS: Final = tuple(_BY_NAME[kind.name] for kind in TERRAINS)
"""By the terrain's code."""


def look_named(name: str) -> Look:
    return _BY_NAME[name]


def family_of(name: str) -> tuple[str, ...]:
    """The names of a terrain in all the ways that it can be turned."""
    family = _BY_NAME[name].family
    if not family:
        return (name,)
    return tuple(other for other, look in _BY_NAME.items() if look.family == family)


def _layers_of(*codes: int) -> list[Layer]:
    """These terrains' layers, each told which terrain it draws."""
    return [layer._replace(terrain=code) for code in codes for layer in LOOKS[code].layers]


HAS_SOIL: Final = np.array([look.surface is None for look in LOOKS])


def _pick_soil(pieces: Pixels, original: Pixels, terrain: int) -> Mask:
    return HAS_SOIL.take(pieces)


LAYERS: Final = (
    *_layers_of(*range(len(LOOKS))),
    plants.TRIM,
    floors.SOIL._replace(picker=_pick_soil),
)
"""All that a chunk of the field is made of."""
WALL_LAYERS: Final = _layers_of(BRICK, STEEL)
