"""Terrain as rectangles in JSON, 32 units to a cell. The base and its wall are implied."""

from dataclasses import replace
from typing import Annotated, Final

from msgspec import Meta, Struct, field

from tanks3d.errors import excerpt
from tanks3d.levels.others.pieces import Pieces, with_spawns
from tanks3d.levels.ours.checks import check_size
from tanks3d.rules.level import BRICK, CLASSIC_KINDS, Level, Spot, ring
from tanks3d.storage.source import Source
from tanks3d.text import tr

_CELL: Final = 32
_PIECE: Final = 16
_SYMBOLS: Final = {"brick": "#", "steel": "@", "water": "~", "jungle": "%", "ice": "-"}
_KINDS: Final = dict(zip("abcd", CLASSIC_KINDS, strict=True))
_Units = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Length = Annotated[int, Meta(ge=0, le=100_000)]


class _Point(Struct):
    x: _Units
    y: _Units


class _Region(_Point):
    type: str
    width: _Length
    height: _Length


class _Terrain(Struct):
    regions: Annotated[list[_Region], Meta(max_length=10_000)] = []


class _Enemy(Struct):
    tier: str
    drop: bool = False


class _Side(Struct):
    locations: list[_Point] = []
    enemies: list[_Enemy] = field(default_factory=list, name="list")


class _Spawn(Struct):
    enemy: _Side = field(default_factory=_Side)
    player: _Side = field(default_factory=_Side)


class _File(Struct):
    terrain: _Terrain
    spawn: _Spawn = field(default_factory=_Spawn)
    width: _Length = 832
    height: _Length = 832


def is_in(document: dict[str, object]) -> bool:
    terrain = document.get("terrain")
    return isinstance(terrain, dict) and ("regions" in terrain or not terrain)


def read(source: Source, document: object) -> Level:
    file = source.shaped(document, _File)
    check_size(source, file.width // _CELL, file.height // _CELL)
    pieces = Pieces(file.width // _CELL, file.height // _CELL)
    for index, region in enumerate(file.terrain.regions):
        symbol = _SYMBOLS.get(region.type.lower())
        edges = (region.x, region.y, region.x + region.width, region.y + region.height)
        step = _PIECE if symbol == "#" else _CELL
        if not symbol:
            cause = tr(
                "unknown type {type}; expected one of {symbols}",
                type=excerpt(region.type),
                symbols=", ".join(_SYMBOLS),
            )
        elif any(edge % step for edge in edges):
            cause = tr("{type} must lie on a grid of {step}", type=region.type, step=step)
        elif not (0 <= region.x < file.width and 0 <= region.y < file.height):
            cause = tr("it starts outside the field")
        else:
            left, top, right, bottom = (edge // _PIECE for edge in edges)
            pieces.fill(left, top, right, bottom, symbol)
            continue
        raise source.error_at(
            '"type"', tr("region {index}: {cause}", index=index + 1, cause=cause), skip=index
        )

    def spots(side: _Side) -> list[Spot]:
        if any(point.x % _CELL or point.y % _CELL for point in side.locations):
            raise source.error_at(
                '"locations"', tr("spawns must lie on a grid of {cell}", cell=_CELL)
            )
        return [(point.x // _CELL, point.y // _CELL) for point in side.locations]

    level = pieces.level(source.path.stem, None)
    level = level.painted(ring(level.base, 1), BRICK)
    level = with_spawns(level, spots(file.spawn.player), spots(file.spawn.enemy))
    enemies = file.spawn.enemy.enemies
    for index, enemy in enumerate(enemies):
        if enemy.tier.lower() not in _KINDS:
            cause = tr("unknown tier {tier}; expected a, b, c or d", tier=excerpt(enemy.tier))
            raise source.error_at('"tier"', cause, skip=index)
    if not enemies:
        return level
    return replace(
        level,
        roster=tuple(_KINDS[enemy.tier.lower()] for enemy in enemies),
        carriers=tuple(index for index, enemy in enumerate(enemies) if enemy.drop),
    )
