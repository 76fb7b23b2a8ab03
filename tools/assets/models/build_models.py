"""The rarer upgrades, the fusions and the starting tanks: what each bolts on, and its icon.

`upgrade_models.py` has the plainer upgrades, and the parts that these share with them.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tanks3d.view.render.quality import CLOSE, NEAR
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import polygon, star, symmetric
from tools.assets.modelling.shapes import Finish, Piece, Shape, group
from tools.assets.models.finishes import (
    BLACK,
    EMBER,
    GOLD,
    IRON,
    PAINT,
    RED,
    SATIN,
    SHINY,
    STONE,
    WHITE,
    WOOD,
)
from tools.assets.models.item_models import SILVER
from tools.assets.models.tank_models import player
from tools.assets.models.tank_parts import GUN_HEIGHT, ROOF
from tools.assets.models.upgrade_models import (
    COPPER,
    GREEN,
    ICE,
    JET,
    SPARK,
    crystals,
    lightning,
    shell,
)

ORANGE = Finish("#ff8a1c", gloss=SATIN)
FIRE = Finish("#ffb030", "glow")
VIOLET = Finish("#c690ff", "glow")
LIME = Finish("#b8ff4a", "glow")
ROSE = Finish("#ff8ad8", "glow")
SLATE = Finish("#66708c", gloss=SHINY, metal=0.4)
YELLOW = Finish("#ffd83a", gloss=SATIN)
CLOUD = Finish("#6a62a0")
BONE = Finish("#fff0d0", gloss=SHINY)


# Parts


def spring(kit: Kit) -> Shape:
    rings = kit.hoop(1.1, 0.28, SILVER).row(3, y=0.8).at(y=1.2)
    return group(kit.drum(0.5, 2.6, IRON), rings, kit.drum(1.6, 0.8, GREEN).at(y=2.4))


def hammer(kit: Kit) -> Shape:
    head = kit.box(3.8, 2, 2, SILVER, 0.3) + kit.box(1.2, 2.2, 2.2, RED, 0.2).at(y=-0.1)
    return kit.drum(0.38, 3.6, WOOD) + head.at(y=3.4)


def battery(kit: Kit, charge: Finish = JET) -> Shape:
    bands = kit.drum(1.28, 0.5, charge, 0).row(3, y=0.85).at(y=1.4)
    return group(kit.drum(1.2, 3.3, IRON), bands, kit.drum(0.5, 0.6, SILVER).at(y=3.3))


def spiked_ball(kit: Kit) -> Shape:
    spike = kit.lathe([(1, 0.55), (2.4, 0)], SILVER)
    upper = spike.turned("z", 50).around(4).turned("y", 45)
    return group(kit.ball(1.4, SLATE), spike, spike.turned("z", 100).around(4), upper)


def flame(kit: Kit) -> Shape:
    outer = kit.lathe([(0, 0.5), (0.8, 1.4), (2, 1), (3.8, 0)], EMBER, 0.6)
    inner = kit.lathe([(0.1, 0.3), (0.7, 0.9), (1.4, 0.6), (2.5, 0)], FIRE, 0.4)
    return outer + inner.at(z=0.8)


def canister(kit: Kit) -> Shape:
    return kit.drum(1.15, 3.4, ORANGE, 0.4) + kit.drum(1.2, 0.5, BLACK, 0).row(2, y=1.8).at(y=1.4)


def plough(kit: Kit, finish: Finish = YELLOW) -> Shape:
    """A wedge that points forwards."""
    half = kit.slab([(0, 0), (1.5, 0), (0.6, 1.6), (0.9, 3.2), (0, 3.2)], 7.6, finish, 0.2)
    stripes = kit.when(NEAR, kit.box(0.9, 0.2, 1, BLACK, 0).row(3, x=2.4).at(0, 3.2, 0.45))
    return (half + stripes).at(x=3.7).turned("y", 16).paired()


def tower(kit: Kit) -> Shape:
    merlons = kit.box(0.8, 0.7, 0.6, STONE, 0.1).at(0, 3.8, 1.1).around(kit.pick(4, 4, 6, 6))
    shaft = kit.lathe([(0, 1.4), (2.8, 1), (3, 1.5), (3.8, 1.5), (3.8, 0)], STONE)
    return group(shaft, merlons, kit.ball(0.85, VIOLET).at(y=4.7))


def magazine(kit: Kit) -> Shape:
    rounds = shell(kit).scaled(0.55, 0.75, 0.55).at(1.25, 0.4).around(kit.pick(4, 4, 6, 6))
    return group(kit.drum(2.1, 1.3, IRON), kit.drum(2.15, 0.4, RED, 0).at(y=0.4), rounds)


def mirror(kit: Kit) -> Shape:
    """It faces forwards."""
    frame = kit.plate(polygon(6, 2.2), 0.4, GOLD, 0.1)
    glass = kit.plate(polygon(6, 1.75), 0.6, ICE, 0.1)
    gleam = kit.plate(star(4, 1.1, 0.25), 0.2, Finish("#ffffff", "glow"), 0).at(0.5, 0.5, 0.35)
    return group(frame, glass, kit.when(NEAR, gleam))


def charges(kit: Kit) -> Shape:
    """Blocks of reactive armour, facing forwards."""
    block = kit.plate(polygon(4, 1.1), 0.9, RED, 0.15) + kit.ball(0.3, GOLD).at(z=0.45)
    return block.row(3, x=1.8)


def slab(kit: Kit) -> Shape:
    """A riveted plate, facing forwards."""
    outline = [(-4, -1.5), (4, -1.5), (4.6, 1.5), (-4.6, 1.5)]
    rivets = kit.ball(0.3, SILVER).row(4, x=2.2).row(2, y=1.6).at(z=0.45)
    return kit.plate(outline, 0.9, SLATE, 0.2) + kit.when(NEAR, rivets)


def howitzer(kit: Kit, finish: Finish = GREEN) -> Shape:
    tube = kit.lathe([(0, 0.9), (0.6, 1.2), (3.4, 1.1), (3.5, 1.4), (4.1, 1.4)], finish, 0.15)
    mouth = kit.disc(1, BLACK).at(y=4.12)
    return (tube + mouth).turned("x", 28) + kit.drum(1.6, 0.6, IRON)


def reactor(kit: Kit) -> Shape:
    cage = kit.hoop(1.7, 0.22, SILVER).turned("x", 90).around(3)
    return kit.ball(1.4, EMBER) + cage


def dish(kit: Kit) -> Shape:
    bowl = kit.lathe([(0, 0.3), (0.5, 1.5), (1.1, 2), (1.1, 1.8), (0.5, 0)], WHITE)
    feed = kit.drum(0.15, 2, IRON) + kit.ball(0.45, EMBER).at(y=2.1)
    return (bowl + feed).turned("x", 50).at(y=1.8) + kit.drum(0.35, 2, IRON)


def tesla(kit: Kit) -> Shape:
    rings = group(*(kit.hoop(1.4 - 0.3 * n, 0.25, COPPER).at(y=1 + 0.9 * n) for n in range(3)))
    return group(kit.drum(0.45, 3.6, IRON), rings, kit.ball(0.95, VIOLET).at(y=4.2))


def drone(kit: Kit) -> Shape:
    rotor = kit.hoop(1.1, 0.2, SILVER) + kit.box(2, 0.1, 0.4, IRON, 0)
    arm = kit.box(2.4, 0.3, 0.4, IRON, 0).at(1.2, -0.2) + rotor.at(2.6, 0.3)
    eye = kit.ball(0.55, LIME).at(0, 0, 1.1)
    return group(kit.ball(1.3, WHITE).scaled(1, 0.75, 1.1), eye, arm.around(4).turned("y", 45))


def saw(kit: Kit, hub: Finish = IRON) -> Shape:
    """It lies level."""
    tooth = kit.prism([(1.9, -0.9), (3.1, 0.7), (1.9, 0.5)], 0.3, SILVER, 0)
    return group(kit.drum(2.2, 0.35, SLATE, 0), tooth.around(9), kit.drum(0.7, 0.6, hub))


def rails(kit: Kit, length: float) -> Shape:
    """They point forwards."""
    rail = kit.box(0.9, 1.5, length, WHITE, 0.2).at(1.6, -0.75).paired()
    coils = kit.hoop(2.2, 0.3, JET).forwards().row(3, z=length / 4)
    return rail + coils


def dragon_head(kit: Kit) -> Shape:
    """It faces forwards."""
    skull = kit.slab([(-2, 0), (3.2, 0.3), (3.2, 1.3), (0.6, 2.3), (-2, 2)], 3.2, RED, 0.3)
    jaw = kit.slab([(-2, -1.4), (2.6, -1.9), (2.6, -1.2), (-2, 0)], 2.8, RED, 0.2).shaded(0.75)
    horn = kit.lathe([(0, 0.55), (3, 0)], BONE).turned("x", -55).at(1.1, 1.8, -1.2)
    fang = kit.lathe([(0, 0.3), (0.9, 0)], BONE).turned("x", 180).at(1.2, 0.3, 2.6)
    eye = kit.ball(0.45, SPARK).at(1.45, 1.6, 0.5)
    throat = kit.ball(1, FIRE).at(0, -0.4, 1)
    return group(skull, jaw, throat, (horn + fang + eye).paired())


def cloud(kit: Kit) -> Shape:
    small = kit.ball(1.4, CLOUD).at(2.1, -0.3).paired()
    return group(kit.ball(2, CLOUD), small, kit.ball(1.3, CLOUD).at(0.6, -0.5, 1.4).shaded(1.2))


def snowflake(kit: Kit) -> Shape:
    twig = kit.plate([(-0.2, 0), (0.2, 0), (0, 1.5)], 0.4, ICE, 0).turned("z", 45).at(y=1.9)
    arm = kit.plate(symmetric((0, 0), (0.4, 1.4), (0, 4)), 0.5, ICE, 0) + twig.paired()
    return arm.around(6, "z") + kit.plate(polygon(6, 0.9), 0.8, JET, 0)


def meteor(kit: Kit) -> Shape:
    """Its tail points up."""
    tail = kit.lathe([(0, 1.5), (1.6, 1.3), (5.4, 0)], EMBER, 0.6).at(z=-0.4)
    core = kit.lathe([(0, 1), (1.4, 0.8), (3.6, 0)], FIRE, 0.4).at(z=0.6)
    return group(tail, core, kit.ball(1.45, Finish("#6a4636")).at(z=0.6))


def rocket(kit: Kit) -> Shape:
    """It points up, and is striped like a wasp."""
    body = kit.lathe([(0, 0.7), (3, 0.7), (4.4, 0)], YELLOW, 0.4)
    stripes = kit.drum(0.74, 0.5, BLACK, 0).row(2, y=1.1).at(y=1.4)
    fin = kit.plate([(0.6, 0), (1.5, -0.5), (0.6, 1.2)], 0.15, WHITE, 0)
    return group(body, stripes, kit.when(NEAR, fin.around(4)))


def rocket_pod(kit: Kit) -> Shape:
    rockets = rocket(kit).scaled(0.8).forwards().row(2, x=1.3).at(0, 1, -0.4)
    stripe = kit.box(3.1, 2.1, 0.6, BLACK, 0.1).row(2, z=1.4)
    return group(kit.box(3, 2, 3.4, YELLOW, 0.3), stripe, rockets).turned("x", -18)


def tusk(kit: Kit, finish: Finish = BONE) -> Shape:
    """It points forwards, and curves up."""
    path = [(0, 0, 0), (0, 0.1, 2), (0, 1, 3.8), (0, 2.8, 4.8)]
    return kit.tube(path, np.array((1.2, 1, 0.6, 0.05)), finish, 0.8)


def spiked_wheel(kit: Kit) -> Shape:
    """It faces forwards."""
    spikes = kit.plate(star(8, 3.4, 2.3), 0.8, GOLD, 0.1)
    return group(spikes, kit.plate(polygon(8, 2.2), 1.3, IRON, 0.2), kit.ball(0.9, EMBER).at(z=0.5))


def _burst(kit: Kit, radius: float, finish: Finish = SPARK) -> Shape:
    """A flash behind an icon."""
    return kit.plate(star(9, radius, 0.62 * radius), 0.2, finish, 0).at(z=-3)


def _bounce(kit: Kit) -> Shape:
    wall = kit.plate([(-3.6, -3), (3.6, -3), (3.6, -2), (-3.6, -2)], 1, SLATE, 0.2)
    path = kit.tube([(-3.2, 2.6, 0), (0, -1.6, 0), (1.4, 0.3, 0)], 0.32, LIME)
    return group(wall, path, shell(kit).scaled(0.8).turned("z", -38).at(1.3, 0.2))


# What each thing bolts on, and its icon


class Look(NamedTuple):
    fitted: Callable[[Kit], Shape]
    icon: Callable[[Kit], Shape]


def _on_turret(shape: Shape) -> Shape:
    return shape.named("turret")


_UPGRADES = {
    "ricochet": Look(
        lambda kit: spring(kit).scaled(0.8).forwards().at(3.4, 2.6, 6.4).paired(), _bounce
    ),
    "concussion": Look(
        lambda kit: hammer(kit).scaled(0.7).turned("x", 70).at(-6.4, 6.2, -0.6),
        lambda kit: hammer(kit).turned("y", 20).turned("z", 35) + _burst(kit, 2.4).at(-3, 3),
    ),
    "capacitor": Look(
        lambda kit: _on_turret(battery(kit).scaled(0.8).forwards().at(-4.6, 8.6, -1.6)),
        lambda kit: battery(kit).turned("x", 18).turned("z", -25),
    ),
    "shrapnel": Look(
        lambda kit: spiked_ball(kit).scaled(0.8).at(6.4, 6.6, 1),
        lambda kit: spiked_ball(kit).turned("x", 50) + _burst(kit, 2.8, FIRE),
    ),
    "napalm": Look(
        lambda kit: canister(kit).sideways().at(-1.7, 6.4, -8.2),
        lambda kit: canister(kit).turned("x", 14) + flame(kit).at(y=3.2),
    ),
    "plough": Look(
        lambda kit: plough(kit).at(0, 0.5, 9.4),
        lambda kit: plough(kit).scaled(1, 1.9, 1.6).turned("y", -32).turned("x", 24),
    ),
    "watchtower": Look(
        lambda kit: tower(kit).scaled(0.75).at(-3.4, 6, -6),
        lambda kit: tower(kit).turned("x", 16),
    ),
    "autoloader": Look(
        lambda kit: _on_turret(magazine(kit).scaled(0.8).turned("z", -90).at(4, 8.8, -1)),
        lambda kit: magazine(kit).turned("x", 30),
    ),
    "mirror": Look(
        lambda kit: mirror(kit).scaled(0.9).turned("x", -30).at(-4.4, 8.6, 6.6),
        lambda kit: mirror(kit).turned("y", -18),
    ),
    "reactive": Look(
        lambda kit: charges(kit).turned("x", -50).turned("y", 90).at(7.8, 5, -3.4).paired(),
        lambda kit: charges(kit).row(2, y=1.8).turned("y", -15) + _burst(kit, 4.2, FIRE),
    ),
    "ironclad": Look(
        lambda kit: (
            slab(kit).scaled(1.4, 1, 1).turned("x", -20).turned("y", 90).at(8.3, 2.8).paired()
        ),
        lambda kit: slab(kit).row(3, y=2.5, z=-0.6).turned("y", -20).turned("x", 8),
    ),
    "howitzer": Look(
        lambda kit: howitzer(kit).scaled(0.9).at(3.6, 6, -5.8),
        lambda kit: howitzer(kit).turned("y", 55).turned("x", 20),
    ),
    "overcharge": Look(
        lambda kit: _on_turret(reactor(kit).at(0, 9.2, -5.4)),
        lambda kit: reactor(kit).turned("x", 25) + _burst(kit, 2.7),
    ),
    "seeker": Look(
        lambda kit: _on_turret(dish(kit).scaled(0.8).at(-2.6, 9.8, 1)),
        lambda kit: dish(kit).turned("y", 40),
    ),
    "coil": Look(
        lambda kit: tesla(kit).at(-6.4, 5.2, 2),
        lambda kit: (
            tesla(kit).turned("x", 14)
            + lightning(kit, VIOLET).scaled(1.4).turned("z", -50).at(2.2, 4.4).paired()
        ),
    ),
    "drone": Look(
        lambda kit: group(kit.drum(1.6, 0.5, IRON), kit.hoop(1.2, 0.2, LIME).at(y=0.5)).at(
            6.4, 5.6, -2
        ),
        lambda kit: drone(kit).turned("x", 38),
    ),
    "blades": Look(
        lambda kit: saw(kit).scaled(0.7).at(7.4, 4.4, 5.8).paired(),
        lambda kit: saw(kit).turned("x", 70).row(2, x=2.6, y=-1.8, z=1.5),
    ),
}

_FUSIONS = {
    "railgun": Look(
        lambda kit: rails(kit, 10).at(0, GUN_HEIGHT, 9).named("barrel"),
        lambda kit: (
            (rails(kit, 9) + kit.drum(0.5, 13, JET).forwards().at(z=-4.5))
            .turned("y", 62)
            .turned("z", 36)
        ),
    ),
    "dragon": Look(
        lambda kit: dragon_head(kit).scaled(1.15).at(0, GUN_HEIGHT, 9.6).named("barrel"),
        lambda kit: (
            (dragon_head(kit) + flame(kit).forwards().at(0, -0.5, 2.4))
            .turned("y", 62)
            .turned("x", 12)
        ),
    ),
    "blizzard": Look(
        lambda kit: _on_turret(crystals(kit).scaled(0.9).turned("z", -38).at(3, 9).around(5)),
        lambda kit: snowflake(kit).turned("y", -14),
    ),
    "tempest": Look(
        lambda kit: _on_turret(
            (tesla(kit).scaled(1.1) + kit.hoop(2.6, 0.25, VIOLET).at(y=4.4)).at(0, ROOF, -1)
        ),
        lambda kit: cloud(kit).at(y=2.4) + lightning(kit, SPARK).scaled(2.6).at(0, -0.8, 2.6),
    ),
    "meteors": Look(
        lambda kit: howitzer(kit, ORANGE).scaled(0.85).row(3, x=2.6).at(0, 8, -6.4),
        lambda kit: group(
            meteor(kit), meteor(kit).scaled(0.6).at(3, 1.6), meteor(kit).scaled(0.5).at(-2.8, 2)
        ).turned("z", -32),
    ),
    "juggernaut": Look(
        lambda kit: group(
            tusk(kit, GOLD).at(6.4, 3, 7),
            spiked_wheel(kit).turned("y", 90).at(9, 3.6).row(2, z=7.4),
        ).paired(),
        lambda kit: spiked_wheel(kit) + tusk(kit).turned("y", 80).at(1.4, -2.2, 1).paired(),
    ),
    "hornets": Look(
        lambda kit: _on_turret(rocket_pod(kit).at(5.4, 10, -1).paired()),
        lambda kit: group(
            *(rocket(kit).at(y=1.6).turned("z", angle) for angle in (-62, -20, 22))
        ).turned("x", 10),
    ),
    "halo": Look(
        lambda kit: _on_turret(kit.hoop(3.6, 0.4, ROSE).at(0, ROOF + 4, -1)),
        lambda kit: (
            kit.hoop(4, 0.45, ROSE) + saw(kit, GOLD).scaled(0.62).at(4, 0.5).around(4)
        ).turned("x", 58),
    ),
}


def _hare(kit: Kit) -> Shape:
    """Ears, a racing wing and two great exhausts."""
    ear = kit.ball(1, WHITE).scaled(1.1, 3.6, 0.5) + kit.ball(0.6, ROSE).scaled(1, 4.2, 0.6).at(
        z=0.3
    )
    ears = ear.at(y=3).turned("z", -24).turned("x", -12).at(1.7, ROOF - 0.6, -2.4).paired()
    wing = kit.box(15, 0.5, 2.6, WHITE, 0.2).at(0, 7.6, -8.4)
    fin = kit.slab([(-9.8, 6), (-7, 5), (-7, 8), (-10.2, 9.4)], 0.5, RED, 0).at(7.4)
    exhaust = (kit.drum(1.2, 2.4, SILVER) + kit.ball(0.9, FIRE).at(y=0.1)).forwards()
    return group(_on_turret(ears), wing, (fin + exhaust.at(3.4, 3, -9.6)).paired())


def _rhino(kit: Kit) -> Shape:
    """A horn, a plough and great shoulders."""
    shoulder = kit.box(4.2, 2.6, 6.4, SLATE, 0.8, 0.6).at(6.6, 5, 3.4)
    haunch = kit.box(4.2, 2, 5, SLATE, 0.8, 0.6).at(6.6, 5, -4.6)
    horn = tusk(kit).scaled(1.3).turned("x", -25).at(0, ROOF - 1, 1.4)
    return group(
        (shoulder + haunch).paired(),
        plough(kit, SLATE).scaled(1.1, 1.3, 1).at(0, 0.4, 9.2),
        _on_turret(horn),
    )


def _tinker(kit: Kit) -> Shape:
    """Cogwheels, a wind-up key and goggles."""
    cog = kit.prism(star(9, 2.9, 2.2), 0.9, COPPER, 0) + kit.drum(0.9, 1.3, GOLD)
    cogs = cog.at(6.6, 5.4, -4.4) + cog.scaled(0.7).at(6.6, 5.4, 0.2)
    bow = kit.hoop(1.5, 0.45, GOLD).at(1.7, 0, -3.4).paired()
    key = (bow + kit.drum(0.5, 3, GOLD).forwards().at(z=-3)).at(0, 7.4, -6.4)
    lens = (kit.drum(1.3, 1.2, COPPER) + kit.ball(1, JET).at(y=0.9)).turned("x", 55)
    return group(cogs.paired(), key, _on_turret(lens.at(1.5, ROOF - 0.4, 1.2).paired()))


def _hornet(kit: Kit) -> Shape:
    return rocket(kit).at(y=-2.2).forwards()


def _icicle(kit: Kit) -> Shape:
    return kit.lathe([(-2.2, 0), (-1.2, 0.8), (2.6, 0)], ICE, sides=5).creased(20).forwards()


_TANKS = {"hare": _hare, "rhino": _rhino, "tinker": _tinker}
"""The ranger is the usual tank, with nothing added."""
_LOOKS = {f"upgrade_{name}": look for name, look in _UPGRADES.items()} | {
    f"fusion_{name}": look for name, look in _FUSIONS.items()
}
_FITTED = {name: look.fitted for name, look in _LOOKS.items()}
_FITTED |= {f"tank_{name}": build for name, build in _TANKS.items()}
_FITTED |= {"drone": drone, "blade": saw, "hornet": _hornet, "icicle": _icicle}
BUILD_PARTS = {name: Model(build, grounded=False, occlusion=0.3) for name, build in _FITTED.items()}


def _in_yellow(piece: Piece) -> Piece:
    return replace(piece, colours=piece.colours * YELLOW.rgb)


def _portrait(kit: Kit, added: Shape) -> Shape:
    """A starting tank in the first player's yellow, from its front quarter."""
    painted = [
        _in_yellow(piece) if piece.finish.material == PAINT.material else piece
        for piece in player(kit, stars=1).pieces
    ]
    return (Shape(tuple(painted)) + added).turned("y", -38).turned("x", 26)


def build_icons() -> dict[str, Shape]:
    kit = Kit(CLOSE, 3)
    icons = {name: look.icon(kit) for name, look in _LOOKS.items()}
    kit = Kit(NEAR)
    icons["tank_ranger"] = _portrait(kit, Shape())
    for name, build in _TANKS.items():
        icons[f"tank_{name}"] = _portrait(kit, build(kit))
    return icons
