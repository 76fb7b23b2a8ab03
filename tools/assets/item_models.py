"""The base, its wreck and the six power-ups."""

from tools.assets.shapes import (
    Finish,
    Shape,
    box,
    decal,
    group,
    lathe,
    loft,
    plate,
    polygon,
    rectangle,
    stack,
    star,
)
from tools.assets.tank_models import IRON, METAL, RED, WHITE

GOLD = Finish("#ffc83a")
OLD_GOLD = Finish("#e08e1b")
STONE = Finish("#9aa3b5")
VELVET = Finish("#22336b")
SOOT = Finish("#3a3538")
ASH = Finish("#625c60")
WOOD = Finish("#b9803f")


def feather(length: float, finish: Finish) -> Shape:
    outline = [(-0.7, 0), (0.7, 0), (1.05, length - 1.4), (0, length), (-1.05, length - 1.4)]
    return plate(outline, 0.7, finish)


def wing(bright: Finish, dark: Finish) -> Shape:
    fan = [(8.6, -34), (7.4, -54), (6.3, -76), (5.2, -100)]
    feathers = [
        feather(length, dark if index % 2 else bright).turned("z", angle).at(1.5, 6, -0.3 * index)
        for index, (length, angle) in enumerate(fan)
    ]
    return group(*feathers)


def eagle() -> Shape:
    """Upright, wings spread, head in profile."""
    body = lathe(6, [(2, 0.9), (5, 2.3), (7.6, 2.1), (9, 1.3)], GOLD).at(0, 0, 0.5)
    head = lathe(6, [(8, 1.9), (10.4, 1.6), (11.8, 1.5), (12.5, 0.7)], WHITE).at(0, 0, 0.9)
    beak = plate([(1.1, 10.3), (3.1, 10.2), (3.4, 9.7), (3.4, 11), (1.1, 11.9)], 1.2, OLD_GOLD)
    eye = decal(polygon(4, 0.5), IRON).turned("x", 90).at(0.5, 11.1, 2.35)
    tail = [feather(4.2, WHITE).turned("z", 180 + spread).at(0, 3.2) for spread in (-30, 0, 30)]
    return group(body, head, beak.at(0, 0, 0.9), eye, *tail, wing(GOLD, OLD_GOLD).paired())


def base() -> Shape:
    """The eagle leans far back, so that it shows its whole face to the overhead cameras."""
    plinth = box(15.6, 3, 15.6, STONE, bevel=0.9) + decal(rectangle(12.6, 12.6), VELVET).at(0, 3.06)
    rest = lathe(4, [(3, 3), (7.6, 1.4)], VELVET).at(0, 0, -1.4)
    return (plinth + rest).without_undersides() + eagle().scaled(1.08).turned("x", -50).at(
        0, 4.6, 4.8
    )


def wreck() -> Shape:
    blocks = [
        (7, 2.4, -3.8, 3.6, 8),
        (6.4, 1.6, 4, 4, -14),
        (7, 3, 3.6, -3.8, 5),
        (5, 1.2, -4, -4, 30),
    ]
    rubble = [
        box(s, h, s, ASH, bevel=0.8).turned("y", turn).at(x, 0, z) for s, h, x, z, turn in blocks
    ]
    fallen = wing(Finish("#8a6a2c"), SOOT).turned("x", -80).turned("y", 25).at(0, 2.2, 7)
    cloth = plate([(0, 0), (6, 0.6), (4.8, 2.2), (6.4, 4), (0, 4.4)], 0.3, WHITE).at(0.3, 8.4)
    flag = (lathe(4, [(0, 0.5), (13, 0.5)], WOOD) + cloth).turned("x", -32).at(-3, 1, 2)
    return group(*rubble, fallen, flag, decal(polygon(7, 7.6), SOOT).at(0, 0.15))


def facing_front(shape: Shape) -> Shape:
    return shape.turned("x", 90)


def helmet() -> Shape:
    blue = Finish("#58c7ff")
    dome = lathe(10, [(-3, 6.6), (-2, 5.2), (1, 4.9), (3.4, 3.5), (4.6, 1.2)], blue)
    band = lathe(10, [(-2.1, 5.4), (-0.6, 5.25)], WHITE)
    return (dome + band).turned("x", 14)


def clock() -> Shape:
    case = facing_front(lathe(12, [(-1.4, 5.2), (1.4, 5.2)], RED))
    dial = facing_front(decal(polygon(12, 4.1), Finish("#ffffff", "glow"))).at(0, 0, 1.5)
    hands = [
        box(0.9, n, 0.3, IRON).turned("z", turn).at(0, 0, 1.7)
        for n, turn in ((3.5, 0), (2.6, -115))
    ]
    bell = lathe(6, [(5, 2.1), (6.1, 1.7), (6.7, 0.6)], GOLD).turned("z", 36).paired()
    return group(case, dial, *hands, bell).at(0, -0.5)


def shovel() -> Shape:
    blade = plate([(-3, 0), (-3, -4), (0, -7.4), (3, -4), (3, 0)], 0.9, Finish("#e8eef5"))
    grip = box(4.4, 1.4, 1.4, RED).at(0, 6)
    return (blade + box(1.5, 8.4, 1.5, WOOD).at(0, -2) + grip).turned("z", -42)


def gold_star() -> Shape:
    rim = [(x, y, 0) for x, y in star(5, 7, 3.2)]
    return loft([[(0, 0, -2)] * 10, rim, [(0, 0, 2.4)] * 10], Finish("#ffd83a")).at(0, -0.4)


def grenade() -> Shape:
    body = lathe(8, [(-6, 1.8), (-4.2, 3.9), (0.4, 3.9), (2.6, 1.9)], Finish("#74bd45"))
    grooves = [lathe(8, [(y, 4), (y + 0.5, 4)], Finish("#2f5a22")) for y in (-3.4, -1)]
    lever = plate(
        [(0, 5.4), (0, 4.2), (2.6, 3.6), (4.4, -0.6), (5.4, -0.4), (3.4, 4.8)], 1.4, WHITE
    )
    pin = facing_front(lathe(6, [(0, 1.6), (0.6, 1.6)], GOLD)).at(-2.6, 4.2)
    return group(body, *grooves, lathe(6, [(2.6, 1.5), (5, 1.5)], METAL), lever, pin)


def spare_tank() -> Shape:
    """In side view, so that it is not taken for a tank on the field."""
    pink = Finish("#ff7fa6")
    run = plate([(-4.8, -4.4), (4.8, -4.4), (6.6, -2), (5.6, -1), (-5.6, -1), (-6.6, -2)], 5, METAL)
    wheel = facing_front(decal(polygon(6, 1.1), WHITE))
    wheels = [wheel.at(x, -2.7, 2.6) for x in (-3.9, -1.3, 1.3, 3.9)]
    top = box(11, 2, 5.4, pink, bevel=0.8).at(0, -1) + box(6, 3.4, 4.4, pink, bevel=1).at(-1.2, 1)
    return group(run, *wheels, top, box(5.4, 1.3, 1.3, WHITE).at(4, 2))


def pistol() -> Shape:
    slide = box(11.5, 3, 2.4, Finish("#dfe5ee"), bevel=0.6).at(0.5, 1.2)
    grip = plate([(-5, 1.4), (-1.2, 1.4), (-2.4, -5.6), (-6.2, -5.6)], 2.8, WOOD)
    guard = box(3.6, 0.8, 1, IRON).at(0, -1.6) + box(0.8, 2.6, 1, IRON).at(1.5, -1.4)
    return group(slide, grip, guard, box(0.9, 1, 0.8, RED).at(5.2, 4.1))


def ship() -> Shape:
    hull = plate([(-7, 0), (7.4, 0.6), (4.6, -4), (-5.6, -4)], 5, RED)
    cabin = box(7, 3, 3.8, WHITE, bevel=0.5).at(-1.2, 0)
    return group(hull, cabin, lathe(6, [(3, 1.2), (6, 1.1)], GOLD, IRON).at(-2))


def fittings() -> dict[str, Shape]:
    """What a tank can carry."""
    outline = [(-9.2, -9), (9.2, -9), (9.2, 5.5), (4, 11), (-4, 11), (-9.2, 5.5)]
    skirts = box(1.4, 4, 12, METAL, bevel=0.5).at(8, 1.6).paired()
    return {
        "hull": stack(outline, [(-1.5, 0.86), (1.8, 1)], RED, WHITE),
        "plating": skirts + box(9, 3, 1.4, METAL, bevel=0.5).at(0, 2, 7.6),
    }


def items() -> dict[str, Shape]:
    return {
        "base": base(),
        "wreck": wreck(),
        "helmet": helmet(),
        "clock": clock(),
        "shovel": shovel(),
        "star": gold_star(),
        "grenade": grenade(),
        "tank": spare_tank(),
        "pistol": pistol(),
        "ship": ship(),
    }
