"""The enemies that Expedition adds. From above: an arrow, a keyhole, an X, a T and a needle."""

import numpy as np

from tanks3d.view.render.quality import CLOSE, FAR, NEAR, USUAL
from tools.assets.modelling.kit import EVERY_DETAIL, Kit, Model
from tools.assets.modelling.outlines import polygon, rectangle, symmetric
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft
from tools.assets.models import tank_parts as parts
from tools.assets.models.boss_models import IVORY, PLATE
from tools.assets.models.finishes import (
    BLACK,
    EMBER,
    HULL,
    IRON,
    METAL,
    PAINT,
    RED,
    SATIN,
    SHADE,
    WHITE,
)
from tools.assets.models.tank_models import armour_plate, enemy_chassis, enemy_turret
from tools.assets.models.tank_parts import DECK

WARNING = Finish("#ffd230", gloss=SATIN)
FLAME = Finish("#ffc24a", "glow")


def ram(kit: Kit) -> Shape:
    """A plough as wide as its square, and curled horns."""
    tiers = [(0.4, 9.2, 3.0), (3, 7.8, 2.2), (5.2, 6.8, 1.2)]
    stripes = kit.pick(1, 3, 5, 5)

    def slice_at(share: float) -> list[tuple[float, float, float]]:
        face = [(8 * share, y, tip + (end - tip) * share) for y, tip, end in tiers]
        return [*face, (8 * share, 5.4, 3.6 - 4 * share), (8 * share, 0.8, 3.6 - 3 * share)]

    plough = group(
        *(
            loft([slice_at(n / stripes), slice_at((n + 1) / stripes)], (WARNING, IRON)[n % 2])
            for n in range(stripes)
        )
    ).creased(30)
    tooth = kit.lathe([(0, 0.65), (2, 0)], METAL).forwards().turned("y", 30)
    teeth = kit.when(NEAR, *(tooth.at(x, 2.6, 7.7 - 0.7 * x) for x in (2.4, 5.6)))
    turns = np.radians(np.linspace(-40, 330, kit.pick(3, 6, 11, 16)))
    across = 2.2 + 0.5 * turns
    up = 2.2 - 0.17 * turns
    back = 2.5 - 0.2 * turns
    curl = np.column_stack([across, 8 + up * np.cos(turns), -2.6 - back * np.sin(turns)])
    horn = kit.when(USUAL, kit.tube(curl, np.linspace(1.15, 0.25, len(curl)), IVORY))
    skull = symmetric((1.6, 3.2), (2.9, 0), (2.5, -3))
    head = enemy_turret(kit, skull, 3.4, 0.5, 1.4).at(0, DECK, -2.2)
    gun = parts.barrel(kit, 0.75, 6).at(0, 7.5, -0.8)
    return group(
        enemy_chassis(kit, 9, 9.6, 6.2, PAINT).at(z=-2.6),
        (plough + teeth).paired().named("dips"),
        group(head, gun, horn.paired()).named("turret"),
        kit.when(USUAL, armour_plate(kit, 5, 1.2, 1.5).at(0, 5.6, -6.6).named("plate1")),
    )


def landmine(kit: Kit, lid: Finish = PAINT) -> Shape:
    """Eight pixels across, in its owner's paint."""
    if kit.detail == FAR:
        spikes = decal(polygon(3, 5.4), WHITE).at(y=0.9).around(2)
        return spikes + decal(polygon(6, 3.9), IRON).at(y=1.4) + decal(polygon(6, 2.5), lid).at(y=2)
    case = kit.lathe([(0, 3.7), (1, 3.7), (1.5, 3), (1.5, 0)], IRON, 0.3)
    cap = kit.lathe([(1.4, 2.6), (2.1, 2.1), (2.3, 0)], lid, 0.3)
    spike = kit.lathe([(0, 0.65), (2, 0)], WHITE).turned("x", 62).at(0, 0.9, 3.1)
    return group(case, cap, spike.around(6), kit.when(NEAR, kit.hoop(0.9, 0.25, IRON).at(y=2.3)))


def sapper(kit: Kit) -> Shape:
    """A narrow cab that tows a carousel of mines."""
    cab = enemy_turret(kit, symmetric((1.7, 2.4), (2.7, 0.8), (2.7, -2)), 3.6, 0.4, 1.3).at(
        0, 4.6, 4.2
    )
    flat = decal(polygon(kit.pick(4, 6, 6, 6), 1.9), RED).at(y=0.3)
    mine = flat
    if kit.fine:
        mine = landmine(Kit(USUAL if kit.detail < CLOSE else NEAR), RED).scaled(0.46)
    hub = kit.when(USUAL, kit.lathe([(0, 1.7), (1.7, 1.3)], HULL).named("plate1"))
    tray = kit.lathe([(3.4, 4.6), (4.6, 6.4), (6.4, 6.4)], PAINT, 0.4) + kit.disc(
        5.6, SHADE if kit.fine else BLACK
    ).at(y=6.45)
    chute = kit.slab([(0, 0), (1, 0), (2.6, 3.4), (1.2, 3.8)], 3.6, IRON).at(0, 0.8, -8.6)
    return group(
        parts.tracks(kit, 2.8, 9, 7, 3.8, 3).at(z=-2.4),
        parts.tyres(kit, 1.9, 1.6, 4.2, 5.6),
        kit.box(5.2, 3.4, 13, SHADE, 0.5).at(0, 1.3, 1.2),
        kit.when(
            USUAL, chute, decal(rectangle(1, 0.8), EMBER).forwards().at(1.6, 3.6, 7.75).paired()
        ),
        tray.at(z=-2.2),
        (mine.at(z=3.7).around(5).named("rotor") + hub).at(0, 6.5, -2.2),
        (cab + parts.barrel(kit, 0.6, 5).at(0, 6.2, 4.2)).named("turret"),
    )


def mortar(kit: Kit) -> Shape:
    """A great mouth turned to the sky, on four outriggers."""
    bore = [(-2.4, 0), (-2.4, 2.2), (-1, 3.1), (4.2, 3), (4.3, 3.6), (5, 3.6)]
    if kit.fine:
        lip = kit.lathe([(4.9, 3.4), (4.9, 3.85), (6.4, 3.85), (6.4, 2.9), (5.1, 2.5)], PLATE, 0.2)
        tube = group(
            kit.lathe(bore, PAINT, 0.3),
            kit.hoop(3.1, 0.3, RED).at(y=2.4),
            lip,
            kit.disc(2.65, BLACK).at(y=5.2),
        )
    else:
        mouth = decal(polygon(8, 4), WHITE) + decal(polygon(8, 2.7), BLACK).at(y=0.1)
        tube = kit.lathe([(-2, 2.8), (5.7, 3.6)], PAINT, sides=6) + mouth.at(y=5.8)
    charge = kit.when(
        USUAL, kit.ball(1.2, EMBER, 90).scaled(1, 0.5, 1).at(y=5.2 if kit.fine else 5.9)
    )
    gun = (tube + charge).turned("x", 24).at(0, 6.6, -0.6)
    cheek = kit.slab([(-2.2, 0), (2.2, 0), (0.9, 3.6), (-0.9, 3.6)], 0.9, IRON).at(3.6, 4.4, -0.4)
    pin = kit.when(NEAR, kit.drum(0.8, 0.5, METAL).sideways().at(4, 7, -0.4))
    beam = (
        kit.slab([(3, 3), (3, 5), (6.4, 4.6), (9, 1.8), (8.4, 1), (6, 3)], 1.9, PAINT)
        if kit.detail > FAR
        else kit.box(2.2, 3, 7.6, PAINT).at(z=6.4)
    )
    foot = kit.when(USUAL, kit.lathe([(0.2, 1.75), (1.3, 1.3)], WHITE).at(z=8.7))
    piston = kit.when(CLOSE, kit.tube([(0, 5.4, 3.6), (0, 5.1, 6), (0, 3, 8.3)], 0.3, METAL))
    bombs = kit.lathe([(0, 0.7), (1.5, 0.85), (2.6, 0)], RED).row(3, x=1.75).at(0, 4.2, -5.4)
    return group(
        parts.tracks(kit, 2.4, 9.6, 4.9, 3.4, 3),
        kit.prism(polygon(8, 5), 2.4, SHADE, 0.4, 0.4).at(y=2.4),
        group(beam, foot, piston).turned("y", 45).around(4),
        kit.when(USUAL, (cheek + pin).paired(), parts.barrel(kit, 0.6, 8).at(y=4.4)),
        kit.when(USUAL, (bombs + kit.box(5.4, 1.2, 2, IRON).at(0, 3.4, -5.4)).named("plate1")),
        gun.named("rears"),
    )


def bulwark(kit: Kit) -> Shape:
    """A wall with a little tank behind it. The wall falls flat while it is chilled."""
    plan = symmetric((3.2, 8.3), (8, 6.6), (8, 4.2), (3.2, 5.5))
    halves = np.array([(0, 8.3), *plan[:4], (0, 5.5)])
    panels = (halves[[0, 1, 4, 5]], halves[1:5])
    wall = group(
        *(
            kit.prism(panel, high, PLATE, 0.35, 0.15)
            for panel, high in zip(panels, (10.4, 9), strict=True)
        )
    )
    stripes = decal([(0.9, 7.8), (2.3, 7.8), (2.3, 6), (0.9, 6)], RED).at(y=10.45) + decal(
        [(5, 7.2), (6.6, 6.65), (6.6, 5.1), (5, 5.5)], RED
    ).at(y=9.05)
    boss = kit.plate(symmetric((2.4, 5.4), (2.4, 2.4), (0, 0.6)), 0.7, RED, 0.2).at(z=8.3)
    slit = decal(rectangle(3.8, 0.6), EMBER).forwards().at(0, 9, 8.32)
    studs = (
        kit.stud(0.42, IRON)
        .row(2, x=2.4)
        .row(4, z=2)
        .forwards()
        .turned("y", 19.5)
        .at(5.6, 4.4, 7.4)
    )
    shield = group((wall + stripes + kit.when(NEAR, studs)).paired(), kit.when(USUAL, boss, slit))
    arm = kit.tube([(2.8, 5.4, -1), (4.4, 5.2, 2), (4.4, 3.2, 5.2)], 0.7, METAL, 0.8)
    turret = enemy_turret(kit, polygon(6, 3.3), 3.6, 0.5, 1.5).at(0, DECK, -2.4)
    return group(
        enemy_chassis(kit, 7.4, 11, 5.2, PAINT).at(z=-1.8),
        kit.when(
            USUAL, arm.paired(), armour_plate(kit, 4.4, 1.3, 1.4).at(0, 5.6, -6.3).named("plate1")
        ),
        (turret + parts.barrel(kit, 0.85, 12).at(0, 7.2, -2.2)).named("turret"),
        shield.at(y=0.5).named("shutter"),
    )


def sprinter(kit: Kit) -> Shape:
    """A cycle between two rockets."""
    body = kit.tube(
        [(0, 4.6, -6), (0, 5.2, -2), (0, 5, 2.5), (0, 4.2, 6.4), (0, 3.6, 9)],
        (1.4, 2.3, 2, 1.2, 0),
        PAINT,
        1.5,
    )
    casing = kit.lathe([(-4.2, 1.1), (-3.4, 1.6), (1.4, 1.6)], WHITE, 0.3)
    nose = kit.lathe([(1.4, 1.6), (2.8, 1.15), (4.2, 0)], RED, 0.6)
    flame = kit.lathe([(-7.2, 0), (-4.9, 1.15), (-4.2, 0.9)], FLAME)
    fin = kit.plate([(1.4, -1), (3, -3.4), (3, -4.8), (1.2, -3.6)], 0.35, RED, 0)
    bands = kit.when(NEAR, kit.hoop(1.6, 0.2, IRON).row(2, y=2.6).at(y=-1.2))
    rocket = group(
        casing, nose, flame, bands, kit.when(USUAL, fin), kit.when(NEAR, fin.turned("y", 90))
    )
    canopy = kit.ball(1.6, BLACK, 100).scaled(0.9, 1, 1.6).at(0, 6.5, 1.2)
    eye = decal(rectangle(1.6, 0.45), EMBER).turned("x", 40).turned("y", 72).at(1.05, 5.35, 5.4)
    tail = kit.slab([(-6.6, 5.4), (-2.6, 6.8), (-5.4, 9.6), (-7, 9.6)], 0.5, RED, 0.15)
    return group(
        parts.tyres(kit, 2.7, 1.5, 1.5, -4.2, 4.4),
        body,
        rocket.forwards().at(4.7, 4.4, -1.6).paired(),
        kit.when(USUAL, kit.box(7, 0.7, 3, IRON).at(0, 4.1, -2.4), canopy.named("turret"), tail),
        kit.when(NEAR, eye.paired()),
    )


SPECIALISTS = {
    make.__name__: Model(make, EVERY_DETAIL) for make in (ram, sapper, mortar, bulwark, sprinter)
}
