"""Every goal, by name."""

from typing import Final

from tanks3d.rules.battle.goals.arena import ArenaGoal, LastTank, Siege
from tanks3d.rules.battle.goals.assault import Assault
from tanks3d.rules.battle.goals.boss import Boss
from tanks3d.rules.battle.goals.defend import Defend
from tanks3d.rules.battle.goals.escort import Escort
from tanks3d.rules.battle.goals.flag import CaptureTheFlag
from tanks3d.rules.battle.goals.goal import Goal
from tanks3d.rules.battle.goals.hold_out import HoldOut
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.level import Level

LEVEL_GOALS: Final[tuple[Goal, ...]] = (Defend(), HoldOut(), Escort(), Assault(), Boss(), Siege())
"""Those that a level file can name, in the editor's order."""
MATCH_GOALS: Final[dict[str, ArenaGoal]] = {
    "siege": Siege(),
    "last tank": LastTank(),
    "flag": CaptureTheFlag(),
}
"""Those that versus can be played for in any arena, by the name that a preset gives."""
GOALS: Final = {goal.name: goal for goal in (*LEVEL_GOALS, *MATCH_GOALS.values())}


def goal_of(level: Level) -> Goal:
    return GOALS[level.goal]


def terrain_of(level: Level) -> Terrain:
    """A level's field as play begins, with the eagles that its goal has."""
    return Terrain(level, goal_of(level).eagles(level))
