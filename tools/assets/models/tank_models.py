"""The tanks. Each must be known by its outline alone, from above.

Players are round, with white trim. Enemies are angular, with red hatches and a burning slit.
"""

from functools import partial

from tanks3d.view.render.quality import CLOSE, FAR, NEAR, USUAL
from tools.assets.modelling.kit import EVERY_DETAIL, Kit, Model
from tools.assets.modelling.outlines import Points, polygon, rectangle, symmetric
from tools.assets.modelling.shapes import Finish, Shape, decal, group
from tools.assets.models import tank_parts as parts
from tools.assets.models.finishes import (
    BLACK,
    CANVAS,
    EMBER,
    HULL,
    IRON,
    LAMP,
    METAL,
    PAINT,
    RED,
    SATIN,
    SHADE,
    WHITE,
    WOOD,
)  # fmt: skip
from tools.assets.models.tank_parts import DECK, GUN_HEIGHT, ROOF

ARMOUR = Finish("#eef1ee", gloss=SATIN)
GLASS = Finish("#7fe0ff", "glow")


def _dome(kit: Kit, wide: float, long: float) -> Shape:
    """A cast turret with a white band."""
    if not kit.fine:
        tiers = [(DECK, 4.2), (8.5, 4.2), (ROOF, 2.9)][kit.detail == FAR :]
        return kit.lathe(tiers, PAINT, sides=kit.pick(6, 8, 0, 0)).scaled(wide, 1, long)
    shell = kit.lathe(
        [(DECK + 0.2, 3.7), (7.2, 4.35), (9.5, 3.95), (ROOF, 2.7), (ROOF, 0)], PAINT, 0.9
    )
    band = kit.lathe([(7.75, 4.2), (7.8, 4.33), (8.5, 4.21), (8.55, 4.05)], WHITE)
    return group(shell, band, kit.drum(3.7, 0.6, IRON).at(y=DECK - 0.2)).scaled(wide, 1, long)


def _stowage(kit: Kit, stars: int) -> Shape:
    """On the tail, which is what a player sees most of."""
    straps = kit.when(CLOSE, kit.drum(1.06, 0.4, WOOD, 0).at(y=-0.2).row(2, y=2.6))
    roll = kit.lathe([(-2.3, 0), (-2.3, 1), (2.3, 1), (2.3, 0)], CANVAS, 0.4) + straps
    can = kit.box(1.5, 1.9, 0.9, RED, 0.25) + parts.rail(kit, 0.7).turned("y", 90).at(y=1.75)
    cans = kit.when(NEAR, can.row(min(stars, 2), x=1.7).at(0, 3.4, -0.3)).at(z=-6.9)
    return kit.when(USUAL, roll.sideways().at(0, DECK + 0.7, -6)) + cans


def player(kit: Kit, stars: int) -> Shape:
    """Each star adds gun, so the level shows at a glance."""
    length = 13.6 + 0.2 * stars
    wide, long = ((1, 1), (1, 1.1), (1.2, 1.05), (1.24, 1.1))[stars]
    visor = kit.box(2.4, 0.55, 1.1, PAINT, 0.25) + decal(rectangle(1.7, 0.25), BLACK).forwards().at(
        0, 0.28, 0.57
    )
    body = group(
        parts.tracks(kit, 3.5, 14.6),
        parts.hull(kit, 10.6, length, 1.1),
        parts.headlamps(kit, length, 3.6, LAMP),
        parts.mudguards(kit, 3.4, 14.6),
        kit.when(NEAR, parts.mudguards(kit, 3.4, 14.6).turned("y", 180)),
        kit.when(NEAR, parts.on_glacis(visor, length)),
        parts.stern(kit, length, 2.5 if stars else 1.9),
        parts.exhaust(kit).at(3.6, 4.4, -length / 2).paired(),
        parts.rivets(kit, 6, z=1.6).at(4.5, DECK - 0.1, -1).paired(),
        _stowage(kit, stars),
    )
    front = 4.2 * long - 1.6
    guns = (
        parts.barrel(kit, 1.0, 9.8, METAL),
        parts.barrel(kit, 1.05, 11.4, METAL),
        parts.barrel(kit, 0.85, 10.6, METAL).at(1.55).paired(),
        parts.barrel(kit, 1.1, 11.2, WHITE).at(1.8).paired(),
    )
    periscope = kit.box(1, 0.9, 0.9, IRON, 0.2) + decal(rectangle(0.66, 0.4), GLASS).forwards().at(
        0, 0.5, 0.47
    )
    pod = kit.box(2.3, 2.6, 5.6, WHITE, 0.6) + kit.when(
        NEAR, kit.ball(0.48, RED, 90).forwards().row(2, x=1).row(2, y=1).at(0, 1.2, 2.75)
    )
    mantlet = parts.mantlet(kit, 6.2 if stars > 1 else 3.8, 1.55).at(z=front + 0.4)
    turret = group(
        _dome(kit, wide, long).at(z=-0.8),
        (guns[stars] + mantlet).at(y=GUN_HEIGHT),
        parts.hatch(kit, 1.9, WHITE).at(0, ROOF, -1),
        kit.when(CLOSE, periscope.at(2.3 * wide, 9.6, 1.1)),
        parts.aerial(kit, 4.4, RED).at(-2.7 * wide, 9.3, -2.9),
        parts.rail(kit, 2.2).turned("z", -60).at(3.9 * wide, 9.1, -0.8).paired(),
        pod.at(6.2, 6.6, -1.6).paired() if stars == 3 else Shape(),
    )
    skirt = kit.box(2.9, 2.3, 5.6, PAINT, 0.6).at(6.55, 3.3) + parts.rivets(kit, 3, z=1.7).at(
        7, 5.6
    )
    blade = kit.slab([(7.2, 0.6), (8.6, 0.6), (7.9, 2.2), (8.1, 4.2), (7.2, 4.2)], 15, WHITE)
    extras = (Shape(), kit.when(USUAL, skirt.paired()), skirt.paired(), skirt.paired() + blade)
    return body + turret.named("turret") + extras[stars]


def enemy_turret(
    kit: Kit, outline: Points, top: float, slope: float = 0.6, lid: float = 1.7
) -> Shape:
    """Standing on y = 0, `top` high."""
    front = outline[:, 1].max()
    back = outline[:, 1].min()
    width = 2 * outline[outline[:, 1] > front - 0.01, 0].max()
    slit = (
        decal(rectangle(width * 0.62, 0.42), EMBER)
        .turned("x", 82)
        .at(0, top - 0.75, front - slope * 0.8 + 0.08)
    )
    return group(
        kit.prism(outline, top, PAINT, 0.4, slope if kit.detail > FAR else 0, 0.5),
        parts.hatch(kit, lid, RED).at(0, top, (front + back) / 2 - 0.2),
        kit.when(NEAR, slit),
        parts.aerial(kit, 3.4, EMBER).at(outline[:, 0].min() * 0.55, top - 0.2, back + 1.3),
    )


def enemy_chassis(
    kit: Kit, width: float, length: float, outer: float = 7.6, finish: Finish = HULL
) -> Shape:
    return group(
        parts.tracks(kit, 3.5, length + 1.2, outer),
        parts.hull(kit, width, length, 0.45, finish),
        parts.headlamps(kit, length, width / 2 - 1.5, EMBER),
        parts.on_glacis(parts.rivets(kit, 4, x=1.2, finish=METAL), length),
        parts.stern(kit, length, 1.6),
        parts.exhaust(kit, 0.5, 2.6).at(width / 2 - 1.5, 4.4, -length / 2).paired(),
    )


def basic(kit: Kit) -> Shape:
    """A box on a box."""
    stripe = kit.when(USUAL, decal(rectangle(0.9, 8), RED).at(4.3, DECK + 0.04, -1.2).paired())
    bolts = parts.rivets(kit, 2, x=4.6, finish=METAL).row(2, z=4.8).at(0, DECK + 4, -0.3)
    turret = group(
        enemy_turret(kit, rectangle(7.2, 7.4), 4, 0.5).at(0, DECK, -0.3),
        (parts.barrel(kit, 0.95, 9.6) + parts.mantlet(kit, 3.4, 1.25, IRON).at(z=3.1)).at(
            y=GUN_HEIGHT - 0.2
        ),
        parts.rail(kit, 3).turned("z", -90).at(3.35, 8.2, -0.3).paired(),
        bolts,
    )
    body = enemy_chassis(kit, 10.2, 13.2) + parts.grille(kit, 5.4, 1.4).at(0, DECK, -4.9)
    return group(body, stripe, turret.named("turret"))


def fast(kit: Kit) -> Shape:
    """A dart on four wheels."""
    dart = symmetric((1.3, 8), (4.1, -0.6), (3.5, -7))
    body = kit.prism(dart, 4, PAINT, 0.9, 0.5, 1.0).at(y=2)
    body = body.bent(lambda p: p - (p[:, 1:2] - 2) * (p[:, 2:].clip(1) - 1) * (0, 0.065, 0))
    stripe = decal(symmetric((0.35, 6.9), (1, 1.2)), RED).bent(
        lambda p: p + (6.1 - 0.26 * (p[:, 2:] - 1)) * (0, 1, 0)
    )
    axles = kit.when(USUAL, kit.box(10.4, 0.9, 0.9, IRON, 0).row(2, z=9).at(y=2.3))
    fins = kit.when(
        NEAR,
        kit.slab([(-1.3, 0), (1.3, 0), (0.4, 1.9), (-1.5, 1.9)], 0.4, PAINT, 0.15)
        .at(4.9, 6.6, -6.6)
        .paired(),
    )
    struts = kit.when(NEAR, kit.box(0.4, 1.6, 0.9, IRON, 0).at(2, 5.8, -6.2).paired())
    wing = (
        kit.slab([(-1.2, 0.3), (1.1, 0), (0.6, 0.5), (-1.2, 0.7)], 9.8, RED, 0.15)
        if kit.fine
        else decal(rectangle(9.8, 2.3), RED)
    )
    jet = kit.drum(0.85, 1.4, METAL) + kit.disc(0.6, EMBER).at(y=1.42)
    eye = decal(rectangle(1.3, 0.55), EMBER).turned("x", 80).turned("y", 62).at(1.72, 3.7, 6.4)
    turret = enemy_turret(kit, polygon(6, 3)[:, ::-1], 3.2, 0.6, 1.35).at(
        0, 5.8, -1.9
    ) + parts.barrel(kit, 0.62, 6.4).at(y=7.4)
    return group(
        parts.tyres(kit, 2.8, 2.7, 7.5, -4.5, 4.5),
        body, stripe, axles, fins, struts, wing.at(0, 7.2, -6.6), turret.named("turret"),
        kit.when(NEAR, jet.turned("x", -90).at(1.5, 4, -6.4).paired(), eye.paired()),
    )  # fmt: skip


def power(kit: Kit) -> Shape:
    """A great gun with just enough tank behind it."""
    wedge = symmetric((2.5, 3.2), (6.4, -1.2), (6.4, -3.4))
    coil = kit.hoop(1.75, 0.42, EMBER) if kit.fine else kit.drum(2.1, 0.8, EMBER)
    coils = kit.when(USUAL, coil.row(kit.pick(0, 2, 3, 3), y=1.5).at(y=3.4).forwards())
    breech = kit.when(USUAL, kit.drum(2, 3.4, IRON, 0.4).at(y=-1.8).forwards())
    gun = parts.barrel(kit, 1.35, 10.8, METAL if kit.fine else IRON, 1.6) + (coils + breech).named(
        "barrel"
    )
    cell = kit.drum(0.8, 1, IRON) + kit.ball(0.62, EMBER, 90).at(y=1)
    turret = enemy_turret(kit, wedge, 4.4, 0.8, 1.6).at(0, DECK - 0.4, -4) + gun.at(y=GUN_HEIGHT)
    cells = kit.when(NEAR, cell.at(3.9, 9.7, -5.6).paired())
    return enemy_chassis(kit, 8.4, 10.8, 6.6, SHADE).at(z=-1.5) + (turret + cells).named("turret")


def armour_plate(kit: Kit, width: float, height: float, depth: float) -> Shape:
    count = round(max(width, depth) / 2.4)
    if width > depth:
        bolts = parts.rivets(kit, count, x=2.2, finish=IRON)
    else:
        bolts = parts.rivets(kit, count, z=2.2, finish=IRON)
    plate = kit.box(width, height, depth, ARMOUR, 0.45, 0.45 if kit.detail > FAR else 0)
    return plate + bolts.scaled(1.0, 1.4, 1.0).at(y=height)


def armor(kit: Kit) -> Shape:
    """A fortress that fills its square. It sheds one pale plate with each hit."""
    side = armour_plate(kit, 3, 4.2, 11).at(6.5, 2.6, -1.6)
    front = armour_plate(kit, 14.4, 4, 2.9).at(0, 2.2, 6.5)
    plates = front.named("plate1") + side.named("plate2") + side.mirrored().named("plate3")
    smoke = (
        kit.drum(0.42, 1.3, IRON).turned("x", 35).row(3, z=0.95).turned("z", -35).at(4.3, 8.6, -1)
    )
    turret = group(
        enemy_turret(kit, polygon(8, 5.1), 4.5, 0.9, 2).at(0, DECK, -0.9),
        (
            parts.barrel(kit, 1.35, 10, flare=1.22) + parts.mantlet(kit, 4.6, 1.65, IRON).at(z=3.2)
        ).at(y=GUN_HEIGHT),
        kit.when(
            CLOSE,
            smoke.paired(),
            kit.stud(0.27, METAL).at(0, DECK + 4.5, 3).turned("y", 22.5).around(8).at(z=-0.9),
        ),
    )
    return group(enemy_chassis(kit, 12, 13.6, 7.4), plates, turret.named("turret"))


TANKS = {
    **{f"player{n}": Model(partial(player, stars=n), EVERY_DETAIL) for n in range(4)},
    **{make.__name__: Model(make, EVERY_DETAIL) for make in (basic, fast, power, armor)},
}
