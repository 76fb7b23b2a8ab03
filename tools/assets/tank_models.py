"""The eight tanks. Each must be known by its outline alone, from above."""

from tools.assets.shapes import (
    Finish,
    Outline,
    Shape,
    box,
    decal,
    group,
    lathe,
    polygon,
    rectangle,
    slab,
    stack,
)

PAINT = Finish("#ffffff", "paint")
HULL = Finish("#d2d2d2", "paint")
SHADE = Finish("#8c8c8c", "paint")
TRACK = Finish("#4a4c55", "track")
IRON = Finish("#2b2d35")
METAL = Finish("#8e95a3")
WHITE = Finish("#fffaf0")
RED = Finish("#e0342b")
ARMOUR = Finish("#dfe6ea")
LAMP = Finish("#fff3b8", "glow")
EMBER = Finish("#ff5a3c", "glow")
GUN_HEIGHT = 6.9


def tracks(width: float, length: float, outer: float = 7.4) -> Shape:
    end = length / 2
    profile = [
        (1.6 - end, 0),
        (end - 1.6, 0),
        (end, 2.2),
        (end - 1, 3.7),
        (1 - end, 3.7),
        (-end, 2.2),
    ]
    wheel = decal(polygon(6, 1.35), METAL).turned("z", -90)
    wheels = [wheel.at(outer + 0.06, 1.8, along * (end - 2.6)) for along in (-1, 0, 1)]
    return group(slab(profile, width, TRACK).at(outer - width / 2), *wheels).paired()


def hull(width: float, length: float, finish: Finish = HULL) -> Shape:
    end = length / 2
    profile = [(-end, 1.4), (end - 0.6, 1.4), (end, 3.2), (end - 3, 5.2), (1 - end, 5.2), (-end, 4)]
    return slab(profile, width, finish) + decal(rectangle(width - 3, 1.3), IRON).at(
        0, 5.26, 2 - end
    )


def lamps(apart: float, front: float, finish: Finish) -> Shape:
    return decal(rectangle(1.5, 1.3), finish).turned("x", 34).at(apart, 3.95, front - 1).paired()


def gun(radius: float, tip: float, muzzle: Finish = IRON, flare: float = 1.35) -> Shape:
    tube = lathe(6, [(0, radius * 1.15), (tip - 1.6, radius)], PAINT)
    brake = lathe(6, [(tip - 1.7, radius * flare), (tip, radius * flare)], muzzle, IRON)
    return (tube + brake).turned("x", 90).at(0, GUN_HEIGHT).named("barrel")


def turret(outline: Outline, back: float, hatch: Finish, height: float = 8.9) -> Shape:
    dome = stack(outline, [(5.2, 1), (height - 1.5, 1), (height, 0.7)], PAINT)
    lid = lathe(6, [(height, 1.6), (height + 0.6, 1.3)], hatch)
    return (dome + lid).at(0, 0, -back)


def fenders(length: float, along: float) -> Shape:
    return box(3.4, 0.9, length, PAINT, bevel=0.5).at(5.7, 3.7, along).paired()


def player(stars: int) -> Shape:
    """Round turrets and white hatches. Each star adds gun, so the level shows at a glance."""
    chassis = tracks(3.3, 13.4 + 0.5 * stars) + hull(8.4, 13 + 0.4 * stars) + lamps(2.9, 6.5, LAMP)
    drum = lathe(6, [(-3, 1.3), (3, 1.3)], SHADE).turned("z", 90).at(0, 5.4, -6.3)
    if stars == 0:
        return chassis + turret(polygon(8, 3.8), 0.8, WHITE) + gun(0.85, 8.2)
    if stars == 1:
        long_dome = [(x, z * 1.2) for x, z in polygon(8, 3.8)]
        return group(chassis, turret(long_dome, 0.6, WHITE), gun(0.9, 10.4), fenders(4, 4.6), drum)
    wide_dome = [(x * 1.28, z) for x, z in polygon(8, 4.1)]
    body = chassis + turret(wide_dome, 0.8, WHITE, 9.2) + drum
    if stars == 2:
        return group(body, gun(0.8, 9.8).at(1.7).paired(), fenders(3.6, 5), fenders(3.6, -5))
    pods = box(2.8, 2.6, 6.4, WHITE, bevel=0.6).at(6, 5.2, -2).paired()
    blade = slab([(6.4, 0.6), (8, 0.6), (7.4, 4.2), (6.4, 4.2)], 14.8, WHITE)
    return group(body, gun(1.15, 10.4, WHITE).at(1.8).paired(), fenders(13, 0), pods, blade)


def basic() -> Shape:
    """A box on a box."""
    top = turret(rectangle(6.4, 6.4), 0.6, RED, 8.6)
    return group(tracks(3.4, 14), hull(8.2, 12.6), lamps(2.8, 6.3, EMBER), top, gun(0.85, 8))


def fast() -> Shape:
    """A dart on four wheels."""
    dart = [(-1.4, 8), (1.4, 8), (4.2, -1), (3.4, -7), (-3.4, -7), (-4.2, -1)]
    body = stack(dart, [(1.4, 0.9), (3.8, 1), (5.4, 0.8)], PAINT)
    tyre = lathe(8, [(0, 2.7), (2.7, 2.7)], TRACK) + decal(polygon(6, 1.4), METAL).at(0, 2.76)
    wheels = [tyre.turned("z", -90).at(4.7, 2.5, along).paired() for along in (-4.4, 4.4)]
    axles = [box(10, 1, 1, IRON).at(0, 2, along) for along in (-4.4, 4.4)]
    wing = box(9.4, 0.7, 1.9, RED).at(0, 5.9, -6.6)
    return group(body, *wheels, *axles, wing, turret(polygon(6, 2.7), 1.8, RED, 8.2), gun(0.6, 6.4))


def power() -> Shape:
    """A great gun with just enough tank behind it."""
    wedge = [(-2.4, 3), (2.4, 3), (6.4, -1.4), (6.4, -3.4), (-6.4, -3.4), (-6.4, -1.4)]
    coil = lathe(6, [(0, 2), (0.8, 2)], EMBER).turned("x", 90)
    coils = group(*(coil.at(0, GUN_HEIGHT, along) for along in (1.2, 3.4))).named("barrel")
    chassis = tracks(2.8, 11.6, 6.6).at(0, 0, -1.4) + hull(7.6, 11, SHADE).at(0, 0, -1.4)
    return group(chassis, turret(wedge, 3.8, RED, 9.2), gun(1.3, 10.6, METAL, 1.7), coils)


def armor() -> Shape:
    """A fortress that fills its square. It sheds one pale plate with each hit."""
    octagon = [(-5, 7), (5, 7), (7, 5), (7, -5), (5, -7), (-5, -7), (-7, -5), (-7, 5)]
    body = stack(octagon, [(2.6, 0.95), (4.2, 0.95), (5.4, 0.8)], HULL)
    side = box(3.3, 4, 11.4, ARMOUR, bevel=0.9).at(6, 2.4, -1.4)
    front = box(13.6, 3.4, 3, ARMOUR, bevel=0.9).at(0, 2.2, 6.2)
    plates = front.named("plate1") + side.named("plate2") + side.mirrored().named("plate3")
    top = turret(polygon(6, 4.9), 1, RED, 9.4)
    return group(tracks(3.4, 14.6, 7.2), body, plates, top, gun(1.35, 8.4, flare=1.2))


def tanks() -> dict[str, Shape]:
    models = {f"player{stars}": player(stars) for stars in range(4)}
    models |= {"basic": basic(), "fast": fast(), "power": power(), "armor": armor()}
    return {name: shape.without_undersides() for name, shape in models.items()}
