"""The pieces of the three games' boards, and what flies off them."""

import numpy as np

from tanks3d.view.render.quality import CLOSE, NEAR, USUAL
from tanks3d.view.terrain.measures import COURSE, WALL_HEIGHT
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import rectangle, rounded
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft
from tools.assets.models.finishes import (
    BLACK,
    EMBER,
    GOLD,
    IRON,
    LAMP,
    METAL,
    PAINT,
    RED,
    SHINY,
    SNOW,
    WHITE,
    WOOD,
)  # fmt: skip

CLAY = Finish("#ffffff", "paint", 0.25)
MASONRY = Finish("#ffffff", "paint")
STEEL = Finish("#586e94", gloss=SHINY, metal=0.4)
BRIGHT_STEEL = Finish("#b4c6e2", gloss=SHINY, metal=0.4)
_PLAIN = Kit(USUAL)


def brick(kit: Kit) -> Shape:
    """Two pieces long. Walls are laid with it, and take their colour from brick.png."""
    if kit.detail < CLOSE:
        tiers = [(0, 0.3), (COURSE - 0.55, 0.12), (COURSE, 0.65)]
        rings = [
            np.insert(rectangle(8 - 2 * within, 4 - 2 * within), 1, y, 1) for y, within in tiers
        ]
        return loft(rings, CLAY, (False, True)).creased(60).graded(0, COURSE - 0.5, 0.66)
    block = Kit(NEAR).prism(rectangle(7.8, 3.8), COURSE - 0.06, CLAY, 0.45, both_ends=True)
    return block.graded(0, 0.5, 0.6)


def snow_cap(kit: Kit) -> Shape:
    """A pillow that lies on one brick."""
    tiers = [(0, 0.1), (0.95, 0.8)] if kit.detail < CLOSE else [(0, 0.2), (0.55, 0), (1.15, 0.9)]
    rings = [
        np.insert(rounded(rectangle(8 - 2 * within, 4 - 2 * within), 1, 1), 1, y, 1)
        for y, within in tiers
    ]
    return loft(rings, SNOW, (False, True)).creased(100)


def steel(kit: Kit) -> Shape:
    """One cell: a dark block, so that no grey tank melts into it, with a bright boss and bolts."""
    height = WALL_HEIGHT - 0.5
    block = kit.box(7.9, height, 7.9, STEEL, 0.7)
    boss = (
        Kit(min(kit.detail, NEAR)).box(4.4, 0.7, 4.4, BRIGHT_STEEL, 0, 0.7).at(y=height).shaded(0.8)
    )
    bolt = (
        kit.lathe([(0, 0.55), (0.3, 0.45), (0.42, 0)], BRIGHT_STEEL, sides=6)
        if kit.detail == CLOSE
        else kit.stud(0.6, BRIGHT_STEEL)
    )
    face = bolt.at(2.7, 0, 2.7).around(4)
    panel = _PLAIN.box(4.4, 0.35, 4, STEEL, 0, 0.4) + kit.when(
        CLOSE, kit.stud(0.5, BRIGHT_STEEL).at(2.75, 0, 2.5).paired().around(2)
    )
    sides = panel.forwards().at(0, height / 2, 3.95).around(4)
    return group(block, boss, kit.when(NEAR, face.at(y=height), sides))


def kerbstone(kit: Kit) -> Shape:
    """Eight pixels of the wall round the board, along x, standing 3 below the floor."""
    fine = Kit(NEAR)
    footing = _PLAIN.box(7.7, 2.7, 5.2, MASONRY, slope=0.12).shaded(0.72)
    upper = _PLAIN.box(7.7, 2.3, 4.9, MASONRY, slope=0.12).at(0, 2.75).shaded(0.84)
    return group(footing, upper, fine.box(7.9, 2, 5.6, MASONRY, 0.55).at(y=5)).at(y=-3)


def post(kit: Kit) -> Shape:
    """At a corner of that wall."""
    if not kit.fine:
        return kit.box(9, 10, 9, MASONRY, slope=1.2).at(y=-3)
    courses = [
        kit.box(8.6 - 0.3 * n, 2.9, 8.6 - 0.3 * n, MASONRY, 0.5)
        .at(y=2.9 * n - 3)
        .turned("y", 3 * (-1) ** n)
        .shaded(0.76 + 0.08 * n)
        for n in range(3)
    ]
    cap = kit.box(9.8, 1.6, 9.8, MASONRY, 0.6).at(y=5.7) + kit.box(7, 1.2, 7, MASONRY, 0.4, 1.4).at(
        y=7.3
    )
    return group(*courses, cap)


def banner(kit: Kit) -> Shape:
    """On each post by day."""
    cloth = [
        kit.plate(rectangle(1.5, 4.4 - 0.9 * n), 0.2, (RED, WHITE)[n % 2], 0).at(1 + 1.5 * n, 11)
        for n in range(4)
    ]
    waving = (
        group(*cloth)
        .bent(lambda p: p + np.sin(p[:, :1] * 1.05) * (0, 0, 0.6))
        .turned("x", -25)
        .at(0, 1, 4.6)
    )
    return group(kit.drum(0.32, 14, WOOD), kit.ball(0.7, GOLD).at(y=14.3), waving)


def chip(kit: Kit) -> Shape:
    """A lump of anything, one pixel across."""
    return Kit(kit.detail, 3).plate(rectangle(1, 0.62), 0.72, CLAY, 0.14)


def fireball(kit: Kit) -> Shape:
    return Kit(kit.detail, 4).ball(0.5, Finish("#ffffff", "glow"))


def block(kit: Kit) -> Shape:
    """One of Ricochet's."""
    return (
        Kit(kit.detail, 1.5)
        .box(15.4, 6.2, 7.4, PAINT, 1.1, 0.4 if kit.fine else 0.9)
        .graded(0, 6, 0.75)
    )


def deflector(kit: Kit) -> Shape:
    """40 pixels wide, then stretched. Its middle, which sends a shell straight, is gold."""
    blade = kit.box(39, 6.4, 3.6, BRIGHT_STEEL, 1).at(y=0.6)
    tips = kit.box(6, 7.3, 4.4, RED, 1.2).at(17.2).paired()
    strip = decal(rectangle(10, 1), Finish("#8fe8ff", "glow")).at(8.4, 7.04).paired()
    arms = kit.tube([(3.4, 3.6, -7), (7, 3.6, -1)], 0.7, IRON).paired()
    return group(blade, tips, strip, arms, kit.box(5, 7.4, 4.4, GOLD, 1.2))


def bumper(kit: Kit) -> Shape:
    """16 pixels of the rail that Ricochet's shells bounce off, along x and facing +z."""
    light = decal(rectangle(9, 1), Finish("#7fe4ff", "glow")).at(0, 8.05, 0.4)
    pad = kit.when(NEAR, kit.box(14.6, 4.4, 1.6, RED, 0.7).at(0, 2.4, 2))
    bolts = kit.when(NEAR, kit.stud(0.55, BRIGHT_STEEL).at(6.4, 8, 0).paired())
    return group(kit.box(15.8, 11, 5, STEEL, 0.7).at(y=-3), light, pad, bolts)


def stand(kit: Kit) -> Shape:
    """Terraces 48 pixels long, with a crowd that faces +z."""
    dice = np.random.RandomState(6)
    rows = []
    shirts = ("#e8483a", "#ffc524", "#2a7de8", "#fff8ec", "#3fb56a", "#f078b0")
    for tier in range(3):
        bench = kit.box(47, 4 + 3.4 * tier, 6, WOOD, 0.4).shaded(0.9 + 0.08 * tier)
        rows.append(bench.at(z=6 - 6 * tier))
        for x in np.arange(-20.5, 22, 4.6 if kit.fine else 8.2):
            shirt = Finish(dice.choice(shirts))
            skin = Finish(dice.choice(("#f6c9a0", "#c98e62", "#8a5a3a")))
            fan = kit.lathe(
                [(0, 1.7), (2.4, 1.4), (3.1, 0)] if kit.fine else [(0, 2.2), (4.4, 0)], shirt
            )
            fan += kit.when(NEAR, Kit(USUAL, 2).ball(1.25, skin).at(y=4))
            if dice.rand() > 0.12:
                rows.append(fan.at(x + dice.normal(0, 0.4), 4 + 3.4 * tier, 6 - 6 * tier))
    stripes = [_PLAIN.box(6, 0.4, 7, (RED, WHITE)[n % 2]).at(6 * n - 21) for n in range(8)]
    awning = (
        group(*stripes).turned("x", 12).at(0, 20, -8)
        + kit.drum(0.5, 20, IRON).at(22.5, 0, -9).paired()
    )
    return group(*rows, kit.when(NEAR, awning))


def spikes(kit: Kit) -> Shape:
    """One block of Dash, like the next two."""
    spike = kit.lathe([(1, 1.9), (5, 0.85)], METAL) + kit.lathe([(5, 0.85), (8, 0)], RED)
    return kit.box(8, 1.2, 16, IRON, 0.4) + spike.row(2, x=4).row(3, z=5.4)


def mine(kit: Kit) -> Shape:
    horn = kit.lathe([(2.6, 0.8), (5, 0)], WHITE)
    eye = kit.when(NEAR, kit.hoop(1.3, 0.35, IRON).at(y=2.8)) + kit.ball(1.1, EMBER, 90).at(y=2.6)
    return group(kit.ball(3.1, RED), horn.around(6, "z"), eye.turned("x", -90)).at(y=4)


def goal(kit: Kit) -> Shape:
    squares = [
        kit.box(4, 4, 2, WHITE if (across + up) % 2 else BLACK, 0.4).at(4 * across - 2, 4 * up, 8)
        for across in range(2)
        for up in range(2)
    ]
    return group(*squares, kit.drum(0.7, 8, LAMP).at(4.6, 0, 7).paired())


BOARD = {
    "brick": Model(brick, (USUAL, CLOSE), occlusion=0),
    "snow_cap": Model(snow_cap, (USUAL, CLOSE), occlusion=0),
    "steel": Model(steel, (USUAL, NEAR, CLOSE), occlusion=0.3),
    "kerbstone": Model(kerbstone, (USUAL,), grounded=False, occlusion=0),
    **{
        make.__name__: Model(make, grounded=False, occlusion=0)
        for make in (post, chip, fireball, bumper, mine)
    },
    **{
        make.__name__: Model(make, occlusion=0.3)
        for make in (banner, block, deflector, stand, spikes, goal)
    },
}
