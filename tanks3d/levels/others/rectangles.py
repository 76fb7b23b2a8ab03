"""Reading JSON that lists its terrain as rectangles. The base and its wall are implied."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Final

from msgspec import Meta, Struct, ValidationError, convert

from tanks3d.errors import excerpt
from tanks3d.levels.others.forks import not_read
from tanks3d.levels.others.grids.legend import TERRAIN
from tanks3d.levels.others.pieces import Pieces, Rectangle
from tanks3d.levels.ours.checks import check_size, fault_of
from tanks3d.levels.ours.losses import Reading, notes_on_base
from tanks3d.rules.level import BRICK, CLASSIC_KINDS, EMPTY, Level, Spot, ring, tile_cells
from tanks3d.storage.source import Source
from tanks3d.text import tr

# Lengths in the file's own units.
_PIECE: Final = 16
_CELL: Final = 32
_USUAL_SIDE: Final = 26 * _CELL
_Position = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Length = Annotated[int, Meta(ge=0, le=100_000)]

_TERRAINS: Final = {
    "brick": "brick",
    "steel": "steel",
    "water": "water",
    "jungle": "trees",
    "forest": "trees",
    "trees": "trees",
    "ice": "ice",
}
_TIERS: Final = dict(zip("abcd", CLASSIC_KINDS, strict=True))


class _Point(Struct):
    x: _Position
    y: _Position


class _Region(_Point):
    type: str
    width: _Length
    height: _Length


class _Terrain(Struct):
    regions: Annotated[list[_Region], Meta(max_length=10_000)] = []


class _Enemy(Struct):
    tier: str = ""
    type: str = ""
    """A fork names the kind here, in place of a tier."""
    drop: bool | str | None = False
    """Whether it carries a power-up, or in a fork which one."""


class _File(Struct):
    terrain: _Terrain
    spawn: object = None
    """Each part of this is read by itself, since forks change them."""
    width: _Length = _USUAL_SIDE
    height: _Length = _USUAL_SIDE


def is_in(document: object) -> bool:
    """Whether JSON has this format."""
    terrain = _part(document, "terrain")
    return isinstance(terrain, dict) and ("regions" in terrain or not terrain)


def read(source: Source, document: object, name: str) -> Reading:
    file = source.shaped(document, _File)
    drawn, notes = _painted(source, file).drawn(name)
    notes = list(notes)

    level = drawn
    for path, apply in _PARTS_BESIDES_TERRAIN.items():
        try:
            value = _part(document, path)
            if value:
                level = apply(level, value)
        except (ValueError, ValidationError) as error:
            notes.append(not_read(path, str(error)[:200]))
    if file.spawn and not isinstance(file.spawn, dict):
        notes.append(not_read("spawn", excerpt(str(file.spawn))))
    fault = fault_of(level)
    if fault and not fault_of(_with_usual_places(level, drawn)):
        level = _with_usual_places(level, drawn)
        notes.append(not_read("spawn", fault))

    level = level.painted(tile_cells(level.base), EMPTY).painted(ring(level.base, 1), BRICK)
    return Reading(level, [*notes_on_base(drawn.cells, level), *notes])


def _part(document: object, path: str) -> object:
    """What lies at a path such as `spawn.enemy.list`, or None."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _painted(source: Source, file: _File) -> Pieces:
    width = file.width // _CELL
    height = file.height // _CELL
    check_size(source, width, height)
    pieces = Pieces(width, height)
    for index, region in enumerate(file.terrain.regions):
        fault = _fault_in(region, file)
        if fault:
            cause = tr("region {index}: {cause}", index=index + 1, cause=fault)
            raise source.error_at('"type"', cause, skip=index)
        area = Rectangle(*(edge // _PIECE for edge in _edges(region)))
        pieces.fill(area, TERRAIN[_TERRAINS[region.type.strip().lower()]])
    return pieces


def _edges(region: _Region) -> tuple[int, int, int, int]:
    return region.x, region.y, region.x + region.width, region.y + region.height


def _fault_in(region: _Region, file: _File) -> str | None:
    terrain = _TERRAINS.get(region.type.strip().lower())
    if not terrain:
        return tr(
            "unknown type {type}; expected one of {symbols}",
            type=excerpt(region.type),
            symbols=", ".join(_TERRAINS),
        )
    step = _PIECE if terrain == "brick" else _CELL
    if any(edge % step for edge in _edges(region)):
        return tr("{type} must lie on a grid of {step}", type=region.type, step=step)
    if not (0 <= region.x < file.width and 0 <= region.y < file.height):
        return tr("it starts outside the field")
    return None


def _spots(value: object) -> list[Spot]:
    points = convert(value, list[_Point], strict=False)
    if any(point.x % _CELL or point.y % _CELL for point in points):
        raise ValueError(tr("spawns must lie on a grid of {cell}", cell=_CELL))
    return [(point.x // _CELL, point.y // _CELL) for point in points]


def _with_base(level: Level, value: object) -> Level:
    bases = _spots(value)
    if len(bases) > 1:
        raise ValueError(tr("there are too many"))
    return replace(level, base=bases[0])


def _with_players(level: Level, value: object) -> Level:
    """A player whom the file does not place stays at the usual place."""
    given = _spots(value)[: len(level.player_spawns)]
    return replace(level, player_spawns=(*given, *level.player_spawns[len(given) :]))


def _with_enemy_spawns(level: Level, value: object) -> Level:
    return replace(level, enemy_spawns=tuple(_spots(value)))


def _with_roster(level: Level, value: object) -> Level:
    enemies = convert(value, list[_Enemy], strict=False)
    carriers = tuple(index for index, enemy in enumerate(enemies) if enemy.drop)
    return replace(level, roster=tuple(map(_kind_of, enemies)), carriers=carriers)


def _kind_of(enemy: _Enemy) -> str:
    name = (enemy.tier or enemy.type).lower()
    kind = _TIERS.get(name, name)
    if kind not in CLASSIC_KINDS:
        raise ValueError(tr("unknown tier {tier}; expected a, b, c or d", tier=excerpt(name)))
    return kind


def _with_usual_places(level: Level, usual: Level) -> Level:
    return replace(
        level, base=usual.base, player_spawns=usual.player_spawns, enemy_spawns=usual.enemy_spawns
    )


_PARTS_BESIDES_TERRAIN: Final[dict[str, Callable[[Level, object], Level]]] = {
    "spawn.bases": _with_base,
    "spawn.player.locations": _with_players,
    "spawn.enemy.locations": _with_enemy_spawns,
    "spawn.enemy.list": _with_roster,
}
"""By its path in the file: how to put each part into a level. One that is unclear raises."""
