"""The recipes of what bosses, hazards and upgrades do."""

from dataclasses import replace
from functools import cache
from typing import Final

from tanks3d.view.effects import bursts
from tanks3d.view.effects.bursts import DUST, FLAME, FROST, GOLD, SMOKE, Effect, shine
from tanks3d.view.effects.particles import Burst
from tanks3d.view.effects.shards import Spray
from tanks3d.view.render.colours import ALARM, WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame

SOFT: Final = rgb("#4dffc8")
"""Whatever has this colour is where to shoot."""
_MENDING: Final = (WHITE, rgb("#7dff6a"))
_FIRE: Final = Spray("fireball", 6, 8, rgb("#ff8a1c"), 0.5, 30, 20, gravity=0, spin=2, delay=0.06)
_CLODS: Final = Spray("chip", 6, 2.4, rgb("#5a4634"), speed=26, rise=66)
_SPARKS: Final = Burst(Frame.SPARKLE, 0.45, (4, 1), FLAME, 8, 1, 24, 44, 160, glow=0.3)
_CLOUD: Final = Burst(Frame.PUFF, 0.8, (5, 12), DUST, 7, 0.5, 24, 5, spin=1)


def _shock(colour: Colour, size: float) -> Burst:
    return replace(bursts.ripple(colour, size), frame=Frame.SHOCK)


@cache
def bomb(side: int) -> Effect:
    """Its fire fills the ground that was marked, and is gone before anybody has to see past it."""
    large = min(side / 28, 3)
    return (
        shine(80 * large, 0.35, 0.55),
        replace(_shock(FLAME[1], 1.5 * side), extra=True),
        replace(_CLOUD, count=4, colour=SMOKE, spread=side / 2, rise=16, extra=True),
        replace(_FIRE, count=8, size=8.5 * large**0.6, speed=2.2 * side, rise=30),
        _CLODS,
        Burst(Frame.FLASH, 0.12, (14 * large, 26 * large), spread=0.1, spin=0.3, glow=0.3),
    )


@cache
def splash(side: int) -> Effect:
    """There is one for every shot, so it is slight."""
    ring = replace(_shock(FLAME[1], side * 1.1), life=0.3, extra=True)
    return ring, replace(_SPARKS, count=6, spread=side / 2, life=0.3, rise=22)


MINE: Final = bomb(22)
LAUNCH: Final = (
    *bursts.MUZZLE,
    replace(_CLOUD, count=3, colour=(WHITE, SMOKE[1]), spread=6, rise=26),
)
SALVO: Final = (Burst(Frame.FLASH, 0.08, (6, 4)),)
"""For each gun after the first, whose lights would add up to white."""
SCORCHED: Final = (
    replace(_SPARKS, count=3, spread=12),
    replace(bursts.SMOULDER[0], life=0.7, extra=True),
)
DEFLECTED: Final = (
    shine(30, 0.14, 0.3, (WHITE, WHITE)),
    replace(_SPARKS, count=4, colour=(WHITE, bursts.SCRAP[0]), spread=9, life=0.3, rise=26),
    Burst(Frame.PIP, 0.35, (4, 6.5), (WHITE, bursts.SCRAP[0]), rise=16),
)
SOFT_HIT: Final = (
    shine(36, 0.16, 0.3, (SOFT, SOFT)),
    replace(_SPARKS, count=5, colour=(WHITE, SOFT), spread=14),
    bursts.STEEL_HIT[-1],
)
BASE_HIT: Final = (*bursts.STEEL_BROKEN, _shock(ALARM, 60), _FIRE)
CRASH: Final = (_CLOUD, _CLODS, _SPARKS, replace(_shock(DUST[0], 56), glow=0), bursts.STEEL_HIT[-1])
SKID: Final = (replace(_CLOUD, count=2, spread=8, size=(4, 10), life=0.5),)
STEAM: Final = (Burst(Frame.PUFF, 0.7, (2.5, 7), (WHITE, WHITE), 1, 0.4, 5, 34, spin=1),)
MENDED: Final = (
    _shock(_MENDING[1], 46),
    replace(bursts.GLITTER[2], colour=_MENDING, count=7, spread=13, rise=22),
)
CHILL: Final = (*bursts.FREEZE, shine(50, 0.4, 0.25, FROST))
ARRIVAL: Final = (_shock(ALARM, 150), replace(_CLOUD, count=10, spread=40, size=(8, 18)), _CLODS)
FURY: Final = (_shock(ALARM, 130), *bomb(26))
ABLAZE: Final = (*bursts.SMOULDER, replace(_FIRE, count=2, size=3.6, speed=10, rise=16))
THROE: Final = (shine(70, 0.25, 0.35), replace(_FIRE, count=3, speed=18), replace(_SPARKS, count=4))
DOWNFALL: Final = (
    shine(320, 1.2, 0.5),
    replace(_shock(WHITE, 110), life=0.5),
    replace(_shock(FLAME[0], 300), life=0.8),
    replace(_shock(GOLD[1], 220), life=0.9, delay=(0.12, 0.12), extra=True),
    replace(_CLOUD, count=12, spread=78, size=(10, 24), life=1.3),
    replace(_FIRE, count=22, size=14, life=0.9, speed=84, rise=20, delay=0.25),
    replace(_FIRE, count=12, size=12, life=0.9, speed=26, rise=66, delay=0.4),
    Burst(Frame.PUFF, 2, (10, 26), SMOKE, 7, 0.6, 16, 26, spin=1, delay=(0.35, 0.8)),
    Spray("chip", 16, 4.6, None, 2.4, 72, 110),
    replace(_SPARKS, count=26, spread=86, life=1.3, rise=95, size=(6, 1)),
    Burst(Frame.FLASH, 0.2, (34, 80), spread=0.1, spin=0.3, glow=0.3),
)
PLATE: Final = Spray("", 1, 1, life=1.8, speed=46, rise=84, spin=6)
