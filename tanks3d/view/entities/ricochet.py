"""Ricochet's pieces."""

from typing import Final

from tanks3d.rules.ricochet.blocks import Block, Blocks
from tanks3d.rules.ricochet.stage import Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH, BURST, DEFLECTOR_Y, SPLITTER
from tanks3d.view.diorama import Diorama
from tanks3d.view.entities.figure import Figure
from tanks3d.view.entities.tank_model import TankModel
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import SHADE, Colour, rgb
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import NEAR, USUAL
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point

BY_HITS: Final = [
    rgb(code) for code in ("#f08a4b", "#e2533c", "#c23a6b", "#8a45b8", "#4f55c9", "#35407e")
]
SPECIALS: Final = {SPLITTER: (rgb("#2fd0c4"), Frame.SPLIT), BURST: (rgb("#ffd23a"), Frame.BOLT)}


def _colour(block: Block) -> Colour:
    return SPECIALS[block.kind][0] if block.kind else BY_HITS[min(block.hits, len(BY_HITS)) - 1]


class BlocksEntity(Mirror):
    """All of them as one mesh."""

    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "blocks")
        self._diorama, self._drawable = diorama, Drawable(shade(self, "model", diorama.quality))
        self._labels: list[tuple[Point, str, int]] = []
        self._revision = -1

    def mirror(self, blocks: Blocks) -> None:
        if blocks.revision != self._revision:
            self._revision = blocks.revision
            self._rebuild(blocks)
        for at, kind, hits in self._labels:
            if kind:
                self._diorama.sprites.add(SPECIALS[kind][1], at, 6.4, stance=LYING)
                self._diorama.shine(at, 34, SPECIALS[kind][0], 0.3)
            else:
                self._diorama.write(str(hits), at, 8.4, stance=LYING)

    def _rebuild(self, blocks: Blocks) -> None:
        standing = [
            ((column + 0.5) * BLOCK_WIDTH, -(row + 0.5) * BLOCK_HEIGHT, block)
            for row, line in enumerate(blocks.rows)
            for column, block in enumerate(line)
            if block and block.hits
        ]
        self._labels = [((x, 6.4, z), block.kind, block.hits) for x, z, block in standing]
        places, paint = [(x, 0, z) for x, z, _ in standing], [_colour(b) for *_, b in standing]
        shape = model("block", NEAR if self._diorama.quality.per_pixel else USUAL)
        self._drawable.show(shape.scattered(places, paint=paint))


class DeflectorEntity(TankModel):
    """The tank, with the plate that it carries."""

    def __init__(self, diorama: Diorama, width: int, paint: Colour) -> None:
        super().__init__(diorama)
        self._plate, self._width = Figure(diorama.root, "deflector", diorama.quality), width
        self._plate.dress("deflector")
        self._plate.set_sx(width / 40)
        self.paint, self.fired_at, self.struck_at = paint, -9.0, -9.0

    def mirror(self, stage: Stage, fraction: float) -> None:
        diorama, x = self._diorama, stage.previous_x + (stage.x - stage.previous_x) * fraction
        recoil, give = (
            max(1 - (diorama.now - at) * 6, 0) for at in (self.fired_at, self.struck_at)
        )
        name, flash = ("player2", 0.5 * diorama.pulse(4)) if stage.burst else ("player0", 0)
        self.dress(name, self.paint, flash=flash, driven=x, recoil=1.9 * recoil)
        self.rock(0.06 * (recoil + give), 0.02 * min(max(stage.x - stage.previous_x, -4), 4))
        self.stand(x, -DEFLECTOR_Y - 12, 0)
        self._plate.put(diorama, x, 0, -DEFLECTOR_Y - 2 - 1.5 * give)
        at = (x + 1, 0.15, -DEFLECTOR_Y - 2)
        diorama.sprites.add(Frame.SHADOW, at, self._width + 10, SHADE, 0.4, LYING, length=9)
