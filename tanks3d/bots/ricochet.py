"""Plays Ricochet: meets the shell that is due first, and angles it at a block."""

from math import hypot
from random import Random

from tanks3d.rules.buttons import FIRE, Command, pointing_at
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet.flight import CATCH_FROM, RADIUS, WIDEST_LEAN, Shell
from tanks3d.rules.ricochet.stage import Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH, DEFLECTOR_Y

_TICKS_PER_PLAN = 45


class RicochetBot:
    def __init__(self, stage: Stage, seat: int) -> None:
        self._stage, self._whim = stage, Random(seat)
        self._target, self._bank = (0.0, 0.0), 0.0

    def command(self) -> Command:
        stage = self._stage
        if not stage.tick % _TICKS_PER_PLAN or self._target == (0, 0):
            self._choose_target()
        falling = [
            shell for shell in stage.shells if shell.dy > 0 and shell.y < CATCH_FROM + RADIUS
        ]
        if not falling:
            ready = not stage.shells and (abs(self._target[0] - stage.x) < 6 or not stage.tick % 40)
            return pointing_at(
                round(self._target[0]) if not stage.shells or stage.burst else stage.width // 2
            ) | FIRE * (ready and stage.tick & 1)
        landing = self._landing(min(falling, key=lambda shell: (CATCH_FROM - shell.y) / shell.dy))
        across, up = self._target[0] - landing, DEFLECTOR_Y - self._target[1]
        lean = self._bank or across / hypot(across, up) * 256 / WIDEST_LEAN
        reach = stage.rules.deflector_width / 2 + RADIUS / FINE
        return pointing_at(max(round(landing - min(max(lean, -0.85), 0.85) * reach), 0))

    def _choose_target(self) -> None:
        """A low block, mostly. When nothing has broken for a while, any angle is worth a try."""
        stage = self._stage
        blocks = [
            ((column + 0.5) * BLOCK_WIDTH, (row + 0.5) * BLOCK_HEIGHT)
            for row, line in enumerate(stage.blocks.rows)
            for column, block in enumerate(line)
            if block and block.hits
        ]
        self._target = self._whim.choice(blocks[-8:] or [(stage.width / 2, 1)])
        stale = all(shell.idle > 200 for shell in stage.shells) and self._whim.random() < 0.6
        self._bank = self._whim.uniform(-1, 1) if stale else 0

    def _landing(self, shell: Shell) -> float:
        """In pixels, allowing for the side walls."""
        span = self._stage.width * FINE - 2 * RADIUS
        unfolded = (shell.x - RADIUS + shell.dx * max(CATCH_FROM - shell.y, 0) / shell.dy) % (
            2 * span
        )
        return (RADIUS + min(unfolded, 2 * span - unfolded)) / FINE
