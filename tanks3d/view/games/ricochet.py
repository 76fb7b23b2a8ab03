"""The view of Ricochet."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import Final, NamedTuple

import numpy as np

from tanks3d.rules.level import EMPTY, FINE, ICE, PIECE, STEEL, WATER
from tanks3d.rules.ricochet import tables
from tanks3d.rules.ricochet.stage import Event, Happening, Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.effects.shell_sprite import FRIENDLY, SHELL_HEIGHT, draw_shell
from tanks3d.view.entities.ricochet import COLOURS_BY_HITS, SPECIALS, BlocksEntity, DeflectorEntity
from tanks3d.view.render.colours import ALARM, Colour
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.edgings import arena
from tanks3d.view.themes import Theme


class _Reaction(NamedTuple):
    effect: bursts.Effect
    sound: str
    volume: float


_REACTIONS: Final = {
    Happening.SHOT: _Reaction(bursts.MUZZLE, "shot", volume=0.6),
    Happening.DEFLECTED: _Reaction(bursts.SHIELD_HIT, "shield", volume=0.9),
    Happening.BOUNCED: _Reaction(bursts.TAP, "edge", volume=0.6),
    Happening.CHIPPED: _Reaction(bursts.STEEL_HIT, "steel", volume=0.6),
    Happening.BROKEN: _Reaction(bursts.BRICK_HIT, "brick", volume=1.0),
    Happening.LOST: _Reaction(bursts.EDGE_HIT, "cancel", volume=0.8),
    Happening.RECALLED: _Reaction(bursts.GLITTER, "power_up_dropped", volume=0.7),
    Happening.NEW_ROW: _Reaction(bursts.MASONRY, "wall", volume=1.0),
}
_TERRAIN_BY_SYMBOL: Final = {tables.STEEL: STEEL, "~": WATER, "-": ICE}
_MOST_EFFECTS_A_TICK: Final = 5
_POINTS_HEIGHT: Final = 12
_TAIL_GAINED_A_TICK: Final = 3
_LONGEST_TAIL: Final = 12
"""Both are pixels."""
_TOO_MANY_FOR_TAILS: Final = 60


def _ground(stage: Stage) -> Pixels:
    """Steel and decoration never change, so they are ordinary terrain."""
    blocks = np.zeros((tables.ROWS, stage.blocks.width), np.uint8)
    if not stage.rules.endless:
        for row, symbols in enumerate(stage.level.cells):
            blocks[row] = [_TERRAIN_BY_SYMBOL.get(symbol, EMPTY) for symbol in symbols]
    return blocks.repeat(BLOCK_HEIGHT // PIECE, 0).repeat(BLOCK_WIDTH // PIECE, 1)


def _reaction_to(event: Event) -> _Reaction:
    usual = _REACTIONS[event.what]
    if event.kind in SPECIALS:
        return _Reaction(bursts.GLITTER, "power_up_taken", usual.volume)
    return usual


class RicochetView:
    def __init__(self, renderer: Renderer, stage: Stage, theme: Theme, paint: Colour) -> None:
        self._stage = stage
        self.diorama = Diorama(renderer, _ground(stage), theme, arena)
        self._blocks = BlocksEntity(self.diorama)
        self._deflector = DeflectorEntity(self.diorama, stage.rules.deflector_width, paint)

    def tick(self, events: Iterable[Event], mixer: Mixer | None) -> None:
        """Call after every step of the stage. With no `mixer` it is silent."""
        stage = self._stage
        for index, event in enumerate(events):
            reaction = _reaction_to(event)
            if index < _MOST_EFFECTS_A_TICK:
                self._show(event, reaction.effect)
            if event.what is Happening.SHOT:
                self._deflector.fired_at = self.diorama.now
            elif event.what is Happening.DEFLECTED:
                self._deflector.struck_at = self.diorama.now
            if mixer:
                pan = 2 * event.x / stage.width - 1
                mixer.play(reaction.sound, pan, reaction.volume)
        if mixer:
            moving = stage.x != stage.previous_x
            mixer.engine("engine_moving" if moving else "engine_idle")

    def _show(self, event: Event, effect: bursts.Effect) -> None:
        self.diorama.play(effect, (event.x, SHELL_HEIGHT, -event.y), hit=COLOURS_BY_HITS[0])
        if event.points:
            self.diorama.float_points(event.points, (event.x, _POINTS_HEIGHT, -event.y))

    def draw(self, fraction: float, seconds: float, poses: Sequence[Pose]) -> None:
        stage = self._stage
        self.diorama.aim(poses)
        self._blocks.mirror(stage.blocks)
        self._deflector.mirror(stage, fraction)
        if stage.rules.endless:
            self._draw_red_line()
        self._draw_shells(fraction)
        self.diorama.present(seconds)

    def _draw_red_line(self) -> None:
        width = self._stage.width
        middle = (width / 2, 0.4, -tables.RED_LINE_ROW * BLOCK_HEIGHT)
        self.diorama.sprites.add(
            Frame.SQUARE, middle, width, ALARM, alpha=0.9, stance=LYING + ON_TOP, length=1.6
        )

    def _draw_shells(self, fraction: float) -> None:
        stage = self._stage
        still_flying = stage.ends_at is None
        ticks_behind = 1 - fraction if still_flying else 0
        have_tails = len(stage.shells) < _TOO_MANY_FOR_TAILS
        for shell in stage.shells:
            x = (shell.x - shell.dx * ticks_behind) / FINE
            y = (shell.y - shell.dy * ticks_behind) / FINE
            length = min(shell.away * _TAIL_GAINED_A_TICK, _LONGEST_TAIL) if have_tails else 0
            speed = hypot(shell.dx, shell.dy)
            tail = (-shell.dx / speed * length, shell.dy / speed * length)
            colour = FRIENDLY if shell.ordinary else bursts.FROST.last
            draw_shell(self.diorama, x, -y, tail, colour)
