"""Terrain pieces, and the scenery around the board. `paint` takes the theme's leaf colour."""

from tools.assets.item_models import WOOD
from tools.assets.shapes import (
    Finish,
    Shape,
    box,
    decal,
    group,
    lathe,
    plate,
    polygon,
    rectangle,
    slab,
)
from tools.assets.tank_models import IRON, RED, WHITE

LEAF = Finish("#ffffff", "paint")
DEEP_LEAF = Finish("#b4bcb4", "paint")
BARK = Finish("#6b4a2f")
ROCK = Finish("#9d9c9f")
CANVAS = Finish("#e3d7a8")
WINDOW = Finish("#ffd98a", "glow")
SNOW = Finish("#f6faff")


def bush() -> Shape:
    """One cell of trees. It reaches the ground and overlaps its neighbours, to hide tanks."""
    return lathe(6, [(0, 3.6), (9.4, 6.1), (13, 4), (14.2, 0)], LEAF)


def steel() -> Shape:
    """One cell of steel."""
    block = box(8, 7.6, 8, Finish("#aeb9cb"), bevel=1.7)
    return block + decal(rectangle(3, 3), Finish("#f2f6fc")).at(0, 7.66)


def oak() -> Shape:
    crown = lathe(6, [(6, 4), (10, 9), (16, 8), (20, 3.4)], LEAF)
    return lathe(4, [(0, 2), (7, 1.5)], BARK) + crown


def pine(tip: Finish = LEAF) -> Shape:
    tiers = [(3, 8, 13, DEEP_LEAF), (9, 6.2, 19, DEEP_LEAF), (15, 4.2, 25, tip)]
    cones = [lathe(6, [(low, radius), (high, 0)], finish) for low, radius, high, finish in tiers]
    return group(lathe(4, [(0, 1.6), (4, 1.4)], BARK), *cones)


def rock() -> Shape:
    return lathe(5, [(0, 5), (3, 4.6), (5.4, 2.2)], ROCK).scaled(1.25, 1, 0.9)


def mesa() -> Shape:
    foot = lathe(6, [(0, 11), (6, 8.6)], Finish("#b9673c"), Finish("#cf8250"))
    return foot + lathe(5, [(6, 6.6), (14, 5.4)], Finish("#c2744a"), Finish("#e09c66")).at(1)


def cactus() -> Shape:
    arm = box(3.4, 2, 2, LEAF).at(2.6, 6) + lathe(4, [(6, 1.6), (12, 1.5)], LEAF).at(4.6)
    trunk = lathe(5, [(0, 2.1), (14, 2.1), (15.4, 1)], LEAF, Finish("#ff8fb0"))
    return trunk + arm + arm.mirrored().at(0, -2.4)


def tuft() -> Shape:
    blade = lathe(3, [(0, 1), (4.4, 0)], LEAF)
    return blade + blade.turned("z", 28).at(-1.2).paired()


def flowers() -> Shape:
    spots = [(0, 0, "#ffffff"), (4, 2, "#ffe066"), (-2, 4, "#ffffff"), (2, -4, "#ff9db8")]
    return group(*(decal(polygon(4, 1.2), Finish(colour)).at(x, 1, z) for x, z, colour in spots))


def crates() -> Shape:
    crate = box(6, 5.4, 6, WOOD) + decal(rectangle(4.4, 4.4), Finish("#94622c")).at(0, 5.46)
    drum = lathe(6, [(0, 2.5), (6, 2.5)], RED, Finish("#a82620"))
    return crate + crate.turned("y", 20).at(7.4, 0, 1) + drum.at(2.6, 0, 7)


def tent() -> Shape:
    door = decal([(-3, 0), (3, 0), (0, -7)], IRON).turned("x", 90).at(0, 0, 9.06)
    gable = [(-9, 0), (9, 0), (7.6, 4), (0, 11), (-7.6, 4)]
    stripe = plate(gable, 2.4, Finish("#6f8a52")).scaled(1.03)
    return group(plate(gable, 18, CANVAS), stripe.at(z=-5), stripe.at(z=5), door)


def hedgehog() -> Shape:
    beam = box(1.3, 10, 1.3, Finish("#59606e")).at(0, -5).turned("z", 52)
    return group(*(beam.turned("y", turn).at(0, 3) for turn in (0, 120, 240)))


def cottage(roof: Finish) -> Shape:
    window = decal(rectangle(3, 3.4), WINDOW).turned("x", 90).at(5.4, 5.6, 7.06).paired()
    door = decal(rectangle(3.6, 7), BARK).turned("x", 90).at(0, 3.5, 7.06)
    top = slab([(-8.6, 9), (8.6, 9), (0, 16.6)], 23, roof)
    chimney = box(2.8, 7, 2.8, Finish("#a5533a")).at(6, 11, -2)
    ridge = box(23.6, 1, 1.8, BARK).at(0, 16)
    return group(box(20, 9, 14, Finish("#f0e2c4")), window, door, top, ridge, chimney)


def lamp() -> Shape:
    lantern = lathe(4, [(14, 1.6), (17.4, 2.6), (18.6, 0.6)], WINDOW)
    return lathe(4, [(0, 1.1), (14, 0.7)], IRON) + lantern


def snowman() -> Shape:
    body = lathe(6, [(0, 3), (3, 4.6), (6.6, 2.6), (9, 3), (11.4, 1.6)], WHITE)
    nose = lathe(3, [(2, 0.8), (6, 0)], Finish("#ff8a2a")).turned("x", 90).at(0, 9)
    scarf = lathe(6, [(6, 3.3), (7.2, 3.1)], RED)
    return group(body, nose, scarf, lathe(6, [(11, 1.9), (14, 1.9)], IRON))


def block() -> Shape:
    """One of Ricochet's."""
    return box(15.4, 6.2, 7.4, LEAF, bevel=1)


def deflector() -> Shape:
    """40 pixels wide, then stretched. Its middle, which sends a shell straight, is gold."""
    blade = box(40, 7, 4, Finish("#dfe6f2"), bevel=1)
    tips = box(6, 7.3, 4.4, RED, bevel=1).at(17.2).paired()
    arms = box(1.4, 1.6, 6, IRON).at(4.4, 3, -4).paired()
    return group(blade, tips, arms, box(4, 7.3, 4.4, Finish("#ffc524"), bevel=1))


def spikes() -> Shape:
    """One block of Dash, like the next two."""
    spike = lathe(4, [(1, 2.6), (5, 1.1)], Finish("#e8ecf4")) + lathe(4, [(5, 1.1), (8, 0)], RED)
    return group(
        box(8, 1.2, 16, IRON), *(spike.at(x, 0, z) for x in (-2, 2) for z in (-5.4, 0, 5.4))
    )


def mine() -> Shape:
    ball = lathe(6, [(-3, 1.2), (-1.4, 3), (1.4, 3), (3, 1.2)], RED).turned("x", 90)
    horn = lathe(3, [(2.4, 1), (5, 0)], WHITE)
    return group(ball, *(horn.turned("z", turn) for turn in range(0, 360, 60))).at(0, 4)


def goal() -> Shape:
    squares = [
        box(4, 4, 2, WHITE if (across + up) % 2 else IRON).at(4 * across - 2, 4 * up, 8)
        for across in range(2)
        for up in range(2)
    ]
    return group(*squares, box(1.2, 8, 1.2, Finish("#ffc83a", "glow")).at(4.4, 0, 7).paired())


def props() -> dict[str, Shape]:
    makers = (bush, steel, oak, pine, rock, mesa, cactus, tuft, flowers, crates, tent, hedgehog)
    models = {
        make.__name__: make()
        for make in (*makers, lamp, snowman, block, deflector, spikes, mine, goal)
    }
    models |= {"snowy_pine": pine(SNOW), "cottage": cottage(Finish("#c9533c"))}
    models |= {"cabin": cottage(Finish("#5f84b8"))}
    return {name: shape.without_undersides() for name, shape in models.items()}
