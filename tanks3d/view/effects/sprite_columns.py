"""The columns of a sprite's row of numbers, for code that makes many sprites at once with numpy.

They are in the order in which `Sprites.add` writes them.
"""

from typing import Final

X, Y, Z, WIDTH, LENGTH, TURN, SHIFT, RED, GREEN, BLUE, ALPHA, FRAME, STANCE, GLOW, UNSEEN = range(
    15
)
COLUMNS: Final = UNSEEN + 1
PLACE: Final = slice(X, Z + 1)
SIZE: Final = slice(WIDTH, LENGTH + 1)
COLOUR: Final = slice(RED, BLUE + 1)
