"""The view of a battle's hazards. It hands each to the code for its kind."""

from collections.abc import Mapping, Sequence
from typing import Final

from tanks3d.rules.battle.actors import Peril, Player
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.games import lit_barrels, moving_ground
from tanks3d.view.games.aimed_hazards import AimedHazards
from tanks3d.view.games.kit.kit_view import KIT_PERILS
from tanks3d.view.games.thrown_hazards import ThrownHazards
from tanks3d.view.render.colours import Colour
from tanks3d.view.terrain.ground_map import scorch

_BLAST_HEIGHT: Final = 4
_MORTAR_HEIGHT: Final = 12


class HazardView:
    def __init__(
        self,
        diorama: Diorama,
        stage: Stage,
        tanks: Mapping[int, TankEntity],
        paints: Sequence[Colour],
    ) -> None:
        self._diorama = diorama
        self._stage = stage
        self._tanks = tanks
        self._paints = paints
        self._thrown = ThrownHazards(diorama, stage)
        self._aimed = AimedHazards(diorama, stage)

    def forget(self) -> None:
        self._aimed.forget()

    def note(self, event: Event) -> None:
        if event.what is Happening.HAZARD_LAID and event.kind == Peril.BOMB:
            self._show_launch(event)
        elif event.what is Happening.HAZARD_STRUCK and event.kind not in KIT_PERILS:
            self._show_strike(event)

    def _show_launch(self, event: Event) -> None:
        mortar = self._tanks.get(event.slot)
        if mortar and mortar.seen:
            x, z, _ = mortar.target
            self._diorama.play(blasts.LAUNCH, (x, _MORTAR_HEIGHT * mortar.enlarged, z))

    def _show_strike(self, event: Event) -> None:
        diorama = self._diorama
        side, _ = event.size
        at = (event.x, _BLAST_HEIGHT, -event.y)
        if event.kind == Peril.SPLASH:
            diorama.play(blasts.splash(side), at)
        elif event.kind == Peril.TREMOR:
            moving_ground.erupt(diorama, event)
        elif event.kind == Peril.BEAM:
            self._aimed.fire_beam(event)
        elif event.kind == Peril.BARREL:
            lit_barrels.show_blast(diorama, event)
        else:
            diorama.play(blasts.MINE if event.kind == Peril.MINE else blasts.bomb(side), at)
            diorama.shake(0.6)
            diorama.terrain.stain(event.x, event.y, scorch(radius=12, strength=0.4), darkest=120)

    def draw(self, fraction: float) -> None:
        stage = self._stage
        tick = stage.tick - 1 + fraction
        if stage.patches:
            moving_ground.draw_coming_walls(self._diorama, stage)
        for hazard in stage.hazards:
            if hazard.kind is Peril.MINE:
                owner = stage.tanks.get(hazard.slot)
                if isinstance(owner, Player):
                    self._thrown.draw_players_mine(hazard, tick, self._paints[owner.seat])
                else:
                    self._thrown.draw_hostile_mine(hazard, tick)
            elif hazard.kind is Peril.BOMB:
                self._thrown.draw_bomb(hazard, tick)
            elif hazard.kind is Peril.BARREL:
                lit_barrels.draw_burning(self._diorama, hazard, tick)
            elif hazard.kind is Peril.TREMOR:
                moving_ground.draw_tremor(self._diorama, hazard, tick)
            elif hazard.kind is Peril.BEAM:
                self._aimed.draw_beam(hazard, tick)
            elif hazard.kind is Peril.LANE:
                self._aimed.draw_lane(hazard, tick, self._tanks[hazard.slot].seen)
        self._thrown.end_frame()
        self._aimed.end_frame()
