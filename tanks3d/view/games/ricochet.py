"""Ricochet, mirrored on the shared diorama."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import Final

import numpy as np

from tanks3d.rules import level as terrain
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet import tables
from tanks3d.rules.ricochet.stage import Event, Happening, Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.effects.shell_sprite import FRIENDLY, SHELL_HEIGHT, draw_shell
from tanks3d.view.entities.ricochet import BY_HITS, SPECIALS, BlocksEntity, DeflectorEntity
from tanks3d.view.render.colours import ALARM, Colour
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.edgings import arena
from tanks3d.view.themes import Theme

_TERRAIN: Final = {tables.STEEL: terrain.STEEL, "~": terrain.WATER, "-": terrain.ICE}
_MOST_EFFECTS_A_TICK: Final = 5
_RESPONSES: Final = {
    Happening.SHOT: (bursts.MUZZLE, "shot", 0.6),
    Happening.DEFLECTED: (bursts.SHIELD_HIT, "shield", 0.9),
    Happening.BOUNCED: (bursts.TAP, "edge", 0.6),
    Happening.CHIPPED: (bursts.STEEL_HIT, "steel", 0.6),
    Happening.BROKEN: (bursts.BRICK_HIT, "brick", 1.0),
    Happening.LOST: (bursts.EDGE_HIT, "cancel", 0.8),
    Happening.RECALLED: (bursts.GLITTER, "power_up_dropped", 0.7),
    Happening.NEW_ROW: (bursts.MASONRY, "wall", 1.0),
}


def _ground(stage: Stage) -> Pixels:
    """Steel and decoration never change, so they are ordinary terrain."""
    kinds = np.zeros((tables.ROWS, stage.blocks.width), np.uint8)
    for row, symbols in enumerate(() if stage.rules.endless else stage.level.cells):
        kinds[row] = [_TERRAIN.get(symbol, terrain.EMPTY) for symbol in symbols]
    return kinds.repeat(BLOCK_HEIGHT // terrain.PIECE, 0).repeat(BLOCK_WIDTH // terrain.PIECE, 1)


class RicochetView:
    def __init__(self, renderer: Renderer, stage: Stage, theme: Theme, paint: Colour) -> None:
        self._stage = stage
        self.diorama = diorama = Diorama(renderer, _ground(stage), theme, arena)
        self._blocks = BlocksEntity(diorama)
        self._deflector = DeflectorEntity(diorama, stage.rules.deflector_width, paint)

    def tick(self, events: Iterable[Event], mixer: Mixer | None) -> None:
        diorama = self.diorama
        for index, event in enumerate(events):
            (effect, sound, volume), at = _RESPONSES[event.what], (event.x, SHELL_HEIGHT, -event.y)
            if event.kind in SPECIALS:
                effect, sound = bursts.GLITTER, "power_up_taken"
            if index < _MOST_EFFECTS_A_TICK:
                diorama.play(effect, at, hit=BY_HITS[0])
                if event.points:
                    diorama.float_points(event.points, (event.x, 12, -event.y))
            if event.what is Happening.SHOT:
                self._deflector.fired_at = diorama.now
            elif event.what is Happening.DEFLECTED:
                self._deflector.struck_at = diorama.now
            if mixer:
                mixer.play(sound, 2 * event.x / self._stage.width - 1, volume)
        if mixer:
            mixer.engine(
                "engine_moving" if self._stage.x != self._stage.previous_x else "engine_idle"
            )

    def draw(self, fraction: float, seconds: float, poses: Sequence[Pose]) -> None:
        stage, diorama, add = self._stage, self.diorama, self.diorama.sprites.add
        diorama.aim(poses)
        self._blocks.mirror(stage.blocks)
        self._deflector.mirror(stage, fraction)
        if stage.rules.endless:
            line = (stage.width / 2, 0.4, -tables.RED_LINE_ROW * BLOCK_HEIGHT)
            add(Frame.SQUARE, line, stage.width, ALARM, 0.9, LYING + ON_TOP, length=1.6)
        back = (1 - fraction) * (stage.ends_at is None)
        for shell in stage.shells:
            scale = min(shell.away, 4) * 3 / hypot(shell.dx, shell.dy) * (len(stage.shells) < 60)
            x, z = (shell.x - shell.dx * back) / FINE, (shell.dy * back - shell.y) / FINE
            colour = FRIENDLY if shell.ordinary else bursts.FROST[1]
            draw_shell(diorama, x, z, (-shell.dx * scale, shell.dy * scale), colour)
        diorama.present(seconds)
