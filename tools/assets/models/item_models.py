"""The pick-ups, each facing +z about the origin, and the fittings that a tank can carry."""

from functools import partial

import numpy as np

from tanks3d.view.render.quality import CLOSE, NEAR, USUAL
from tools.assets.modelling.kit import Kit, Model
from tools.assets.modelling.outlines import (
    Points,
    arc,
    inset,
    polygon,
    rectangle,
    rounded,
    star,
    symmetric,
)
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft
from tools.assets.models import tank_parts as parts
from tools.assets.models.finishes import (
    BLACK,
    GOLD,
    IRON,
    METAL,
    PAINT,
    RED,
    SATIN,
    SHADE,
    SHINY,
    WHITE,
    WOOD,
)  # fmt: skip
from tools.assets.models.tank_parts import ROOF

SILVER = Finish("#e4ebf5", gloss=SHINY, metal=0.4)
_DIGITS = {
    1: [(-0.5, 0.55), (0.1, 1), (0.1, -1)],
    2: [(-0.6, 0.6), (-0.2, 1), (0.6, 0.9), (0.6, 0.2), (-0.6, -0.9), (0.75, -0.9)],
    3: [(-0.6, 0.9), (0.55, 0.9), (-0.1, 0.1), (0.6, -0.1), (0.5, -0.9), (-0.65, -0.9)],
    4: [(0.35, -1), (0.35, 1), (-0.7, -0.35), (0.8, -0.35)],
}


def helmet(kit: Kit) -> Shape:
    """A soldier's, seen from three quarters: deep over the ears, with goggles and a chin strap."""
    blue = Finish("#3fb4ff", gloss=SHINY)
    tiers = [(-1.6, 5.2), (-1.4, 5.9), (-0.6, 5.35), (1.6, 5.1), (3.6, 3.9), (4.9, 2), (5.2, 0)]
    shell = kit.lathe(tiers, blue, 0.6).creased(80)
    shell = shell.bent(lambda p: p - (p[:, 1:2] < 0) * np.clip(3.6 - p[:, 2:], 0, 2.4) * (0, 1, 0))
    badge = kit.plate(star(5, 2.3, 1), 0.7, WHITE, 0).turned("x", -24).at(0, 2, 4.85)
    strap = kit.tube(
        np.insert(arc(4.3, 95, 265, kit.pick(4, 5, 9, 9)) * (1, 0.95), 2, 1.6, 1), 0.5, WOOD
    )
    buckle = kit.plate(rectangle(1.8, 1.5), 1.3, GOLD).at(0, -4.1, 1.6)
    lining = kit.ball(4.7, BLACK).scaled(1, 0.55, 0.9).at(0, -1.2, -0.5)
    return group(shell, badge, lining, (strap + buckle).at(y=-1.8)).at(y=0.6).turned("y", 14)


def clock(kit: Kit) -> Shape:
    case = kit.lathe([(-1.5, 0), (-1.5, 5), (1.6, 5), (1.6, 4.1), (1.2, 4.1)], RED, 0.6)
    dial = kit.disc(4.15, WHITE).at(y=1.62 - 0.35 * kit.fine)
    marks = kit.when(NEAR, decal(rectangle(0.4, 0.9), IRON).at(0, 1.32, 3.3).around(12))
    hands = [
        decal(symmetric((0.5, 0.6), (0.35, -length)), BLACK).turned("y", turn).at(y=1.7)
        for length, turn in ((3.4, 0), (2.5, -115))
    ]
    bell = (kit.ball(2.1, GOLD, 90) + kit.when(NEAR, kit.ball(0.5, GOLD).at(y=2.2))).at(y=4.9)
    foot = kit.lathe([(4.6, 0.8), (6.4, 0.5)], GOLD).turned("z", 146)
    face = group(case, dial, marks, *hands).forwards()
    return group(face, bell.turned("z", 36).paired(), foot.paired()).at(y=-0.4)


def shovel(kit: Kit) -> Shape:
    blade = kit.plate(symmetric((3, -0.6), (3.1, -4.6), (0, -7.8)), 0.7, SILVER, 0.25, 1.5)
    socket = kit.lathe([(-4.4, 0), (-1, 0.95), (1, 0.85)], METAL).at(z=0.2)
    grip = kit.tube([(0, 4, 0), (1.9, 5.4, 0), (1.9, 7.2, 0), (0, 7.2, 0)], 0.62, RED, 0.8).paired()
    return group(blade, socket, kit.drum(0.7, 4.6, WOOD), grip).turned("z", -42)


def gold_star(kit: Kit) -> Shape:
    rim = np.insert(rounded(star(5, 7.6, 3.7), 0.9, kit.pick(0, 0, 2, 2)), 2, 0, 1)
    tiers = [(0, -2.3), (0.9, -0.6), (1, 0), (0.9, 0.6), (0, 2.5)][:: 1 if kit.fine else 2]
    rings = [rim * size + (0, 0, z) for size, z in tiers]
    return loft(rings, Finish("#ffd83a", gloss=SHINY, metal=0.4)).creased(24).at(y=-0.5)


def grenade(kit: Kit) -> Shape:
    green = Finish("#79c043", gloss=SATIN)
    tiers = [(-6.2, 1.6), (-4.4, 3.5), (-1.8, 4), (0.6, 3.5), (2.6, 1.7)]
    knob = kit.box(2.3, 0.9, 2.1, green, 0.45, 0.2).forwards()
    knobs = [
        knob.scaled(size, 1, 1).turned("x", tilt).at(0, y, out).around(8)
        for y, out, tilt, size in (
            (-4.2, 3.1, 28, 0.95),
            (-1.8, 3.7, 0, 1.15),
            (0.6, 3.1, -28, 0.95),
        )
    ]
    body = kit.lathe(tiers, green).shaded(0.5 if kit.fine else 1) + kit.when(NEAR, *knobs)
    lever = kit.tube([(-0.8, 5, 0), (2.4, 4.8, 0), (4.9, 1, 0), (5.2, -2, 0)], 0.6, SILVER, 1.5)
    pin = kit.hoop(1.6, 0.36, GOLD).forwards().at(-2.9, 4, 0.6)
    return group(body, kit.drum(1.4, 2.6, METAL).at(y=2.4), lever, pin).at(y=0.4)


def spare_tank(kit: Kit) -> Shape:
    """In side view and with a heart, so that it is not taken for a tank on the field."""
    pink = Finish("#ff6f9f", gloss=SHINY)
    run = kit.plate(symmetric((5, -5.2), (6.6, -3.4), (5.6, -1.8)), 5, IRON, 0.4, 1.2)
    wheels = kit.drum(1.15, 0.4, WHITE).forwards().row(4, x=2.7).at(0, -3.5, 2.4)
    deck = kit.plate(symmetric((6, -2), (4.8, 0)), 5.6, pink, 0.5)
    dome = kit.ball(3.7, pink, 90).scaled(1, 1.35, 0.7).at(-1.2, -0.2)
    gun = kit.drum(0.85, 5, WHITE).sideways().at(1.6, 2)
    heart = kit.plate(symmetric((0, 0.8), (0.9, 1.6), (1.8, 0.6), (0, -1.5)), 0.8, WHITE, 0, 0.6)
    return group(run, wheels, deck, dome, gun, heart.at(-1.2, 1.7, 2.4)).at(y=0.4)


def pistol(kit: Kit) -> Shape:
    slide = kit.plate([(-5.6, 1.8), (6, 1.8), (6, 4.8), (-5, 4.8)], 2.4, SILVER, 0.45)
    frame = kit.plate([(-5.9, 0.6), (4.6, 0.6), (5, 2), (-6.4, 2)], 2.1, IRON)
    grip = kit.plate(
        [(-5, 1), (-1.3, 1), (-2.5, -5.6), (-6.5, -5.6)], 2.7, Finish("#c9702e", gloss=SATIN), 0.6
    )
    guard = kit.tube([(-1.8, -2, 0), (1.6, -2, 0), (2, 0.8, 0)], 0.4, GOLD, 1)
    trigger = kit.tube([(-0.4, 0.8, 0), (-0.5, -0.3, 0), (0.2, -1, 0)], 0.32, GOLD)
    grooves = decal(rectangle(0.35, 2), IRON).forwards().row(4, x=0.75).at(-3.2, 3.3, 1.23)
    sights = kit.box(0.8, 0.8, 0.7, RED).at(5, 4.7) + kit.box(1, 0.7, 1.2, IRON).at(-4.2, 4.7)
    muzzle = kit.drum(0.8, 1, IRON).sideways().at(5.9, 3.3)
    medal = kit.plate(star(5, 1.3, 0.55), 0.3, GOLD, 0).at(-3.8, -2.2, 1.4)
    return group(slide, frame, grip, guard, sights, muzzle, kit.when(NEAR, trigger, grooves, medal))


def _boat(kit: Kit, half_beam: float, stern: float, bow: float, low: float, high: float) -> Shape:
    """A red hull with a white gunwale and a planked deck, pointing along z."""
    plan = symmetric(
        (0, bow),
        (half_beam * 0.72, bow * 0.72),
        (half_beam, bow * 0.3),
        (half_beam, stern + 1.5),
        (half_beam * 0.75, stern),
    )
    plan = rounded(plan, 2, kit.pick(0, 0, 2, 2))

    def ring(y: float, within: float) -> Points:
        line = plan * (1 - within / half_beam, 1 - within / bow)
        return np.insert(line, 1, y + 0.012 * line[:, 1].clip(0) ** 2, 1)

    side = loft(
        [ring(low, 1.6), ring((low + high) / 2, 0.45), ring(high - 0.7, 0.15)], RED, (True, False)
    )
    gunwale = loft(
        [
            ring(high - 0.7, 0.15),
            ring(high - 0.5, -0.2),
            ring(high, 0),
            ring(high, 0.7),
            ring(high - 0.5, 0.8),
        ],
        WHITE,
        (False, False),
    )
    return group(side, gunwale.creased(80), decal(plan * 0.95, WOOD).at(y=high - 0.5))


def lifebuoy(kit: Kit, radius: float) -> Shape:
    bands = kit.hoop(radius * 0.36, radius * 0.12, RED).forwards().at(radius).around(4)
    return kit.hoop(radius, radius * 0.34, WHITE) + bands


def ship(kit: Kit) -> Shape:
    """A tug, in side view."""
    cabin = kit.box(3.8, 3.6, 5.6, WHITE, 0.6).at(0, -1.4, 0.2)
    roof = kit.box(4.4, 0.6, 6.4, Finish("#2f7fe0", gloss=SATIN)).at(0, 2.1, 0.3)
    ports = (
        kit.disc(0.65, Finish("#1d3c74", gloss=SATIN))
        .sideways()
        .row(3, z=1.6)
        .at(1.93, 0.9, 0.2)
        .paired()
    )
    funnel = kit.drum(1.2, 2.8, GOLD).at(y=2.4) + kit.drum(1.25, 0.8, IRON).at(y=5)
    buoy = kit.when(NEAR, lifebuoy(kit, 1.1).sideways().at(3.2, -2.6, -2.4).paired())
    tug = group(_boat(kit, 3.1, -6.4, 7.6, -4.8, -1), cabin, roof, ports, funnel.at(z=-0.8), buoy)
    return tug.turned("y", 78).at(-0.4)


def boat_hull(kit: Kit) -> Shape:
    buoys = kit.when(NEAR, lifebuoy(kit, 1.15).turned("x", 90).at(3.4, 1.5, -9.9).paired())
    bollard = kit.when(
        NEAR, kit.lathe([(2, 0.4), (4, 0.4), (4.1, 0.7), (4.5, 0.6)], GOLD).at(z=9.8)
    )
    return group(_boat(kit, 9.6, -9.6, 12.4, -2, 2.6), buoys, bollard)


def plating(kit: Kit) -> Shape:
    """Bolted skirts and a ram."""
    bolts = (
        parts.rivets(Kit(CLOSE), 2, x=2.2, finish=GOLD)
        .row(2, z=2.4)
        .scaled(1, 2, 1)
        .forwards()
        .at(0, 2, 0.5)
    )
    panel = kit.plate(symmetric((1.4, 0), (1.9, 0.8), (1.9, 4.2)), 1, SILVER, 0.4) + kit.when(
        NEAR, bolts
    )
    leaning = panel.turned("x", -14)
    skirts = leaning.row(3, x=4).turned("y", 90).at(8.6, 1.4).paired()
    return skirts + leaning.row(2, x=4).turned("y", 14).at(3.9, 0.9, 8.3).paired()


def crest(kit: Kit, number: int) -> Shape:
    """A player's lid, with a shape and a number of its own."""
    outline = (polygon(12, 2.7), star(3, 3.9, 1.95)[::2], rectangle(4.7, 4.7), star(2, 3.5, 3.5))[
        number - 1
    ]
    rim = kit.prism(inset(outline, -0.45), 0.8, BLACK, 0.2).at(y=-0.1)
    lid = kit.prism(outline, 0.35, WHITE, 0.15).at(y=0.7)
    stroke = np.insert(np.multiply(_DIGITS[number], (-1.15, 1.3)), 1, 0, 1)
    strokes = (Kit(USUAL).tube(stroke[n : n + 2], 0.4, BLACK) for n in range(len(stroke) - 1))
    digit = group(*strokes).scaled(1, 0.25, 1).at(y=1.06)
    return group(rim, lid, digit).at(0, ROOF, -1).named("turret")


def cockpit(kit: Kit) -> Shape:
    """What the commander sees from the open hatch: its ring, vision blocks, and the gun's sight."""
    fine = Kit(CLOSE if kit.fine else USUAL, 3)
    glass = Finish("#58c8f0", "glow")
    ring = kit.lathe(
        [(0, 2.6), (0.95, 2.45), (0.95, 1.9), (0.9, 0)], WHITE, 0.15, kit.pick(0, 14, 28, 28)
    )
    pad = fine.hoop(1.8, 0.2, Finish("#8a4f2a", gloss=SATIN)).at(y=1)
    window = decal(rectangle(0.56, 0.24), glass).turned("x", -60).at(0, 0.86, -0.27)
    block = (fine.box(0.86, 0.95, 0.56, PAINT, 0.12) + window).at(z=2.8)
    blocks = group(*(block.turned("y", turn) for turn in (-74, -44, 44, 74)))
    bolts = kit.when(NEAR, kit.stud(0.1, METAL).at(0, 0.95, 2.22).turned("y", 9).around(20))
    scope = fine.lathe([(0, 0), (0, 0.42), (0.4, 0.42), (0.5, 0.28), (2, 0.28), (2.2, 0.46),
                        (2.9, 0.46)], IRON)  # fmt: skip
    lens = fine.disc(0.3, glass).turned("x", 180).at(y=-0.02)
    bands = kit.when(NEAR, fine.drum(0.34, 0.18, GOLD, 0).row(2, y=0.8).at(y=1.2))
    mount = fine.box(0.3, 1.7, 0.7, METAL, 0.08).at(0, -1.8, 1)
    sight = ((scope + lens + bands).forwards() + mount).scaled(0.85).at(2.1, 0.6, 4)
    shield = parts.mantlet(Kit(CLOSE if kit.fine else NEAR), 4.6, 1.4, SHADE).at(0, -1.9, 4.9)
    return group(ring, pad, blocks, bolts, sight, shield).at(0, ROOF, -1).named("turret")


_PICK_UPS = {
    "helmet": helmet, "clock": clock, "shovel": shovel, "star": gold_star, "grenade": grenade,
    "tank": spare_tank, "pistol": pistol, "ship": ship,
}  # fmt: skip
PICK_UPS = {name: Model(make, grounded=False, occlusion=0.35) for name, make in _PICK_UPS.items()}
FITTINGS = {
    "hull": Model(boat_hull, grounded=False, occlusion=0.3),
    "plating": Model(plating, occlusion=0.3),
    "cockpit": Model(cockpit, grounded=False, enlarged=2, occlusion=0.4),
    **{f"crest{n}": Model(partial(crest, number=n), (USUAL,), False, occlusion=0) for n in _DIGITS},
}
