"""The recipes of the everyday effects, which every game shares.

An effect is some bursts of particles and sprays of shards. Later ones draw over earlier ones.
"""

from dataclasses import replace
from typing import Final, TypeAlias

from tanks3d.view.effects.particles import Burst, Fade
from tanks3d.view.effects.shards import Spray
from tanks3d.view.render.colours import WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LIGHT, LYING, ON_TOP

Effect: TypeAlias = tuple[Burst | Spray, ...]

FLAME: Final = Fade(rgb("#fffbc0"), rgb("#ff7a14"))
SMOKE: Final = Fade(rgb("#3c363e"), rgb("#77727a"))
DUST: Final = Fade(rgb("#e2bd9c"), rgb("#cdb8a4"))
SCRAP: Final = Fade(rgb("#c9d0dc"), rgb("#5c606c"))
FROST: Final = Fade(WHITE, rgb("#7fd8ff"))
GOLD: Final = Fade(WHITE, rgb("#ffc83a"))
FIRELIGHT: Final = Fade(rgb("#ffb860"), rgb("#ff5a18"))

_EMBERS: Final = Fade(rgb("#ffa028"), rgb("#8c2418"))
_SPARKS: Final = Burst(
    Frame.SPARKLE,
    life=0.3,
    size=(4, 1),
    colour=FLAME,
    count=6,
    spread=13,
    rise=30,
    gravity=160,
    glow=0.3,
)
POP: Final = Burst(Frame.FLASH, life=0.11, size=(6, 11), spread=0.1, spin=0.1, glow=0.2)
WISP: Final = Burst(
    Frame.PUFF, life=1.2, size=(2.5, 8), colour=SMOKE, alpha=0.5, spread=3, rise=14, spin=1
)
SPARKLES: Final = Burst(
    Frame.SPARKLE,
    life=0.7,
    size=(6, 2),
    colour=GOLD,
    count=9,
    spread=20,
    rise=16,
    spin=2,
    stance=ON_TOP,
    glow=0.2,
)
_CHIPS_OF_METAL: Final = Spray("chip", count=5, size=2.2, colour=SCRAP.last, speed=30, rise=52)
_FIRE: Final = Spray(
    "fireball",
    count=9,
    size=11,
    colour=rgb("#ff8a1c"),
    life=0.7,
    speed=34,
    rise=15,
    gravity=0,
    spin=2,
    delay=0.12,
)


def ripple(colour: Colour, size: float) -> Burst:
    """A ring that spreads over the ground to this size."""
    return Burst(
        Frame.RING,
        life=0.45,
        size=(size / 5, size),
        colour=Fade(colour, colour),
        stance=LYING,
        glow=0.15,
        alpha=0.8,
    )


def shine(size: float, life: float, alpha: float = 1, colour: Fade = FIRELIGHT) -> Burst:
    """A moment's light on everything around."""
    return Burst(
        Frame.GLOW,
        life=life,
        size=(size, size * 1.1),
        colour=colour,
        alpha=alpha,
        glow=1,
        stance=LIGHT,
        extra=True,
    )


MUZZLE: Final = (
    shine(size=44, life=0.14, alpha=0.8),
    Burst(
        Frame.PUFF,
        life=0.4,
        size=(2.5, 6),
        colour=Fade(WHITE, SMOKE.last),
        alpha=0.45,
        rise=7,
        spread=1,
        spin=1,
    ),
    Burst(Frame.FLASH, life=0.08, size=(8, 5), glow=0.2),
)
BRICK_HIT: Final = (
    shine(size=34, life=0.16, alpha=0.6),
    Burst(
        Frame.PUFF,
        life=0.55,
        size=(4, 10),
        colour=DUST,
        count=2,
        alpha=0.6,
        spread=7,
        rise=9,
        spin=1,
    ),
    Spray("chip", count=4, size=3.6, speed=17, rise=36),
    POP,
)
STEEL_HIT: Final = (shine(size=34, life=0.16, alpha=0.7), _SPARKS, POP)
STEEL_BROKEN: Final = (replace(_CHIPS_OF_METAL, size=3.4, colour=rgb("#6a7fa6")), *STEEL_HIT)
LEAVES: Final = (Spray("chip", count=8, size=2, colour=rgb("#58b844"), gravity=90, rise=24),)
EDGE_HIT: Final = (
    Burst(
        Frame.PUFF,
        life=0.4,
        size=(3, 8),
        colour=Fade(WHITE, DUST.last),
        count=2,
        alpha=0.6,
        spread=4,
        rise=6,
        spin=1,
    ),
    POP,
)
SHIELD_HIT: Final = (
    shine(size=40, life=0.2, alpha=0.7, colour=FROST),
    replace(_SPARKS, colour=FROST),
    Burst(Frame.RING, life=0.2, size=(3, 13), colour=FROST),
)
ARMOR_HIT: Final = (
    Spray("chip", count=2, size=5, colour=rgb("#eef1ee"), speed=26, rise=55),
    *STEEL_HIT,
)
TURRET: Final = Spray("", count=1, size=1, life=1.15, speed=16, rise=74, spin=7)
"""It has no model: the wrecked tank gives its own turret as the shape."""
EXPLOSION: Final = (
    shine(size=110, life=0.6),
    Burst(Frame.GLOW, life=0.3, size=(36, 42), colour=FIRELIGHT, stance=LYING, glow=1, alpha=0.5),
    Burst(
        Frame.PUFF,
        life=1.4,
        size=(7, 15),
        colour=SMOKE,
        count=4,
        alpha=0.6,
        spread=9,
        rise=19,
        spin=1,
        delay=(0.25, 0.45),
    ),
    _FIRE,
    _CHIPS_OF_METAL,
    replace(_SPARKS, count=9, spread=30, life=0.6, rise=55),
    Burst(Frame.FLASH, life=0.12, size=(16, 28), spread=0.1, spin=0.3, glow=0.3),
)
GREATER_BLAST: Final = (
    shine(size=170, life=1.1),
    ripple(rgb("#ffd9a0"), size=84),
    replace(_FIRE, count=10, size=14, life=0.85, speed=44, rise=24, delay=0.55),
    replace(_CHIPS_OF_METAL, count=8, colour=GOLD.last, speed=44, rise=80, life=1.9),
)
"""What makes an explosion a great one."""
GREAT_EXPLOSION: Final = (*GREATER_BLAST, *EXPLOSION)
SMOULDER: Final = (WISP,)
BURNING: Final = (
    *SMOULDER,
    shine(size=60, life=0.4, alpha=0.35),
    replace(_FIRE, count=2, size=3.6, speed=12, rise=13, delay=0.15),
)
ICE_SPRAY: Final = (
    Burst(
        Frame.SPARKLE, life=0.45, size=(3, 1), colour=FROST, count=5, spread=11, rise=14, gravity=60
    ),
)
GLITTER: Final = (
    shine(size=70, life=0.5, alpha=0.6, colour=GOLD),
    ripple(GOLD.last, size=44),
    SPARKLES,
)
THEFT: Final = (ripple(_EMBERS.last, size=60), replace(SPARKLES, colour=_EMBERS))
FREEZE: Final = (ripple(FROST.last, size=40), replace(SPARKLES, colour=FROST, count=4))
# These four are the bonus games'.
TAP: Final = (shine(size=26, life=0.15, alpha=0.5, colour=FROST), replace(POP, size=(4, 7)))
KICK: Final = (
    Burst(
        Frame.PUFF,
        life=0.4,
        size=(3, 7),
        colour=Fade(WHITE, DUST.last),
        count=4,
        alpha=0.7,
        spread=9,
        rise=3,
        spin=1,
    ),
)
JET: Final = (
    Burst(Frame.PUFF, life=0.24, size=(5, 1.5), colour=FLAME, spread=1, rise=-34, spin=1, glow=0.3),
)
EXHAUST: Final = (
    Burst(
        Frame.PUFF,
        life=0.6,
        size=(2, 5),
        colour=Fade(SCRAP.first, WHITE),
        count=1,
        alpha=0.55,
        spread=1,
        rise=7,
        spin=1,
    ),
)

WAKE: Final = (
    Burst(
        Frame.PUFF,
        life=0.7,
        size=(2.5, 6),
        colour=DUST,
        count=1,
        alpha=0.26,
        spread=2,
        rise=4,
        spin=1,
        extra=True,
    ),
)
"""The dust behind a player's tank."""
MASONRY: Final = (
    Burst(
        Frame.PUFF,
        life=0.6,
        size=(6, 12),
        colour=Fade(WHITE, DUST.last),
        count=9,
        alpha=0.6,
        spread=24,
        rise=6,
        spin=1,
    ),
)


def firework(colour: Colour) -> Effect:
    """A ball of sparks, made of rings that rise or sink, and confetti."""
    own = Fade(colour, colour)
    sparks = Burst(
        Frame.SPARKLE,
        life=1.3,
        size=(3.4, 2),
        colour=own,
        count=14,
        spread=20,
        rise=6,
        gravity=20,
        spin=3,
        glow=0.08,
    )
    return (
        shine(size=130, life=0.7, alpha=0.45, colour=own),
        Burst(Frame.GLOW, life=0.35, size=(18, 40), colour=own, glow=0.3, alpha=0.45),
        replace(sparks, spread=12, rise=24),
        replace(sparks, spread=19, rise=15),
        replace(sparks, spread=19, rise=-3),
        replace(sparks, colour=Fade(WHITE, colour), spread=23),
        Spray("chip", count=9, size=1.3, colour=colour, life=2.6, speed=16, rise=8, gravity=34),
    )
