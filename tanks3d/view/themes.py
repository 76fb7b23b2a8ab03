"""The places where a board can stand: palette, light and scenery."""

from dataclasses import dataclass
from math import hypot, sqrt
from typing import Final, NamedTuple

from tanks3d.rules.game import AnyLevel, theme_name
from tanks3d.view.render.colours import WHITE, Colour, rgb

_TO_SUN: Final = (-0.72, 0.65, -0.25)
SUN_DIRECTION: Final = tuple(axis / hypot(*_TO_SUN) for axis in _TO_SUN)


class Motes(NamedTuple):
    """What drifts in the air."""

    colour: Colour
    number: int
    size: float
    wind: tuple[float, float, float]
    """Pixels a second."""
    alpha: float = 0.8
    glow: float = 0.0


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    """Models and textures can have a version for it, such as `brick.snow.png`."""
    sun: Colour
    sky_light: Colour
    bounce: Colour
    """These three are amounts of light, which go as the square of how bright a colour looks."""
    zenith: Colour
    haze: Colour
    clouds: Colour
    hills: Colour
    land: Colour
    patches: Colour
    soil: Colour
    kerb: Colour
    clay: Colour
    """Of what falls off a wall."""
    dusting: tuple[Colour, float]
    """The snow, moss or sand on masonry, and about what share of it is covered."""
    leaves: tuple[Colour, Colour]
    motes: Motes
    landmarks: tuple[str, ...]
    """Models placed once each beside the board."""
    growth: tuple[str, ...]
    """Models scattered in clumps; repeat a name to make it commoner."""
    litter: tuple[str, ...]
    """Small ones. The first also grows along the foot of walls."""
    shallows: tuple[str, ...] = ()
    verge: float = 1.0
    """How thickly the land's cover lies along walls. It must not be taken for part of them."""
    dark: bool = False
    wintry: bool = False
    """Its dusting lies on the scenery too."""

    def lit(self, colour: Colour, sunshine: float = 1.0) -> Colour:
        """How a level surface of this colour comes out of the shaders."""
        share = sunshine * SUN_DIRECTION[1]
        lights = zip(colour, self.sky_light, self.sun, strict=True)
        red, green, blue = (min(own * sqrt(sky + sun * share), 1.0) for own, sky, sun in lights)
        return red, green, blue


_THEMES: Final = (
    Theme(
        "meadow",
        sun=(1.16, 0.98, 0.66),
        sky_light=(0.33, 0.4, 0.55),
        bounce=(0.36, 0.3, 0.22),
        zenith=rgb("#3f92ec"),
        haze=rgb("#cfe8f2"),
        clouds=WHITE,
        hills=rgb("#6fae9c"),
        land=rgb("#62a444"),
        patches=rgb("#8cbc4a"),
        soil=rgb("#9a8262"),
        kerb=rgb("#d6cdb9"),
        clay=rgb("#dc6a40"),
        dusting=(rgb("#86a83c"), 0.14),
        leaves=(rgb("#2f9a48"), rgb("#7fcc40")),
        motes=Motes(rgb("#fff6d0"), 50, 0.8, (5, -0.7, 2), 0.7),
        landmarks=("cottage", "tent", "logs", "fence", "windmill", "crates", "fence", "hedgehog"),
        growth=("oak", "oak", "oak", "pine", "pine", "shrub", "shrub", "rock"),
        litter=("tuft", "tuft", "tuft", "tuft", "flowers", "pebbles"),
        shallows=("lily", "reeds"),
    ),
    Theme(
        "desert",
        sun=(1.2, 0.98, 0.66),
        sky_light=(0.34, 0.35, 0.5),
        bounce=(0.5, 0.34, 0.22),
        zenith=rgb("#4aa0e0"),
        haze=rgb("#f8e0b8"),
        clouds=rgb("#fff2dc"),
        hills=rgb("#d99468"),
        land=rgb("#d4a468"),
        patches=rgb("#e0bc80"),
        soil=rgb("#94603f"),
        kerb=rgb("#e8cfa4"),
        clay=rgb("#eab672"),
        dusting=(rgb("#f2dcac"), 0.16),
        leaves=(rgb("#3f9a48"), rgb("#92bc3c")),
        motes=Motes(rgb("#ffe2b0"), 130, 0.7, (34, -0.5, -7), 0.55),
        landmarks=("adobe", "tent", "crates", "palm", "adobe", "crates", "palm", "hedgehog"),
        growth=("cactus", "cactus", "palm", "rock", "mesa"),
        litter=("pebbles", "pebbles", "tuft"),
        shallows=("reeds",),
        verge=0.45,
    ),
    Theme(
        "snow",
        sun=(0.94, 0.78, 0.54),
        sky_light=(0.4, 0.49, 0.68),
        bounce=(0.44, 0.46, 0.54),
        zenith=rgb("#6fa4e0"),
        haze=rgb("#e4edf9"),
        clouds=WHITE,
        hills=rgb("#a3b8e0"),
        land=rgb("#d6deea"),
        patches=rgb("#e8edf3"),
        soil=rgb("#787a88"),
        kerb=rgb("#98a0b2"),
        clay=rgb("#c05a46"),
        dusting=(rgb("#f2f6fc"), 0.56),
        leaves=(rgb("#1f7a5c"), rgb("#3f9f74")),
        motes=Motes(WHITE, 260, 0.95, (4, -9, -2), 0.9),
        landmarks=("cabin", "snowman", "logs", "fence", "cabin", "snowman", "fence", "crates"),
        growth=("snowy_pine", "snowy_pine", "snowy_pine", "drift", "rock"),
        litter=("pebbles",),
        verge=0.45,
        wintry=True,
    ),
    Theme(
        "night",
        sun=(0.38, 0.46, 0.66),
        sky_light=(0.17, 0.2, 0.33),
        bounce=(0.15, 0.14, 0.18),
        zenith=rgb("#060a26"),
        haze=rgb("#27335f"),
        clouds=rgb("#333f72"),
        hills=rgb("#151d42"),
        land=rgb("#305842"),
        patches=rgb("#426c46"),
        soil=rgb("#6c6868"),
        kerb=rgb("#b0aeb4"),
        clay=rgb("#c4704e"),
        dusting=(rgb("#6f9c48"), 0.16),
        leaves=(rgb("#30a058"), rgb("#70c860")),
        motes=Motes(rgb("#b8ff60"), 60, 1.1, (1, 0.3, 0.6), 1, 1),
        landmarks=("cottage", "lamp", "tent", "lamp", "windmill", "lamp", "fence", "crates"),
        growth=("pine", "pine", "oak", "oak", "shrub", "rock"),
        litter=("tuft", "tuft", "tuft", "tuft", "tuft", "flowers", "toadstools"),
        shallows=("lily", "reeds"),
        dark=True,
    ),
)
BY_NAME: Final = {theme.name: theme for theme in _THEMES}


def theme_of(level: AnyLevel, stage_number: int) -> Theme:
    return BY_NAME[theme_name(level, stage_number)]
