"""Comparing two model files by what they show, since another processor may round differently."""

import numpy as np

from tanks3d.view.render import mesh
from tanks3d.view.render.model_files import read_model

_FARTHEST_CORNER = 0.05
"""Game pixels."""
_MOST_CHANGE_OF_AREA = 0.002
_MOST_CHANGE_OF_SURFACE = 0.004
_SURFACE = [*range(mesh.COLUMNS)[mesh.ALBEDO], mesh.FINISH, mesh.PART, mesh.GLOSS, mesh.METAL]


def have_one_shape(path, other_path):
    """Whether their corners, their area and their colours and materials agree."""
    if path.read_bytes() == other_path.read_bytes():
        return True
    one = read_model(path)
    other = read_model(other_path)
    return (
        _farthest_corner(one, other) < _FARTHEST_CORNER
        and abs(_areas(one).sum() / _areas(other).sum() - 1) < _MOST_CHANGE_OF_AREA
        and np.abs(_mean_surface(one) - _mean_surface(other)).max() < _MOST_CHANGE_OF_SURFACE
    )


def _farthest_corner(one, other):
    """The greatest distance from a corner of either model to the nearest corner of the other."""
    ours = np.unique(one.vertices[:, mesh.POSITION], axis=0).astype(float)
    theirs = np.unique(other.vertices[:, mesh.POSITION], axis=0).astype(float)
    squares = (ours**2).sum(axis=1)[:, None] + (theirs**2).sum(axis=1) - 2 * ours @ theirs.T
    farthest = max(squares.min(axis=0).max(), squares.min(axis=1).max())
    return abs(farthest) ** 0.5


def _triangles(model):
    return model.vertices[model.indices.reshape(-1, 3)]


def _areas(model):
    first, second, third = _triangles(model)[..., mesh.POSITION].transpose(1, 0, 2)
    return np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2


def _mean_surface(model):
    by_triangle = _triangles(model)[..., _SURFACE].mean(axis=1)
    return np.average(by_triangle, axis=0, weights=_areas(model))
