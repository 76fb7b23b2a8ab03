"""From a `Shape` to vertices: normals that follow its creases, and soft shade in its nooks."""

from typing import Final, NamedTuple

import numpy as np

from tools.assets.modelling.outlines import Points, unit
from tools.assets.modelling.shapes import Piece, Shape, Triangles, facets

_VOXELS: Final = 80
"""Along the model's longest side."""
_VOXEL_MARGIN: Final = 2
_RAYS: Final = 26
_RAY_STEPS: Final = np.array([1.2, 2.2, 3.2, 4.5, 6, 8, 11, 15])
"""How far along each ray, in voxels, it looks for the model."""
_SHADE_REACH: Final = 26
"""Something this many voxels away would cast no shade."""
_RAY_START: Final = 1.5
_LEAN_TO_NORMAL: Final = 1.15
_GOLDEN_ANGLE: Final = 2.4
_SHADE_BY_CHANNEL: Final = (1.1, 1.0, 0.88)
"""Shade takes more red than blue, and so looks cool."""
_TOWARDS_HUB: Final = 0.72
_FACING_DOWN: Final = -0.95
_UNDERSIDE_HEIGHT: Final = 5
_NORMAL_STEPS: Final = 40
"""Normals that round to the same of this many steps share a vertex."""


class Baked(NamedTuple):
    points: Points
    normals: Points
    colours: Points
    triangles: Triangles
    owners: Triangles
    """For each vertex, its place in `pieces`."""
    pieces: tuple[Piece, ...]


def _pairs_at_one_point(corners: Triangles) -> tuple[Triangles, Triangles]:
    """Every pair of corners that share a point, each corner with itself too, as two arrays."""
    by_point = np.argsort(corners, kind="stable")
    counts = np.bincount(corners)
    fellows = counts[corners]
    first_fellows = (np.cumsum(counts) - counts)[corners]
    one = np.repeat(np.arange(len(corners)), fellows)
    first_pairs = np.cumsum(fellows) - fellows
    other = by_point[np.arange(len(one)) + np.repeat(first_fellows - first_pairs, fellows)]
    return one, other


def _corner_normals(points: Points, triangles: Triangles, creases: Points) -> Points:
    """The normal at each corner of each triangle, from the faces that meet there with no crease.

    They are weighted by area, so that a large face stays flat and its bevel takes all of the curve.
    """
    corners = triangles.ravel()
    one, other = _pairs_at_one_point(corners)
    areas = facets(points, triangles)
    facings = unit(areas)
    agreement = (facings[one // 3] * facings[other // 3]).sum(1)
    is_smooth = agreement >= np.cos(np.radians(creases[corners[one]]))
    edges = unit(np.roll(points[triangles], -1, 1) - points[triangles])
    angles = np.arccos(np.clip(-(edges * np.roll(edges, 1, 1)).sum(2), -1, 1)).ravel()
    weights = np.where(is_smooth | (one == other), angles[other], 0)
    sums = np.zeros((len(corners), 3))
    np.add.at(sums, one, areas[other // 3] * weights[:, None])
    return unit(sums)


def _dust(baked: Baked, areas: Points, voxel: float) -> Points:
    """Random points all over the model's faces, close enough to touch every voxel there."""
    counts = np.ceil(2 * areas / voxel**2).astype(int)
    faces = np.repeat(np.arange(len(areas)), counts)
    shares = np.random.RandomState(1).dirichlet((1, 1, 1), len(faces))
    return np.asarray(np.einsum("nc,nca->na", shares, baked.points[baked.triangles[faces]]))


def _ray_starts(baked: Baked, areas: Points, voxel: float) -> Points:
    """For each vertex, a point just above its faces. The vertex itself is often buried."""
    points = baked.points
    triangles = baked.triangles
    middles = np.zeros_like(points)
    weights = np.zeros(len(points))
    np.add.at(middles, triangles, (points[triangles].mean(1) * areas[:, None])[:, None])
    np.add.at(weights, triangles, areas[:, None])
    on_the_faces = (points + middles / weights[:, None]) / 2
    return np.asarray(on_the_faces + _RAY_START * voxel * baked.normals)


def _rays(normals: Points) -> Points:
    """For each vertex, a fan of directions round its normal."""
    heights = np.linspace(-0.96, 0.96, _RAYS)
    turns = _GOLDEN_ANGLE * np.arange(_RAYS)
    across = np.sqrt(1 - heights**2)
    all_round = np.array([across * np.cos(turns), heights, across * np.sin(turns)]).T
    return unit(normals[:, None] * _LEAN_TO_NORMAL + all_round)


def _shelter(baked: Baked, grounded: bool) -> Points:
    """For each vertex, the share of its surroundings that the model, or the ground, covers."""
    voxel = np.ptp(baked.points, axis=0).max() / _VOXELS
    origin = baked.points.min(0) - _VOXEL_MARGIN * voxel
    last_cell = _VOXELS + 2 * _VOXEL_MARGIN
    areas = np.linalg.norm(facets(baked.points, baked.triangles), axis=1)
    solid = np.zeros((last_cell + 1,) * 3, bool)
    dusty_cells = ((_dust(baked, areas, voxel) - origin) / voxel).astype(int)
    solid[tuple(dusty_cells.T)] = True

    starts = _ray_starts(baked, areas, voxel)
    rays = _rays(baked.normals)
    shade = np.zeros(rays.shape[:2])
    for step in _RAY_STEPS:
        reached = starts[:, None] + rays * (step * voxel)
        cells = np.clip((reached - origin) / voxel, 0, last_cell).astype(np.intp)
        struck = solid[cells[..., 0], cells[..., 1], cells[..., 2]]
        if grounded:
            struck |= reached[..., 1] < 0
        shade = np.maximum(shade, np.where(struck, 1 - step / _SHADE_REACH, 0))
    return np.asarray(shade.mean(1))


def _rolls(piece: Piece) -> bool:
    return piece.part.startswith(("wheel", "links"))


def bake(shape: Shape, grounded: bool = False, occlusion: float = 0.0) -> Baked:
    """A `grounded` shape has no underside. `occlusion` is how dark its nooks get, from 0 to 1."""
    pieces = shape.pieces
    sizes = [len(piece.points) for piece in pieces]
    owners = np.repeat(np.arange(len(pieces)), sizes)
    starts = np.cumsum([0, *sizes[:-1]])
    points = np.concatenate([piece.points for piece in pieces])
    triangles = np.concatenate(
        [piece.triangles + start for piece, start in zip(pieces, starts, strict=True)]
    )
    creases = np.array([piece.crease for piece in pieces])[owners]
    normals = _corner_normals(points, triangles, creases)

    no_hub = np.full(3, np.nan)
    hubs = np.array([no_hub if piece.hub is None else piece.hub[0] for piece in pieces])
    outward = np.nan_to_num(unit(points - hubs[owners]))[triangles.ravel()]
    normals = unit(normals * (1 - _TOWARDS_HUB) + outward * _TOWARDS_HUB)
    if grounded:
        faces_down = unit(facets(points, triangles))[:, 1] < _FACING_DOWN
        is_low = points[triangles, 1].max(1) < _UNDERSIDE_HEIGHT
        rolls = np.array([_rolls(piece) for piece in pieces])[owners[triangles[:, 0]]]
        seen = rolls | ~(faces_down & is_low)
        triangles = triangles[seen]
        normals = normals[seen.repeat(3)]

    keys = np.column_stack([triangles.ravel(), np.round(normals * _NORMAL_STEPS).astype(np.intp)])
    _, firsts, places = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    sources = triangles.ravel()[firsts]
    colours = np.concatenate([piece.colours for piece in pieces])[sources]
    baked = Baked(
        points[sources], normals[firsts], colours, places.reshape(-1, 3), owners[sources], pieces
    )
    if occlusion:
        # What glows, turns or runs round has no lasting shade.
        unshaded = np.array([piece.finish.material == "glow" or _rolls(piece) for piece in pieces])
        shelter = np.where(unshaded[baked.owners], 0, _shelter(baked, grounded))
        colours *= 1 - occlusion * shelter[:, None] * _SHADE_BY_CHANNEL
    return baked._replace(colours=np.clip(colours, 0, 1))
