"""Which scene shows which game."""

from typing import Final

from tanks3d.ui.scenes.base import GameScene
from tanks3d.ui.scenes.battle import BattleScene, OnslaughtScene
from tanks3d.ui.scenes.bonus import DashScene, RicochetScene

SCENES: Final[dict[str, type[GameScene]]] = {
    "battle": BattleScene,
    "onslaught": OnslaughtScene,
    "ricochet": RicochetScene,
    "dash": DashScene,
}
