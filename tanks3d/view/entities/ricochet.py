"""Ricochet's pieces."""

from typing import Final

from ursina import Vec3

from tanks3d.rules.ricochet.blocks import Block, Blocks
from tanks3d.rules.ricochet.stage import Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH, BURST, DEFLECTOR_Y, SPLITTER
from tanks3d.view.diorama import Diorama
from tanks3d.view.entities.prop import Prop
from tanks3d.view.entities.tank_model import PLAYER_PAINT, TankModel
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import Colour, rgb
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point

_BY_HITS: Final = [
    rgb(code) for code in ("#f08a4b", "#e2533c", "#c23a6b", "#8a45b8", "#4f55c9", "#35407e")
]
SPECIALS: Final = {SPLITTER: (rgb("#2fd0c4"), Frame.SPLIT), BURST: (rgb("#ffd23a"), Frame.BOLT)}


def _colour(block: Block) -> Colour:
    return SPECIALS[block.kind][0] if block.kind else _BY_HITS[min(block.hits, len(_BY_HITS)) - 1]


class BlocksEntity(Mirror):
    """All of them as one mesh."""

    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "blocks")
        self._diorama, self._drawable = diorama, Drawable(shade(self, "model", diorama.high))
        self._labels: list[tuple[Point, str, int]] = []
        self._revision = -1

    def mirror(self, blocks: Blocks) -> None:
        if blocks.revision != self._revision:
            self._revision = blocks.revision
            self._rebuild(blocks)
        for at, kind, hits in self._labels:
            if kind:
                self._diorama.sprites.add(SPECIALS[kind][1], at, 7, stance=LYING)
            else:
                self._diorama.write(str(hits), at, 9.4, stance=LYING)

    def _rebuild(self, blocks: Blocks) -> None:
        standing = [
            ((column + 0.5) * BLOCK_WIDTH, -(row + 0.5) * BLOCK_HEIGHT, block)
            for row, line in enumerate(blocks.rows)
            for column, block in enumerate(line)
            if block and block.hits
        ]
        self._labels = [((x, 6.4, z), block.kind, block.hits) for x, z, block in standing]
        places, paint = [(x, 0, z) for x, z, _ in standing], [_colour(b) for *_, b in standing]
        self._drawable.show(model("block").scattered(places, paint=paint))


class DeflectorEntity(TankModel):
    """The tank, with the plate that it carries."""

    def __init__(self, diorama: Diorama, width: int) -> None:
        super().__init__(diorama.root, diorama.high)
        self._diorama, self._plate = diorama, Prop(diorama.root, "deflector", diorama.high)
        self._plate.show_model("deflector")
        self._plate.scale = Vec3(width / 40, 1, 1)
        self.fired_at = self.struck_at = -9.0

    def mirror(self, stage: Stage, fraction: float) -> None:
        diorama, x = self._diorama, stage.previous_x + (stage.x - stage.previous_x) * fraction
        recoil, give = (
            max(1 - (diorama.now - at) * 6, 0) for at in (self.fired_at, self.struck_at)
        )
        name, flash = ("player2", 0.5 * diorama.pulse(4)) if stage.burst else ("player0", 0)
        self.dress(name, PLAYER_PAINT[0], flash=flash, driven=x, recoil=2.4 * recoil)
        self.stand(diorama, x, -DEFLECTOR_Y - 13, 0)
        self._plate.position = Vec3(x, 0, -DEFLECTOR_Y - 2 - 1.5 * give)
