"""The places where a board can stand: palette, light and scenery."""

from dataclasses import dataclass
from math import hypot
from typing import Final

from tanks3d.rules.game import AnyLevel, theme_name
from tanks3d.view.render.colours import Colour, blend, rgb

_TO_SUN: Final = (-0.62, 0.72, 0.3)
SUN_DIRECTION: Final = tuple(axis / hypot(*_TO_SUN) for axis in _TO_SUN)


@dataclass(frozen=True, slots=True)
class Theme:
    sun: Colour
    sky_light: Colour
    zenith: Colour
    haze: Colour
    hills: Colour
    land: Colour
    patches: Colour
    soil: Colour
    kerb: Colour
    leaves: tuple[Colour, Colour]
    landmarks: tuple[str, ...]
    """Models placed once each beside the board."""
    growth: tuple[str, ...]
    """Models scattered in clumps; repeat a name to make it commoner."""
    litter: tuple[str, ...]
    dark: bool = False

    def lit(self, colour: Colour, sunshine: float = 1.0) -> Colour:
        """How a level surface of this colour comes out of the shaders."""
        share = sunshine * SUN_DIRECTION[1]
        lights = zip(colour, self.sky_light, self.sun, strict=True)
        red, green, blue = (min(own * (sky + sun * share), 1.0) for own, sky, sun in lights)
        return red, green, blue

    def leaf(self, share: float) -> Colour:
        return blend(*self.leaves, share)


BY_NAME: Final = {
    "meadow": Theme(
        sun=(0.66, 0.58, 0.42),
        sky_light=(0.57, 0.61, 0.7),
        zenith=rgb("#4f9be8"),
        haze=rgb("#cfe6ee"),
        hills=rgb("#7fb2a0"),
        land=rgb("#76ad52"),
        patches=rgb("#84ba58"),
        soil=rgb("#8a7d66"),
        kerb=rgb("#d9cfb8"),
        leaves=(rgb("#2f9140"), rgb("#6cc447")),
        landmarks=("cottage", "tent", "crates", "hedgehog", "tent", "crates"),
        growth=("oak", "oak", "oak", "pine", "pine", "rock"),
        litter=("tuft", "flowers"),
    ),
    "desert": Theme(
        sun=(0.74, 0.62, 0.42),
        sky_light=(0.58, 0.56, 0.62),
        zenith=rgb("#5aa4dc"),
        haze=rgb("#f6e0bc"),
        hills=rgb("#d9a078"),
        land=rgb("#d2b680"),
        patches=rgb("#dcc290"),
        soil=rgb("#94795c"),
        kerb=rgb("#f0dcb4"),
        leaves=(rgb("#4c8a3a"), rgb("#93b548")),
        landmarks=("mesa", "tent", "crates", "hedgehog", "tent", "mesa"),
        growth=("cactus", "cactus", "rock", "mesa"),
        litter=("tuft",),
    ),
    "snow": Theme(
        sun=(0.5, 0.46, 0.36),
        sky_light=(0.64, 0.69, 0.8),
        zenith=rgb("#7ba8dc"),
        haze=rgb("#e6eef8"),
        hills=rgb("#a9bcdc"),
        land=rgb("#d9e2ea"),
        patches=rgb("#ebf0f4"),
        soil=rgb("#6a7384"),
        kerb=rgb("#a8b2c4"),
        leaves=(rgb("#22705a"), rgb("#58a98a")),
        landmarks=("cabin", "snowman", "crates", "hedgehog", "cabin", "snowman"),
        growth=("snowy_pine", "snowy_pine", "pine", "rock"),
        litter=("tuft",),
    ),
    "night": Theme(
        sun=(0.36, 0.42, 0.5),
        sky_light=(0.5, 0.52, 0.66),
        zenith=rgb("#070b24"),
        haze=rgb("#2c3766"),
        hills=rgb("#171f45"),
        land=rgb("#31503c"),
        patches=rgb("#385a42"),
        soil=rgb("#625e5c"),
        kerb=rgb("#9a9aa6"),
        leaves=(rgb("#2c8a4e"), rgb("#5cb860")),
        landmarks=("cottage", "lamp", "tent", "lamp", "crates", "lamp"),
        growth=("pine", "pine", "oak", "rock"),
        litter=("tuft", "flowers"),
        dark=True,
    ),
}


def theme_of(level: AnyLevel, stage_number: int) -> Theme:
    return BY_NAME[theme_name(level, stage_number)]
