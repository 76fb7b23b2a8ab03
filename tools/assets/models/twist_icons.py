"""The icons of Expedition's twists, each facing +z."""

from tanks3d.view.render.quality import CLOSE
from tools.assets.modelling.kit import Kit
from tools.assets.modelling.outlines import star, symmetric
from tools.assets.modelling.shapes import Finish, Shape, group
from tools.assets.models.board_models import mine
from tools.assets.models.finishes import GOLD, IRON, LAMP, RED, WHITE
from tools.assets.models.item_models import clock
from tools.assets.models.machinery_models import fuel_barrel

_VIOLET = Finish("#d24dff", gloss=0.8)
_FIRE = Finish("#ff9a2a", "glow")
_NIGHT = Finish("#27346e")


def _swarm(kit: Kit) -> Shape:
    """Three little tanks, from above."""
    tracks = kit.box(1.2, 4.4, 1, IRON).at(2).paired()
    hull = kit.box(3, 3.6, 1.4, RED).at(y=0.4)
    gun = kit.box(0.8, 3, 2.4, WHITE).at(y=-1)
    tank = group(tracks, hull, gun)
    return tank.at(0, -3) + tank.at(3.2, 3).paired()


def _elites(kit: Kit) -> Shape:
    outline = symmetric((0, 4.4), (2, 0.4), (4.8, 3), (3.8, -3), (0, -3))
    jewel = kit.ball(0.9, WHITE).at(0, -1.2, 0.6)
    return kit.plate(outline, 1.2, _VIOLET) + jewel


def _darkness(kit: Kit) -> Shape:
    """A crescent: a pale disc, most of which a dark one covers."""
    sky = kit.disc(5, _NIGHT).forwards()
    moon = kit.disc(3.7, LAMP).forwards().at(-0.2, 0, 0.2)
    shadow = kit.disc(3, _NIGHT).forwards().at(1.4, 0.9, 0.4)
    return group(sky, moon, shadow)


def _volatile(kit: Kit) -> Shape:
    burst = kit.plate(star(9, 9, 5.6), 0.4, _FIRE, edge=0).at(0, 4.5, -6)
    return burst + fuel_barrel(kit).turned("x", 15)


def _shelling(kit: Kit) -> Shape:
    """A sight."""
    ring = kit.hoop(3.6, 0.6, RED).forwards()
    tick = kit.box(1, 3, 1.6, WHITE).at(y=2.2)
    return group(ring, tick.around(4, "z"), kit.ball(0.9, GOLD))


def twist_icons() -> dict[str, Shape]:
    kit = Kit(CLOSE, 3)
    makers = {
        "swarm": _swarm,
        "elites": _elites,
        "mines": mine,
        "darkness": _darkness,
        "clock": clock,
        "volatile": _volatile,
        "shelling": _shelling,
    }
    return {f"twist_{name}": make(kit) for name, make in makers.items()}
