"""The battle as Gymnasium and PettingZoo environments. See docs/agents.md.

They need the extra `agents`, and import no Panda3D unless they are asked to draw.
"""

from typing import TYPE_CHECKING, Any

import gymnasium

from tanks3d.agents import actions, planes
from tanks3d.agents.episode import BOT

if TYPE_CHECKING:
    from tanks3d.env.parallel import ParallelBattle

__all__ = ["BOT", "actions", "parallel_env", "planes"]

# It can be stepped as soon as it is made, and our tests check it, so it needs no wrappers.
gymnasium.register(
    "tanks3d/Battle-v0", "tanks3d.env.single:Battle", order_enforce=False, disable_env_checker=True
)


def parallel_env(**options: Any) -> "ParallelBattle":
    """A PettingZoo environment for up to four agents."""
    from tanks3d.env.parallel import ParallelBattle

    return ParallelBattle(**options)
