"""Heights and widths that the terrain, its models and the cameras agree on, in game pixels."""

from typing import Final

COURSE: Final = 2.7
WALL_HEIGHT: Final = 3 * COURSE
TREE_HEIGHT: Final = 17
WATER_LEVEL: Final = -2.0
LAND_LEVEL: Final = -3.0
KERB_WIDTH: Final = 5.5
KERB_HEIGHT: Final = 4.0
