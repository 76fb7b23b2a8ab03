"""Which scene shows which game."""

from typing import Final

from tanks3d.ui.scenes.base import AnyScene
from tanks3d.ui.scenes.battle import BattleScene, OnslaughtScene
from tanks3d.ui.scenes.bonus import DashScene, RicochetScene
from tanks3d.ui.scenes.missions import ExpeditionScene, VersusScene

SCENES: Final[dict[str, type[AnyScene]]] = {
    "battle": BattleScene,
    "onslaught": OnslaughtScene,
    "expedition": ExpeditionScene,
    "versus": VersusScene,
    "ricochet": RicochetScene,
    "dash": DashScene,
}
