"""The games, one row each."""

from typing import Final

from tanks3d.match.mode import AnyMode
from tanks3d.match.modes.battle import BATTLE, ONSLAUGHT
from tanks3d.match.modes.bonus import DASH, RICOCHET

__all__ = ["BATTLE", "DASH", "MODES", "ONSLAUGHT", "RICOCHET"]

_ALL: Final[tuple[AnyMode, ...]] = (BATTLE, ONSLAUGHT, RICOCHET, DASH)
MODES: Final = {mode.name: mode for mode in _ALL}
