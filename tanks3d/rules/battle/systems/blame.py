"""Noting what destroyed a player, a base or the convoy, so that a loss can be explained."""

from typing import Final

from tanks3d.rules.battle.actors import APPEARING, Blame, Blow, Enemy, Player, Shell, Victim
from tanks3d.rules.battle.world import World

SHELL: Final = "shell"
CHARGING: Final = "charge"
POWER_UP: Final = "power-up"
"""With the kinds of hazard, these are the means of a `Blame`."""


def note(world: World, victim: Victim, blow: Shell | Blow) -> None:
    """Call before the loss is judged. Whatever happens in a lost stage is not its cause."""
    if world.outcome.is_loss:
        return
    means = SHELL if isinstance(blow, Shell) else blow.means
    culprit = world.tanks.get(blow.slot)
    if isinstance(culprit, Player):
        world.blame = Blame(victim, means, seat=culprit.seat)
    elif isinstance(culprit, Enemy) and culprit.phase is not APPEARING:
        world.blame = Blame(victim, means, enemy=culprit.kind)
    else:  # whoever it was has gone, and another may have its slot
        world.blame = Blame(victim, means)
