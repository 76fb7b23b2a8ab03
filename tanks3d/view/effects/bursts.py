"""The recipes of the effects, shared by every game. Later entries draw over earlier ones."""

from dataclasses import replace
from typing import Final, TypeAlias

from tanks3d.view.effects.particles import Burst
from tanks3d.view.effects.shards import Spray
from tanks3d.view.render.colours import WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LIGHT, LYING, ON_TOP

Effect: TypeAlias = tuple[Burst | Spray, ...]

FLAME: Final = (rgb("#fffbc0"), rgb("#ff7a14"))
SMOKE: Final = (rgb("#3c363e"), rgb("#77727a"))
DUST: Final = (rgb("#e2bd9c"), rgb("#cdb8a4"))
SCRAP: Final = (rgb("#c9d0dc"), rgb("#5c606c"))
FROST: Final = (WHITE, rgb("#7fd8ff"))
GOLD: Final = (WHITE, rgb("#ffc83a"))
FIRELIGHT: Final = (rgb("#ffb860"), rgb("#ff5a18"))

_EMBERS: Final = (rgb("#ffa028"), rgb("#8c2418"))
_SPARKS: Final = Burst(
    Frame.SPARKLE, 0.3, (4, 1), FLAME, 6, spread=13, rise=30, gravity=160, glow=0.3
)
_POP: Final = Burst(Frame.FLASH, 0.11, (6, 11), spread=0.1, spin=0.1, glow=0.2)
_SCRAP: Final = Spray("chip", 5, 2.2, SCRAP[1], speed=30, rise=52)
_FIRE: Final = Spray("fireball", 9, 11, rgb("#ff8a1c"), 0.7, 34, 15, gravity=0, spin=2, delay=0.12)


def ripple(colour: Colour, size: float) -> Burst:
    return Burst(
        Frame.RING, 0.45, (size / 5, size), (colour, colour), stance=LYING, glow=0.15, alpha=0.8
    )


def shine(
    size: float, life: float, alpha: float = 1, colour: tuple[Colour, Colour] = FIRELIGHT
) -> Burst:
    return Burst(
        Frame.GLOW, life, (size, size * 1.1), colour, 1, alpha, glow=1, stance=LIGHT, extra=True
    )


MUZZLE: Final = (
    shine(44, 0.14, 0.8),
    Burst(Frame.PUFF, 0.4, (2.5, 6), (WHITE, SMOKE[1]), alpha=0.45, rise=7, spread=1, spin=1),
    Burst(Frame.FLASH, 0.08, (8, 5), glow=0.2),
)
BRICK_HIT: Final = (
    shine(34, 0.16, 0.6),
    Burst(Frame.PUFF, 0.55, (4, 10), DUST, 2, alpha=0.6, spread=7, rise=9, spin=1),
    Spray("chip", 4, 3.6, speed=17, rise=36),
    _POP,
)
STEEL_HIT: Final = (shine(34, 0.16, 0.7), _SPARKS, _POP)
STEEL_BROKEN: Final = (replace(_SCRAP, size=3.4, colour=rgb("#6a7fa6")), *STEEL_HIT)
LEAVES: Final = (Spray("chip", 8, 2, rgb("#58b844"), gravity=90, rise=24),)
EDGE_HIT: Final = (Burst(Frame.PUFF, 0.4, (3, 8), (WHITE, DUST[1]), 2, 0.6, 4, 6, spin=1), _POP)
SHIELD_HIT: Final = (
    shine(40, 0.2, 0.7, FROST),
    replace(_SPARKS, colour=FROST),
    Burst(Frame.RING, 0.2, (3, 13), FROST),
)
ARMOR_HIT: Final = (Spray("chip", 2, 5, rgb("#eef1ee"), speed=26, rise=55), *STEEL_HIT)
TURRET: Final = Spray("", 1, 1, life=1.15, speed=16, rise=74, spin=7)
"""A wrecked tank's own, blown off."""
EXPLOSION: Final = (
    shine(110, 0.6),
    Burst(Frame.GLOW, 0.3, (36, 42), FIRELIGHT, stance=LYING, glow=1, alpha=0.5),
    Burst(Frame.PUFF, 1.4, (7, 15), SMOKE, 4, 0.6, spread=9, rise=19, spin=1, delay=(0.25, 0.45)),
    _FIRE,
    _SCRAP,
    replace(_SPARKS, count=9, spread=30, life=0.6, rise=55),
    Burst(Frame.FLASH, 0.12, (16, 28), spread=0.1, spin=0.3, glow=0.3),
)
GREATER_BLAST: Final = (
    shine(170, 1.1),
    ripple(rgb("#ffd9a0"), 84),
    replace(_FIRE, count=10, size=14, life=0.85, speed=44, rise=24, delay=0.55),
    replace(_SCRAP, count=8, colour=GOLD[1], speed=44, rise=80, life=1.9),
)
"""What makes an explosion a great one."""
GREAT_EXPLOSION: Final = (*GREATER_BLAST, *EXPLOSION)
SMOULDER: Final = (Burst(Frame.PUFF, 1.2, (2.5, 8), SMOKE, alpha=0.5, spread=3, rise=14, spin=1),)
BURNING: Final = (
    *SMOULDER,
    shine(60, 0.4, 0.35),
    replace(_FIRE, count=2, size=3.6, speed=12, rise=13, delay=0.15),
)
ICE_SPRAY: Final = (Burst(Frame.SPARKLE, 0.45, (3, 1), FROST, 5, spread=11, rise=14, gravity=60),)
GLITTER: Final = (
    shine(70, 0.5, 0.6, GOLD),
    ripple(GOLD[1], 44),
    Burst(Frame.SPARKLE, 0.7, (6, 2), GOLD, 9, spread=20, rise=16, spin=2, stance=ON_TOP, glow=0.2),
)
THEFT: Final = (ripple(_EMBERS[1], 60), replace(GLITTER[2], colour=_EMBERS))
FREEZE: Final = (ripple(FROST[1], 40), replace(GLITTER[2], colour=FROST, count=4))
TAP: Final = (shine(26, 0.15, 0.5, FROST), replace(_POP, size=(4, 7)))
KICK: Final = (Burst(Frame.PUFF, 0.4, (3, 7), (WHITE, DUST[1]), 4, 0.7, 9, 3, spin=1),)
JET: Final = (Burst(Frame.PUFF, 0.24, (5, 1.5), FLAME, spread=1, rise=-34, spin=1, glow=0.3),)
EXHAUST: Final = (Burst(Frame.PUFF, 0.6, (2, 5), (SCRAP[0], WHITE), 1, 0.55, 1, 7, spin=1),)
WAKE: Final = (Burst(Frame.PUFF, 0.7, (2.5, 6), DUST, 1, 0.26, 2, 4, spin=1, extra=True),)
MASONRY: Final = (Burst(Frame.PUFF, 0.6, (6, 12), (WHITE, DUST[1]), 9, 0.6, 24, 6, spin=1),)


def firework(colour: Colour) -> Effect:
    """A ball of sparks, made of rings that rise or sink, and confetti."""
    own = (colour, colour)
    sparks = Burst(Frame.SPARKLE, 1.3, (3.4, 2), own, 14, 1, 20, 6, 20, 3, glow=0.08)
    return (
        shine(130, 0.7, 0.45, own),
        Burst(Frame.GLOW, 0.35, (18, 40), own, glow=0.3, alpha=0.45),
        *(replace(sparks, spread=wide, rise=up) for wide, up in ((12, 24), (19, 15), (19, -3))),
        replace(sparks, colour=(WHITE, colour), spread=23),
        Spray("chip", 9, 1.3, colour, 2.6, 16, 8, 34),
    )
