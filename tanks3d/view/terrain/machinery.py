"""The layers of conveyor belts, fuel barrels and reflectors."""

from functools import partial
from math import pi
from typing import Final

import numpy as np

from tanks3d.rules.buttons import DX, DY, RIGHT_TURN, Facing, turned
from tanks3d.rules.level import CELL
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.mesh import ANCHOR, POSITION, TRACK, Floats, Mesh, flat_quads, scramble
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import Detail
from tanks3d.view.terrain.layer import Layer, model_on_each_cell
from tanks3d.view.terrain.measures import ANY_TURN
from tanks3d.view.terrain.outlines import Mask
from tanks3d.view.terrain.plot import Plot

_BELT_HEIGHT: Final = 0.2
"""Above the soil, and below the marks that lie on the ground."""
_ARROW_COLOUR: Final = rgb("#ffcf3a")
_MOST_ROWS_OF_ARROWS: Final = 8
"""Across a wider belt, the rest of the cells have small arrows of their own."""
_HALF_CELL: Final = CELL // 2
_QUARTER_TURN: Final = pi / 2


def _cells(padded: Mask) -> Mask:
    return padded[1:-1:2, 1:-1:2]


def _cells_with_a_neighbour(padded: Mask, side: Facing) -> Mask:
    """For each cell, whether the one on that side of it is in the mask."""
    rows, columns = _cells(padded).shape
    # From a cell's top left piece, its neighbour's nearest piece is one back or two on.
    pieces_to_it = {-1: -1, 0: 0, 1: 2}
    top = 1 + pieces_to_it[DY[side]]
    left = 1 + pieces_to_it[DX[side]]
    return padded[top::2, left::2][:rows, :columns]


def _moved(cells: Mask, way: Facing) -> Mask:
    """The mask, one cell further that way."""
    shifted = np.roll(np.pad(cells, 1), (DY[way], DX[way]), axis=(0, 1))
    return shifted[1:-1, 1:-1]


def _rubber(centres: Floats, way: Facing, to_the_tip: float) -> Mesh:
    """The running face of these cells. The shader draws its arrows from each vertex's anchor.

    The tips of the arrows are `to_the_tip` pixels to the right of a cell's middle.
    """
    xs = centres[:, 0]
    ys = -centres[:, 2]
    squares = np.column_stack([xs - _HALF_CELL, ys - _HALF_CELL, xs + _HALF_CELL, ys + _HALF_CELL])
    mesh = Mesh.of_quads(flat_quads(squares, _BELT_HEIGHT), _ARROW_COLOUR, TRACK)
    right = turned(way, RIGHT_TURN)
    points = mesh.vertices[:, POSITION]
    from_the_middle = points - np.repeat(centres, 4, axis=0)
    anchors = mesh.vertices[:, ANCHOR]
    anchors[:, 0] = points @ (DX[way], 0, -DY[way])
    anchors[:, 1] = from_the_middle @ (DX[right], 0, -DY[right]) - to_the_tip
    return mesh


def _belt(way: Facing, plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    """Every two cells of its width have a row of arrows. Each side has a rail."""
    cells = _cells(padded)
    right = turned(way, RIGHT_TURN)
    left = turned(way, -RIGHT_TURN)
    has_right = _cells_with_a_neighbour(padded, right)
    has_left = _cells_with_a_neighbour(padded, left)
    # Cells pair off from the belt's left edge. Each pass finds the next pair in every row.
    left_halves = cells & has_right & ~has_left
    for _ in range(_MOST_ROWS_OF_ARROWS - 1):
        left_halves |= cells & has_right & _moved(_moved(left_halves, right), right)
    at_the_right_edge = cells & has_left & ~has_right & ~_moved(cells & ~left_halves, right)
    right_halves = _moved(left_halves, right) | at_the_right_edge
    left_halves &= ~right_halves
    meshes = [
        _rubber(plot.centres(left_halves, CELL), way, _HALF_CELL),
        _rubber(plot.centres(right_halves, CELL), way, -_HALF_CELL),
        _rubber(plot.centres(cells & ~left_halves & ~right_halves, CELL), way, 0),
    ]
    for side, has_neighbour in ((left, has_left), (right, has_right)):
        edge = plot.centres(cells & ~has_neighbour, CELL)
        if len(edge):
            meshes.append(model("belt_rail", detail).scattered(edge, side * _QUARTER_TURN))
    return Mesh.joined(meshes)


def belt(way: Facing) -> Layer:
    return Layer(partial(_belt, way), "model", options=("BELT",))


def _barrels(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    places = plot.cell_centres(padded)
    if not len(places):
        return Mesh.joined([])
    return model("fuel_barrel", detail).scattered(places, ANY_TURN * scramble(places, salt=1))


BARRELS: Final = Layer(_barrels, "model", casts_shadows=True)


def _reflectors(turn: float, plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    """Every cell has a plinth, and a blade stands wherever four of them meet."""
    plinths = model_on_each_cell("plinth", plot, padded, detail)
    above = padded[:-2:2]
    below = padded[1:-1:2]
    four_meet = above[:, :-2:2] & above[:, 1:-1:2] & below[:, :-2:2] & below[:, 1:-1:2]
    if not four_meet.any():
        return plinths
    top_left_corners = plot.centres(four_meet, CELL) + np.array([-_HALF_CELL, 0, _HALF_CELL])
    return Mesh.joined([plinths, model("reflector", detail).scattered(top_left_corners, turn)])


def reflector(rising: bool) -> Layer:
    turn = -_QUARTER_TURN / 2 if rising else _QUARTER_TURN / 2
    return Layer(partial(_reflectors, turn), "model", casts_shadows=True)
