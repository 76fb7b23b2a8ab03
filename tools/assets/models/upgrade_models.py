"""Upgrades and medals. An upgrade's icon shows the part that it bolts to a place of its own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tanks3d.view.render.quality import CLOSE, NEAR
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import arc, polygon, star, symmetric
from tools.assets.modelling.shapes import Finish, Shape, group
from tools.assets.models.finishes import BLACK, GOLD, IRON, RED, SATIN, SHINY, WHITE, WOOD
from tools.assets.models.item_models import SILVER
from tools.assets.models.specialist_models import landmine

BLUE = Finish("#2f7fe0", gloss=SHINY)
JET = Finish("#58c8ff", "glow")
SPARK = Finish("#fff27a", "glow")
ICE = Finish("#9fe8ff", gloss=SHINY)
COPPER = Finish("#e07a3c", gloss=SHINY, metal=0.4)
CLAY = Finish("#dc6a40")
GREEN = Finish("#4fae4a", gloss=SATIN)
BOLT = np.array([(0.4, 1), (-0.6, -0.15), (-0.05, -0.15), (-0.4, -1), (0.6, 0.15), (0.05, 0.15)])


def jet(kit: Kit) -> Shape:
    """Its flame points back."""
    pod = kit.lathe([(-1.4, 1.35), (-0.9, 0.9), (-0.5, 1.3), (1.4, 1.3), (2.4, 0)], SILVER, 0.3)
    flame = kit.lathe([(-4.6, 0), (-2.3, 1.1), (-1.4, 0.9)], JET, 0.8)
    return group(pod, flame, kit.drum(1.36, 0.7, RED).at(y=0.2)).forwards()


def gun(kit: Kit, length: float = 5, radius: float = 0.5) -> Shape:
    breech = kit.box(2.8 * radius, 2.8 * radius, 2, RED, 0.3).at(0, -1.4 * radius, 0.5)
    tube = kit.drum(radius, length - 1, SILVER) + kit.drum(1.35 * radius, 1, IRON).at(y=length - 1)
    return (
        breech
        + (tube + kit.when(NEAR, kit.disc(0.8 * radius, BLACK).at(y=length + 0.02))).forwards()
    )


def shell(kit: Kit) -> Shape:
    case = kit.lathe([(0, 1.15), (0.3, 1.15), (0.35, 1), (2.4, 1)], GOLD)
    return case + kit.lathe([(2.4, 1), (3.6, 0.75), (4.6, 0)], COPPER, 0.6)


def drill(kit: Kit) -> Shape:
    turns = np.linspace(0, 6 * np.pi, 36)
    thread = [
        ((1.5 - t / 14) * np.cos(t), 0.9 + t / 4.4, (1.5 - t / 14) * np.sin(t)) for t in turns
    ]
    bit = kit.lathe([(0.8, 1.5), (5.6, 0)], SILVER) + kit.drum(1.7, 0.8, BLUE)
    return (
        bit + kit.when(NEAR, Kit(NEAR).tube(thread, np.linspace(0.3, 0.08, 36), IRON))
    ).forwards()


def bomb(kit: Kit) -> Shape:
    fuse = kit.tube([(0, 1.8, 0), (0.2, 2.5, 0), (0.9, 2.7, 0)], 0.13, WOOD, 0.4)
    spark = kit.plate(star(6, 0.8, 0.35), 0.3, SPARK, 0).at(1.1, 2.8)
    return group(
        kit.ball(1.55, RED), kit.when(NEAR, kit.drum(0.5, 0.6, IRON).at(y=1.35), fuse, spark)
    )


def cannons(kit: Kit, apart: float) -> Shape:
    mouth = kit.lathe([(-0.9, 0), (-0.7, 1.15), (2.2, 0.8), (2.3, 1.1), (2.9, 1.1)], IRON, 0.2)
    rest = kit.disc(0.7, BLACK).at(y=2.92) + kit.when(
        NEAR, kit.hoop(1.05, 0.2, GOLD).row(2, y=1.3).at(y=0.8)
    )
    return (mouth + rest).sideways().at(apart).paired()


def shield(kit: Kit) -> Shape:
    outline = symmetric((0, 3), (2.6, 2.3), (2.4, -1), (0, -3.2))
    bolts = (kit.ball(0.26, GOLD).at(x * 0.62, y * 0.62, 0.55) for x, y in outline)
    return group(
        kit.plate(outline, 0.6, BLUE, 0.2), kit.plate(outline * 0.8, 1, SILVER, 0.2), *bolts
    )


def mine(kit: Kit) -> Shape:
    return landmine(kit, GOLD).scaled(0.5)


def crystals(kit: Kit) -> Shape:
    spire = (
        kit.lathe([(0, 0.55), (2.9, 0.85), (4.2, 0)], ICE, sides=kit.pick(4, 4, 6, 6))
        .creased(20)
        .graded(0, 4, (0.45, 0.7, 1), 1.05)
    )
    return spire + spire.scaled(0.68).turned("z", 36).turned("y", 8).around(kit.pick(2, 2, 4, 4))


def magnet(kit: Kit) -> Shape:
    """Its poles point down."""
    bow = np.insert([(-1.3, -0.6), *arc(1.3, -90, 90, kit.pick(2, 2, 8, 10)), (1.3, -0.6)], 2, 0, 1)
    return kit.tube(bow, 0.6, RED) + kit.drum(0.62, 0.9, SILVER).at(1.3, -1.5).paired()


def crane(kit: Kit) -> Shape:
    jib = kit.tube([(0, 0, 0), (0, 4.6, -0.6), (0, 5, -3.4)], 0.28, IRON, 0.5)
    return jib + magnet(kit).scaled(0.85).turned("x", 30).at(0, 4, -4)


def coil(kit: Kit) -> Shape:
    windings = kit.when(NEAR, kit.hoop(0.8, 0.24, COPPER).row(4, y=0.55).at(y=1.5))
    column = kit.drum(1.25, 0.5, IRON) + kit.drum(0.75, 3, COPPER)
    return group(column, windings, kit.ball(1.15, SPARK).at(y=3.7))


def bricks(kit: Kit) -> Shape:
    brick = kit.box(2, 1, 1.3, CLAY, 0.15)
    return group(
        *(
            brick.shaded(1 - 0.1 * (n % 2)).row(3 - n, x=2.12).at(y=1.08 * n)
            for n in range(kit.pick(1, 2, 3, 3))
        )
    )


def pennant(kit: Kit) -> Shape:
    cloth = kit.plate([(0, 0), (4.4, 0), (3.4, -1.4), (4.4, -2.8), (0, -2.8)], 0.2, BLUE, 0)
    badge = kit.plate(star(5, 1.15, 0.5), 0.4, GOLD, 0).at(1.7, -1.45)
    return kit.drum(0.18, 6, GOLD) + (cloth + badge).turned("x", 40).at(0.1, 6).mirrored()


def soldier(kit: Kit) -> Shape:
    eyes = kit.when(NEAR, kit.ball(0.14, BLACK).at(0.33, 1.95, 0.82).paired())
    helmet = kit.lathe([(2.2, 1.25), (2.35, 1.05), (3, 0.8), (3.3, 0)], GREEN, 0.4)
    face = kit.when(NEAR, kit.ball(0.9, Finish("#f6c9a0")).at(y=2))
    return group(
        kit.lathe([(0, 1.15), (1, 1.05), (1.5, 0.4)], GREEN, 0.4).shaded(0.75), face, eyes, helmet
    )


def lightning(kit: Kit, finish: Finish) -> Shape:
    top = kit.plate(BOLT[[0, 1, 2, 5]], 0.3, finish, 0)
    return (
        top
        + top.turned("z", 180)
        + kit.plate([(-0.3, -0.15), (0.1, -0.15), (0.3, 0.15), (-0.1, 0.15)], 0.3, finish, 0)
    )


def _stripes(kit: Kit) -> Shape:
    stripe = kit.plate([(0, 0), (2.4, 1.1), (2.4, 2), (0, 0.9)], 0.5, GOLD, 0).paired()
    return stripe.row(2, y=1.3).at(y=-2.6) + kit.plate(star(5, 2.3, 1), 0.8, GOLD, 0.15).at(y=1.7)


def _trowel(kit: Kit) -> Shape:
    blade = kit.plate(symmetric((0, -2.6), (1.1, -0.3), (0, 0.2)), 0.2, SILVER, 0)
    return blade + kit.drum(0.3, 1.9, WOOD)


def _salvo(kit: Kit) -> Shape:
    flash = kit.plate(star(6, 1.5, 0.7), 0.3, SPARK, 0).at(4.7, 0, 1)
    guns = (cannons(kit, 1.3).tinted(lambda _: 2.2) + flash.paired()).turned("z", 32)
    return guns + kit.ball(2.1, GOLD) + kit.drum(1, 0.5, WHITE).forwards().at(z=1.8)


class Upgrade(NamedTuple):
    fitted: Callable[[Kit], Shape] | None
    icon: Callable[[Kit], Shape]


_UPGRADES = {
    "turbo": Upgrade(
        lambda kit: jet(kit).at(6, 3.4, -7.6).paired(),
        lambda kit: jet(kit).turned("y", 80).row(2, x=-0.8, y=3).turned("z", 24),
    ),
    "twin": Upgrade(
        lambda kit: gun(kit).at(3.1, 10.2, 1.2).paired().named("barrel"),
        lambda kit: (
            gun(kit, 5, 0.62).turned("z", 180).row(2, x=2).turned("x", -68).turned("z", -40)
        ),
    ),
    "heavy": Upgrade(
        lambda kit: shell(kit).scaled(0.8).row(2, z=1.9).at(6.5, 5.2, 4.6),
        lambda kit: shell(kit).scaled(1.3, 1, 1.3).turned("x", 14).turned("z", -28),
    ),
    "piercing": Upgrade(
        lambda kit: drill(kit).scaled(0.85).at(5.6, 3.4, 7).paired(),
        lambda kit: drill(kit).turned("x", -72).turned("z", -45),
    ),
    "splash": Upgrade(lambda kit: bomb(kit).at(-6.4, 6.7, 4.8), bomb),
    "broadside": Upgrade(
        lambda kit: cannons(kit, 7.4).at(y=5.4),
        _salvo,
    ),
    "plating": Upgrade(None, lambda kit: shield(kit).turned("y", -16)),
    "minelayer": Upgrade(
        lambda kit: mine(kit).turned("x", -38).at(0, 4, -8.8),
        lambda kit: mine(kit).turned("x", 50),
    ),
    "frost": Upgrade(
        lambda kit: crystals(kit).at(6.3, 5.2, -5.6), lambda kit: crystals(kit).turned("x", 14)
    ),
    "salvage": Upgrade(
        lambda kit: crane(kit).at(2.6, 9, -3.6).named("turret"),
        lambda kit: magnet(kit).turned("x", -18).turned("z", 35),
    ),
    "dynamo": Upgrade(
        lambda kit: coil(kit).at(-6.3, 5.2, -5.8),
        lambda kit: (
            coil(kit).turned("x", 14)
            + lightning(kit, SPARK).scaled(1.2).turned("z", -25).at(2.1, 3.4).paired()
        ),
    ),
    "masons": Upgrade(
        lambda kit: bricks(kit).scaled(0.85).at(0, 7.6, -6.6),
        lambda kit: (
            bricks(kit).turned("y", -18).turned("x", 20)
            + _trowel(kit).turned("z", -40).at(2.2, 3.6, 2)
        ),
    ),
    "veteran": Upgrade(lambda kit: pennant(kit).at(-2.7, 9.4, -3.2).named("turret"), _stripes),
    "crew": Upgrade(
        lambda kit: soldier(kit).at(3.9, 5.8, 4.2).paired(),
        lambda kit: soldier(kit).turned("y", -14).at(1.2).paired().turned("x", 6),
    ),
}
BOLT_ONS = {
    f"upgrade_{name}": Model(upgrade.fitted, grounded=False, occlusion=0.3)
    for name, upgrade in _UPGRADES.items()
    if upgrade.fitted
}


def _medal(kit: Kit, outline: np.ndarray, ribbon: Finish, emblem: Shape) -> Shape:
    band = kit.plate([(-0.9, 2), (1, 2), (3.6, 7), (1.1, 7)], 0.3, ribbon, 0)
    thread = kit.plate([(-0.2, 2), (0.3, 2), (2.65, 7), (2.05, 7)], 0.4, WHITE, 0)
    face = kit.plate(outline, 1, GOLD, 0.3) + kit.plate(outline * 0.8, 1.2, ribbon, 0.1).shaded(0.8)
    return group(
        (band + thread).at(z=-0.6), (band + thread).mirrored().at(z=-1), face, emblem.at(z=0.8)
    )


def award_icons() -> dict[str, Shape]:
    kit = Kit(CLOSE, 3)
    heart = kit.plate(symmetric((0, 1), (1.1, 2), (2.4, 0.8), (0, -2.2)), 0.6, WHITE, 0.15, 0.9)
    wall = bricks(kit).scaled(0.72, 0.9, 0.4).tinted(lambda _: (1.15, 2.3, 3.6)).at(y=-1.1)
    crest = symmetric((0, 4.2), (3.9, 3.3), (3.7, -1.6), (0, -4.6))
    medals = {
        "unbeaten": _medal(kit, polygon(32, 4.2), RED, heart),
        "untouched": _medal(kit, crest, BLUE, wall),
        "swift": _medal(kit, star(8, 4.8, 3.8), GREEN, lightning(kit, WHITE).scaled(2.7)),
    }
    return {f"upgrade_{name}": upgrade.icon(kit) for name, upgrade in _UPGRADES.items()} | {
        f"medal_{name}": shape for name, shape in medals.items()
    }
