"""From a `Shape` to vertices: normals that follow its creases, and soft shade in its nooks."""

from typing import Final, NamedTuple

import numpy as np

from tools.assets.modelling.outlines import Points, unit
from tools.assets.modelling.shapes import Piece, Shape, Triangles, facets

_VOXELS: Final = 80
_RAYS: Final = 26
_STEPS: Final = np.array([1.2, 2.2, 3.2, 4.5, 6, 8, 11, 15])
_TOWARDS_HUB: Final = 0.72


class Baked(NamedTuple):
    points: Points
    normals: Points
    colours: Points
    triangles: Triangles
    owners: Triangles
    """For each vertex, its place in `pieces`."""
    pieces: tuple[Piece, ...]


def _corner_normals(points: Points, triangles: Triangles, creases: Points) -> Points:
    """Weighted by area, so that a large face stays flat and its bevel takes all of the curve."""
    areas, corners = facets(points, triangles), triangles.ravel()
    order, counts = np.argsort(corners, kind="stable"), np.bincount(corners)
    fellows, firsts = counts[corners], (np.cumsum(counts) - counts)[corners]
    one = np.repeat(np.arange(len(corners)), fellows)
    other = order[np.arange(len(one)) + np.repeat(firsts - np.cumsum(fellows) + fellows, fellows)]
    ways = unit(areas)
    alike = (ways[one // 3] * ways[other // 3]).sum(1) >= np.cos(np.radians(creases[corners[one]]))
    edges = unit(np.roll(points[triangles], -1, 1) - points[triangles])
    angles = np.arccos(np.clip(-(edges * np.roll(edges, 1, 1)).sum(2), -1, 1)).ravel()
    sums = np.zeros((len(corners), 3))
    np.add.at(sums, one, areas[other // 3] * (angles[other] * (alike | (one == other)))[:, None])
    return unit(sums)


def _shelter(baked: Baked, grounded: bool) -> Points:
    """For each vertex, the share of its surroundings that the model, or the ground, covers."""
    points, triangles = baked.points, baked.triangles
    size = np.ptp(points, axis=0).max() / _VOXELS
    low, solid = points.min(0) - 2 * size, np.zeros((_VOXELS + 5,) * 3, bool)
    dice, areas = np.random.RandomState(1), np.linalg.norm(facets(points, triangles), axis=1)
    chosen = np.repeat(np.arange(len(areas)), np.ceil(2 * areas / size**2).astype(int))
    dust = np.einsum(
        "nc,nca->na", dice.dirichlet((1, 1, 1), len(chosen)), points[triangles[chosen]]
    )
    solid[tuple(((dust - low) / size).astype(int).T)] = True

    # A little way into its faces, since a vertex itself is often buried in a neighbour.
    inward, weights = np.zeros_like(points), np.zeros(len(points))
    np.add.at(inward, triangles, (points[triangles].mean(1) * areas[:, None])[:, None])
    np.add.at(weights, triangles, areas[:, None])
    starts = (points + inward / weights[:, None]) / 2 + 1.5 * size * baked.normals
    heights, turns = np.linspace(-0.96, 0.96, _RAYS), 2.4 * np.arange(_RAYS)
    across = np.sqrt(1 - heights**2)
    rays = unit(
        baked.normals[:, None] * 1.15
        + np.array([across * np.cos(turns), heights, across * np.sin(turns)]).T
    )
    blocked = np.zeros(rays.shape[:2])
    for step in _STEPS:
        reached = starts[:, None] + rays * (step * size)
        cells = np.clip((reached - low) / size, 0, _VOXELS + 4).astype(np.intp)
        struck = solid[cells[..., 0], cells[..., 1], cells[..., 2]] | (
            (reached[..., 1] < 0) & grounded
        )
        blocked = np.maximum(blocked, struck * (1 - step / 26))
    return np.asarray(blocked.mean(1))


def bake(shape: Shape, grounded: bool = False, occlusion: float = 0.0) -> Baked:
    pieces = shape.pieces
    sizes = [len(piece.points) for piece in pieces]
    owners, starts = np.repeat(np.arange(len(pieces)), sizes), np.cumsum([0, *sizes[:-1]])
    points = np.concatenate([piece.points for piece in pieces])
    triangles = np.concatenate([p.triangles + n for p, n in zip(pieces, starts, strict=True)])
    normals = _corner_normals(points, triangles, np.array([p.crease for p in pieces])[owners])
    hubs = np.array([np.full(3, np.nan) if p.hub is None else p.hub[0] for p in pieces])
    outward = np.nan_to_num(unit(points - hubs[owners]))[triangles.ravel()]
    normals = unit(normals * (1 - _TOWARDS_HUB) + outward * _TOWARDS_HUB)
    if grounded:
        rolls = np.array([piece.part.startswith(("wheel", "links")) for piece in pieces])
        under = (unit(facets(points, triangles))[:, 1] < -0.95) & (points[triangles, 1].max(1) < 5)
        seen = ~under | rolls[owners[triangles[:, 0]]]
        triangles, normals = triangles[seen], normals[seen.repeat(3)]

    keys = np.column_stack([triangles.ravel(), np.round(normals * 40).astype(np.intp)])
    _, firsts, places = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    sources = triangles.ravel()[firsts]
    colours = np.concatenate([piece.colours for piece in pieces])[sources]
    baked = Baked(
        points[sources], normals[firsts], colours, places.reshape(-1, 3), owners[sources], pieces
    )
    if occlusion:
        # What glows, turns or runs round has no lasting shade.
        even = [
            p.finish.material == "glow" or p.part.startswith(("wheel", "links")) for p in pieces
        ]
        shelter = _shelter(baked, grounded) * ~np.array(even)[baked.owners]
        colours *= 1 - occlusion * shelter[:, None] * (1.1, 1.0, 0.88)
    return baked._replace(colours=np.clip(colours, 0, 1))
