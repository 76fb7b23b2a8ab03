"""What tanks are made of. Every tank is modelled 16 pixels square; the game enlarges a boss.

Parts move by their names: `turret` and `barrel` kick, each `wheel` turns and `links` run round.
"""

from math import pi

import numpy as np

from tanks3d.view.render.quality import CLOSE, FAR, NEAR, USUAL
from tools.assets.modelling.kit import Kit
from tools.assets.modelling.outlines import Points, arc, polygon, rectangle
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft
from tools.assets.models.finishes import (
    BLACK,
    EMBER,
    HULL,
    IRON,
    METAL,
    PAINT,
    RUBBER,
    SHADE,
    TRACK,
)

DECK = 6.1
GUN_HEIGHT = 7.9
ROOF = 10.3
"""Of a player's turret, where a crest or the cockpit's hatch goes."""
LINK_PITCH = 1.3
"""The shader moves links by one of these and starts again."""
_LINK = Finish("#555864", gloss=0.5)


def road_wheel(kit: Kit, radius: float, width: float, hub: Finish = HULL) -> Shape:
    """Facing along x, from x = -`width` to 0."""
    if not kit.fine:
        return decal(polygon(6, radius * 0.85), hub).sideways().at(0.05)
    if kit.detail == NEAR:
        return kit.lathe([(-0.2, radius), (0.2, radius * 0.8), (0.3, 0)], hub).sideways()
    tyre = kit.lathe([(-width, radius), (-0.15, radius), (0, radius * 0.8)], RUBBER)
    dish = kit.lathe([(0, radius * 0.8), (0.16, radius * 0.7), (0.03, radius * 0.5)], hub)
    cap = kit.lathe([(0, radius * 0.3), (0.32, radius * 0.22)], METAL, sides=5)
    return group(tyre, dish, cap).sideways()


def _links(width: float, straight: float, radius: float) -> Shape:
    lap = 2 * straight + 2 * pi * radius
    count = round(lap / LINK_PITCH)
    link = Kit(USUAL).box(width, 0.42, lap / count * 0.8, _LINK, slope=0.14).creased(20)
    links = []
    for along in np.arange(count) * lap / count:
        half, along = divmod(along, lap / 2)
        bend = np.degrees(max(along - straight, 0) / radius)
        placed = link.at(y=radius - 0.1).turned("x", bend).at(z=min(along, straight) - straight / 2)
        links.append(placed.turned("x", 180 * half))
    return group(*links).named("links")


def tracks(
    kit: Kit, width: float, length: float, outer: float = 7.6, height: float = 4.6, wheels: int = 4
) -> Shape:
    radius = height / 2
    middle = outer - width / 2
    straight = length - height
    if kit.detail == FAR:
        return kit.box(width, height - 0.4, length - 0.6, TRACK).at(middle).paired()
    size = min(radius - 0.55, straight / (wheels - 1) * 0.52)
    wheels -= kit.detail == USUAL
    axles = [
        road_wheel(kit, size, width - 0.6).at(outer - 0.2 * kit.fine, radius, along).paired()
        for along in np.linspace(-straight / 2, straight / 2, wheels)
    ]

    def loop(size: float) -> Points:
        end = arc(size, 0, 180, kit.pick(0, 2, 5, 7)) + np.array((straight / 2, 0))
        return np.concatenate([end, -end])

    if kit.detail < CLOSE:
        belt = Kit(USUAL).slab(loop(radius), width - 0.4 * kit.fine, TRACK).creased(50)
        return belt.at(middle - 0.2 * kit.fine, radius).paired() + group(*axles)
    edge = width / 2 - 0.12
    section = [(-edge, 0.55), (-edge, 0.3), (edge, 0.3), (edge, 0.55), (-edge, 0.55)]
    rings = [np.insert(loop(radius - within)[:, ::-1], 0, x, 1) for x, within in section]
    belt = loft(rings, RUBBER, (False, False)) + _links(width, straight, radius - 0.3)
    wall = Kit(USUAL).slab(loop(radius - 0.5), width - 1.6, BLACK).at(-0.6)
    turning = (axle.named(f"wheel.{number}") for number, axle in enumerate(axles))
    return group((belt + wall).at(middle, radius).paired(), *turning)


def tyres(kit: Kit, radius: float, width: float, outer: float, *alongs: float) -> Shape:
    if kit.detail == FAR:
        tyre = kit.box(width, 2 * radius - 0.6, 2 * radius - 0.4, TRACK).at(outer - width / 2)
        return group(*(tyre.at(z=along).paired() for along in alongs))
    profile = [(-width, radius * 0.5), (-width, radius), (0, radius), (0, radius * 0.55)]
    tyre = kit.lathe(
        profile if kit.fine else profile[1:3], RUBBER if kit.detail == CLOSE else TRACK, 0.7
    )
    knob = (
        Kit(USUAL).box(1, width * 0.42, 0.7, _LINK, slope=0.1).at(0, -width * 0.52, radius - 0.15)
    )
    knobs = kit.when(CLOSE, (knob + knob.at(y=-width * 0.42).turned("y", 15)).around(12))
    wheel = (tyre + knobs).sideways() + road_wheel(kit, radius * 0.66, 0.2).at(0.1)
    return group(
        *(
            wheel.at(outer, radius, along)
            .paired()
            .named(f"wheel.{n}" if kit.detail == CLOSE else "body")
            for n, along in enumerate(alongs)
        )
    )


def hull(kit: Kit, width: float, length: float, edge: float = 0.9, finish: Finish = HULL) -> Shape:
    """A deck that overhangs the tracks, on a tub between them."""
    end = length / 2
    if kit.detail == FAR:
        return kit.box(width - 0.6, DECK - 2, length - 0.6, finish).at(y=2)
    deck = [(-end, 3.7), (end, 3.7), (end, 4.5), (end - 3, DECK), (0.9 - end, DECK), (-end, 5.2)]
    tub = [(1.2 - end, 1.1), (end - 2, 1.1), (end - 0.3, 3.9), (0.3 - end, 3.9)]
    return kit.slab(deck, width, finish, edge) + kit.slab(tub, width - 2.6, SHADE, 0.3)


def on_glacis(shape: Shape, length: float, x: float = 0) -> Shape:
    """Laid on the sloping front of a `hull`."""
    return shape.turned("x", 28).at(x, 5.3, length / 2 - 1.5)


def headlamps(kit: Kit, length: float, apart: float, light: Finish) -> Shape:
    if not kit.fine:
        return kit.when(
            USUAL, on_glacis(decal(rectangle(1.7, 1.5), light).at(y=0.08), length, apart).paired()
        )
    lamp = kit.lathe([(-1.3, 0.4), (-0.7, 0.9), (0.2, 0.95)], IRON) + kit.ball(
        0.76, light, 90
    ).scaled(1, 0.5, 1).at(y=0.2)
    return lamp.forwards().at(apart, 5.7, length / 2 - 0.8).paired()


def grille(kit: Kit, width: float, depth: float) -> Shape:
    slats = round(width / 0.85)
    slat = (
        Kit(USUAL)
        .box(0.42, 0.26, depth - 0.2, HULL, slope=0.08)
        .row(slats, x=(width - 0.2) / slats)
    )
    return kit.when(USUAL, decal(rectangle(width, depth), BLACK).at(y=0.05)) + kit.when(NEAR, slat)


def exhaust(kit: Kit, radius: float = 0.55, height: float = 3.0) -> Shape:
    """It comes out backwards and turns up."""
    pipe = kit.tube([(0, 0, 0.6), (0, 0, -0.7), (0, height, -0.9)], radius * 0.8, METAL, 0.7)
    mouth = kit.drum(radius * 1.15, 1.1, IRON) + kit.disc(radius * 0.75, BLACK).at(y=1.12)
    return kit.when(NEAR, pipe, mouth.at(0, height - 0.9, -0.9))


def stern(kit: Kit, length: float, apart: float) -> Shape:
    """Tail lights and a towing eye."""
    light = decal(rectangle(1.2, 0.6), EMBER).turned("x", -90).at(apart, 4.5, -0.03).paired()
    eye = kit.when(CLOSE, kit.hoop(0.55, 0.2, METAL).at(0, 2.9, 0.3))
    return kit.when(USUAL, light, eye).at(z=-length / 2)


def rivets(kit: Kit, count: int, x: float = 0, z: float = 0, finish: Finish = HULL) -> Shape:
    return kit.when(CLOSE, kit.stud(0.27, finish).row(count, x=x, z=z))


def rail(kit: Kit, length: float) -> Shape:
    """A handle, lying along z."""
    end = length / 2
    path = [(0, -0.2, -end), (0, 0.5, -end), (0, 0.5, end), (0, -0.2, end)]
    return kit.when(CLOSE, kit.tube(path, 0.13, METAL, 0.3))


def hatch(kit: Kit, radius: float, lid: Finish) -> Shape:
    if not kit.fine:
        return decal(polygon(kit.pick(4, 6, 0, 0), radius), lid).at(y=0.08)
    dome = kit.lathe([(0.3, radius * 0.88), (0.62, radius * 0.78), (0.8, 0)], lid)
    hinge = kit.box(radius, 0.7, 0.6, IRON, 0.15).at(z=-radius * 0.92)
    handle = rail(kit, radius * 0.6).turned("y", 90).at(0, 0.55, radius * 0.3)
    return group(kit.drum(radius, 0.6, IRON).at(y=-0.25), dome, kit.when(CLOSE, hinge), handle)


def aerial(kit: Kit, height: float, tip: Finish) -> Shape:
    whip = kit.tube([(0, 0, 0), (0, height * 0.6, -0.1), (0, height, -0.7)], 0.1, IRON)
    return kit.when(CLOSE, kit.drum(0.32, 0.8, IRON), whip, kit.ball(0.3, tip).at(0, height, -0.7))


def barrel(
    kit: Kit, radius: float, tip: float, muzzle: Finish = IRON, flare: float = 1.35
) -> Shape:
    """Lying along z, out to `tip`."""
    wide = radius * flare
    if kit.detail == FAR:
        return kit.box(2.2 * radius, radius, tip - 2, muzzle).at(z=tip / 2 + 1).named("barrel")
    tube = kit.lathe([(1, radius * 1.12), (tip - 1.7, radius * 0.95)], PAINT)
    if not kit.fine:
        return (tube + kit.drum(wide, 1.8, muzzle).at(y=tip - 1.8)).forwards().named("barrel")
    mouth = [(tip - 2.1, radius * 0.9), (tip - 1.7, wide), (tip - 0.25, wide), (tip, wide - 0.25)]
    brake = kit.lathe(mouth, muzzle) + kit.disc(radius * 0.78, BLACK).at(y=tip + 0.02)
    vent = (
        decal(rectangle(0.7 * wide, 0.3), BLACK)
        .row(2, z=0.6)
        .forwards()
        .at(0, tip - 1, wide + 0.01)
    )
    band = kit.drum(radius * 1.22, 0.45, METAL, 0.12).at(y=tip - 3.2)
    return (
        group(tube, brake, kit.when(CLOSE, band, vent.turned("y", 90).paired()))
        .forwards()
        .named("barrel")
    )


def mantlet(kit: Kit, width: float, radius: float, finish: Finish = SHADE) -> Shape:
    """The round shield from which guns come, lying along x."""
    roll = kit.lathe(
        [(-width / 2, 0), (-width / 2, radius), (width / 2, radius), (width / 2, 0)], finish, 0.5
    )
    bolts = rivets(kit, 2, x=width - 1.3, finish=METAL).at(y=radius - 0.05)
    return kit.when(NEAR, roll.sideways(), bolts.turned("x", 15), bolts.turned("x", 60))


def mudguards(
    kit: Kit, width: float, length: float, finish: Finish = PAINT, outer: float = 7.8
) -> Shape:
    """Over the front ends of tracks that are `length` long, as a curved cap."""
    if not kit.fine:
        return kit.when(
            USUAL,
            decal(rectangle(width, 3), finish)
            .at(outer - width / 2, 4.75, length / 2 - 3.2)
            .paired(),
        )
    profile = [(-2.4, 2.5), (0.3, 2.5), (1.9, 1.7), (2.3, 2.2), (0.5, 3.15), (-2.4, 3.15)]
    rings = [
        np.insert(np.array(profile)[:, ::-1] - (sag, 0), 0, x, 1)
        for x, sag in ((0, 0), (width - 0.4, 0), (width, 0.25))
    ]
    return loft(rings, finish).creased(55).at(outer - width, 2.25, length / 2 - 2.3).paired()
