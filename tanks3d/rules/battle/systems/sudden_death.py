"""Sudden death, which ends a round of versus that has gone on too long."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, EXPLODING, LIVE, NO_SLOT, Blow, Peril, square
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.systems import effects
from tanks3d.rules.battle.systems.attacks import BOMB
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import EMPTY

MOST_TICKS: Final = 60 * TICKS_PER_SECOND
"""After this long, the round is drawn."""
_WARNING_TICKS: Final = 150
_MEAN_TICKS_BETWEEN_BOMBS: Final = 120
_BOMB_FUSE: Final = 70
_TICKS_TO_GROW_A_BOMB: Final = 30
"""Bombs grow by a pixel each way, until none can be outrun."""


def run(world: World, overtime: int) -> None:
    """`overtime` counts the ticks since it was due."""
    if overtime == 0:
        _begin(world)
    elif overtime > 0:
        _bombard(world, overtime)


def _begin(world: World) -> None:
    """The eagles are laid bare, and everyone has one tank left."""
    world.sudden_death = True
    world.events.append(Event(world.tick, Happening.SUDDEN_DEATH, x=0, y=0))
    for base in world.bases:
        base.hits = 1
        base.shovel = 0
        base.safe_until = world.tick + _WARNING_TICKS
        world.terrain.fill(effects.around(world, base, 1), EMPTY)
    for player in world.players:
        # A tank that is exploding has yet to be taken off its lives.
        most_lives = 2 if player.phase is EXPLODING else 1
        player.career.lives = min(player.career.lives, most_lives)


def _bombard(world: World, overtime: int) -> None:
    side = BOMB + 2 * (overtime // _TICKS_TO_GROW_A_BOMB)
    for player in world.players:
        if player.phase is LIVE and world.dice.roll(_MEAN_TICKS_BETWEEN_BOMBS) == 0:
            x, y = player.centre
            world.lay(Peril.BOMB, Blow(x, y, NO_SLOT, ARMY), square(x, y, side), _BOMB_FUSE)
