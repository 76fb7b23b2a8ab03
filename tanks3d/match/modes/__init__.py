"""The table of modes, by name."""

from typing import Final

from tanks3d.match.mode import AnyMode
from tanks3d.match.modes.battle import BATTLE, EXPEDITION, ONSLAUGHT, VERSUS
from tanks3d.match.modes.bonus import DASH, RICOCHET

__all__ = [
    "BATTLE",
    "BATTLE_MODES",
    "DASH",
    "EXPEDITION",
    "MODES",
    "ONSLAUGHT",
    "RICOCHET",
    "VERSUS",
]

_ALL: Final[tuple[AnyMode, ...]] = (BATTLE, EXPEDITION, ONSLAUGHT, VERSUS, RICOCHET, DASH)
MODES: Final = {mode.name: mode for mode in _ALL}
BATTLE_MODES: Final = {mode.name: mode for mode in _ALL if "battle" in mode.sections}
