"""The bosses: beasts of iron, modelled 16 pixels square and drawn at twice that.

Each glows where it is soft, has a core under `shutter`s that open while it is spent, moves a part
as it winds up, and loses a plate with each phase, which lays a burning wound bare.
"""

import numpy as np

from tanks3d.view.render.quality import CLOSE, NEAR, USUAL
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import Points, arc, polygon, rectangle, star, symmetric
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft
from tools.assets.models import tank_parts as parts
from tools.assets.models.finishes import (
    BLACK,
    EMBER,
    GOLD,
    HULL,
    IRON,
    METAL,
    PAINT,
    RED,
    SHADE,
    SHINY,
    SNOW,
)

SOFT = Finish("#4dffc8", "glow")
IVORY = Finish("#fff3d6", gloss=SHINY)
PLATE = Finish("#d5dae4", gloss=SHINY, metal=0.4)
_HEART = Finish("#e0fff6", "glow")
_FIRE = Finish("#ff8a1c", "glow")
_RAGGED = np.array([1.1, 1.3, 0.6, 0.7, 0.95, 1.5, 0.8, 0.6])[:, None]
_PLAIN = Kit(USUAL)


def _glowing(shape: Shape, middle: float, radius: float) -> Shape:
    """What glows takes no light, so it is given its roundness."""
    return shape.graded(middle - radius, middle + radius, (0, 0.5, 0.6), (1.15, 1, 1.02))


def _core(kit: Kit, width: float, depth: float) -> Shape:
    """A glowing well on y = 0, under two doors."""
    well = kit.box(width + 0.6, 0.5, depth + 0.6, IRON, 0.2)
    glow = decal(rectangle(width - 0.3, depth - 0.3), SOFT).at(y=0.53)
    heart = kit.when(NEAR, decal(polygon(10, 0.3) * (width, depth), _HEART).at(y=0.56))
    fins = _PLAIN.box(width, 0.1, 0.12, IRON).row(round(depth / 1.1), z=1).at(y=0.53)
    leaf = kit.plate([(0, 0), (width / 2, 0), (width / 2, 0.3), (0, 0.85)], depth, PAINT, 0.15)
    bolts = parts.rivets(kit, 3, z=depth / 3, finish=METAL).at(width / 2 - 0.45, 0.36)
    door = (leaf + bolts).at(-0.03, 0.56)
    doors = door.named("shutter.1") + door.mirrored().named("shutter.2")
    return group(well, glow, heart, kit.when(NEAR, fins), doors)


def _plated(kit: Kit, outline: Points, number: int, finish: Finish = PLATE) -> Shape:
    """A plate on y = 0, and the wound under it."""
    reach = np.abs(outline).max(0)
    gash = star(4, 0.75, 0.26) * _RAGGED @ ((0.8, 0.6), (-0.6, 0.8)) * reach
    wound = kit.prism(outline * 0.86, 0.6, BLACK, 0).at(y=-0.4) + decal(gash, _FIRE).at(y=0.26)
    bolts = (kit.stud(0.2, IRON).at(x * 0.66, 0.7, z * 0.66) for x, z in outline)
    plate = kit.prism(outline, 1.1, finish, 0.25, 0.25).at(y=-0.4) + kit.when(NEAR, *bolts)
    return wound + plate.named(f"plate{number}")


def _pair_of_plates(kit: Kit, outline: Points, lean: float, at: tuple[float, ...]) -> Shape:
    one, other = (_plated(kit, outline, n).turned("z", -lean).at(*at) for n in (2, 3))
    return one + other.mirrored()


def _port(kit: Kit, length: float = 1.6) -> Shape:
    """A gun of the volley, pointing along x."""
    tube = kit.lathe([(0, 0.62), (length - 0.5, 0.45), (length - 0.45, 0.6), (length, 0.6)], IRON)
    return (tube + kit.when(NEAR, kit.disc(0.38, EMBER).at(y=length + 0.02))).sideways()


def _funnel(kit: Kit, radius: float, height: float) -> Shape:
    pipe = kit.lathe([(0, radius * 0.8), (height - 0.8, radius * 0.8), (height, radius)], IRON)
    band = kit.when(NEAR, kit.hoop(radius * 0.85, 0.16, GOLD).at(y=height - 1))
    return group(pipe, band, kit.disc(radius * 0.7, EMBER).at(y=height + 0.02))


def _eye(kit: Kit, size: float) -> Shape:
    """Looking up, under a frown."""
    brow = kit.tube([(-1.1, 0.7, 0.5), (0, 0.9, -0.5), (1.2, 0.4, -1.2)], (0.3, 0.45, 0.15), IRON)
    return (Kit(kit.detail, size * 2).ball(1, EMBER, 100) + kit.when(NEAR, brow)).scaled(size)


def bull(kit: Kit) -> Shape:
    """All shoulders and horns, with its boiler bare behind."""
    skull = kit.tube(
        [(0, 6.9, 1.2), (0, 6.8, 3), (0, 6.1, 5), (0, 4.9, 6.8)], (2.2, 2.75, 2.2, 1.6), SHADE, 0.8
    ).scaled(1.1, 1, 1)
    muzzle = kit.box(3.9, 2.5, 2.2, IRON, 0.8).turned("x", 20).at(0, 3.3, 6.5)
    nostril = kit.ball(0.42, EMBER, 90).turned("x", 55).at(0.9, 5.3, 7.9)
    ring = kit.hoop(1.05, 0.24, GOLD).turned("x", 50).at(0, 3.5, 8.3)
    horn = kit.tube(
        [(2.2, 7.6, 3), (5, 7.7, 2.8), (7.3, 8.2, 4.2), (7.3, 8.8, 6.8), (5.8, 9.3, 9)],
        (1.15, 1.1, 0.9, 0.58, 0),
        IVORY,
        1.4,
    )
    cuff = kit.drum(1.28, 0.7, GOLD).sideways().at(2.9, 7.6, 2.95)
    blaze = kit.prism(symmetric((0, 2.2), (1.3, -0.6), (0.9, -1.5)), 0.7, PLATE, 0.2, 0.15)
    head = group(
        skull,
        muzzle,
        ring,
        blaze.turned("x", 27).at(0, 8.45, 4.5),
        group(horn, kit.when(NEAR, cuff, nostril), _eye(kit, 0.62).at(1.65, 7.35, 5.6)).paired(),
    )
    hump = kit.prism(
        symmetric((3.2, 3.2), (6.2, 1.6), (6.2, -1.8), (4.4, -4.6)), 4.4, PAINT, 1.1, 1.1, 1.2
    )
    boiler = kit.lathe([(-3.4, 0), (-3.4, 1.4), (-2.6, 2), (2.6, 2), (3.4, 1.4), (3.4, 0)], SOFT)
    hoops = kit.hoop(2.02, 0.2, IRON).row(kit.pick(0, 2, 5, 5), y=1.25 if kit.fine else 2.4)
    return group(
        parts.tracks(kit, 3.1, 14.4, 7.9, 3.9, 5).at(z=-0.7),
        parts.mudguards(kit, 3.1, 14.4).at(0, -0.7, -0.7),
        kit.box(11.4, 3.4, 13, SHADE, 0.5).at(0, 1.2, -0.9),
        hump.at(y=4.4),
        _core(kit, 3.6, 4).at(0, 8.5, -1.1),
        _pair_of_plates(kit, symmetric((1, 2.1), (1.6, 0), (1, -2.1)), 36, (4.7, 8.35, -0.3)),
        _plated(kit, rectangle(1.9, 3.4), 1).at(6.3, 4.1, -4.6),
        _plated(kit, rectangle(1.9, 3.4), 1).at(-6.3, 4.1, -4.6),
        (_glowing(boiler.sideways(), 0, 2) + hoops.sideways()).at(0, 5, -6.2),
        _funnel(kit, 0.85, 6).turned("x", -10).at(4.3, 4.4, -4.6).paired(),
        _port(kit, 2.2).row(2, z=2.6).at(5.7, 5.3, -0.2).paired(),
        head.named("dips"),
    )


def _pincer(kit: Kit) -> Shape:
    """The right one."""
    arm = kit.tube([(2.6, 3.2, 2), (6, 3.6, 1.9), (6, 3.2, 4)], (0.8, 0.9, 0.8), IRON, 0.8)
    fist = kit.ball(2, PAINT).scaled(1.05, 0.9, 1.15).at(5.8, 3, 4.7)
    outer = kit.tube(
        [(6.6, 3, 5.4), (7.2, 3, 7), (6.4, 3, 8.5), (5.2, 3, 9.2)], (1.2, 1, 0.6, 0), PLATE, 0.8
    )
    inner = kit.tube([(4.8, 3, 5.4), (3.9, 3, 6.9), (4.5, 3, 8.4)], (0.95, 0.7, 0), PLATE, 0.8)
    band = kit.when(NEAR, kit.hoop(1.9, 0.22, RED).forwards().scaled(1.06, 0.9, 1).at(5.8, 3, 5.3))
    return group(arm, fist, outer, inner, band)


def scorpion(kit: Kit) -> Shape:
    """Claws either side of a soft face, six legs, and a sting over its back."""
    legs = []
    for number, (z, reach) in enumerate(((-0.4, -0.6), (-2.2, -3.9), (-3.8, -7.2))):
        knee = (6.2, 5, (z + 2 * reach) / 3)
        foot = (7.8, 0, reach)
        thigh = kit.tube([(2.8, 2.8, z), knee], (0.75, 0.55), IRON)
        shin = kit.tube([knee, (7.4, 3, reach), foot], (0.75, 0.7, 0.12), PAINT, 1)
        leg = group(thigh, shin, kit.when(NEAR, kit.ball(0.85, METAL).at(*knee)))
        legs += [leg.named(f"leg.{2 * number}"), leg.mirrored().named(f"leg.{2 * number + 1}")]
    segments = [
        kit.prism(
            symmetric((wide - 1, 1.5), (wide, 0.4), (wide - 0.4, -1.3)), high, shade, 0.7, 0.6
        ).at(0, 1.5, z)
        for wide, high, z, shade in (
            (3.6, 3.4, 3.1, IRON),
            (4.7, 4, 0.8, HULL),
            (4.5, 4, -1.6, PAINT),
            (3.4, 3.6, -4, HULL),
        )
    ]
    face = _glowing(kit.ball(2.3, SOFT), 0, 2.3).scaled(1.05, 0.8, 1.1).at(0, 3.1, 5)
    bars = kit.hoop(2.3, 0.15, IRON).sideways().scaled(1, 0.8, 1.08).row(2, x=1.6).at(0, 3.1, 5)
    fang = kit.tube([(2, 2, 5), (2.2, 1.9, 7.2), (0.9, 1.7, 8.2)], (0.55, 0.45, 0), IVORY, 0.8)
    spine = [(3.8, -5.6), (5.2, -7.1), (7.3, -7.8), (9.4, -7.6), (11.2, -6.6), (12.2, -5)]
    rings = [
        kit.ball(1.65 - 0.08 * n, (PAINT, SHADE)[n % 2]).at(0, y, z)
        + kit.when(NEAR, kit.lathe([(0, 0.5), (2.3, 0)], RED).turned("x", 30 * n - 140).at(0, y, z))
        for n, (y, z) in enumerate(spine)
    ]
    bulb = kit.ball(1.7, RED).scaled(1, 0.95, 1.15).at(0, 12.3, -2.9)
    barb = kit.tube([(0, 12.5, -1.6), (0, 12.2, 0.2), (0, 10.6, 1.5)], (0.95, 0.55, 0), IVORY, 1)
    sac = kit.when(NEAR, kit.hoop(1.3, 0.24, EMBER).forwards().at(0, 12.4, -1.6))
    return group(
        *legs,
        *segments,
        face,
        kit.when(NEAR, bars),
        group(_pincer(kit), fang, _eye(kit, 0.55).at(1.5, 4.7, 3.7)).paired(),
        _core(kit, 5.4, 3.6).at(0, 5.2, -0.4),
        _pair_of_plates(kit, polygon(6, 1.55), 14, (5.9, 4.6, 4.4)),
        _plated(kit, rectangle(3.8, 1.5), 1).at(0, 5, -3.7),
        _port(kit).row(2, z=2.2).at(4.2, 3, -0.4).paired(),
        *rings[:4],
        group(*rings[4:], bulb, barb, sac).named("dips"),
    )


def mammoth(kit: Kit) -> Shape:
    """A shaggy hill with tusks, a gun for a trunk and a battery on its back."""
    coat = kit.lathe([(3.2, 6.4), (6, 6.3), (8.2, 5.2), (9, 3.4), (9, 0)], PAINT, 1)
    lock = kit.plate(symmetric((1.15, 0), (1, -2), (0, -3.3)), 0.5, HULL, 0).graded(-3.3, 0, 0.55)
    count = kit.pick(0, 10, 18, 18)
    fringe = lock.scaled(18 / count, 1, 1).turned("x", -17).at(0, 5.3, 6.3).around(count)
    mane = lock.scaled(0.92).turned("x", -27).at(0, 7.6, 5.6).turned("y", 10).around(18)
    body = group(coat, fringe, kit.when(NEAR, mane)).scaled(1.04, 1, 0.88).at(z=-1.6)
    skull = kit.ball(2.9, PAINT).scaled(1.05, 1.15, 0.95).at(0, 7.3, 3.9)
    ear = kit.plate([(0, 1.4), (2.2, 2.2), (3.7, 0.8), (3.1, -1.6), (0, -1.8)], 0.6, SHADE, 0.2, 1)
    tusk = kit.tube(
        [(1.8, 5.2, 5), (4, 3, 6), (6.4, 3.4, 7.6), (6, 5.6, 9.2), (3.8, 7.4, 9.4)],
        (0.95, 0.95, 0.85, 0.58, 0),
        IVORY,
        1.4,
    )
    cuff = kit.when(NEAR, kit.ball(1.2, GOLD).at(2.3, 4.7, 5.3))
    path = [(0, 7, 5.6), (0, 6.3, 7.2), (0, 4.4, 7.7), (0, 3.2, 8.2), (0, 3.2, 9.4)]
    ribs = (
        kit.hoop(size, 0.17, METAL).turned("x", lean).at(*path[n])
        for n, size, lean in ((1, 1.15, 140), (2, 1.05, 160), (3, 0.9, 120))
    )
    mouth = (kit.drum(1.15, 0.9, IRON) + kit.disc(0.8, EMBER).at(y=0.92)).forwards().at(0, 3.2, 9)
    trunk = kit.tube(path, (1.5, 1.2, 1.05, 0.9, 0.85), HULL, 1) + kit.when(NEAR, *ribs) + mouth
    battery = kit.box(6.2, 1.6, 3.6, RED, 0.3) + _funnel(kit, 0.95, 2.8).turned("x", 12).row(
        3, x=2
    ).at(0, 0.9, -0.2)
    trim = kit.when(NEAR, kit.ball(0.36, GOLD).row(2, x=6).row(2, z=3.4).at(y=1.6))
    return group(
        parts.tracks(kit, 3, 6.6, 7.9, 3.4, 3).row(2, z=8.4).at(z=-0.4),
        kit.box(10, 3, 12, IRON, 0).at(0, 1, -0.6),
        body,
        skull,
        kit.ball(2.2, SNOW, 75).scaled(1, 1, 0.95).at(0, 8.6, 3.8),
        group(
            ear.turned("x", -42).turned("y", 14).at(2.4, 8, 3.4),
            tusk,
            cuff,
            _eye(kit, 0.55).turned("x", 40).at(1.55, 8.4, 5.9),
            _port(kit, 2.2).row(2, z=2.4).at(5.9, 4.4, -1.6),
        ).paired(),
        _core(kit, 5, 3.2).at(0, 8.8, -0.8),
        (battery + trim).at(0, 7.8, -4.9).named("turret"),
        _pair_of_plates(kit, symmetric((0.9, 2.2), (1.4, 0), (0.9, -2.2)), 40, (5, 8.2, -1.8)),
        _plated(kit, rectangle(4.4, 1.9), 1).turned("x", -70).at(0, 6.2, -7.3),
        trunk.named("rears"),
    )


def _crescent(kit: Kit) -> Shape:
    """The armour on the front. Its tips curl up into horns."""
    rings = []
    for along in np.linspace(-1, 1, kit.pick(0, 7, 15, 25)):
        angle = along * 0.98
        fat = 1.02 - along**2
        lift = 5.2 * along**4
        out = 7.7 + 1.4 * along**4
        middle = 3.6 + lift
        section = [(0.2, -2.8), (0.7, 0), (-0.3, 2.2), (-2.6, 2.5), (-2.6, -1.6)]
        points = np.multiply(section, fat) + np.array((out, middle))
        rings.append([(far * np.sin(angle), y, far * np.cos(angle)) for far, y in points])
    return loft(rings, PAINT).creased(40)


def _half_moon(kit: Kit) -> Shape:
    """The right half of the dome, with one of its eyes."""
    profile = np.concatenate([arc(3.9, 0, 90, kit.pick(0, 3, 6, 9)), [(0, 0)]])
    rings = [
        [(x * np.sin(turn), y, x * np.cos(turn)) for x, y in profile]
        for turn in np.linspace(0, np.pi, kit.pick(0, 6, 13, 21))
    ]
    slant = np.array([(0.5, 2.75), (1.7, 2.7), (2.7, 1.3), (1.5, 1.75)])
    eye = kit.prism(slant, 0.72, EMBER, 0).bent(
        lambda p: p + (np.sqrt(15.2 - p[:, :1] ** 2 - p[:, 2:] ** 2) - 0.3) * (0, 1, 0)
    )
    return loft(rings, Finish("#1c1930", gloss=SHINY)).creased(60) + eye


def eclipse(kit: Kit) -> Shape:
    """A black sun in a turning corona, between two crescents."""
    hull = kit.lathe([(0.9, 4.4), (2.4, 7), (3.4, 7), (4.4, 5.4), (4.4, 0)], IRON, 0.3)
    flame = Finish("#ffffff", "glow")
    ray = kit.prism(symmetric((1.05, 3.2), (0.7, 4.8), (0, 7.2)), 0.35, flame, 0)
    rays = (ray + ray.scaled(0.8, 1, 0.8).turned("y", 22.5).at(y=-0.2)).around(8)
    crown = rays.bent(lambda p: p + np.hypot(p[:, :1], p[:, 2:]) * (0, 0.18, 0))
    crown = crown.graded(0.6, 1.5, (1, 0.95, 0.6), (1, 0.45, 0.1))
    half = _half_moon(kit).at(y=6.7)
    lens = kit.drum(1.35, 1.4, GOLD) + kit.ball(1.05, EMBER, 90).at(y=1.3)
    pod = _glowing(kit.ball(1.75, SOFT), 0, 1.75).scaled(0.95, 0.95, 1.8)
    cage = kit.when(NEAR, kit.hoop(1.54, 0.16, IRON).forwards().row(2, z=2.4))
    scale = symmetric((1.5, 0.9), (1.2, -0.9))
    plates = (
        _plated(kit, scale, number, GOLD).turned("x", 26).at(0, 5.6, 7).turned("y", turn)
        for number, turn in ((3, 27), (2, -27), (1, 0))
    )
    return group(
        hull,
        kit.when(NEAR, kit.hoop(5.2, 0.35, Finish("#b48cff", "glow")).at(y=1.2)),
        kit.drum(4.1, 2.4, SHADE).at(y=4.3),
        crown.at(y=5.9).named("rotor"),
        _glowing(kit.ball(3.2, SOFT, 90), 0.8, 2.4).at(y=6.7),
        half.named("shutter.1"),
        half.mirrored().named("shutter.2"),
        group(_crescent(kit), lens.forwards().at(0, 3.3, 7.4), *plates).around(2),
        (pod + cage).at(6.6, 3.4).paired(),
        kit.when(CLOSE, kit.stud(0.2, METAL).at(0, 4.1, 5.9).around(28)),
    )


BOSSES = {
    make.__name__: Model(make, (USUAL, NEAR, CLOSE), enlarged=2)
    for make in (bull, scorpion, mammoth, eclipse)
}
