"""Looking up a map's tiles in its tilesets, and what tiles and objects say that they are."""

import posixpath
import re
from bisect import bisect
from dataclasses import replace
from typing import Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.levels.others.grids.legend import PLAYERS, WALLS, Meaning, parse_meaning
from tanks3d.levels.others.pieces import HALVES, WHOLE
from tanks3d.levels.others.tiled.documents import Image, Thing, Tile, Tileset, read_tileset
from tanks3d.storage.source import Source
from tanks3d.text import tr

_MOST_TILESETS: Final = 16
_LONGEST_NAME: Final = 60
_LONGEST_CLUE: Final = 200
_SPACING: Final = re.compile(r"[\s_-]")
_NEEDLESS: Final = re.compile(r"(?<=.)(wall|block|tile)$|(?<=player)0")
"""The end of `brickwall`, and the zero of `player01`."""


def _other_names() -> dict[str, str]:
    """What maps call the things that a legend has its own word for."""
    names = {
        "bush": "trees",
        "tree": "trees",
        "eagle": "base",
        "basedestroyed": "base",
        "enemyspawn": "enemy",
        "enemyspawns": "enemy",
        "spawnenemy": "enemy",
        "player": "player1",
        "playerspawn": "player1",
    }
    for number, player in enumerate(PLAYERS, 1):
        for name in (f"playerspawn{number}", f"player{number}spawn", f"spawnplayer{number}"):
            names[name] = player
    return names


_OTHER_NAMES: Final = _other_names()


def meaning_of(thing: Thing) -> Meaning | None:
    """What a tile, an object or a layer is, by the first of its names that we know."""
    facts = thing.facts
    for name in (facts.get("tile_type"), thing.name, thing.type, thing.class_, facts.get("type")):
        meaning = _meaning_of_name(name or "")
        if not meaning:
            continue
        if meaning.name in WALLS and meaning == Meaning(meaning.name):
            half = facts.get("brick_variant") or facts.get("variant", "")
            return Meaning(meaning.name, HALVES.get(half.lower(), WHOLE))
        return meaning
    return None


def _meaning_of_name(name: str) -> Meaning | None:
    word = _NEEDLESS.sub("", _SPACING.sub("", name[:_LONGEST_NAME].lower()))
    return parse_meaning(_OTHER_NAMES.get(word, word))


class Found(NamedTuple):
    tileset: Tileset
    tile: Tile


class Tilesets:
    """The tilesets of one map. Each is opened only when one of its tiles is first needed."""

    def __init__(self, source: Source, references: list[Tileset]) -> None:
        if len(references) > _MOST_TILESETS:
            raise source.error(tr("more than {most} tilesets", most=_MOST_TILESETS))
        self._source = source
        self._references = sorted(references, key=lambda reference: reference.firstgid)
        self._first_numbers = [reference.firstgid for reference in self._references]
        self._opened: dict[int, tuple[Tileset, dict[str, Tile]]] = {}
        self.missing: list[str] = []
        """Why a tileset that the map uses is not at hand. A legend can stand in for it."""

    def first_number_of(self, path: str) -> int | None:
        """The number that this map gives the first tile of the tileset with that file name."""
        name = posixpath.basename(path)
        for reference in self._references:
            if reference.source.endswith(name):
                return reference.firstgid
        return None

    def find(self, number: int) -> Found:
        """The tile of that number. One that nothing describes comes back blank."""
        index = bisect(self._first_numbers, number) - 1
        if index < 0:
            return Found(Tileset(), Tile())
        if index not in self._opened:
            tileset = self._open(self._references[index])
            self._opened[index] = (tileset, _tiles_by_id(tileset))
        tileset, tiles = self._opened[index]
        tile_id = str(number - self._first_numbers[index])
        return Found(tileset, tiles.get(tile_id) or Tile())

    def clue(self, number: int) -> str:
        """A line such as `5 = river.png`, with all that is said of a tile, for a proposal."""
        tileset, tile = self.find(number)
        words = [tile.type, tile.class_]
        for name, value in tile.facts.items():
            # A property such as `water: true` says it by its name.
            words.append(name if value.lower() == "true" else value)
        image = tile.image.source if isinstance(tile.image, Image) else tile.image
        words.append(posixpath.basename(image))
        description = " ".join(" ".join(words).split()) or tileset.name
        return f"{number} = {description[:_LONGEST_CLUE]}"

    def _open(self, reference: Tileset) -> Tileset:
        is_inside_the_map = not reference.source
        if is_inside_the_map:
            return reference
        try:
            file = self._source.neighbour(reference.source)
        except UserError as error:
            self.missing.append(str(error))
            return reference
        # Without `beside`, the same file compares equal for every map, and so is cached.
        return read_tileset(replace(file, beside=None))


def _tiles_by_id(tileset: Tileset) -> dict[str, Tile]:
    if isinstance(tileset.tiles, dict):
        return tileset.tiles
    return {str(tile.id): tile for tile in tileset.tiles}
