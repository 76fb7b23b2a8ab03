"""The bot for Ricochet: it meets the shell that is due first, and angles it at a block."""

from math import hypot
from random import Random
from typing import Final

from tanks3d.rules.buttons import FIRE, Command, pointing_at
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet.flight import CATCH_FROM, FULL_LEAN, RADIUS, WIDEST_LEAN, Shell
from tanks3d.rules.ricochet.stage import Stage
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, BLOCK_WIDTH, DEFLECTOR_Y

_TICKS_PER_PLAN: Final = 45
_LOWEST_BLOCKS: Final = 8
"""It picks its target among this many."""
_UNDER_THE_TARGET: Final = 6
"""It fires from within this many pixels of its target."""
_FARTHEST_FROM_THE_MIDDLE: Final = 0.85
"""The share of the deflector that it dares to use."""
_STALE_TICKS: Final = 200
_CHANCE_OF_A_WILD_ANGLE: Final = 0.6


class RicochetBot:
    def __init__(self, stage: Stage, seat: int) -> None:
        self._stage = stage
        self._whim = Random(seat)
        self._target: tuple[float, float] | None = None
        self._wild_lean: float | None = None

    def command(self) -> Command:
        stage = self._stage
        if stage.tick % _TICKS_PER_PLAN == 0 or self._target is None:
            self._target = self._choose_target()
            self._wild_lean = self._choose_wild_lean()
        falling = [
            shell for shell in stage.shells if shell.dy > 0 and shell.y < CATCH_FROM + RADIUS
        ]
        if not falling:
            return self._wait_or_fire(self._target[0])
        first_down = min(falling, key=lambda shell: (CATCH_FROM - shell.y) / shell.dy)
        return self._meet(first_down, self._target)

    def _wait_or_fire(self, target_x: float) -> Command:
        stage = self._stage
        if stage.shells:
            return pointing_at(round(target_x) if stage.burst else stage.width // 2)
        is_under_it = abs(target_x - stage.x) < _UNDER_THE_TARGET
        if is_under_it and stage.tick % 2:  # the button must come up between presses
            return pointing_at(round(target_x)) | FIRE
        return pointing_at(round(target_x))

    def _meet(self, shell: Shell, target: tuple[float, float]) -> Command:
        """The further from the deflector's middle a shell lands, the more it leans."""
        landing = self._landing(shell)
        across = target[0] - landing
        up = DEFLECTOR_Y - target[1]
        lean = self._wild_lean or across / hypot(across, up) * FULL_LEAN / WIDEST_LEAN
        lean = min(max(lean, -_FARTHEST_FROM_THE_MIDDLE), _FARTHEST_FROM_THE_MIDDLE)
        reach = self._stage.rules.deflector_width / 2 + RADIUS / FINE
        return pointing_at(max(round(landing - lean * reach), 0))

    def _choose_target(self) -> tuple[float, float]:
        stage = self._stage
        blocks = [
            ((column + 0.5) * BLOCK_WIDTH, (row + 0.5) * BLOCK_HEIGHT)
            for row, line in enumerate(stage.blocks.rows)
            for column, block in enumerate(line)
            if block and block.hits
        ]
        return self._whim.choice(blocks[-_LOWEST_BLOCKS:] or [(stage.width / 2, 1)])

    def _choose_wild_lean(self) -> float | None:
        """When nothing has broken for a while, any angle is worth a try."""
        is_stale = all(shell.idle > _STALE_TICKS for shell in self._stage.shells)
        if is_stale and self._whim.random() < _CHANCE_OF_A_WILD_ANGLE:
            return self._whim.uniform(-1, 1)
        return None

    def _landing(self, shell: Shell) -> float:
        """The pixel at which a shell will come down, allowing for the side walls."""
        span = self._stage.width * FINE - 2 * RADIUS
        drift = shell.dx * max(CATCH_FROM - shell.y, 0) / shell.dy
        # Two bounces bring it back to where it was, so its path repeats every two spans.
        along = (shell.x - RADIUS + drift) % (2 * span)
        return (RADIUS + min(along, 2 * span - along)) / FINE
