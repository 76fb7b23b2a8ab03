"""The ways to win and lose, by the goal that a level names."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import ABSENT, ARMY, LIVE
from tanks3d.rules.battle.systems import convoy
from tanks3d.rules.battle.world import Verdict, World
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import ASSAULT, BOSS, DEFEND, ESCORT, HOLD_OUT

_YARD: Final = 32


class Goal(NamedTuple):
    judge: Callable[[World], Verdict | None]
    """Asked whenever a tank or a base has gone."""
    systems: tuple[Callable[[World], None], ...] = ()
    """Run at the end of each tick."""
    prepare: Callable[[World], None] = lambda world: None


NEVER_ENDING: Final = Goal(lambda world: None)


def _loss(world: World) -> Verdict | None:
    convoy_lost = any(ally.phase is not LIVE for ally in world.allies)
    if convoy_lost or not world.base_stands(world.players[0].team):
        return Verdict(Outcome.BASE_LOST, ARMY, world.rules.base_fall_ticks)
    if not any(player.career.lives for player in world.players):
        return Verdict(Outcome.LIVES_LOST, ARMY)
    return None


def _win(world: World) -> Verdict:
    return Verdict(Outcome.WON, world.players[0].team)


def _all_gone(world: World) -> bool:
    return world.enemies_gone == len(world.roster)


def _defend(world: World) -> Verdict | None:
    """The original's, in which a shell that is still flying can turn the win into a loss."""
    return _loss(world) or (_win(world) if _all_gone(world) else None)


def _until(done: Callable[[World], bool]) -> Callable[[World], Verdict | None]:
    return lambda world: _win(world) if done(world) else _loss(world)


def ticks_to_hold(world: World) -> int:
    """Each kill brings relief a second nearer."""
    seconds = world.level.seconds - world.enemies_gone
    return 0 if _all_gone(world) else max(seconds * TICKS_PER_SECOND - world.ticks_held, 0)


def is_besieged(world: World) -> bool:
    x, y = world.bases[0].position
    return any(
        enemy.phase is LIVE and abs(enemy.x - x) <= _YARD and abs(enemy.y - y) <= _YARD
        for enemy in world.enemies
    )


def _watch_the_clock(world: World) -> None:
    """It stands still while an enemy is at the base."""
    world.ticks_held += not is_besieged(world)
    if not ticks_to_hold(world):
        world.review()


def _bosses_gone(world: World) -> bool:
    fighting = any(enemy.most_hits and enemy.phase is not ABSENT for enemy in world.enemies)
    to_come = world.roster[world.enemies_sent :]
    return not fighting and not any(world.rules.enemies[kind].boss for kind in to_come)


GOALS: Final = {
    DEFEND: Goal(_defend),
    HOLD_OUT: Goal(_until(lambda world: not ticks_to_hold(world)), (_watch_the_clock,)),
    ESCORT: Goal(_until(convoy.has_arrived), (convoy.drive,), convoy.muster),
    ASSAULT: Goal(_until(lambda world: not world.base_stands(ARMY))),
    BOSS: Goal(_until(_bosses_gone)),
}
