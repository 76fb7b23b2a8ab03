"""The cards of every HUD. They sit beside the field, or above it if there is no room."""

from typing import Final

from tanks3d.ui.palette import MARGIN
from tanks3d.view.cameras import Framing

CARD_WIDTH: Final = 196
CARD_HEIGHT: Final = 84


def room_for_field(window: tuple[float, float], field: tuple[int, int]) -> Framing:
    """Whichever layout leaves the field larger."""
    (width, height), sides = window, 2 * (CARD_WIDTH + MARGIN + 4)
    top, shape = CARD_HEIGHT + MARGIN + 4, field[0] / field[1] * 1.13
    if min((width - sides) / shape, height) >= min(width / shape, height - top):
        return Framing(width / height, sides / width, 0.015, 0.015)
    return Framing(width / height, 0.02, top / height, 0.015)
