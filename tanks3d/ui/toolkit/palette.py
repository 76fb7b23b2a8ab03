"""The interface's colours and spacing."""

from typing import Final, TypeAlias

from tanks3d.view.render.colours import Colour, rgb

Tint: TypeAlias = tuple[float, float, float, float]
"""Red, green, blue and opacity, each from 0 to 1."""


def tint(colour: Colour, alpha: float = 1.0) -> Tint:
    return (*colour, alpha)


PANEL: Final = tint(rgb("#171b2c"))
"""A dark panel that hides what is under it."""
GLASS: Final = tint(rgb("#101424"), alpha=0.82)
"""The panels of the HUD, through which the field shows."""
DARK_GLASS: Final = tint(rgb("#101424"), alpha=0.91)
"""The panels of dialogs, whose small print needs a calmer ground."""
BUTTON: Final = tint(rgb("#2b3350"))
INK: Final = tint(rgb("#141622"))
"""Nearly black, for text on a bright panel."""
TEXT: Final = tint(rgb("#f7f4ea"))
FAINT: Final = tint(rgb("#a3adcc"))
GHOST: Final = tint(rgb("#4a5478"))
"""Barely lighter than a button, for what is selected, empty or spent."""
GOLD: Final = tint(rgb("#ffc83a"))
DANGER: Final = tint(rgb("#ff5d4d"))
GOOD: Final = tint(rgb("#7fdc8a"))
PLAIN: Final = tint((1, 1, 1))
"""Leaves a picture or an icon in its own colours."""
SHIELD: Final = tint(rgb("#8fdcff"))
_PLAYER_CODES: Final = "#ffc83a #62a8ff #4fe6d0 #f065a8 #86dc5c #ff9a4d #ffb8de #b4b9d0"
PLAYERS: Final = tuple(tint(rgb(code)) for code in _PLAYER_CODES.split())
"""The tanks' paints, light enough for text."""

MARGIN: Final = 16
"""The least room between anything and the window's edge."""

# Sizes of text.
TINY: Final = 13
SMALL: Final = 15
MEDIUM: Final = 17
BODY: Final = 20
HEADING: Final = 30
