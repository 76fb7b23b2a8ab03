"""The recipes of the effects of bosses, hazards and upgrades."""

from dataclasses import replace
from functools import cache
from typing import Final

from tanks3d.view.effects import bursts
from tanks3d.view.effects.bursts import DUST, FLAME, FROST, GOLD, SMOKE, Effect, shine
from tanks3d.view.effects.particles import Burst, Fade
from tanks3d.view.effects.shards import Spray
from tanks3d.view.render.colours import ALARM, WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame

SOFT: Final = rgb("#4dffc8")
"""The colour that shows where a boss can be hurt."""
_USUAL_BOMB_SIDE: Final = 28
_LARGEST_BOMB_SCALE: Final = 3
_MENDING: Final = Fade(WHITE, rgb("#7dff6a"))
_FIRE: Final = Spray(
    "fireball",
    count=6,
    size=8,
    colour=rgb("#ff8a1c"),
    life=0.5,
    speed=30,
    rise=20,
    gravity=0,
    spin=2,
    delay=0.06,
)
_CLODS: Final = Spray("chip", count=6, size=2.4, colour=rgb("#5a4634"), speed=26, rise=66)
_SPARKS: Final = Burst(
    Frame.SPARKLE,
    life=0.45,
    size=(4, 1),
    colour=FLAME,
    count=8,
    spread=24,
    rise=44,
    gravity=160,
    glow=0.3,
)
_CLOUD: Final = Burst(
    Frame.PUFF, life=0.8, size=(5, 12), colour=DUST, count=7, alpha=0.5, spread=24, rise=5, spin=1
)


def _shock(colour: Colour, size: float) -> Burst:
    return replace(bursts.ripple(colour, size), frame=Frame.SHOCK)


@cache
def bomb(side: int) -> Effect:
    """A blast that fills a marked square, and is gone before anybody has to see past it."""
    scale = min(side / _USUAL_BOMB_SIDE, _LARGEST_BOMB_SCALE)
    return (
        shine(size=80 * scale, life=0.35, alpha=0.55),
        replace(_shock(FLAME.last, size=1.5 * side), extra=True),
        replace(_CLOUD, count=4, colour=SMOKE, spread=side / 2, rise=16, extra=True),
        replace(_FIRE, count=8, size=8.5 * scale**0.6, speed=2.2 * side, rise=30),
        _CLODS,
        Burst(
            Frame.FLASH, life=0.12, size=(14 * scale, 26 * scale), spread=0.1, spin=0.3, glow=0.3
        ),
    )


@cache
def splash(side: int) -> Effect:
    """The burst of a blast shell. There is one for every shot, so it is slight."""
    ring = replace(_shock(FLAME.last, size=side * 1.1), life=0.3, extra=True)
    return ring, replace(_SPARKS, count=6, spread=side / 2, life=0.3, rise=22)


MINE: Final = bomb(side=22)
BARREL: Final = (
    shine(size=110, life=0.4, alpha=0.3),
    replace(_shock(FLAME.last, size=58), extra=True),
    replace(_FIRE, count=5, size=10, speed=70, rise=24),
    replace(_FIRE, count=2, size=9, speed=8, rise=80, life=0.65),
    replace(_CLOUD, count=2, colour=SMOKE, spread=8, rise=40, life=1.3, extra=True),
    replace(_CLODS, count=3, size=3.2, colour=rgb("#d8202c"), rise=100),
    replace(_SPARKS, count=4, spread=40, rise=70),
)
"""Barrels go off several at a time, so each has only a few of everything."""
LAUNCH: Final = (
    *bursts.MUZZLE,
    replace(_CLOUD, count=3, colour=Fade(WHITE, SMOKE.last), spread=6, rise=26),
)
SALVO: Final = (Burst(Frame.FLASH, life=0.08, size=(6, 4)),)
"""The flash of each gun after the first. It gives no light, or they would add up to white."""
SCORCHED: Final = (
    replace(_SPARKS, count=3, spread=12),
    replace(bursts.WISP, life=0.7, extra=True),
)
DEFLECTED: Final = (
    shine(size=30, life=0.14, alpha=0.3, colour=Fade(WHITE, WHITE)),
    replace(_SPARKS, count=4, colour=Fade(WHITE, bursts.SCRAP.first), spread=9, life=0.3, rise=26),
    Burst(Frame.PIP, life=0.35, size=(4, 6.5), colour=Fade(WHITE, bursts.SCRAP.first), rise=16),
)
SOFT_HIT: Final = (
    shine(size=36, life=0.16, alpha=0.3, colour=Fade(SOFT, SOFT)),
    replace(_SPARKS, count=5, colour=Fade(WHITE, SOFT), spread=14),
    bursts.POP,
)
BASE_HIT: Final = (*bursts.STEEL_BROKEN, _shock(ALARM, size=60), _FIRE)
CRASH: Final = (_CLOUD, _CLODS, _SPARKS, replace(_shock(DUST.first, size=56), glow=0), bursts.POP)
SKID: Final = (replace(_CLOUD, count=2, spread=8, size=(4, 10), life=0.5),)
STEAM: Final = (
    Burst(
        Frame.PUFF,
        life=0.7,
        size=(2.5, 7),
        alpha=0.4,
        spread=5,
        rise=34,
        spin=1,
    ),
)
MENDED: Final = (
    _shock(_MENDING.last, size=46),
    replace(bursts.SPARKLES, colour=_MENDING, count=7, spread=13, rise=22),
)
CHILL: Final = (*bursts.FREEZE, shine(size=50, life=0.4, alpha=0.25, colour=FROST))
ARRIVAL: Final = (
    _shock(ALARM, size=150),
    replace(_CLOUD, count=10, spread=40, size=(8, 18)),
    _CLODS,
)
FURY: Final = (_shock(ALARM, size=130), *bomb(side=26))
"""A boss entering its next phase."""
GUARD: Final = rgb("#b48cff")
"""The colour of a boss's shield. Players' shields are ice blue."""
SHUTTING: Final = (_shock(GUARD, size=70),)
STAGGER: Final = (_shock(GOLD.last, size=120), replace(_SPARKS, count=14, spread=40), bursts.POP)
ERUPTION: Final = (replace(_CLOUD, count=3, spread=14, life=0.5, rise=18), replace(_CLODS, count=4))
NEW_GROUND: Final = (replace(_CLOUD, count=5, spread=16, rise=12), replace(_CLODS, count=3))
ABLAZE: Final = (*bursts.SMOULDER, replace(_FIRE, count=2, size=3.6, speed=10, rise=16))
THROE: Final = (
    shine(size=70, life=0.25, alpha=0.35),
    replace(_FIRE, count=3, speed=18),
    replace(_SPARKS, count=4),
)
"""One of the small explosions on a dying boss, before its `DOWNFALL`."""
DOWNFALL: Final = (
    shine(size=320, life=1.2, alpha=0.5),
    replace(_shock(WHITE, size=110), life=0.5),
    replace(_shock(FLAME.first, size=300), life=0.8),
    replace(_shock(GOLD.last, size=220), life=0.9, delay=(0.12, 0.12), extra=True),
    replace(_CLOUD, count=12, spread=78, size=(10, 24), life=1.3),
    replace(_FIRE, count=22, size=14, life=0.9, speed=84, rise=20, delay=0.25),
    replace(_FIRE, count=12, size=12, life=0.9, speed=26, rise=66, delay=0.4),
    Burst(
        Frame.PUFF,
        life=2,
        size=(10, 26),
        colour=SMOKE,
        count=7,
        alpha=0.6,
        spread=16,
        rise=26,
        spin=1,
        delay=(0.35, 0.8),
    ),
    Spray("chip", count=16, size=4.6, colour=None, life=2.4, speed=72, rise=110),
    replace(_SPARKS, count=26, spread=86, life=1.3, rise=95, size=(6, 1)),
    Burst(Frame.FLASH, life=0.2, size=(34, 80), spread=0.1, spin=0.3, glow=0.3),
)
PLATE: Final = Spray("", count=1, size=1, life=1.8, speed=46, rise=84, spin=6)
"""It has no model: the boss gives the armour plate that it sheds as the shape."""
