"""What grows, on the field and around it. `paint` takes the theme's leaf colour."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tanks3d.view.render.quality import CLOSE, FAR, NEAR, USUAL, Detail
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import Points, arc, polygon, rounded, star, unit
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft, surface, swept
from tools.assets.models.finishes import BARK, LEAF, RED, SNOW, WHITE, WOOD

_IN_SHADE = (0.42, 0.56, 0.66)
_IN_SUN = (1.0, 1.0, 0.9)


def _paler_at_the_tip(root: Points, way: Points, points: Points) -> Points:
    return np.asarray(0.88 + 0.14 * ((points - root) @ way)[:, None])


def _leaves(radius: float, count: int, size: float, seed: int, folded: bool) -> Shape:
    """Shingled over a ball from the top down, each with its tip lifted."""
    dice = np.random.RandomState(seed)
    steps = np.arange(count)
    heights = 0.99 - 1.55 * steps / count
    turns = 2.39996 * steps
    flat = np.sqrt(1 - heights**2)
    out = np.array([flat * np.cos(turns), heights, flat * np.sin(turns)]).T
    down = unit(out * out[:, 1:2] - (0, 1, 0) + dice.normal(0, 0.12, out.shape))
    side = np.cross(out, down)
    blade = [(0, -0.6, -0.05), (0.5, 0.1, 0.06), (0, 0.85, 0.26), (-0.5, 0.1, 0.06)]
    triangles = [(0, 2, 1), (0, 3, 2)]
    if folded:
        blade = [blade[0], (0.52, 0.2, 0.04), (0, 0.9, 0.24), (-0.52, 0.2, 0.04), (0, 0.2, 0.26)]
        triangles = [(4, (n + 1) % 4, n) for n in range(4)]
    leaves = []
    for frame, shade in zip(
        np.stack([side, down, out], 1), dice.uniform(0.88, 1, count), strict=True
    ):
        root = frame[2] * radius * dice.uniform(0.93, 1.02)
        leaf = surface(root + size * np.array(blade) @ frame, triangles, LEAF)
        leaves.append(leaf.tinted(partial(_paler_at_the_tip, root, frame[1] / size)).shaded(shade))
    return group(*leaves)


def crown(kit: Kit, radius: float, seed: int = 0, leaf: float = 2.5) -> Shape:
    """A ball of leaves around the origin."""
    if kit.fine:
        size = leaf * (1.45 if kit.detail == NEAR else 1)
        count = round(17 * (radius / size) ** 2)
        core = Kit(USUAL).ball(radius * 0.93, LEAF).shaded(0.66)
        ball = core + _leaves(radius * 0.92, count, size, seed, kit.detail == CLOSE)
    else:
        tiers = (
            [(-0.75, 0.5), (-0.1, 1.08), (0.62, 0.76), (1, 0)]
            if kit.detail
            else [(-0.3, 1.12), (1, 0)]
        )
        rings = [np.insert(polygon(6, radius * r), 1, radius * y, 1) for y, r in tiers]
        ball = loft(rings, LEAF, (False, False)).creased(100).shaded(0.92)
    return ball.graded(-0.7 * radius, 0.8 * radius, _IN_SHADE, _IN_SUN).lit_as_ball(
        0, -0.2 * radius, 0
    )


def trunk(kit: Kit, radius: float, height: float, finish: Finish = BARK) -> Shape:
    tiers = [(0, 1.7), (0.14, 1.1), (0.5, 0.9), (1, 0.85)] if kit.fine else [(0, 1.3), (1, 0.9)]
    circle = polygon(kit.pick(3, 3, 5, 7), radius)
    rings = [np.insert(circle * size, 1, y * height, 1) for y, size in tiers]
    return loft(rings, finish, (False, False)).creased(130).graded(0, height, 1, 0.7)


def bush(kit: Kit) -> Shape:
    """One cell of trees. Its crown overlaps its neighbours', to hide what is under them."""
    leaves = crown(kit, 5.7, leaf=2.45).scaled(1, 0.88, 1).at(y=11.4)
    if kit.fine:  # darker where they meet, or a wood is one hedge
        leaves = leaves.graded(12.5, 16.6, (0.6, 0.7, 0.78), 1.04)
    return leaves + kit.when(USUAL, trunk(kit, 0.95, 9))


def boughs(kit: Kit, low: float, high: float, radius: float, snowy: bool) -> Shape:
    """One tier of a conifer, with a drooping, toothed hem."""
    if not kit.fine:
        rings = [np.insert(polygon(6, r), 1, y, 1) for y, r in ((low, radius), (high, 0))]
        cone = loft(rings, LEAF, (False, False)).creased(100).graded(low, high, (0.6, 0.7, 0.74))
        tip = loft(
            [(rings[0] + rings[1]) / 2 + (0, 0.15, 0), rings[1] + (0, 0.15, 0)],
            SNOW,
            (False, False),
        )
        return cone + kit.when(USUAL, tip.creased(100)) if snowy else cone
    teeth = kit.pick(0, 0, 6, 9)

    def ring(share: float, dent: float, lift: float = 0) -> Points:
        outline = star(teeth, 1, 1 - dent) * radius * share**1.15
        droop = (high - low) * np.hypot(*outline.T) ** 0.8 / radius**0.8
        return np.asarray(np.insert(outline, 1, high + lift - droop, 1))

    under = np.insert(star(teeth, 0.3, 0.3) * radius, 1, low + 1, 1)
    tier = loft([under, ring(1.06, 0.24), ring(0.6, 0.1), ring(0, 0)], LEAF, (False, False))
    tier = tier.creased(50).graded(low, high, 1, (0.55, 0.66, 0.7))
    cap = loft(
        [ring(0.8, 0.2), ring(0.79, 0.18, 0.7), ring(0.45, 0.05, 0.8), ring(0, 0, 0.5)],
        SNOW,
        (False, False),
    )
    return tier + cap.creased(100) if snowy else tier


def conifer(kit: Kit, radius: float, foot: float, height: float, tiers: int, snowy: bool) -> Shape:
    fewest = 2 if tiers > 3 else 1
    count = kit.pick(fewest, fewest + 1, tiers, tiers)
    step = (height - foot) / (count + 0.7)
    layers = [
        boughs(
            kit,
            foot + n * step,
            foot + (n + 1.7) * step,
            radius * (1 - 0.62 * n / count),
            snowy and (kit.fine or n == count - 1),
        ).turned("y", 25 * n)
        for n in range(count)
    ]
    return group(*layers, kit.when(USUAL, trunk(kit, radius / 6, foot + 3)))


def frond(kit: Kit, length: float, width: float, rise: float) -> Shape:
    """It arches out along z, with a ridge and, close to, a notched edge."""
    t = np.linspace(0, 1, kit.pick(3, 3, 6, 7))
    spine = np.array([0 * t, length * (rise * t - 0.62 * t * t), length * t]).T
    half = (
        width
        * np.abs(np.sin(np.pi * (0.1 + 0.9 * t))) ** 0.7
        * (1 - 0.3 * (np.arange(len(t)) % 2) * kit.fine)
    )
    edge = half[:, None] * (1, -0.4, 0)
    points = np.concatenate([spine + edge, spine, spine + edge * (-1, 1, 1)])
    n = len(t)
    quads = [(a, a + n, a + n + 1, a + 1) for a in (*range(n - 1), *range(n, 2 * n - 1))]
    leaf = surface(points, np.array(quads)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3), LEAF).creased(30)
    return leaf.tinted(lambda p: 0.66 + 0.36 * p[:, 2:] / length)


def palm(kit: Kit, height: float, reach: float, alone: bool = False) -> Shape:
    """Unless it stands `alone`, its crown must hide what is under it."""
    if kit.detail == FAR:
        outline = star(6, reach, reach * 0.42) if alone else star(4, reach * 1.1, reach * 0.7)
        rings = [
            np.insert(outline, 1, height - 3, 1),
            np.array([(0, height + 2, 0)] * len(outline)),
        ]
        return loft(rings, LEAF, (False, False)).creased(20).graded(height - 3, height + 2, 0.7)
    rounds = [(1.0, 0.42), (0.85, 0.8), (0.55, 1.3)][: kit.pick(0, 1, 2, 3)]
    fronds = [
        frond(kit, reach * size, reach * (0.27 if kit.fine else 0.4), rise)
        .around(kit.pick(0, 5, 6, 6) - n)
        .turned("y", 27 * n)
        .shaded(0.85 + 0.08 * n)
        for n, (size, rise) in enumerate(rounds)
    ]
    heart = Kit(USUAL).ball(reach * 0.62, LEAF).scaled(1, 0.4, 1).shaded(0.45).at(y=-1.2)
    joints = kit.pick(0, 1, 4, 5)
    joint = (
        trunk(Kit(USUAL), 0.8, height, WOOD)
        if joints == 1
        else kit.lathe([(0, 0.7), (height / joints, 1.05)], WOOD).graded(0, height / joints, 0.65)
    )
    stem = joint.row(joints, y=height / joints).at(y=height * (joints - 1) / joints / 2)
    return group(*fronds, kit.when(NEAR, heart)).at(y=height) + stem


def oak(kit: Kit) -> Shape:
    if not kit.fine:
        return crown(Kit(USUAL), 9).at(y=14) + trunk(kit, 1.7, 9)
    clumps = [(0, 16.5, 0, 7.4), (5, 12, 2, 5.2), (-4.6, 12.4, 2.8, 5), (-0.6, 12, -5, 5.4)]
    crowns = [crown(kit, r, n, 3.1).at(x, y, z) for n, (x, y, z, r) in enumerate(clumps)]
    return group(*crowns, trunk(kit, 1.7, 11))


def shrub(kit: Kit) -> Shape:
    berries = kit.stud(0.55, RED).turned("x", 50).at(0, 4.6, 3.2).around(5)
    return crown(kit, 4, 3, 2).at(y=2.2) + kit.when(NEAR, berries)


def cactus(kit: Kit) -> Shape:
    def limb(path: list[tuple[float, float, float]], radius: float) -> Shape:
        x, y, z = path[-1]
        tips = [radius] * len(path)
        ribs = star(6, 1, 0.78) if kit.fine else polygon(4)
        rows = np.column_stack(
            [[*path, (x, y + radius * 0.7, z), (x, y + radius, z)], [*tips, radius * 0.65, 0]]
        )
        rows = np.concatenate([rounded(rows[:-2], 2, 2 * kit.fine, closed=False), rows[-2:]])
        return swept(rows[:, :3], ribs, rows[:, 3], LEAF).creased(45 if kit.fine else 100)

    arms = limb([(0, 6, 0), (4.4, 6, 0), (4.4, 11, 0)], 1.4) + limb(
        [(0, 4, 0), (-4.2, 4, 0), (-4.2, 8, 0)], 1.3
    )
    bloom = kit.when(USUAL, decal(star(5, 1.3, 0.7), Finish("#ff7fa8")).at(y=15.2))
    return (limb([(0, 0, 0), (0, 13, 0)], 2.1) + arms).graded(0, 13, 0.7) + bloom


def _blades(count: int, height: float, width: float, spread: float, finish: Finish = LEAF) -> Shape:
    """Each is a thin spike, lit like the ground that it grows from."""
    dice = np.random.RandomState(count)
    blades = []
    for n in range(count):
        tall = height * dice.uniform(0.65, 1)
        rings = [
            np.insert(polygon(3, width), 1, 0, 1),
            np.array([(0, tall, tall * dice.uniform(0.15, 0.55))] * 3),
        ]
        blades.append(loft(rings, finish, (False, False)).at(z=spread).turned("y", 137.5 * n))
    return (
        group(*blades).graded(0, height, (0.66, 0.74, 0.7), (1.1, 1.08, 0.9)).lit_as_ball(0, -9, 0)
    )


def tuft(kit: Kit) -> Shape:
    return _blades(kit.pick(2, 3, 4, 4), 3.6, 0.55, 0.5)


def reeds(kit: Kit) -> Shape:
    head = Kit(USUAL).lathe([(4, 0.3), (5.6, 0.3)], BARK) + Kit(USUAL).lathe(
        [(0, 0.12), (4, 0.1)], LEAF
    )
    return _blades(5, 5, 0.35, 0.5) + head.turned("z", 9) + head.turned("x", 14).scaled(0.8)


def flowers(kit: Kit) -> Shape:
    spots = [(0, 0, "#ffffff"), (3, 1.6, "#ffd84a"), (-1.6, 3, "#ff8fb4")]
    blooms = []
    for n, (x, z, colour) in enumerate(spots):
        bloom = decal(star(5, 1.15, 0.7) if kit.fine else polygon(4, 1.2), Finish(colour))
        heart = kit.when(NEAR, kit.stud(0.4, Finish("#ffae1e")).at(y=0.05))
        stalk = kit.when(NEAR, _blades(1, 2.4, 0.4, 0))
        blooms.append(
            ((bloom + heart).turned("x", 16).turned("y", 80 * n).at(y=1.7) + stalk).at(x, 0, z)
        )
    return group(*blooms)


def lily(kit: Kit) -> Shape:
    pad = decal([(0, 0), *arc(1.7, 20, 340, 8)], LEAF)
    return (
        pad
        + pad.scaled(0.65).turned("y", 130).at(2.6, 0.02, 1.2)
        + kit.stud(0.6, Finish("#ffc4dc")).at(0.3, 0.05, -0.5)
    )


def toadstools(kit: Kit) -> Shape:
    spots = kit.when(NEAR, kit.stud(0.3, WHITE).at(y=1.45).turned("x", 40).around(5))
    one = (kit.ball(1.5, RED, 90) + spots).scaled(1, 0.75, 1).at(y=1.7) + kit.drum(0.5, 1.8, WHITE)
    return one + one.scaled(0.6).at(2.2, 0, 1)


def _plant(build: Callable[[Kit], Shape], *details: Detail) -> Model:
    return Model(build, details, occlusion=0.25)


PLANTS = {
    "bush": _plant(bush, FAR, USUAL, NEAR, CLOSE),
    "bush.snow": _plant(
        partial(conifer, radius=6.6, foot=6.5, height=18, tiers=3, snowy=True), FAR, USUAL, NEAR
    ),
    "bush.desert": _plant(partial(palm, height=12.5, reach=7), FAR, USUAL, NEAR, CLOSE),
    "oak": _plant(oak, FAR, USUAL, NEAR, CLOSE),
    "pine": _plant(
        partial(conifer, radius=8, foot=4, height=26, tiers=4, snowy=False), FAR, USUAL, NEAR
    ),
    "snowy_pine": _plant(
        partial(conifer, radius=8, foot=4, height=26, tiers=4, snowy=True), FAR, USUAL, NEAR
    ),
    "palm": _plant(partial(palm, height=19, reach=10, alone=True), FAR, USUAL, NEAR, CLOSE),
    "shrub": _plant(shrub, FAR, USUAL, NEAR, CLOSE),
    "cactus": _plant(cactus, USUAL, NEAR),
    "flowers": Model(flowers, occlusion=0),
    "toadstools": _plant(toadstools, USUAL, NEAR),
    **{make.__name__: Model(make, (USUAL,), occlusion=0) for make in (tuft, reeds, lily)},
}
