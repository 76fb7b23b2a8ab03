"""Copies of a model that come and go too often to be entities of their own, such as mines."""

from tanks3d.view.diorama import Diorama
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.sprites import Point


class Props:
    """A pool of figures, which are placed anew on every frame as sprites are."""

    def __init__(self, diorama: Diorama, name: str) -> None:
        self._diorama = diorama
        self._name = name
        self._figures: list[Figure] = []
        self._placed = 0
        self._placed_last_frame = 0

    def add(self, at: Point, size: float = 1, paint: Colour = WHITE, heading: float = 0) -> Figure:
        diorama = self._diorama
        if self._placed == len(self._figures):
            self._figures.append(Figure(diorama.root, self._name, diorama.quality))
        figure = self._figures[self._placed]
        self._placed += 1
        figure.dress(self._name, paint)
        figure.enlarge(size)
        figure.put(diorama, *at, heading)
        return figure

    def flush(self) -> None:
        """Call once a frame. What was not added since the last time goes."""
        for figure in self._figures[self._placed : self._placed_last_frame]:
            figure.stash()
        for figure in self._figures[self._placed_last_frame : self._placed]:
            figure.unstash()
        self._placed_last_frame = self._placed
        self._placed = 0
