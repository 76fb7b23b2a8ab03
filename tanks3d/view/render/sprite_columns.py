"""The columns of a sprite's row of numbers, for code that makes many sprites at once with numpy.

They are in the order in which `Sprites.add` writes them.
"""

from typing import Final

COUNT: Final = 15
X, Y, Z = range(3)
WIDTH, LENGTH, TURN, SHIFT = range(3, 7)
RED, GREEN, BLUE, ALPHA = range(7, 11)
FRAME, STANCE, GLOW, UNSEEN = range(11, COUNT)

PLACE: Final = slice(X, Z + 1)
SIZE: Final = slice(WIDTH, LENGTH + 1)
COLOUR: Final = slice(RED, BLUE + 1)
