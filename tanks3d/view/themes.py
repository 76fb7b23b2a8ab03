"""The places where a board can stand: palette, light and scenery."""

from dataclasses import dataclass
from math import hypot, sqrt
from typing import Final, NamedTuple

from tanks3d.rules.game import AnyLevel, theme_name
from tanks3d.view.render.colours import WHITE, Colour, rgb

_TO_SUN: Final = (-0.72, 0.65, -0.25)
SUN_DIRECTION: Final = tuple(axis / hypot(*_TO_SUN) for axis in _TO_SUN)
"""A unit vector towards the sun: east, up and north. It is the same in every theme."""


class Motes(NamedTuple):
    """What drifts in the air."""

    colour: Colour
    number: int
    size: float
    wind: tuple[float, float, float]
    """Pixels a second: east, up and north."""
    alpha: float = 0.8
    glow: float = 0.0
    """1 for fireflies, which shine, twinkle and stay low."""


class Dusting(NamedTuple):
    """The snow, moss or sand that lies on masonry."""

    colour: Colour
    share: float
    """About how much of a wall's top it covers."""


@dataclass(frozen=True, slots=True)
class Theme:
    """The colours, light and models of one place."""

    name: str
    """Models and textures can have a version for it, such as `brick.snow.png`."""

    # These three are amounts of light, which go as the square of how bright a colour looks.
    sun: Colour
    sky_light: Colour
    bounce: Colour
    """The light that comes back up from the ground."""

    zenith: Colour
    """The sky straight overhead."""
    haze: Colour
    """The sky at the horizon, into which far things fade."""
    clouds: Colour
    hills: Colour
    land: Colour
    """The grass, sand or snow around the board."""
    patches: Colour
    """The lighter parts of that land."""
    soil: Colour
    """The floor of the field."""
    kerb: Colour
    clay: Colour
    """The chips and dust that fall off a brick wall."""
    dusting: Dusting
    leaves: tuple[Colour, Colour]
    """The darkest and the lightest."""
    motes: Motes
    landmarks: tuple[str, ...]
    """Models placed once each beside the board."""
    growth: tuple[str, ...]
    """Models scattered in clumps; repeat a name to make it commoner."""
    litter: tuple[str, ...]
    """Small models strewn between those. The first also grows along the foot of walls."""
    shallows: tuple[str, ...] = ()
    """Models that grow at the water's edge."""
    verge: float = 1.0
    """How thickly the land's cover lies along walls. It must not be taken for part of them."""
    dark: bool = False
    """It is night there, and lamps are lit."""
    wintry: bool = False
    """Its dusting lies on the scenery too."""

    def lit(self, colour: Colour, sunshine: float = 1.0) -> Colour:
        """How a level surface of this colour comes out of the shaders."""
        _, sun_height, _ = SUN_DIRECTION
        share_of_sun = sunshine * sun_height
        channels = []
        for own, sky, sun in zip(colour, self.sky_light, self.sun, strict=True):
            light = sky + sun * share_of_sun
            channels.append(min(own * sqrt(light), 1.0))
        red, green, blue = channels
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
        dusting=Dusting(rgb("#86a83c"), share=0.14),
        leaves=(rgb("#2f9a48"), rgb("#7fcc40")),
        motes=Motes(rgb("#fff6d0"), number=50, size=0.8, wind=(5, -0.7, 2), alpha=0.7),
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
        dusting=Dusting(rgb("#f2dcac"), share=0.16),
        leaves=(rgb("#3f9a48"), rgb("#92bc3c")),
        motes=Motes(rgb("#ffe2b0"), number=130, size=0.7, wind=(34, -0.5, -7), alpha=0.55),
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
        soil=rgb("#5e5856"),
        kerb=rgb("#98a0b2"),
        clay=rgb("#c05a46"),
        dusting=Dusting(rgb("#f2f6fc"), share=0.56),
        leaves=(rgb("#1f7a5c"), rgb("#3f9f74")),
        motes=Motes(WHITE, number=260, size=0.95, wind=(4, -9, -2), alpha=0.9),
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
        soil=rgb("#605638"),
        kerb=rgb("#b0aeb4"),
        clay=rgb("#c4704e"),
        dusting=Dusting(rgb("#6f9c48"), share=0.16),
        leaves=(rgb("#30a058"), rgb("#70c860")),
        motes=Motes(rgb("#b8ff60"), number=60, size=1.1, wind=(1, 0.3, 0.6), alpha=1, glow=1),
        landmarks=("cottage", "lamp", "tent", "lamp", "windmill", "lamp", "fence", "crates"),
        growth=("pine", "pine", "oak", "oak", "shrub", "rock"),
        litter=("tuft", "tuft", "tuft", "tuft", "tuft", "flowers", "toadstools"),
        shallows=("lily", "reeds"),
        dark=True,
    ),
)
BY_NAME: Final = {theme.name: theme for theme in _THEMES}


def theme_of(level: AnyLevel, stage_number: int) -> Theme:
    """The level's own theme, or else the one that goes with the stage's number."""
    return BY_NAME[theme_name(level, stage_number)]
