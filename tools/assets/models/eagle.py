"""The base: a gilded eagle on a plinth, and the same statue thrown down."""

import numpy as np

from tanks3d.view.render.quality import CLOSE, FAR, NEAR, USUAL
from tools.assets.modelling.kit import EVERY_DETAIL, Kit, Model
from tools.assets.modelling.outlines import polygon, rectangle
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft
from tools.assets.models.finishes import BLACK, GOLD, OLD_GOLD, PAINT, SATIN, WHITE, WOOD

MARBLE = Finish("#d9d6d2", gloss=SATIN)
SLATE = Finish("#39405c", gloss=SATIN)
BEAK = Finish("#ff9a1a", gloss=SATIN)
SOOT = Finish("#2e2a2e")
_PERCH = 5.4


def feather(kit: Kit, length: float, width: float, finish: Finish, curl: float = 0.0) -> Shape:
    """It grows up from the origin, flat in x and y, and its tip curls to the front."""
    stations = (
        [(0, 0.7), (0.75, 1), (1, 0)]
        if not kit.fine or length < 3
        else [(0, 0.55), (0.45, 1), (0.8, 0.92), (0.94, 0.55), (1, 0)]
    )
    section = np.array([(-0.5, 0, 0), (0, 0, 0.2), (0.5, 0, 0), (0, 0, -0.2)])
    section = section if kit.fine else section[:3] * (1, 1, 0.5)
    rings = [section * width * size + (0, length * t, curl * t * t) for t, size in stations]
    return loft(rings, finish, (False, False)).creased(75).graded(0, length, 0.78, 1.05)


def wing(kit: Kit) -> Shape:
    """The right one, from its shoulder: an arm that rises to the wrist, hung with feathers."""
    arm = np.array([(0, 0), (1.5, 2.2), (2.6, 4.2), (3.5, 5.4)])
    count = kit.pick(3, 6, 9, 10)
    rows = [(1.0, 0.0, OLD_GOLD), (0.64, 0.42, GOLD), (0.36, 0.8, GOLD)][: kit.pick(1, 1, 2, 3)]
    feathers = []
    for share, layer, finish in rows:
        for index, t in enumerate(np.linspace(0, 1, count)):
            x, y = (np.interp(t, (0, 0.25, 0.55, 1), axis) for axis in arm.T)
            length = share * np.interp(t, (0, 0.45, 0.85, 1), (4.2, 5.6, 7, 6.4))
            plain = finish if kit.fine else (GOLD, OLD_GOLD)[index % 2]
            one = feather(kit, length, (5.6 if kit.fine else 7.4) / count**0.55, plain, 0.9 * share)
            one = one.turned("y", -14).turned("z", np.interp(t, (0, 0.5, 1), (-158, -104, -30)))
            feathers += [one.at(x, y, side * layer) for side in {1, -1 if layer else 1}]
    bone = kit.tube(np.insert(arm, 2, 0.1, 1), (1.5, 1.3, 1.1, 0.6), GOLD, 1)
    return group(*feathers, kit.when(USUAL, bone))


def head(kit: Kit) -> Shape:
    """Large, with a hooked beak and a frown, since those are what say eagle."""
    skull = kit.tube(
        [(0, -2.4, -0.3), (0, -0.6, -0.3), (0, 0.7, 0), (0, 1.35, 0.3), (0, 1.6, 0.4)],
        (2.1, 1.8, 1.75, 1.1, 0),
        WHITE,
    )
    hook = [(0, 0.25, 0.9), (0, 0.3, 2.3), (0, 0, 3.3), (0, -0.7, 3.75), (0, -1.5, 3.55)]
    beak = kit.tube(hook, (1.15, 1, 0.75, 0.42, 0), BEAK).scaled(0.8, 1, 1)
    jaw = kit.tube(
        [(0, -0.65, 0.9), (0, -0.85, 2.1), (0, -0.85, 2.9)], (0.75, 0.5, 0), BEAK
    ).shaded(0.8)
    eye = kit.ball(0.46, BEAK).at(1.25, 0.3, 0.95) + kit.ball(0.33, BLACK).at(1.42, 0.3, 1.07)
    brow = kit.tube([(0.7, 0.55, 1.9), (1.4, 0.85, 1), (1.45, 1.15, -0.4)], (0.2, 0.42, 0.1), WHITE)
    ruff = (
        feather(kit, 2.5, 1.5, WHITE)
        .turned("x", 155)
        .at(0, -1.4, 1.7)
        .around(kit.pick(0, 0, 8, 11))
    )
    crest = feather(kit, 2.2, 1.2, WHITE).turned("x", -115).at(0, 1, -0.8)
    crests = group(*(crest.turned("y", turn) for turn in (-35, 0, 35)))
    dot = decal(polygon(4, 0.55), BLACK).sideways().turned("y", -25).at(1.42, 0.3, 0.75)
    fine = group(jaw, (eye + brow).paired(), ruff.at(z=-0.3), crests)
    return group(skull, beak, fine if kit.fine else kit.when(USUAL, dot.paired()))


def body(kit: Kit) -> Shape:
    """From its talons at y = 0 to its neck."""
    spine = [(0, 1.2, -1.8), (0, 2.8, -0.7), (0, 5, 0.3), (0, 7, 0.5), (0, 8.4, 0.5)]
    trunk = kit.tube(spine, (0.9, 2.1, 2.75, 2.4, 1.5), GOLD, 1)
    rows = [(6.9, 2.45, 0.5), (5.7, 2.7, 0.4), (4.5, 2.6, 0.1), (3.4, 2.2, -0.4)]
    scales = [
        feather(kit, 2, 1.45, GOLD)
        .turned("x", 166 + 9 * n)
        .at(0, y, out)
        .turned("y", 15 * n)
        .around(12)
        .at(z=z)
        for n, (y, out, z) in enumerate(rows)
    ]
    thigh = kit.tube([(1.2, 3.4, 0), (1.4, 1.7, 0.6), (1.4, 1.1, 0.7)], (1.3, 1, 0.5), OLD_GOLD)
    claw = kit.tube(
        [(0, 1.2, 0), (0, 0.45, 0.4), (0, 0.4, 1.3), (0, -0.3, 1.8)], (0.42, 0.42, 0.34, 0), BEAK
    )
    foot = group(*(claw.turned("y", turn) for turn in (-35, 5, 45))).at(1.4, 0, 0.6)
    count = kit.pick(1, 3, 5, 7)
    spreads = np.linspace(-34, 34, count) if count > 1 else np.zeros(1)
    tail = [
        feather(kit, 5, 4 / count**0.5, WHITE).turned("z", spread).turned("x", -104).at(0, 2, -1.6)
        for spread in spreads
    ]
    return group(
        trunk,
        *tail,
        kit.when(USUAL, thigh.paired()),
        kit.when(NEAR, foot.paired()),
        kit.when(CLOSE, *scales),
    )


def spread(wing_shape: Shape) -> Shape:
    """Leaning and swept back, so that it shows its face above, in front and to the side."""
    cupped = wing_shape.bent(lambda p: p + p[:, :1] ** 2 * (0, 0, 0.012))
    return cupped.turned("x", -24).turned("y", 24).at(1.7, 6, -0.4)


def plinth(kit: Kit) -> Shape:
    step = kit.box(15.4, 1.8, 15.4, MARBLE, 0.5)
    if kit.detail == FAR:
        return kit.box(15.4, 3, 15.4, SLATE)
    block = kit.prism(rectangle(13.2, 13.2), 1.5, SLATE, 0.4, 0.3, 1.6).at(y=1.8)
    studs = kit.when(NEAR, kit.ball(0.75, GOLD, 90).at(5, 3.3, 5).around(4))
    return group(step, block, studs)


def column(kit: Kit) -> Shape:
    """Its band takes the team's colour."""
    shaft = kit.lathe([(3.3, 4), (4.6, 3.3)], PAINT)
    cap = kit.lathe([(4.5, 3.2), (4.7, 3.8), (_PERCH, 3.8), (_PERCH, 0)], MARBLE, 0.2)
    return shaft + kit.when(NEAR, cap, kit.hoop(4.1, 0.3, GOLD).at(y=3.4))


def statue(kit: Kit) -> Shape:
    face = head(kit).scaled(1.12).turned("x", -8).turned("y", -52).at(0, 10.4, 0.9)
    return group(body(kit), face, spread(wing(kit)).paired())


def base(kit: Kit) -> Shape:
    return group(
        plinth(kit), kit.when(USUAL, column(kit)), statue(kit).turned("x", -8).at(0, _PERCH, 1.6)
    )


def wreck(kit: Kit) -> Shape:
    """On its back across the split plinth, with one wing snapped off and a white flag."""
    face = head(kit).scaled(1.12).turned("y", -84).turned("z", 24).at(-0.8, 10.2, 0.6)
    bird = group(body(kit), face, wing(kit).turned("z", -24).at(1.5, 6, -0.6))
    fallen = bird.at(y=-6).turned("x", -76).turned("y", 22).at(-0.6, 4.9, 0.6).scaled(0.92)
    snapped = wing(kit).mirrored().turned("x", -72).turned("y", 58).scaled(0.8).at(-2.6, 2.8, 4.2)
    blocks = [
        (7.4, 2, -3.9, 3.8, 5),
        (7, 1.5, 4, 4.1, -9),
        (7.4, 2.6, 3.8, -3.8, 4),
        (6.6, 1.7, -4, -4, 14),
    ]
    rubble = [
        kit.box(s, h, s, SLATE, 0.4).turned("y", turn).turned("z", turn / 2).at(x, 0, z)
        for s, h, x, z, turn in blocks
    ]
    chips = [
        kit.box(s / 3, 1.6, s / 4, MARBLE)
        .turned("x", turn * 3)
        .turned("y", turn * 9)
        .at(z * 1.5, h, x * 1.3)
        for s, h, x, z, turn in blocks
    ]
    cloth = kit.plate(
        [(0, 0), (3, 0.5), (6, 0), (5, 2), (6.2, 4), (3, 4.3), (0, 3.8)], 0.25, WHITE, 0
    )
    cloth = cloth.bent(lambda p: p + np.sin(p[:, :1]) * (0, 0, 0.5)).mirrored().at(-0.2, 8.4)
    flag = (kit.drum(0.3, 12.6, WOOD) + cloth).turned("x", -30).turned("z", -8).at(6, 1, -3)
    tarnished = (fallen + snapped).tinted(
        lambda p: 0.66 + 0.2 * np.sin(p[:, :1] * 0.8 + p[:, 2:] * 1.1)
    )
    return group(
        decal(polygon(9, 8), SOOT).at(y=0.15), *rubble, kit.when(NEAR, *chips), tarnished, flag
    )


BASES = {"base": Model(base, EVERY_DETAIL, occlusion=0.5), "wreck": Model(wreck, occlusion=0.5)}
