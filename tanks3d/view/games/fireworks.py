"""The fireworks over a victory."""

from collections.abc import Iterable
from math import cos, sin
from typing import Final

from ursina import Func, Sequence, Wait

from tanks3d.view.cameras.poses import Target
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.render.colours import Colour, rgb

_ROCKETS: Final = 22
_SECONDS_APART: Final = 0.22
_SECONDS_APART_WHEN_CALM: Final = 0.66
_FESTIVE_COLOURS: Final = (rgb("#ff5a6e"), rgb("#6fe0ff"), rgb("#a6ff6a"))


class Fireworks:
    """They begin at once, in the players' `paints` and some colours of their own."""

    def __init__(self, diorama: Diorama, place: Target, paints: Iterable[Colour]) -> None:
        self._diorama = diorama
        self._place = place
        self._colours = (*paints, *_FESTIVE_COLOURS)
        pause = _SECONDS_APART_WHEN_CALM if diorama.calm else _SECONDS_APART
        self._sequence = Sequence(auto_destroy=True)
        for number in range(_ROCKETS):
            self._sequence.extend([Func(self._burst, number), Wait(pause)])
        self._sequence.start()

    def stop(self) -> None:
        self._sequence.kill()

    def _burst(self, number: int) -> None:
        """Rockets go left and right by turns, since the banner has the middle.

        The sines only scatter them, in the same way every time.
        """
        side = -1 if number % 2 else 1
        x = self._place.x + side * (36 + 12 * sin(number * 2.4))
        height = 25 + 6 * cos(number * 1.7)
        z = self._place.z + 16 + 10 * cos(number)
        colour = self._colours[number % len(self._colours)]
        self._diorama.play(bursts.firework(colour), (x, height, z))
