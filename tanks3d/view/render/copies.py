"""A mesh of many copies of one model, such as a wall's bricks, of which few change at a time."""

from collections.abc import Callable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from tanks3d.view.render.mesh import COLUMNS, Mesh

_NO_SLOT: Final = -1
_SPARE_SLOTS: Final = 32


class Copies:
    """Keeps each copy's vertices in a slot, so that only the copies that are new have to be made.

    Every copy that could ever be wanted has a number, below `possible`.
    """

    def __init__(
        self, model: Mesh, possible: int, make: Callable[[NDArray[np.intp]], Mesh]
    ) -> None:
        """`make` gives a mesh of the copies with some numbers, in that order."""
        self._model = model
        self._make = make
        self._slots = np.zeros((0, len(model.vertices), COLUMNS), np.float32)
        self._slot_of = np.full(possible, _NO_SLOT, np.int32)

    def mesh_of(self, numbers: NDArray[np.intp]) -> Mesh:
        """A mesh that draws these copies in this order. The next call changes its vertices."""
        slots = self._slot_of[numbers]
        is_new = slots == _NO_SLOT
        if is_new.any():
            made = self._make(numbers[is_new])
            free = self._free_slots(taken=slots[~is_new], count=int(is_new.sum()))
            self._slots[free] = made.vertices.reshape(len(free), -1, COLUMNS)
            slots[is_new] = free
        self._slot_of[:] = _NO_SLOT
        self._slot_of[numbers] = slots

        first_rows = slots.astype(np.uint32) * np.uint32(len(self._model.vertices))
        indices = first_rows[:, None] + self._model.indices
        return Mesh(self._slots.reshape(-1, COLUMNS), indices.ravel())

    def _free_slots(self, taken: NDArray[np.int32], count: int) -> NDArray[np.intp]:
        """Finds so many slots besides those that are taken, adding more if there are too few."""
        lacking = len(taken) + count - len(self._slots)
        if lacking > 0:
            more = np.zeros((lacking + _SPARE_SLOTS, *self._slots.shape[1:]), np.float32)
            self._slots = np.concatenate([self._slots, more])
        is_free = np.ones(len(self._slots), bool)
        is_free[taken] = False
        return np.flatnonzero(is_free)[:count]
