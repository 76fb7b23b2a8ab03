"""The planes of an observation, by index, and the values in them. docs/agents.md explains each."""

from typing import Final

COUNT: Final = 19
(
    TERRAIN,
    BRICK,
    BASE,
    TANK,
    FACING,
    OFFSET_X,
    OFFSET_Y,
    SIZE,
    KIND,
    HITS,
    STATE,
    LIVES,
    SHELL,
    SHELL_FACING,
    SHELL_X,
    SHELL_Y,
    POWER_UP,
    HAZARD,
    FLAG,
) = range(COUNT)

# Whose a base, a tank or a shell is.
OWN: Final = 1
FRIEND: Final = 2
FOE: Final = 3

# The bits of `FLAG`.
OWN_FLAG: Final = 1
FOES_FLAG: Final = 2

# The bits of `STATE`.
APPEARING: Final = 1
SHIELDED: Final = 2
STOPPED: Final = 4
CARRIER: Final = 8
WINDING_UP: Final = 16
RELOADING: Final = 32
