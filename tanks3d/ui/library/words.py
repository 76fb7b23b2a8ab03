"""What the parts of a level, and the editor's tools and warnings, are called."""

from typing import Final

from tanks3d.rules.battle.ground.reach import Finding, Trouble
from tanks3d.rules.terrain_table import paintable_terrains
from tanks3d.text import phrase, tr
from tanks3d.ui.scenes.fields import THEME_TITLES
from tanks3d.view.terrain.looks import LOOKS

WORDS: Final = {
    **{kind.name: LOOKS[kind.code].title for kind in paintable_terrains()},
    "base": phrase("Base"),
    "player 1": phrase("Player 1"),
    "player 2": phrase("Player 2"),
    "enemy spawn": phrase("Enemy spawn"),
    "player 3": phrase("Player 3"),
    "player 4": phrase("Player 4"),
    "other base": phrase("Other base"),
    "power-up": phrase("Power-up"),
    "convoy": phrase("Convoy"),
    "goal": phrase("Its goal"),
    "brush": phrase("brush"),
    "rectangle": phrase("rectangle"),
    "fill": phrase("fill"),
    "off": phrase("off"),
    "left-right": phrase("left-right"),
    "top-bottom": phrase("top-bottom"),
    "both": phrase("both"),
    **THEME_TITLES,
}
_TROUBLES: Final = {
    Trouble.PLAYER_CUT_OFF: phrase("Player {number} cannot drive to any enemy spawn."),
    Trouble.SPAWN_BEHIND_WATER: phrase("An enemy spawn is cut off by water."),
    Trouble.SPAWN_BEHIND_STEEL: phrase("An enemy spawn is sealed in by steel."),
    Trouble.GOAL_CUT_OFF: phrase("Steel or water keeps player {number} from this goal."),
    Trouble.RIVAL_CUT_OFF: phrase("Player {number} cannot drive to player 1."),
    Trouble.POWER_UP_CUT_OFF: phrase("A power-up here could not be reached."),
    Trouble.NO_ROOM_FOR_A_BOSS: phrase("A boss has no room beside the eagle, and will not come."),
    Trouble.UNEVEN: phrase("The power-ups are nearer to player {number}."),
}


def describe_finding(finding: Finding) -> str:
    return tr(_TROUBLES[finding.trouble], number=finding.player)
