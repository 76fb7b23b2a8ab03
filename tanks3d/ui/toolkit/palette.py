"""The interface's colours and spacing."""

from typing import Final, TypeAlias

from tanks3d.view.render.colours import Colour, rgb

Tint: TypeAlias = tuple[float, float, float, float]


def tint(colour: Colour, alpha: float = 1.0) -> Tint:
    return (*colour, alpha)


PANEL: Final = tint(rgb("#171b2c"))
BUTTON: Final = tint(rgb("#2b3350"))
INK: Final = tint(rgb("#141622"))
TEXT: Final = tint(rgb("#f7f4ea"))
FAINT: Final = tint(rgb("#a3adcc"))
GHOST: Final = tint(rgb("#4a5478"))
GOLD: Final = tint(rgb("#ffc83a"))
DANGER: Final = tint(rgb("#ff5d4d"))
GOOD: Final = tint(rgb("#7fdc8a"))
PLAIN: Final = tint((1, 1, 1))
PLAYERS: Final = (GOLD, tint(rgb("#62a8ff")), TEXT, tint(rgb("#ff7a6a")))

MARGIN: Final = 16
SMALL: Final = 15
BODY: Final = 20
HEADING: Final = 30
HUGE: Final = 60
