"""The colours and effects of a kit's weapons. None is red, which is kept for what can hurt you."""

from dataclasses import replace
from typing import Final

from tanks3d.view.effects import blasts, bursts
from tanks3d.view.effects.bursts import DUST, FLAME, FROST, Effect, ripple, shine
from tanks3d.view.effects.particles import Burst, Fade
from tanks3d.view.effects.shards import Spray
from tanks3d.view.render.colours import WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame

CYAN: Final = rgb("#3cc8ff")
VIOLET: Final = rgb("#a868ff")
AMBER: Final = rgb("#ff9a1c")
YELLOW: Final = rgb("#ffe45c")
LIME: Final = rgb("#a8f03c")
ROSE: Final = rgb("#ff8ad8")
ICE: Final = FROST.last
STORM_CLOUD: Final = rgb("#b4a4f0")


def _sparks(colour: Colour, count: int, spread: float) -> Burst:
    return Burst(
        Frame.SPARKLE,
        life=0.4,
        size=(5, 1),
        colour=Fade(WHITE, colour),
        count=count,
        spread=spread,
        rise=26,
        gravity=110,
        glow=0.2,
    )


def _light(colour: Colour, size: float) -> Burst:
    return shine(size, life=0.25, alpha=0.6, colour=Fade(colour, colour))


def _shock(colour: Colour, size: float) -> Burst:
    return replace(ripple(colour, size), frame=Frame.SHOCK)


_HEART: Final = Fade(FLAME.first, YELLOW)
_FIREBALLS: Final = Spray(
    "fireball", count=2, size=6, colour=AMBER, life=0.3, speed=10, rise=10, gravity=0, spin=2
)

ARC: Final[Effect] = (_light(VIOLET, 50), _sparks(VIOLET, count=5, spread=12))
BOLT: Final[Effect] = (
    _light(VIOLET, 120),
    ripple(VIOLET, 46),
    _sparks(YELLOW, count=9, spread=22),
    Burst(Frame.FLASH, life=0.12, size=(14, 24), spread=0.1, spin=0.3, glow=0.3),
)
RAIL_WAKE: Final[Effect] = (
    Burst(Frame.RING, life=0.5, size=(4, 13), colour=Fade(WHITE, CYAN), alpha=0.8, glow=0.1),
    replace(_light(CYAN, 50), alpha=0.35),
)
"""It is played again and again along the rail's path."""
METEOR: Final[Effect] = (*blasts.bomb(side=24), ripple(AMBER, 40))
LOB: Final[Effect] = blasts.bomb(side=20)
QUAKE: Final[Effect] = (
    _shock(YELLOW, 110),
    replace(ripple(DUST.first, 100), life=0.6),
    replace(ripple(YELLOW, 70), delay=(0.1, 0.1)),
)
UPHEAVAL: Final[Effect] = (
    Burst(Frame.PUFF, life=0.7, size=(6, 13), colour=DUST, count=2, alpha=0.6, spread=8, rise=9),
    Spray("chip", count=3, size=3, colour=rgb("#5a4634"), speed=14, rise=60),
)
"""It is played in a circle around a quake."""
FROST_NOVA: Final[Effect] = (
    _light(ICE, 90),
    ripple(ICE, 80),
    Burst(Frame.PUFF, life=0.7, size=(7, 15), colour=FROST, count=7, alpha=0.55, spread=30, spin=1),
    _sparks(ICE, count=12, spread=36),
)
DRONE_SHOT: Final[Effect] = (_sparks(LIME, count=3, spread=6),)
HORNET_LAUNCH: Final[Effect] = (
    ripple(YELLOW, 44),
    replace(bursts.WISP, colour=Fade(WHITE, DUST.last), count=5, spread=12, life=0.6),
)
REFLECTION: Final[Effect] = (_light(ROSE, 50), ripple(ROSE, 30), _sparks(ROSE, count=6, spread=14))


def flame(width: float, delay: float) -> Effect:
    """One of the tongues of a dragon's breath, which widen as they leave the gun."""
    outer = Burst(
        Frame.PUFF,
        life=0.42,
        size=(width, width * 1.3),
        colour=Fade(AMBER, FLAME.last),
        count=3,
        spread=width / 3,
        rise=9,
        spin=2,
        delay=(delay, delay),
    )
    inner = replace(outer, life=0.3, size=(width * 0.7, width * 0.5), colour=_HEART, count=2)
    light = replace(_light(AMBER, 60), alpha=0.3)
    return light, replace(_FIREBALLS, size=width * 0.6), outer, inner
