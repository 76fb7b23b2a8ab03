"""The view of all that the players' kits do. It hands each thing to the code for its kind."""

from collections.abc import Mapping
from math import cos, sin, tau
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Hazard, Peril, Round
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import TILE
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects.bursts import Effect
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.player_tank import PlayerTank
from tanks3d.view.games.kit import recipes
from tanks3d.view.games.kit.companions import Companions
from tanks3d.view.games.kit.ordnance import Ordnance
from tanks3d.view.games.kit.rays import Rays
from tanks3d.view.render.sprites import Point
from tanks3d.view.terrain.ground_map import scorch

KIT_PERILS: Final = (
    Peril.FIRE,
    Peril.FLAME,
    Peril.RAIL,
    Peril.ARC,
    Peril.BOLT,
    Peril.LOB,
    Peril.METEOR,
    Peril.QUAKE,
)
"""The hazards that this view shows."""
_EFFECTS: Final[dict[tuple[Happening, str], tuple[Effect, float]]] = {
    # What happened and to which kind of thing: the effect, and how hard it shakes the camera.
    (Happening.HAZARD_STRUCK, Peril.ARC): (recipes.ARC, 0),
    (Happening.HAZARD_STRUCK, Peril.BOLT): (recipes.BOLT, 0.5),
    (Happening.HAZARD_STRUCK, Peril.LOB): (recipes.LOB, 0.3),
    (Happening.HAZARD_STRUCK, Peril.METEOR): (recipes.METEOR, 0.5),
    (Happening.HAZARD_STRUCK, Peril.QUAKE): (recipes.QUAKE, 1.1),
    (Happening.KIT_FIRED, Round.ICICLE): (recipes.FROST_NOVA, 0),
    (Happening.KIT_FIRED, Round.DRONE): (recipes.DRONE_SHOT, 0),
    (Happening.KIT_FIRED, Round.HORNET): (recipes.HORNET_LAUNCH, 0),
    (Happening.KIT_FIRED, Round.REFLECTED): (recipes.REFLECTION, 0),
}
_SCORCHING: Final = (Peril.BOLT, Peril.METEOR)
_EFFECT_HEIGHT: Final = 4
_ARC_HEIGHT: Final = 11
_SKY: Final = (14, 90, 10)
"""Where a storm's bolt comes from, as seen from its target."""
_UPHEAVALS: Final = 10
_FLAMES_APART: Final = 10
_FLAME_DRIFT: Final = 10


class KitView:
    def __init__(self, diorama: Diorama, stage: Stage, tanks: Mapping[int, PlayerTank]) -> None:
        """`tanks` are by seat."""
        self._diorama = diorama
        self._stage = stage
        self._tanks = tanks
        self._rays = Rays(diorama)
        self._companions = Companions(diorama, stage)
        self.ordnance = Ordnance(diorama)

    def forget(self) -> None:
        self._rays.forget()

    def note(self, event: Event) -> None:
        diorama = self._diorama
        if (event.what, event.kind) in _EFFECTS:
            effect, shake = _EFFECTS[event.what, event.kind]
            diorama.play(effect, (event.x, _EFFECT_HEIGHT, -event.y))
            diorama.shake(shake)
        if event.what is Happening.HAZARD_LAID:
            self._show_lightning(event)
        elif event.what is Happening.HAZARD_STRUCK:
            if event.kind == Peril.RAIL:
                self._show_rail(event)
            elif event.kind == Peril.FLAME:
                self._show_flame(event)
            elif event.kind == Peril.QUAKE:
                self._show_quake(event)
            elif event.kind in _SCORCHING:
                diorama.terrain.stain(event.x, event.y, scorch(radius=8, strength=0.3), darkest=150)

    def _show_lightning(self, event: Event) -> None:
        end = (event.x, _ARC_HEIGHT, -event.y)
        if event.kind == Peril.BOLT:
            east, height, north = _SKY
            self._rays.add_jagged((event.x + east, height, north - event.y), end, 6, recipes.VIOLET)
        elif event.kind == Peril.ARC:
            for arc in self._laid_in(event):
                x, y = arc.origin
                self._rays.add_jagged((x, _ARC_HEIGHT, -y), end, 4, recipes.VIOLET)

    def _laid_in(self, event: Event) -> list[Hazard]:
        return [
            hazard
            for hazard in self._stage.hazards
            if (hazard.kind, hazard.laid_at) == (event.kind, event.tick)
            and hazard.centre == (event.x, event.y)
        ]

    def _along(self, event: Event, step: int) -> list[Point]:
        """Points along a strip that a tank has struck ahead of it, from the gun to the far end."""
        way = self._stage.tanks[event.slot].facing
        width, height = event.size
        length = width if DX[way] else height
        offsets = [*range(-length // 2, length // 2, step), length // 2]
        return [
            (event.x + offset * DX[way], SHELL_HEIGHT, -event.y - offset * DY[way])
            for offset in offsets
        ]

    def _show_rail(self, event: Event) -> None:
        points = self._along(event, TILE)
        self._rays.add_straight(points, width=7, colour=recipes.CYAN)
        for point in points:
            self._diorama.play(recipes.RAIL_WAKE, point)
        self._diorama.shake(0.7)

    def _show_flame(self, event: Event) -> None:
        way = self._stage.tanks[event.slot].facing
        drift = (_FLAME_DRIFT * DX[way], -_FLAME_DRIFT * DY[way])
        for index, point in enumerate(self._along(event, _FLAMES_APART)[:-1]):
            tongue = recipes.flame(width=7 + 2.5 * index, delay=0.015 * index)
            self._diorama.play(tongue, point, drift)

    def _show_quake(self, event: Event) -> None:
        side, _ = event.size
        radius = side / 3
        for index in range(_UPHEAVALS):
            angle = index * tau / _UPHEAVALS
            at = (event.x + radius * cos(angle), 1, -event.y + radius * sin(angle))
            self._diorama.play(recipes.UPHEAVAL, at)

    def draw(self, fraction: float) -> None:
        """Call once a frame, after the shells have been drawn."""
        stage = self._stage
        tick = stage.tick - 1 + fraction
        for player in stage.players:
            if player.phase is LIVE and player.career.has_a_kit:
                entity = self._tanks[player.seat]
                x, z, _ = entity.target
                self._companions.draw(player, x, z, tick, unseen=entity.riding_camera)
        for hazard in stage.hazards:
            if hazard.kind is Peril.FIRE:
                self.ordnance.draw_fire(hazard, tick)
            elif hazard.kind in (Peril.LOB, Peril.METEOR):
                self.ordnance.draw_bomb(hazard, tick)
        self._rays.draw()
        self._companions.end_frame()
        self.ordnance.end_frame()
