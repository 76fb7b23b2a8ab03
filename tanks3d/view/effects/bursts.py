"""The recipes of the effects, shared by every game. Later entries draw over earlier ones."""

from dataclasses import replace
from typing import Final, TypeAlias

from tanks3d.view.effects.particles import Burst
from tanks3d.view.render.colours import WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

Effect: TypeAlias = tuple[Burst, ...]

FLAME: Final = (rgb("#fffbc0"), rgb("#ff7a14"))
SMOKE: Final = (rgb("#38333a"), rgb("#6f6a70"))
DUST: Final = (rgb("#d9a582"), rgb("#c4ab96"))
CLAY: Final = (rgb("#f07a48"), rgb("#d8623c"))
SCRAP: Final = (rgb("#c9d0dc"), rgb("#5c606c"))
FROST: Final = (WHITE, rgb("#7fd8ff"))
GOLD: Final = (WHITE, rgb("#ffc83a"))

_EMBERS: Final = (rgb("#ffa028"), rgb("#8c2418"))
_FIRELIGHT: Final = (rgb("#ffb050"), rgb("#ff6a20"))
_SPARKS: Final = Burst(Frame.SPARKLE, 0.3, (4.5, 1), FLAME, 6, spread=13, rise=30, gravity=160)
_POP: Final = Burst(Frame.FLASH, 0.11, (7, 13), spread=0.1, spin=0.1)
_CHUNKS: Final = Burst(
    Frame.CHUNK, 0.95, (3.4, 3), CLAY, 6, spread=13, rise=48, gravity=230, spin=6
)


def ripple(colour: Colour, size: float) -> Burst:
    return Burst(Frame.RING, 0.45, (size / 5, size), (colour, colour), stance=LYING, glow=0.5)


MUZZLE: Final = (
    Burst(Frame.PUFF, 0.35, (3, 7), (WHITE, SMOKE[1]), alpha=0.5, rise=7, spread=1, spin=1),
    Burst(Frame.FLASH, 0.08, (9, 6)),
)
BRICK_HIT: Final = (
    Burst(Frame.PUFF, 0.6, (4, 11), DUST, 3, alpha=0.75, spread=7, rise=9, spin=1),
    _CHUNKS,
    _POP,
)
STEEL_HIT: Final = (_SPARKS, _POP)
STEEL_BROKEN: Final = (replace(_CHUNKS, colour=SCRAP), *STEEL_HIT)
LEAVES: Final = (replace(_CHUNKS, colour=(rgb("#6cc447"), rgb("#2f9140")), gravity=120, rise=34),)
EDGE_HIT: Final = (Burst(Frame.PUFF, 0.4, (3, 8), (WHITE, DUST[1]), 2, 0.6, 4, 6, spin=1), _POP)
SHIELD_HIT: Final = (replace(_SPARKS, colour=FROST), Burst(Frame.RING, 0.2, (3, 13), FROST))
ARMOR_HIT: Final = (replace(_CHUNKS, size=(5, 4.5), colour=(WHITE, SCRAP[0]), count=3), *STEEL_HIT)
EXPLOSION: Final = (
    Burst(Frame.GLOW, 0.4, (52, 60), _FIRELIGHT, stance=LYING, glow=1, alpha=0.9),
    Burst(Frame.PUFF, 1.5, (8, 16), SMOKE, 5, 0.85, spread=10, rise=17, spin=1, delay=(0.12, 0.35)),
    Burst(Frame.PUFF, 0.55, (8, 16), _EMBERS, 6, spread=12, rise=18, spin=1, delay=(0, 0.08)),
    Burst(
        Frame.PUFF, 0.48, (7, 12), FLAME, 4, spread=5, rise=24, spin=1, delay=(0, 0.05), glow=0.2
    ),
    replace(_CHUNKS, colour=SCRAP, count=7, spread=26, rise=70, life=1.2),
    replace(_SPARKS, count=9, spread=30, life=0.55, rise=55),
    Burst(Frame.FLASH, 0.14, (20, 36), spread=0.1, spin=0.3),
)
GREAT_EXPLOSION: Final = (
    ripple(rgb("#ffd9a0"), 84),
    Burst(
        Frame.PUFF, 0.7, (9, 21), FLAME, 9, spread=20, rise=30, spin=1, delay=(0.1, 0.7), glow=0.25
    ),
    replace(_CHUNKS, colour=GOLD, count=12, spread=42, rise=85, life=1.8),
    *EXPLOSION,
)
SMOULDER: Final = (Burst(Frame.PUFF, 1.2, (3, 9), SMOKE, alpha=0.6, spread=3, rise=14, spin=1),)
BURNING: Final = (
    *SMOULDER,
    Burst(Frame.PUFF, 0.5, (6, 2), FLAME, spread=5, rise=16, spin=1, glow=0.4),
)
ICE_SPRAY: Final = (Burst(Frame.SPARKLE, 0.45, (3, 1), FROST, 5, spread=11, rise=14, gravity=60),)
GLITTER: Final = (
    ripple(GOLD[1], 44),
    Burst(Frame.SPARKLE, 0.7, (7, 2), GOLD, 9, spread=20, rise=16, spin=2, stance=ON_TOP),
)
THEFT: Final = (ripple(_EMBERS[1], 60), replace(GLITTER[1], colour=_EMBERS))
FREEZE: Final = (ripple(FROST[1], 40), replace(GLITTER[1], colour=FROST, count=4))
TAP: Final = (replace(_POP, size=(4, 7)),)
KICK: Final = (Burst(Frame.PUFF, 0.4, (3, 7), (WHITE, DUST[1]), 4, 0.7, 9, 3, spin=1),)
JET: Final = (Burst(Frame.PUFF, 0.24, (5, 1.5), FLAME, spread=1, rise=-34, spin=1, glow=0.3),)
EXHAUST: Final = (Burst(Frame.PUFF, 0.6, (2, 5), (SCRAP[0], WHITE), 1, 0.55, 1, 7, spin=1),)
MASONRY: Final = (Burst(Frame.PUFF, 0.6, (6, 12), (WHITE, DUST[1]), 9, 0.6, 24, 6, spin=1),)
