"""What goals and attacks put on the field."""

from functools import partial

import numpy as np

from tanks3d.view.render.quality import CLOSE, FAR, NEAR, USUAL
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import arc, polygon, rectangle, star, symmetric
from tools.assets.modelling.shapes import Finish, Shape, decal, group
from tools.assets.models import eagle
from tools.assets.models import tank_parts as parts
from tools.assets.models.boss_models import PLATE
from tools.assets.models.finishes import (
    BLACK,
    CANVAS,
    EMBER,
    GOLD,
    IRON,
    LAMP,
    METAL,
    PAINT,
    RED,
    SATIN,
    SHADE,
    WHITE,
    WOOD,
)
from tools.assets.models.specialist_models import landmine
from tools.assets.models.tank_models import GLASS

BLUE = Finish("#2f6fd8", gloss=SATIN)
CONCRETE = Finish("#565b6c", gloss=SATIN)
_PLAIN = Kit(USUAL)


def convoy(kit: Kit) -> Shape:
    """A lorry that carries the eagle."""
    cab = kit.box(9.6, 5.4, 4.6, PAINT, 1.3, 0.3).at(0, 2.8, 3.9)
    screen = decal(rectangle(3.2, 1.7), GLASS).turned("x", 86).at(1.8, 6.1, 6.06).paired()
    window = decal(rectangle(1.6, 2.2), GLASS).sideways().at(4.66, 6.1, 4).paired()
    stripe = decal(rectangle(2.4, 2.2), BLUE).at(0, 8.24, 3.9)
    beacon = kit.when(NEAR, kit.ball(0.6, LAMP, 90).at(2.6, 8.1, 3.9).paired())
    catcher = kit.prism(symmetric((0, 8.6), (6.4, 6.6), (6.4, 5.6)), 3, BLUE, 0.3, 0.5).at(y=0.8)
    lamp = (kit.drum(0.9, 0.7, METAL) + kit.ball(0.72, LAMP, 90).at(y=0.6)).forwards()
    bed = kit.box(12.4, 1.6, 9.6, BLUE, 0.4).at(0, 3.6, -3.1)
    rail = kit.when(NEAR, kit.box(0.6, 1, 9.2, PAINT, 0.2).at(5.8, 5.1, -3.1).paired())
    crate = kit.box(2.6, 2.2, 2.6, WOOD, 0.2) + kit.when(NEAR, _PLAIN.box(0.5, 2.3, 2.7, IRON))
    roll = kit.drum(1, 4.4, CANVAS).at(y=-2.2).sideways()
    bird = eagle.statue(Kit(min(kit.detail, NEAR))).scaled(0.74).turned("x", -8)
    return group(
        parts.tyres(kit, 2, 2.2, 7, -5.7, -1.5, 4.2),
        kit.box(9, 2.4, 14, SHADE, 0).at(0, 1.4, -0.6),
        cab, screen, window, stripe, beacon, catcher, bed, rail,
        kit.when(USUAL, lamp.at(3.4, 4.5, 6).paired()),
        crate.at(4, 5.2, -6.2).named("plate3"),
        crate.turned("y", 12).at(-4, 5.2, -6.2).named("plate2"),
        roll.at(0, 6.1, 0.6).named("plate1"),
        bird.at(0, 5.2, -2.4),
    )  # fmt: skip


def _flag(kit: Kit, cloth: Shape, height: float) -> Shape:
    """`cloth` is a front view from x = 0. It leans back, so that it is seen from above too."""
    flown = cloth.turned("x", -40).at(0.2, height - 0.5)
    return group(kit.drum(0.3, height, METAL), kit.ball(0.6, GOLD).at(y=height + 0.3), flown)


def depot(kit: Kit) -> Shape:
    """Where the convoy is bound: a chequered yard between four flags."""
    squares = [
        decal(rectangle(4, 4), (WHITE, BLACK)[(across + down) % 2]).at(
            4 * across - 6, 0.3, 4 * down - 6
        )
        for across in range(4)
        for down in range(4)
    ]
    pennant = kit.plate([(0, 0), (6, -1.8), (0, -3.8)], 0.25, BLUE, 0)
    post = _flag(kit, pennant, 13) + kit.when(NEAR, kit.drum(1, 1.4, WHITE))
    posts = (post.at(x, 0, z) for x in (-9, 9) for z in (-9, 9))
    return group(kit.box(18.6, 0.25, 18.6, GOLD, 0), *squares, *posts)


def _bunker(kit: Kit) -> Shape:
    walls = kit.prism(rectangle(15.6, 15.6), 5, CONCRETE, 0.4, 1.2, 2)
    slit = decal(rectangle(6.4, 0.8), EMBER).turned("x", 76).at(0, 3.2, 7.1)
    return walls + slit.around(4)


def stronghold(kit: Kit) -> Shape:
    """The enemies' base: a bunker with their burning slit, spiked towers and a turning radar."""
    tower = kit.lathe([(0, 2.3), (7, 1.9), (7.1, 2.4), (8, 2.4)], IRON, sides=6) + kit.lathe(
        [(8, 2.2), (11.6, 0)], RED, sides=6
    ).creased(20)
    keep = kit.prism(polygon(8, 5), 3, RED, 0.4, 0.8) + kit.drum(3.2, 1, IRON).at(y=3)
    eye = kit.when(
        NEAR, decal(rectangle(2.2, 0.6), EMBER).turned("x", 75).at(0, 1.7, 4.22).around(8)
    )
    bowl = kit.lathe([(0, 0), (0.2, 1.6), (1.5, 4.2), (1.8, 4.2), (0.7, 1.6), (0.55, 0)], PLATE)
    feed = kit.drum(0.25, 3, IRON) + kit.ball(0.85, EMBER).at(y=3.2)
    dish = (bowl + feed).turned("x", 38).at(0, 12, 0.3) + kit.drum(0.8, 3.4, IRON).at(y=9)
    return group(
        _bunker(kit), tower.at(5.7, 0, 5.7).around(4), (keep + eye).at(y=5), dish.named("rotor")
    )


def ruin(kit: Kit) -> Shape:
    """That stronghold, burst open."""
    dice = np.random.RandomState(5)
    stumps = [
        kit.lathe([(0, 2.3), (high, 2)], IRON, sides=6)
        .turned("z", lean)
        .at(5.7, 0, 5.7)
        .turned("y", 90 * n)
        for n, (high, lean) in enumerate(((5, 8), (2.4, -6), (6.4, -10), (3.2, 5)))
    ]
    slabs = [
        kit.box(6, 1.4, 3.6, CONCRETE, 0.3)
        .turned("x", dice.uniform(-40, -15))
        .at(0, 1.2, 5)
        .turned("y", turn)
        for turn in range(10, 360, 60)
    ]
    bowl = kit.lathe([(0, 0), (0.2, 1.6), (1.5, 4.2), (1.8, 4.2), (0.7, 1.6), (0.55, 0)], PLATE)
    roof = kit.lathe([(0, 2.2), (3.6, 0)], RED, sides=6).turned("z", 70).at(-3, 3.4, 3.6)
    coals = decal(star(6, 3.6, 1.6), EMBER).at(y=0.5)
    wreckage = group(*stumps, *slabs, roof, bowl.turned("z", 32).turned("y", 40).at(2.6, 3, -1.6))
    return group(decal(polygon(9, 8), eagle.SOOT).at(y=0.15), coals, wreckage.shaded(0.62))


def _team_mark(team: int) -> Shape:
    """The first team has a whole ring, as its tanks do, and the second a dashed one."""
    arcs = [(0, 360)] if team == 1 else [(turn + 17, turn + 73) for turn in range(0, 360, 90)]
    lines = (np.insert(arc(1.7, *ends, 12 // len(arcs)), 2, 0, 1) for ends in arcs)
    return group(*(_PLAIN.tube(line, 0.62, WHITE) for line in lines)).scaled(1, 1, 0.5)


def standard(kit: Kit, team: int) -> Shape:
    """The flags and trim of a team's eagle."""
    cloth = kit.plate(rectangle(7.2, 5.8), 0.25, PAINT, 0)
    flag = _flag(kit, (cloth + _team_mark(team)).at(3.6, -2.9), 16).at(7, 0, 5.6)
    return flag.paired() + kit.box(16.2, 2, 16.2, PAINT, 0.4)


def team_flag(kit: Kit, team: int) -> Shape:
    """The flag that is captured. It leans far back, so that it looks like a flag from above."""
    swallowtail = np.array([(0, -5.5), (17, -5.5), (12.5, 0), (17, 5.5), (0, 5.5)])
    cloth = kit.plate(swallowtail, 0.7, PAINT, 0)
    hem = kit.plate(swallowtail * (1.1, 1.18), 0.3, WHITE, 0)
    mark = _team_mark(team).scaled(1.6).at(6, 0, 0)
    pole = kit.drum(0.8, 27, WHITE) + kit.ball(1.5, GOLD).at(y=27.8)
    flown = pole + group(cloth, hem, mark).at(0.6, 20)
    return kit.drum(2.2, 1.8, GOLD) + flown.turned("x", -38)


def flag_stand(kit: Kit) -> Shape:
    """A pad with a ring in the team's colour. It is flat enough to drive over."""
    pad = kit.box(16, 0.5, 16, CONCRETE, 0.2)
    ring = kit.disc(7, PAINT).at(y=0.55) + kit.disc(5, BLACK).at(y=0.65)
    lamps = kit.ball(0.9, LAMP, 90).at(6.6, 0.5, 6.6).around(4)
    return group(pad, ring, lamps)


def bomb(kit: Kit) -> Shape:
    """A mortar's, flying along z."""
    case = kit.lathe([(-3.4, 0.6), (-1.4, 1.7), (0.2, 2.2), (1.4, 2.1)], IRON, 0.6)
    nose = kit.lathe([(1.4, 2.1), (2.8, 1.4), (3.6, 0)], RED, 0.6)
    fin = kit.plate([(0.4, -2.2), (2.2, -3.6), (2.2, -4.8), (0.2, -4.4)], 0.3, WHITE, 0)
    return group(
        case, nose, fin.around(4), kit.when(NEAR, kit.hoop(2.2, 0.2, WHITE).at(y=0.9))
    ).forwards()


def ray(kit: Kit) -> Shape:
    """One pixel of a beam, along z."""
    return kit.lathe([(-0.5, 0.5), (0.5, 0.5)], Finish("#ff4fd0", "glow"), sides=8).forwards()


PLACES = {
    "stronghold": Model(stronghold, (USUAL, NEAR, CLOSE)),
    "ruin": Model(ruin),
    "depot": Model(depot, occlusion=0),
}
"""These have icons."""
CONVOY = {"convoy": Model(convoy, (USUAL, NEAR, CLOSE))}
ORDNANCE = {
    "landmine": Model(landmine, (FAR, USUAL, NEAR), occlusion=0.3),
    "bomb": Model(bomb, grounded=False, occlusion=0),
    "ray": Model(ray, (USUAL,), grounded=False, occlusion=0),
    **{f"standard{n}": Model(partial(standard, team=n), occlusion=0) for n in (1, 2)},
    **{f"flag{n}": Model(partial(team_flag, team=n), occlusion=0) for n in (1, 2)},
    "flag_stand": Model(flag_stand, occlusion=0),
}
