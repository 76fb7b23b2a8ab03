"""Ricochet, mirrored on the shared diorama."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import Final

import numpy as np

from tanks3d.rules import level as terrain
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet import tables
from tanks3d.rules.ricochet.blocks import Block
from tanks3d.rules.ricochet.stage import Event, Happening, Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH, BURST, DEFLECTOR_Y, SPLITTER
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.effects.shell_sprite import FRIENDLY, SHELL_HEIGHT, draw_shell
from tanks3d.view.entities.entity import new_entity
from tanks3d.view.entities.tank_model import PLAYER_PAINT, TankModel
from tanks3d.view.render.colours import ALARM, Colour, rgb
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.render.textures import Pixels
from tanks3d.view.themes import Theme

_BY_HITS: Final = [
    rgb(code) for code in ("#f08a4b", "#e2533c", "#c23a6b", "#8a45b8", "#4f55c9", "#35407e")
]
_SPECIALS: Final = {SPLITTER: (rgb("#2fd0c4"), Frame.SPLIT), BURST: (rgb("#ffd23a"), Frame.BOLT)}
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


def _colour(block: Block) -> Colour:
    return _SPECIALS[block.kind][0] if block.kind else _BY_HITS[min(block.hits, len(_BY_HITS)) - 1]


def _ground(stage: Stage) -> Pixels:
    """Steel and decoration never change, so they are ordinary terrain."""
    kinds = np.zeros((tables.ROWS, stage.blocks.width), np.uint8)
    for row, symbols in enumerate(() if stage.rules.endless else stage.level.cells):
        kinds[row] = [_TERRAIN.get(symbol, terrain.EMPTY) for symbol in symbols]
    return kinds.repeat(BLOCK_HEIGHT // terrain.PIECE, 0).repeat(BLOCK_WIDTH // terrain.PIECE, 1)


class RicochetView:
    def __init__(self, renderer: Renderer, stage: Stage, theme: Theme) -> None:
        self._stage = stage
        self.diorama = diorama = Diorama(renderer, _ground(stage), theme)
        self._blocks = Drawable(shade(new_entity(diorama.root, "blocks"), "model", diorama.high))
        self._tank = TankModel(diorama.root, diorama.high)
        self._deflector = diorama.prop("deflector")
        self._deflector.set_sx(stage.rules.deflector_width / 40)
        self._labels: list[tuple[tuple[float, float, float], Block]] = []
        self._revision, self._fired_at, self._struck_at = -1, -9.0, -9.0

    def tick(self, events: Iterable[Event], mixer: Mixer | None) -> None:
        diorama = self.diorama
        for index, event in enumerate(events):
            (effect, sound, volume), at = _RESPONSES[event.what], (event.x, SHELL_HEIGHT, -event.y)
            if event.kind in _SPECIALS:
                effect, sound = bursts.GLITTER, "power_up_taken"
            if index < _MOST_EFFECTS_A_TICK:
                diorama.play(effect, at)
                if event.points:
                    diorama.float_points(event.points, (event.x, 12, -event.y))
            if event.what is Happening.SHOT:
                self._fired_at = diorama.now
            elif event.what is Happening.DEFLECTED:
                self._struck_at = diorama.now
            if mixer:
                mixer.play(sound, 2 * event.x / self._stage.width - 1, volume)
        if mixer:
            mixer.engine(
                "engine_moving" if self._stage.x != self._stage.previous_x else "engine_idle"
            )

    def _rebuild_blocks(self) -> None:
        self._labels = [
            (((column + 0.5) * BLOCK_WIDTH, 6.4, -(row + 0.5) * BLOCK_HEIGHT), block)
            for row, line in enumerate(self._stage.blocks.rows)
            for column, block in enumerate(line)
            if block and block.hits
        ]
        places = [(x, 0, z) for (x, _, z), _ in self._labels]
        self._blocks.show(
            model("block").scattered(places, paint=[_colour(b) for _, b in self._labels])
        )

    def draw(self, fraction: float, seconds: float, poses: Sequence[Pose]) -> None:
        stage, diorama, add = self._stage, self.diorama, self.diorama.sprites.add
        if stage.blocks.revision != self._revision:
            self._revision = stage.blocks.revision
            self._rebuild_blocks()
        for at, block in self._labels:
            if block.kind:
                add(_SPECIALS[block.kind][1], at, 7, stance=LYING)
            else:
                diorama.write(str(block.hits), at, 9.4, stance=LYING)
        x = stage.previous_x + (stage.x - stage.previous_x) * fraction
        flash = 0.5 * diorama.pulse(4) if stage.burst else 0
        recoil, give = (
            max(1 - (diorama.now - then) * 6, 0) for then in (self._fired_at, self._struck_at)
        )
        self._tank.dress(
            "player2" if stage.burst else "player0",
            PLAYER_PAINT[0],
            flash=flash,
            driven=x,
            recoil=2.4 * recoil,
        )
        self._tank.stand(diorama, x, -DEFLECTOR_Y - 13, 0)
        self._deflector.set_pos(x, 0, -DEFLECTOR_Y - 2 - 1.5 * give)
        if stage.rules.endless:
            line = (stage.width / 2, 0.4, -tables.RED_LINE_ROW * BLOCK_HEIGHT)
            add(Frame.SQUARE, line, stage.width, ALARM, 0.9, LYING + ON_TOP, length=1.6)
        back = (1 - fraction) * (stage.ends_at is None)
        for shell in stage.shells:
            scale = min(shell.away, 4) * 3 / hypot(shell.dx, shell.dy) * (len(stage.shells) < 60)
            x, z = (shell.x - shell.dx * back) / FINE, (shell.dy * back - shell.y) / FINE
            colour = FRIENDLY if shell.ordinary else bursts.FROST[1]
            draw_shell(
                diorama.sprites, x, z, (-shell.dx * scale, shell.dy * scale), colour, close=False
            )
        diorama.present(seconds, poses)
