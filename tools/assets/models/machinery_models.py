"""The models of conveyor belts, fuel barrels and reflectors."""

from tanks3d.view.render.quality import CLOSE, NEAR, USUAL
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import rectangle
from tools.assets.modelling.shapes import Finish, Shape, decal, group
from tools.assets.models.finishes import BLACK, IRON, METAL, SATIN, SHINY

_FUEL_RED = Finish("#f01c2c", gloss=SHINY)
_WARNING_YELLOW = Finish("#ffd83a", gloss=SATIN)
_RAIL = Finish("#8e99ad", gloss=SATIN)
_PLINTH = Finish("#27405a", gloss=SATIN)
_GLASS = Finish("#37cfd6", gloss=SHINY, metal=0.4)
_GLEAM = Finish("#c8fff8", "glow")
_FLAME = [(0, -1.7), (1.3, -1), (1.4, 0.3), (0.6, 0), (0.2, 2), (-1.4, 0.1), (-1.2, -1)]
_BARREL_HEIGHT = 9
_BARREL_RADIUS = 3.5
_PLINTH_HEIGHT = 1.2
_BLADE_LENGTH = 17
_BLADE_HEIGHT = 7.5


def belt_rail(kit: Kit) -> Shape:
    """The kerb along the front edge of one cell."""
    rail = kit.box(8, 0.7, 1.1, _RAIL, edge=0.2)
    bolts = kit.when(NEAR, kit.stud(0.35, IRON).at(2, 0.7, 0).paired())
    return group(rail, bolts).at(z=3.45)


def fuel_barrel(kit: Kit) -> Shape:
    """A red drum with a yellow band. Its lid has a flame on it, for the view from above."""
    round_kit = Kit(max(kit.detail, NEAR))
    drum = kit.lathe([(0, _BARREL_RADIUS), (_BARREL_HEIGHT, _BARREL_RADIUS)], _FUEL_RED, sides=12)
    band_radius = _BARREL_RADIUS + 0.1
    band = kit.lathe([(3.3, band_radius), (5.7, band_radius)], _WARNING_YELLOW, sides=12)
    hoop = kit.hoop(_BARREL_RADIUS, 0.3, _FUEL_RED)
    rim = kit.hoop(_BARREL_RADIUS - 0.1, 0.35, METAL).at(y=_BARREL_HEIGHT)
    sign = round_kit.disc(2.3, _WARNING_YELLOW).at(y=_BARREL_HEIGHT + 0.08)
    flame = decal(_FLAME, BLACK).scaled(0.9).at(y=_BARREL_HEIGHT + 0.16)
    flames_on_the_band = decal(_FLAME, BLACK).scaled(0.55).forwards().turned("z", 180)
    return group(
        drum,
        band,
        sign,
        flame,
        kit.when(NEAR, rim, hoop.at(y=3), hoop.at(y=6)),
        kit.when(CLOSE, flames_on_the_band.at(0, 4.4, band_radius + 0.05).around(3)),
    )


def plinth(kit: Kit) -> Shape:
    """One cell of a reflector's base."""
    return kit.box(8, _PLINTH_HEIGHT, 8, _PLINTH, edge=0.3)


def reflector(kit: Kit) -> Shape:
    """A bright blade along x, between two posts, on a turntable."""
    turntable = Kit(NEAR).drum(6.4, 0.6, IRON)
    blade = kit.box(_BLADE_LENGTH, _BLADE_HEIGHT, 3, _GLASS, edge=0.5)
    crest = decal(rectangle(_BLADE_LENGTH - 1, 1.7), _GLEAM).at(y=_BLADE_HEIGHT + 0.06)
    streak = kit.plate([(-1.6, 1.4), (-0.4, 1.4), (1.6, 6.4), (0.4, 6.4)], 3.15, _GLEAM, edge=0)
    posts = kit.drum(1.7, _BLADE_HEIGHT + 0.8, METAL).at(_BLADE_LENGTH / 2).paired()
    streaks = streak.at(-3) + streak.scaled(0.5, 1, 1).at(3)
    return group(turntable, blade, crest, streaks, posts).at(y=_PLINTH_HEIGHT)


MACHINERY = {
    "belt_rail": Model(belt_rail, occlusion=0),
    "fuel_barrel": Model(fuel_barrel, (USUAL, NEAR, CLOSE), occlusion=0.2),
    "plinth": Model(plinth, occlusion=0),
    "reflector": Model(reflector, occlusion=0.2),
}
