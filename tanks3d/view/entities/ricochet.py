"""The entities of Ricochet: its blocks, and the tank that deflects the shells."""

from typing import Final, NamedTuple

from tanks3d.rules.ricochet.blocks import Block, Blocks
from tanks3d.rules.ricochet.stage import Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH, BURST, DEFLECTOR_Y, SPLITTER
from tanks3d.view.diorama import LONG_AGO, Diorama
from tanks3d.view.effects import numbers
from tanks3d.view.entities.figure import Figure
from tanks3d.view.entities.tank_model import RECOIL, TankModel, player_model
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import SHADE, Colour, rgb
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import NEAR, USUAL
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point


class _Special(NamedTuple):
    """The look of a block that does something when it breaks."""

    colour: Colour
    sign: Frame


class _Label(NamedTuple):
    at: Point
    special: _Special | None
    hits: int


COLOURS_BY_HITS: Final = [
    rgb(code) for code in ("#f08a4b", "#e2533c", "#c23a6b", "#8a45b8", "#4f55c9", "#35407e")
]
SPECIALS: Final = {
    SPLITTER: _Special(rgb("#2fd0c4"), Frame.SPLIT),
    BURST: _Special(rgb("#ffd23a"), Frame.BOLT),
}
_LABEL_HEIGHT: Final = 6.4
_PLATE_MODEL_WIDTH: Final = 40
_TANK_Z: Final = -DEFLECTOR_Y - 12
_PLATE_Z: Final = -DEFLECTOR_Y - 2
_JOLT_SECONDS: Final = 1 / 6
_FASTEST_LEAN: Final = 4
"""Pixels a tick. The tank leans no further at a higher speed."""


def _colour(block: Block) -> Colour:
    if block.kind:
        return SPECIALS[block.kind].colour
    return COLOURS_BY_HITS[min(block.hits, len(COLOURS_BY_HITS)) - 1]


class BlocksEntity(Mirror):
    """All the blocks as one mesh, each with its sign or its number of hits on top."""

    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "blocks")
        shade(self, "model", diorama.quality)
        self._diorama = diorama
        self._drawable = Drawable(self)
        self._labels: list[_Label] = []
        self._revision: int | None = None

    def mirror(self, blocks: Blocks) -> None:
        diorama = self._diorama
        if blocks.revision != self._revision:
            self._revision = blocks.revision
            self._rebuild(blocks)
        for at, special, hits in self._labels:
            if special:
                diorama.sprites.add(special.sign, at, size=6.4, stance=LYING)
                diorama.shine(at, size=34, colour=special.colour, strength=0.3)
            else:
                numbers.write(diorama.sprites, hits, at, size=8.4, stance=LYING)

    def _rebuild(self, blocks: Blocks) -> None:
        places = []
        paints = []
        self._labels = []
        for row, line in enumerate(blocks.rows):
            for column, block in enumerate(line):
                if block and block.hits:
                    x = (column + 0.5) * BLOCK_WIDTH
                    z = -(row + 0.5) * BLOCK_HEIGHT
                    places.append((x, 0, z))
                    paints.append(_colour(block))
                    label = _Label((x, _LABEL_HEIGHT, z), SPECIALS.get(block.kind), block.hits)
                    self._labels.append(label)
        shape = model("block", NEAR if self._diorama.quality.per_pixel else USUAL)
        self._drawable.show(shape.scattered(places, paint=paints))


class DeflectorEntity(TankModel):
    """The tank, with the plate that it carries."""

    def __init__(self, diorama: Diorama, width: int, paint: Colour) -> None:
        super().__init__(diorama)
        self.paint = paint
        self.fired_at = LONG_AGO
        self.struck_at = LONG_AGO
        self._width = width
        self._plate = Figure(diorama.root, "deflector", diorama.quality)
        self._plate.dress("deflector")
        self._plate.set_sx(width / _PLATE_MODEL_WIDTH)

    def mirror(self, stage: Stage, fraction: float) -> None:
        diorama = self._diorama
        speed = stage.x - stage.previous_x
        x = stage.previous_x + speed * fraction
        kick = diorama.fading(self.fired_at, _JOLT_SECONDS)
        impact = diorama.fading(self.struck_at, _JOLT_SECONDS)
        name = player_model(stars=2 if stage.burst else 0)
        flash = 0.5 * diorama.pulse(4) if stage.burst else 0
        self.dress(name, self.paint, flash=flash, driven=x, recoil=RECOIL * kick)
        lean = min(max(speed, -_FASTEST_LEAN), _FASTEST_LEAN)
        self.rock(pitch=0.06 * (kick + impact), roll=0.02 * lean)
        self.stand(x, _TANK_Z, heading=0)

        self._plate.put(diorama, x, 0, _PLATE_Z - 1.5 * impact)
        diorama.sprites.add(
            Frame.SHADOW,
            (x + 1, 0.15, _PLATE_Z),
            size=self._width + 10,
            colour=SHADE,
            alpha=0.4,
            stance=LYING,
            length=9,
        )
