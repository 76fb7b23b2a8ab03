"""What stands around the board."""

from functools import partial

import numpy as np

from tanks3d.view.render.quality import NEAR, USUAL
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import arc, polygon, rectangle, symmetric
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft
from tools.assets.models.finishes import (
    BARK,
    BLACK,
    CANVAS,
    IRON,
    METAL,
    RED,
    SATIN,
    SNOW,
    STONE,
    WHITE,
    WINDOW,
    WOOD,
)  # fmt: skip

PLASTER = Finish("#f3e6c8")
ADOBE = Finish("#e9bd88")
OLIVE = Finish("#70894e")
_PLAIN = Kit(USUAL)


def boulder(kit: Kit, radius: float, seed: int, finish: Finish = STONE) -> Shape:
    outline = polygon(5 + kit.fine, radius) * np.random.RandomState(seed).uniform(
        0.8, 1.15, (5 + kit.fine, 1)
    )
    block = kit.prism(outline, radius * 0.95, finish, radius * 0.2, radius * 0.3)
    return block.bent(lambda p: p + p[:, :1] * p[:, 1:2] * (0, 0.22 / radius, 0))


def rock(kit: Kit) -> Shape:
    small = boulder(kit, 2.6, 2).at(5.4, 0, 2.6) + boulder(kit, 1.6, 5).at(-4.4, 0, 4)
    return boulder(kit, 5.4, 1) + kit.when(NEAR, small.shaded(0.9))


def pebbles(kit: Kit) -> Shape:
    stone = loft(
        [np.insert(polygon(5, r), 1, y, 1) for y, r in ((0, 1), (0.55, 0.6))], STONE, (False, True)
    ).creased(100)
    return stone.scaled(1.2, 1, 0.9) + stone.scaled(0.6).turned("y", 30).at(1.9, 0, 1).shaded(0.85)


def mesa(kit: Kit) -> Shape:
    strata = [
        (11, 3.4, "#b9633a"),
        (9.2, 2.8, "#d98c54"),
        (7.4, 3.6, "#c06c40"),
        (6.6, 2, "#e6a870"),
        (6.9, 2.4, "#cf7f4c"),
    ]
    strata = strata if kit.fine else [(11, 6, "#c2703f"), (7, 8, "#d98c54")]
    dice = np.random.RandomState(2)
    layers = []
    y = 0.0
    for radius, height, colour in strata:
        outline = polygon(7 if kit.fine else 5, radius)
        outline = outline * dice.uniform(0.88, 1.1, (len(outline), 1))
        layers.append(kit.prism(outline, height, Finish(colour), 0.7, 0.6, 1.2).at(y / 10, y))
        y += height
    return group(*layers)


def _crate(kit: Kit) -> Shape:
    batten = _PLAIN.box(0.9, 5.7, 0.9, WOOD).at(2.7, 0, 2.7) + _PLAIN.box(6.3, 0.9, 0.9, WOOD).at(
        0, 4.85, 2.72
    )
    brace = _PLAIN.box(0.8, 6.4, 0.4, WOOD).turned("z", -48).at(-2.4, 0.6, 2.95)
    planks = _PLAIN.box(1.4, 0.2, 4.8, WOOD).row(3, x=1.55).at(y=5.4).shaded(0.92)
    lid = decal(rectangle(4.4, 4.4), WOOD).at(y=5.46).shaded(0.78)
    if not kit.fine:
        return kit.box(6, 5.4, 6, WOOD) + lid
    return group(_PLAIN.box(5.8, 5.4, 5.8, WOOD).shaded(0.72), (batten + brace).around(4), planks)


def crates(kit: Kit) -> Shape:
    ribs = kit.when(
        NEAR, kit.hoop(2.45, 0.2, RED).row(3, y=2).at(y=4), kit.drum(0.5, 0.3, METAL).at(1.2, 6)
    )
    drum = kit.drum(2.4, 6, RED) + ribs
    top = kit.when(NEAR, _crate(kit).scaled(0.75).turned("y", 40).at(3, 5.6))
    return group(_crate(kit), _crate(kit).turned("y", 20).at(7.4, 0, 1), top, drum.at(2.6, 0, 7))


def tent(kit: Kit) -> Shape:
    gable = symmetric((8.6, 0), (7.6, 4), (0, 11))
    count = kit.pick(3, 3, 7, 7)
    stripes = [
        kit.plate(gable, 18 / count, (CANVAS, OLIVE)[n % 2], 0).at(z=18 * ((n + 0.5) / count - 0.5))
        for n in range(count)
    ]
    canvas = group(*stripes).bent(lambda p: p * (1 - np.cos(p[:, 2:] / 5.8) * (0.03, 0.08, 0)))
    door = decal([(-3, 0), (3, 0), (0, -7.4)], BLACK).forwards().at(0, 0, 9.06)
    flap = kit.tube([(0, 7.6, 9.1), (2.6, 3, 9.4), (3.6, 0, 9.2)], (0.2, 0.7, 0.5), CANVAS).paired()
    pole = kit.drum(0.35, 13.4, BARK).row(2, z=18.2)
    pennant = kit.plate([(0, 0), (4, 0.9), (0, 2)], 0.2, RED, 0).at(0.3, 11.4, 9.1)
    rope = kit.tube([(7.6, 4, 0), (11.4, 0, 0)], 0.14, WHITE) + kit.drum(0.3, 1.2, BARK).at(11.4)
    return group(canvas, door, kit.when(NEAR, flap, pole, pennant, rope.row(3, z=8).paired()))


def hedgehog(kit: Kit) -> Shape:
    beam = kit.plate(rectangle(1.3, 10), 1.3, Finish("#59606e", gloss=SATIN), 0).turned("z", 52)
    return beam.around(3).at(y=3)


def _window(kit: Kit, shutters: Finish) -> Shape:
    """Facing +z."""
    pane = decal(rectangle(3, 3.2), WINDOW).forwards().at(z=0.08)
    bars = _PLAIN.box(0.3, 3.2, 0.4, BARK).at(y=-1.6) + _PLAIN.box(3, 0.3, 0.4, BARK).at(y=-0.15)
    sill = kit.box(4, 0.6, 1.6, WOOD).at(y=-2.2)
    return pane + kit.when(
        NEAR, bars, sill, _PLAIN.box(1.1, 3.6, 0.6, shutters).at(2.1, -1.8).paired()
    )


def _door(kit: Kit) -> Shape:
    outline = [(1.9, 0), (-1.9, 0), *(arc(1.9, -90, 90, kit.pick(2, 2, 6, 6)) + np.array((0, 4.8)))]
    step = kit.box(5.4, 0.7, 4, STONE, 0.4) + kit.ball(0.3, METAL).at(1.1, 3.2, 0.45)
    return kit.plate(outline, 0.6, BARK, 0) + kit.when(NEAR, step)


def _roof(kit: Kit, tile: Finish, snowy: bool) -> Shape:
    """Two slopes, with the ridge along x at y = 0."""
    if not kit.fine:
        slope = decal(rectangle(23, 11.6), SNOW if snowy else tile).at(z=5.8).graded(0, 1, 0.95)
        return slope.turned("x", 41).around(2) + kit.box(23.6, 0.8, 1.6, tile).at(y=-0.4).shaded(
            0.7
        )
    dice = np.random.RandomState(4)
    tiles = []
    one = _PLAIN.prism(
        symmetric((1.2, -1.4), (1.2, 0.8), (0.6, 1.4)), 0.45, tile, slope=0.12
    ).turned("x", -9)
    for row in range(5):
        for x in np.arange(-10.2 + 1.25 * (row % 2), 11, 2.55):
            tiles.append(
                one.turned("y", dice.normal(0, 2))
                .at(x, 0.1, 1.4 + 2.25 * row)
                .shaded(dice.uniform(0.8, 1.05))
            )
    boards = kit.plate(rectangle(22.6, 0.7), 11.6, BARK, 0).at(0, -0.35, 5.6)
    blanket = kit.prism(rectangle(22.4, 9.4), 1.9, SNOW, 1.5, 0, 2.4).at(0, 0.4, 3.9)
    slope = group(*tiles, boards, blanket if snowy else Shape()).turned("x", 41)
    ridge = (
        kit.lathe([(0, 0.8), (2.9, 1)], tile).sideways().row(8, x=2.9).at(-1.45, 0.3).shaded(0.85)
    )
    return slope.around(2) + ridge


def house(kit: Kit, wall: Finish, tile: Finish, snowy: bool = False) -> Shape:
    walls = kit.slab(symmetric((7, 0), (7, 10), (0, 16)), 20, wall, 0)
    if snowy:
        log = kit.drum(0.95, 22, wall).at(y=-11).sideways().row(6, y=1.65).at(0, 5, 6.3)
        timber = log.around(2) + log.scaled(0.72, 1, 1).at(0, 0.8, 3).turned("y", 90).paired()
    else:
        posts = _PLAIN.box(1, 10, 1, BARK).at(9.7, 0, 6.7).paired() + _PLAIN.box(
            20.3, 0.9, 0.6, BARK
        ).at(0, 8.4, 6.9)
        timber = posts.around(2) + kit.box(20.8, 2, 14.8, STONE, 0.4)
    chimney = kit.box(3, 8, 3, STONE, 0.4) + kit.when(
        NEAR, kit.box(3.8, 0.9, 3.8, STONE, 0.4).at(y=7.4), kit.drum(0.9, 1.4, tile).at(y=8.2)
    )
    window = _window(kit, tile)
    return group(
        walls, kit.when(NEAR, timber, window.at(0, 6.4, 10.3).turned("y", 90).paired()),
        window.at(5.8, 5.6, 7.3).paired(), _door(kit).at(z=7.3),
        _roof(kit, tile, snowy).at(y=16.6), chimney.at(6, 11, -2.6),
    )  # fmt: skip


def adobe(kit: Kit) -> Shape:
    blue = Finish("#2f9fb8", gloss=SATIN)
    parapet = kit.box(15, 1.4, 1.4, ADOBE, 0.6).at(0, 10, 6.6).around(4)
    beams = kit.drum(0.5, 2.4, BARK).forwards().row(5, x=2.8).at(0, 8.6, 6.8)
    tower = kit.box(9, 13, 9, ADOBE, 0.9, 0.4) + kit.ball(3.8, blue, 90).at(y=13)
    awning = group(
        *(_PLAIN.box(1.5, 0.25, 5, (RED, WHITE)[n % 2]).at(1.5 * n - 3) for n in range(5))
    )
    poles = kit.drum(0.25, 6.4, BARK).at(3.4, 0, 11.8).paired()
    jar = kit.lathe([(0, 0.8), (1.6, 1.6), (3, 0.7), (3.5, 1)], Finish("#c4643a"), 0.8)
    fine = group(
        parapet,
        beams,
        (awning.turned("x", 14).at(0, 7, 9.8) + poles).at(-2.6),
        jar.row(2, x=3.2).at(9, 0, 5.6),
    )
    front = _door(kit).at(-2.6, 0, 7.4) + _window(kit, blue).scaled(0.8).at(4, 5.2, 7.4)
    return group(
        kit.box(15, 10, 15, ADOBE, 0.9, 0.2), tower.at(10, 0, -2), front, kit.when(NEAR, fine)
    ).at(-3)


def windmill(kit: Kit) -> Shape:
    tower = kit.lathe([(0, 7.4), (19, 5)], PLASTER) + kit.when(
        NEAR, kit.lathe([(0, 7.9), (2.6, 7.6), (2.7, 7)], STONE)
    )
    tiers = [(18.5, 6.4), (22, 4.4), (21.8, 4.8), (24.6, 2.2), (24.4, 2.6), (27.4, 0)]
    cap = kit.lathe(tiers if kit.fine else tiers[::5], Finish("#c9533c")).creased(40)
    slats = kit.when(NEAR, _PLAIN.box(4.2, 0.3, 0.5, WOOD).row(5, y=2.3).at(1.9, 8, 0.1))
    sail = (
        kit.plate(rectangle(3.6, 9.6), 0.2, WHITE, 0).at(2, 8.2)
        + _PLAIN.box(0.7, 13.6, 0.7, BARK)
        + slats
    )
    sails = (
        (sail.around(4, "z").turned("z", 32) + kit.ball(1.2, BARK))
        .turned("x", -20)
        .at(0, 18.5, 7.4)
    )
    return group(tower, cap, sails, _door(kit).turned("x", -7).at(z=7.4))


def fence(kit: Kit) -> Shape:
    post = kit.box(1.1, 5, 1.1, WOOD, 0.4).row(4, x=6)
    return post + _PLAIN.box(19.6, 0.8, 0.5, WOOD).row(kit.pick(1, 1, 2, 2), y=1.9).at(
        0, 2.5, 0.6
    ).shaded(1.1)


def logs(kit: Kit) -> Shape:
    log = (
        (kit.drum(1.4, 9, BARK) + kit.disc(1.1, Finish("#e8c088")).at(y=9.02)).at(y=-4.5).forwards()
    )
    return group(*(log.row(3 - n, x=2.8).at(0, 1.3 + 2.3 * n, 0.4 * n) for n in range(3)))


def lamp(kit: Kit) -> Shape:
    lantern = kit.lathe([(14, 1.3), (17.2, 2.1)], WINDOW, sides=4)
    hat = kit.lathe([(17.2, 2.8), (18.6, 0.6), (19.6, 0)], IRON, sides=4).creased(20)
    bars = kit.tube([(0.95, 14, 0.95), (1.5, 17.2, 1.5)], 0.18, IRON).around(4)
    tiers = (
        [(0, 1.5), (1.6, 1.2), (2.4, 0.55), (13, 0.45), (14, 1.4)]
        if kit.fine
        else [(0, 1), (14, 0.6)]
    )
    return group(kit.lathe(tiers, IRON), lantern, kit.when(NEAR, hat, bars))


def snowman(kit: Kit) -> Shape:
    body = kit.ball(4.4, SNOW, 130).at(y=2.9) + kit.ball(2.9, SNOW).at(y=9)
    nose = kit.lathe([(2.4, 0.6), (5.6, 0)], Finish("#ff8a2a")).forwards().at(y=9)
    hat = kit.drum(1.8, 2.8, IRON).at(y=11.2) + kit.when(NEAR, kit.drum(2.8, 0.35, IRON).at(y=11.2))
    coals = kit.ball(0.36, BLACK).at(1, 10, 2.5).paired() + kit.ball(0.4, BLACK).at(z=4.3).turned(
        "x", -25
    ).at(y=2.9)
    arms = kit.tube([(3, 5, 0), (6, 6.6, 0), (7.4, 8.6, 0)], 0.28, BARK).paired()
    return group(body, nose, hat, kit.hoop(2.4, 0.7, RED).at(y=6.9), kit.when(NEAR, coals, arms))


def drift(kit: Kit) -> Shape:
    heap = kit.ball(5, SNOW, 70).at(y=-1.8).scaled(1.5, 0.8, 1)
    return heap + kit.when(NEAR, heap.scaled(0.6).at(6, 0, 3))


_SIMPLE = (rock, mesa, crates, tent, adobe, windmill, fence, logs, lamp, snowman)
PROPS = {
    **{make.__name__: Model(make, occlusion=0.45) for make in _SIMPLE},
    **{make.__name__: Model(make, (USUAL,), occlusion=0) for make in (hedgehog, pebbles)},
    "drift": Model(drift, occlusion=0),
    "cottage": Model(partial(house, wall=PLASTER, tile=Finish("#d9573a")), occlusion=0.45),
    "cabin": Model(
        partial(house, wall=Finish("#a8703f"), tile=Finish("#4f78b0"), snowy=True), occlusion=0.45
    ),
}
