"""Heights and widths that the terrain, its models and the cameras agree on, in game pixels."""

from typing import Final

COURSE: Final = 2.7
"""The height of one layer of bricks."""
WALL_COURSES: Final = 3
WALL_HEIGHT: Final = WALL_COURSES * COURSE
TREE_HEIGHT: Final = 17
WATER_LEVEL: Final = -2.0
LAND_LEVEL: Final = -3.0
"""The land around the board lies below the field's floor, which is at 0."""
KERB_WIDTH: Final = 5.5
KERB_HEIGHT: Final = 4.0
"""The kerb is the low stone wall around the board."""

ANY_TURN: Final = 6.3
"""About a whole turn, in radians. A model that may face any way is turned by a share of this."""
